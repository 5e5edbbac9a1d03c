// Package proto implements the wire protocol: its messages, their encodings, and the close codes. A
// client's [Join] selects either the stock protocol of tiny-fps 0.1.0, or the native protocol, which has a
// [Version]. docs/reference/protocol.md specifies both.
//
// Every message appends itself to the caller's buffer. [Input] and [Snapshot] are binary frames, which
// decode into reused memory. The other messages are JSON, which [DecodeText] decodes. Malformed bytes
// cause an error, never a panic.
package proto

import "time"

// This file's JavaScript twin is transport/web/client/net/proto/proto.js.

const (
	// TickRate is the number of ticks, and of a player's steps, in a second.
	TickRate = 60
	// TickDuration is the length of one tick, rounded down to a nanosecond.
	TickDuration = time.Second / TickRate
	// MaxPlayers is the largest number of players in a snapshot. Ids run from 0 to MaxPlayers-1.
	MaxPlayers = 255
)

// Diff returns how far a is ahead of b, from -32768 to 32767, for 16-bit ticks and sequence numbers that
// wrap around. An ack covers seq when Diff(ack, seq) >= 0.
func Diff(a, b uint16) int { return int(int16(a - b)) }
