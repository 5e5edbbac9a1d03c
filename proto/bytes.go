package proto

import "encoding/binary"

// This file's JavaScript twin is transport/web/client/net/proto/bytes.js.

// A byteReader reads fields that start on whole bytes. Past the end it reads zeros, and
// sets short.
type byteReader struct {
	rest  []byte
	short bool
}

func (r *byteReader) take(n uint64) []byte {
	if n > uint64(len(r.rest)) {
		r.rest, r.short = nil, true
		return nil
	}
	taken := r.rest[:n]
	r.rest = r.rest[n:]
	return taken
}

func (r *byteReader) byte() byte {
	if b := r.take(1); b != nil {
		return b[0]
	}
	return 0
}

func (r *byteReader) uint16() uint16 { return uint16(r.byte())<<8 | uint16(r.byte()) }

func (r *byteReader) unsigned() uint64 {
	v, n := binary.Uvarint(r.rest)
	if n <= 0 {
		r.rest, r.short = nil, true
		return 0
	}
	r.rest = r.rest[n:]
	return v
}

func (r *byteReader) signed() int64 {
	v := r.unsigned()
	return int64(v>>1) ^ -int64(v&1)
}
