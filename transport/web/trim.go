package web

import (
	"bytes"
	"regexp"
	"strings"
)

// trimmed drops the comments of a module and the spaces between its tokens. They are nearly half
// of the client's download, and of no use to a player. Every line keeps its number, so an error's
// line is the same in the source.
//
// It is only for our own modules. There, a string of several lines is GLSL or CSS, and Prettier
// has put spaces around each division. test/browser/served.test.js parses what it makes of them.
func trimmed(source []byte) []byte {
	t := trimmer{rest: string(source)}
	t.code()
	return t.out
}

type trimmer struct {
	rest string
	out  []byte
}

var (
	comment = regexp.MustCompile(`^(?://.*|/\*(?s:.*?)\*/)`)
	literal = regexp.MustCompile(`^(?:'(?:\\.|[^'\n])*'|"(?:\\.|[^"\n])*"|/(?:\\.|\[(?:\\.|[^]\n])*]|[^/\n])+/\w*)`)
	// margin is the indentation of a line of GLSL or CSS, and a comment that has the line to itself.
	margin = regexp.MustCompile("(?m)^ +(?://[^`\n]*$|/\\*[^`]*?\\*/$)?")
)

// code copies tokens as far as the end, or as the brace that closes a template's "${".
func (t *trimmer) code() {
	depth, spaced := 0, false
	for t.rest != "" {
		c, length := t.rest[0], 1
		switch {
		case c == ' ' || c == '\r':
			t.rest, spaced = t.rest[1:], true
			continue
		case c == '/' && comment.MatchString(t.rest):
			t.out = append(t.out, lineBreaks(t.take(len(comment.FindString(t.rest))))...)
			spaced = true
			continue
		case c == '\'' || c == '"' || c == '/' && !isDivision(t.rest):
			length = max(len(literal.FindString(t.rest)), 1)
		case c == '{':
			depth++
		case c == '}' && depth == 0:
			return
		case c == '}':
			depth--
		}
		if spaced && len(t.out) > 0 && wouldJoin(t.out[len(t.out)-1], c) {
			t.out = append(t.out, ' ')
		}
		t.out, spaced = append(t.out, t.take(length)...), false
		if c == '`' {
			t.template()
		}
	}
}

// template copies the rest of a template literal.
func (t *trimmer) template() {
	for {
		end := 0
		for end < len(t.rest) && t.rest[end] != '`' && !strings.HasPrefix(t.rest[end:], "${") {
			if t.rest[end] == '\\' {
				end++
			}
			end++
		}
		first, others, hasOthers := strings.Cut(t.take(end), "\n")
		t.out = append(t.out, first...)
		if hasOthers {
			t.out = append(append(t.out, '\n'), unindented([]byte(others))...)
		}
		if !strings.HasPrefix(t.rest, "${") {
			t.out = append(t.out, t.take(len("`"))...)
			return
		}
		t.out = append(t.out, t.take(len("${"))...)
		t.code()
		t.out = append(t.out, t.take(len("}"))...)
	}
}

func (t *trimmer) take(length int) (text string) {
	length = min(length, len(t.rest))
	text, t.rest = t.rest[:length], t.rest[length:]
	return text
}

// unindented trims GLSL or CSS.
func unindented(source []byte) []byte {
	return margin.ReplaceAllFunc(source, func(text []byte) []byte { return lineBreaks(string(text)) })
}

func lineBreaks(text string) []byte {
	return bytes.Repeat([]byte("\n"), strings.Count(text, "\n"))
}

func isDivision(code string) bool {
	return strings.HasPrefix(code, "/= ") || len(code) > 1 && code[1] <= ' '
}

// wouldJoin reports whether two characters need the space between them, as in "a in b" and "a - -b".
func wouldJoin(a, b byte) bool {
	return isOfWord(a) && isOfWord(b) || a == b && strings.IndexByte("+-/", a) >= 0
}

func isOfWord(c byte) bool {
	return c == '_' || c == '$' || c >= 0x80 || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}
