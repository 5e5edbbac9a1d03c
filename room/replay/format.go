// Package replay records a room as an all-seeing spectator would receive it, and reads the recording back.
//
// A recording holds the room's output rather than its inputs, so playing it runs no game code on the server. It has
// the players' names and the room's label. It has no resume token, identity or room name, and no message that was
// sent to only one player. The page of package web plays a recording with the game's own game.js.
//
// # File format
//
// A file starts with "tinyfps replay", a line feed, and the version as one byte, which is 1. Blocks follow. Each
// block is a length as a big-endian uint32, the same number with every bit flipped, and that many bytes of zlib
// (RFC 1950). A block inflates to whole records, about 2 s of them, and is at most 32 MiB whether stored or
// inflated. Each record is its kind as one byte, the length of its body as a uvarint (see [binary.AppendUvarint]),
// and the body. The kinds are:
//
//	1  a spectator's snapshot in the native protocol
//	2  an event: a text frame that matters only when it arrives
//	3  a state: the length of a topic as a uvarint, the topic, and a text frame that
//	   holds until the next state with that topic
//	4  a roster
//	5  a map, which takes effect with the next roster
//	6  the end of the recording, with no body
//	7  an optional Summary in JSON of everything before it, written in each block
//
// The topic of a game message is its type, and each entity slot has its own topic. A reader skips other kinds of
// record, and refuses other versions. A file is truncated if it has no record of kind 6, or if eight zero bytes
// stand in place of a block's lengths. Only snapshots carry time, as ticks modulo 65,536, so no time passes while a
// room has no players. Every later release must read testdata/v1.replay.
package replay

import (
	"bytes"
	"encoding/binary"
)

// This file's JavaScript twin is transport/web/client/replay/file.js.

// Each block stands alone and has zlib's checksum, so a file is readable up to the point
// where it was truncated or damaged.
const (
	magic   = "tinyfps replay\n"
	version = 1

	blockHead = 8
	// maxBlock bounds a block, as stored and as inflated.
	maxBlock = 32 << 20
)

// These are the kinds of record, which the package comment describes.
const (
	snapshotKind = 1 + iota
	eventKind
	stateKind
	rosterKind
	mapKind
	endKind
	summaryKind
)

// appendRecord appends a record whose body is the parts, one after another.
func appendRecord(dst []byte, kind byte, parts ...[]byte) []byte {
	length := 0
	for _, part := range parts {
		length += len(part)
	}
	dst = binary.AppendUvarint(append(dst, kind), uint64(length))
	for _, part := range parts {
		dst = append(dst, part...)
	}
	return dst
}

// cutField splits off a field that starts with its length.
func cutField(b []byte) (field, rest []byte, ok bool) {
	length, n := binary.Uvarint(b)
	if n <= 0 || length > uint64(len(b)-n) {
		return nil, nil, false
	}
	return b[n : n+int(length)], b[n+int(length):], true
}

// typeOf returns the "t" of a room's text frame, in its quotes. It is always the
// first key, which spares the room decoding the rest.
func typeOf(frame []byte) []byte {
	value := bytes.TrimPrefix(frame, []byte(`{"t":`))
	for i := 1; i < len(value); i++ {
		switch value[i] {
		case '\\':
			i++
		case '"':
			return value[:i+1]
		}
	}
	return nil
}
