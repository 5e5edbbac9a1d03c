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

// IsGzipMap reports whether a binary frame is a compressed map, for [DecodeGzipMap].
func IsGzipMap(frame []byte) bool { return len(frame) > 0 && frame[0] == gzipType }

// DecodeGzipMap decodes the binary frame in which a native client receives a map: a gzip file of the [Map]
// message. It returns an error if the content exceeds 8 MiB.
func DecodeGzipMap(frame []byte) (Map, error) {
	var text []byte
	z, err := gzip.NewReader(bytes.NewReader(frame))
	if err == nil {
		text, err = io.ReadAll(io.LimitReader(z, maxMapBytes+1))
	}
	if err != nil {
		return Map{}, fmt.Errorf("proto: decompressing a map: %w", err)
	}
	if len(text) > maxMapBytes {
		return Map{}, errors.New("proto: a map is larger than 8 MiB when decompressed")
	}
	return Map{JSON: text}, nil
}
