// Package pngfile finds the damage in a PNG file that a browser would not report.
package pngfile

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
)

const signature = "\x89PNG\r\n\x1a\n"

// Damaged reports whether data starts as a PNG file does, but is cut short or has a wrong
// checksum on its pixels. A browser draws such a file as far as it goes, and the rest black.
func Damaged(data []byte) bool {
	const frame = 12 // a chunk's length, type and checksum
	chunks, isPNG := bytes.CutPrefix(data, []byte(signature))
	if !isPNG {
		return bytes.HasPrefix([]byte(signature), data)
	}
	hasPixels := false
	for len(chunks) >= frame && uint64(binary.BigEndian.Uint32(chunks)) <= uint64(len(chunks)-frame) {
		end := 8 + int(binary.BigEndian.Uint32(chunks))
		switch string(chunks[4:8]) {
		case "IEND":
			return !hasPixels
		case "IDAT":
			if hasPixels = true; crc32.ChecksumIEEE(chunks[4:end]) != binary.BigEndian.Uint32(chunks[end:]) {
				return true
			}
		}
		chunks = chunks[end+4:]
	}
	return true
}
