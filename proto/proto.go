// Package proto is the tiny-fps wire: the messages, their bytes, and the
// reasons for closing. docs/reference/protocol.md describes the same format in prose.
// It has two dialects, and a [Join] chooses one: stock, which is that of
// tiny-fps 0.1.0, or native, which has a [Version].
//
// Every message appends itself to the caller's buffer. [Input] and [Snapshot]
// travel as binary frames and decode without allocating; the rest are JSON and
// come out of [DecodeText]. Malformed bytes give an error, never a panic.
package proto

import "time"

// This file's JavaScript twin is transport/web/client/net/proto/proto.js.

const (
	// TickRate is the number of ticks, and of a player's steps, in a second.
	TickRate = 60
	// TickDuration is the length of one tick, to the nanosecond below.
	TickDuration = time.Second / TickRate
	// MaxPlayers is the most that a snapshot can list. Ids run from 0 to
	// MaxPlayers-1.
	MaxPlayers = 255
)

// Diff returns how far a is ahead of b on the circle of 16-bit ticks and
// sequence numbers, from -32768 to 32767. An ack covers seq when
// Diff(ack, seq) >= 0.
func Diff(a, b uint16) int { return int(int16(a - b)) }
