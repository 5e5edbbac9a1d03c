package proto

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
)

// This file's JavaScript twin is transport/web/client/net/proto/gzip.js.

const (
	// gzipType is the first byte of every gzip file, and serves as the frame's type.
	gzipType = 0x1f
	// maxMapBytes is level.MaxBytes.
	maxMapBytes = 8 << 20
)

// IsGzipMap reports whether a binary frame is for [DecodeGzipMap].
func IsGzipMap(frame []byte) bool { return len(frame) > 0 && frame[0] == gzipType }

// DecodeGzipMap reads the binary frame in which a native client gets a
// map: a gzip file of the [Map]'s text frame. It unpacks no more than a map may be.
func DecodeGzipMap(frame []byte) (Map, error) {
	var text []byte
	z, err := gzip.NewReader(bytes.NewReader(frame))
	if err == nil {
		text, err = io.ReadAll(io.LimitReader(z, maxMapBytes+1))
	}
	if err != nil {
		return Map{}, fmt.Errorf("proto: unpacking a map: %w", err)
	}
	if len(text) > maxMapBytes {
		return Map{}, errors.New("proto: a map unpacks to more than 8 MiB")
	}
	return Map{JSON: text}, nil
}
