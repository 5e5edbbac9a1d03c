package proto

import (
	"encoding/json"
	"strconv"
	"unicode/utf8"
)

// object is a JSON object whose keys match exactly, as JavaScript's do.
// Decoding into a struct would take "T" for "t".
type object map[string]json.RawMessage

// get reports whether key is there and fits v.
func (o object) get(key string, v any) bool {
	raw, ok := o[key]
	return ok && string(raw) != "null" && json.Unmarshal(raw, v) == nil
}

// appendComma separates the elements of the list that dst ends in.
func appendComma(dst []byte) []byte {
	if dst[len(dst)-1] == '[' {
		return dst
	}
	return append(dst, ',')
}

func appendInt(dst []byte, n int) []byte { return strconv.AppendInt(dst, int64(n), 10) }

func appendFloat(dst []byte, x float64) []byte { return strconv.AppendFloat(dst, x, 'g', -1, 64) }

// appendString quotes s for JSON, with U+FFFD in place of invalid UTF-8.
func appendString(dst []byte, s string) []byte {
	const hex = "0123456789abcdef"
	dst = append(dst, '"')
	for _, c := range s {
		switch {
		case c == '"' || c == '\\':
			dst = append(dst, '\\', byte(c))
		case c < ' ':
			dst = append(dst, '\\', 'u', '0', '0', hex[c>>4], hex[c&15])
		default:
			dst = utf8.AppendRune(dst, c)
		}
	}
	return append(dst, '"')
}
