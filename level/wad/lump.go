package wad

import (
	"bytes"
	"encoding/binary"
	"strings"
)

// A lump is one of the named runs of bytes that a WAD consists of.
type lump struct {
	name string
	data []byte
}

// within returns size bytes from offset on, if data has them.
func within(data []byte, offset, size int64) ([]byte, bool) {
	if offset+size > int64(len(data)) {
		return nil, false
	}
	return data[offset : offset+size], true
}

func uint32At(b []byte, i int) int64 { return int64(binary.LittleEndian.Uint32(b[i:])) }

func uint16At(b []byte, i int) int { return int(binary.LittleEndian.Uint16(b[i:])) }

func int16At(b []byte, i int) int { return int(int16(uint16At(b, i))) }

// nameAt reads a name of up to eight bytes.
func nameAt(b []byte, i int) string {
	name, _, _ := bytes.Cut(b[i:i+8], []byte{0})
	return tidyName(string(name))
}

// tidyName returns a name in upper case, and safe to print.
func tidyName(name string) string {
	return strings.Map(func(r rune) rune {
		if r < ' ' || r > '~' {
			return '?'
		}
		return r
	}, strings.ToUpper(name[:min(len(name), 64)]))
}
