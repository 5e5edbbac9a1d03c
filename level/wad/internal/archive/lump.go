package archive

import (
	"bytes"
	"encoding/binary"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxRecords limits the lumps of an archive, and the records of any one kind in a lump.
const MaxRecords = 1 << 17

// A Lump is one of the named runs of bytes that a WAD consists of.
type Lump struct {
	Name string
	Data []byte
}

// Within returns size bytes from offset on, if data has them.
func Within(data []byte, offset, size int64) ([]byte, bool) {
	if offset+size > int64(len(data)) {
		return nil, false
	}
	return data[offset : offset+size], true
}

// Uint32At reads the little-endian number at b[i].
func Uint32At(b []byte, i int) int64 { return int64(binary.LittleEndian.Uint32(b[i:])) }

// Uint16At reads the little-endian number at b[i].
func Uint16At(b []byte, i int) int { return int(binary.LittleEndian.Uint16(b[i:])) }

// Int16At reads the signed little-endian number at b[i].
func Int16At(b []byte, i int) int { return int(int16(Uint16At(b, i))) }

// NameAt reads a name of up to eight bytes.
func NameAt(b []byte, i int) string {
	name, _, _ := bytes.Cut(b[i:i+8], []byte{0})
	return Fold(string(name))
}

// Fold puts a name's ASCII letters in upper case, which is how names are compared.
// It keeps every other byte, so names that differ stay apart.
func Fold(name string) string {
	folded := []byte(name)
	for i, c := range folded {
		if 'a' <= c && c <= 'z' {
			folded[i] = c - 'a' + 'A'
		}
	}
	return string(folded)
}

// Printable makes a name short and safe to print.
func Printable(name string) string {
	const longest = 64
	return strings.Map(func(r rune) rune {
		if r < ' ' || r > '~' {
			return '?'
		}
		return r
	}, name[:min(len(name), longest)])
}

// Text returns a text lump as UTF-8 with no byte order mark.
func Text(data []byte) []byte {
	data, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), data) // Bad text becomes U+FFFD.
	return data
}
