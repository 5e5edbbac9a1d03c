// Package replay records a room, as a spectator who sees everything would get it,
// and reads the recording back. A recording holds what the room sent and not what
// it was sent, so playing it runs no game code, and it has no seat's token, no
// identity and not the room's name. The page of package web plays one with the
// game's own game.js. docs/guides/replays.md gives the format.
package replay

import (
	"bytes"
	"encoding/binary"
)

// This file's JavaScript twin is transport/web/client/replay/file.js.

// A file is the magic, the version as one byte, and then blocks. A block is its
// length, the same with every bit flipped, and that many bytes of zlib, which
// inflate to records. Each block stands alone and has zlib's checksum, so a file
// is good up to wherever it was cut or damaged.
const (
	magic   = "tinyfps replay\n"
	version = 1

	blockHead = 8
	// maxBlock bounds a block, as stored and as inflated.
	maxBlock = 32 << 20
)

// A record is its kind, the length of its body as a uvarint, and the body. A
// reader skips kinds that it does not know, which are the format's room to grow.
const (
	snapshotKind = 1 + iota // a binary frame
	eventKind               // a text frame that matters only as it comes
	stateKind               // a topic, after its length, and a text frame that stands until that topic's next
	rosterKind
	mapKind
	endKind     // has no body, and tells a whole file from one that was cut
	summaryKind // a [Summary] in JSON, of all before it; each block has one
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
