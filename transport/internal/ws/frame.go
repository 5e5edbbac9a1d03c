// Package ws implements the parts of WebSocket (RFC 6455) that the other packages need: frames, the handshake,
// and hijacking a connection from net/http. gws builds the response to a handshake and parses incoming frames.
// This package writes frames itself, because gws's writes allocate and block.
package ws

import (
	"bufio"
	"crypto/rand"
	"encoding/binary"
	"math"
)

// An Opcode says what a frame carries: RFC 6455, section 11.8.
type Opcode uint8

// The opcodes. Those from Close up are of control frames.
const (
	Continuation Opcode = 0
	Text         Opcode = 1
	Binary       Opcode = 2
	Close        Opcode = 8
	Ping         Opcode = 9
	Pong         Opcode = 10
)

// A Header is the start of a frame: RFC 6455, section 5.2.
type Header struct {
	Final  bool // the frame is its message's last
	Opcode Opcode
	Masked bool   // a key follows the length, as in every frame from a client
	Length uint64 // of the payload
}

const (
	finalBit, opcodeBits = 0x80, 0x0f // of the first byte
	maskedBit, sizeBits  = 0x80, 0x7f // of the second
	// These sizes say that the length follows, in so many bits.
	size16, size64 = 126, 127

	keySize = 4
)

// MaxHeader is the most that [Header.Append] appends.
const MaxHeader = 10

// Append appends the header to dst, up to its length and without the key.
func (h Header) Append(dst []byte) []byte {
	first, second := byte(h.Opcode), byte(0)
	if h.Final {
		first |= finalBit
	}
	if h.Masked {
		second = maskedBit
	}
	switch {
	case h.Length < size16:
		return append(dst, first, second|byte(h.Length))
	case h.Length <= math.MaxUint16:
		return binary.BigEndian.AppendUint16(append(dst, first, second|size16), uint16(h.Length))
	default:
		return binary.BigEndian.AppendUint64(append(dst, first, second|size64), h.Length)
	}
}

// ParseHeader is the inverse of [Header.Append], and also returns the header's size in bytes. The size is 0 if
// b holds only part of a header.
func ParseHeader(b []byte) (h Header, size int) {
	if len(b) < 2 {
		return h, 0
	}
	h = Header{Final: b[0]&finalBit != 0, Opcode: Opcode(b[0] & opcodeBits), Masked: b[1]&maskedBit != 0}
	switch length, rest := b[1]&sizeBits, b[2:]; {
	case length < size16:
		h.Length, size = uint64(length), 2
	case length == size16 && len(rest) >= 2:
		h.Length, size = uint64(binary.BigEndian.Uint16(rest)), 2+2
	case length == size64 && len(rest) >= 8:
		h.Length, size = binary.BigEndian.Uint64(rest), 2+8
	}
	return h, size
}

// PeekHeader waits for the header of the next frame, and leaves it unread. head holds the header's bytes, and
// is valid until r is next used.
func PeekHeader(r *bufio.Reader) (h Header, head []byte, err error) {
	for want, size := 2, 0; size == 0 && err == nil; want++ {
		head, err = r.Peek(want)
		h, size = ParseHeader(head)
	}
	return h, head, err
}

// AppendFrame appends a whole message from a server to dst.
func AppendFrame(dst []byte, op Opcode, payload []byte) []byte {
	return append(Header{Final: true, Opcode: op, Length: uint64(len(payload))}.Append(dst), payload...)
}

// AppendMasked appends a whole message from a client to dst, masked with a new random key.
func AppendMasked(dst []byte, op Opcode, payload []byte) []byte {
	var key [keySize]byte
	_, _ = rand.Read(key[:]) // It never fails.
	dst = Header{Final: true, Opcode: op, Masked: true, Length: uint64(len(payload))}.Append(dst)
	dst = append(dst, key[:]...)
	for i, b := range payload {
		dst = append(dst, b^key[i%keySize])
	}
	return dst
}
