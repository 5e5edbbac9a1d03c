package mapfile

import (
	"bytes"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A scanner reads JSON as people write it: with comments, trailing commas,
// single quotes and bare keys. encoding/json takes none of these, and cannot
// say on which line a value was. After a failure the scanner reads nothing.
type scanner struct {
	unquote func(string) (string, error)
	rest    []byte
	line    int
	depth   int
	failure *Problem
}

const maxDepth = 64

func (s *scanner) fail(format string, args ...any) {
	if s.failure == nil {
		s.failure, s.rest = &Problem{Text: fmt.Sprintf(format, args...), Line: s.line}, nil
	}
}

func (s *scanner) expected(what string) {
	if s.peek(); len(s.rest) == 0 {
		s.fail("the file ends where %s should be: check for a missing bracket", what)
		return
	}
	found := s.rest[:min(len(s.rest), 16)]
	if i := bytes.IndexAny(found, "\r\n"); i >= 0 {
		found = found[:i]
	}
	s.fail("expected %s, but found %q", what, found)
}

// advance passes n bytes, counting the lines that end in them.
func (s *scanner) advance(n int) {
	for i, c := range s.rest[:n] {
		if c == '\n' || c == '\r' && !bytes.HasPrefix(s.rest[i+1:], []byte{'\n'}) {
			s.line++
		}
	}
	s.rest = s.rest[n:]
}

// peek passes space and comments, and returns the next byte, or 0 at the end.
func (s *scanner) peek() byte {
	for len(s.rest) > 0 {
		c := s.rest[0]
		if c > ' ' && c < utf8.RuneSelf && c != '/' && c != '#' {
			return c
		}
		r, n := utf8.DecodeRune(s.rest)
		switch {
		case unicode.IsSpace(r), r == '\ufeff', r == '\u200b':
		case c == '#', bytes.HasPrefix(s.rest, []byte("//")):
			if n = bytes.IndexAny(s.rest, "\r\n"); n < 0 {
				n = len(s.rest)
			}
		case bytes.HasPrefix(s.rest, []byte("/*")):
			if n = bytes.Index(s.rest[2:], []byte("*/")) + 4; n < 4 {
				s.fail("a comment starts here and never ends: close it with */")
				return 0
			}
		default:
			return c
		}
		s.advance(n)
	}
	return 0
}

func (s *scanner) take(c byte) bool {
	if s.peek() != c {
		return false
	}
	s.rest = s.rest[1:]
	return true
}

// takeNull passes a null, and reports whether one came next.
func (s *scanner) takeNull() bool {
	s.peek()
	rest, found := bytes.CutPrefix(s.rest, []byte("null"))
	if found = found && (len(rest) == 0 || !isWordByte(rest[0])); found {
		s.rest = rest
	}
	return found
}

// items calls read for each item of the list or object that comes next.
func (s *scanner) items(closer byte, read func()) {
	s.rest = s.rest[1:]
	if s.depth++; s.depth > maxDepth {
		s.fail("brackets are nested more than %d deep: remove some", maxDepth)
	}
	for s.failure == nil && !s.take(closer) {
		read()
		if !s.take(',') && s.peek() != closer {
			s.expected(`"," or "` + string(closer) + `"`)
		}
	}
	s.depth--
}

// list calls read for each element, or returns false if no list comes next.
func (s *scanner) list(read func()) bool {
	if s.peek() != '[' {
		return false
	}
	s.items(']', read)
	return true
}

// object calls read for each value, or returns false if no object comes next.
func (s *scanner) object(read func(key string)) bool {
	if s.peek() != '{' {
		return false
	}
	s.items('}', func() {
		key := s.scalar("a key in quotes")
		if !s.take(':') {
			s.expected(`":"`)
		}
		read(key)
	})
	return true
}

// value passes any value. It returns the text of a number, word or string, and
// a sketch of a list or object.
func (s *scanner) value() string {
	switch {
	case s.list(func() { s.value() }):
		return "[…]"
	case s.object(func(string) { s.value() }):
		return "{…}"
	}
	return s.scalar("a value")
}

func (s *scanner) scalar(what string) string {
	if c := s.peek(); c == '"' || c == '\'' {
		return s.quoted(c)
	}
	n := 0
	for n < len(s.rest) && isWordByte(s.rest[n]) {
		n++
	}
	if n == 0 {
		if r, _ := utf8.DecodeRune(s.rest); strings.ContainsRune("“”‘’„", r) {
			s.fail(`%c is a curly quote: use straight quotes (")`, r)
		}
		s.expected(what)
		return ""
	}
	word := string(s.rest[:n])
	s.rest = s.rest[n:]
	return word
}

func isWordByte(c byte) bool {
	return c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'z' || strings.IndexByte("+-._$", c) >= 0
}

func (s *scanner) quoted(quote byte) string {
	for i := 1; i < len(s.rest) && s.rest[i] != '\n'; i++ {
		switch s.rest[i] {
		case '\\':
			i++
		case quote:
			text := string(s.rest[1:i])
			if strings.Contains(text, `\`) {
				// A bad escape stays as written, which matters only in a comment.
				if plain, err := s.unquote(`"` + text + `"`); err == nil {
					text = plain
				}
			}
			s.advance(i + 1)
			return text
		}
	}
	s.fail("a string starts here and does not end on this line: add the closing quote")
	return ""
}
