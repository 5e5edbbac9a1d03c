package web

import (
	"bytes"
	"regexp"
	"strings"
)

// trimmed drops the comments of a module, the spaces between its tokens, and the semicolons that
// the end of a line implies. They are nearly half of the client's download, and of no use to a
// player. Every line keeps its number, so an error's line is the same in the source.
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
	literal = regexp.MustCompile(`^(?:'(?:\\.|[^'\n])*'|"(?:\\.|[^"\n])*"|/(?:\\.|\[(?:\\.|[^]\n])*]|[^/\n])+/\w*)`)
	// needsSemicolon matches a loop with no body, and a field that has the name of a keyword.
	needsSemicolon = regexp.MustCompile(`^(?:(?:for|while)\(.*\)|get|set|static)$`)
	// margin is the indentation of a line of GLSL or CSS, and a comment that has the line to itself.
	margin = regexp.MustCompile("(?m)^ +(?://[^`\n]*$|/\\*[^`]*?\\*/$)?")
)

// code copies tokens as far as the end, or as the brace that closes a template's "${".
func (t *trimmer) code() {
	var open []byte // the brackets that have not been closed
	spaced := false
	for t.rest != "" {
		c, length := t.rest[0], 1
		switch {
		case c == ' ' || c == '\r':
			t.rest, spaced = t.rest[1:], true
			continue
		case c == '/' && commentLength(t.rest) > 0:
			t.out = append(t.out, lineBreaks(t.take(commentLength(t.rest)))...)
			spaced = true
			continue
		case c == '\'' || c == '"' || c == '/' && !isDivision(t.rest):
			line, _, _ := strings.Cut(t.rest, "\n")
			length = max(len(literal.FindString(line)), 1)
		case c == ';' && !bytes.HasSuffix(open, []byte("(")) && t.semicolonIsImplied():
			t.take(1)
			continue
		case c == '{' || c == '(':
			open = append(open, c)
		case c == '}' || c == ')':
			if len(open) == 0 {
				return
			}
			open = open[:len(open)-1]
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

// semicolonIsImplied reports whether the next token is on a later line, and cannot continue this one.
func (t *trimmer) semicolonIsImplied() bool {
	next := strings.TrimLeft(t.rest[1:], " \r\n")
	for commentLength(next) > 0 {
		next = strings.TrimLeft(next[commentLength(next):], " \r\n")
	}
	endsLine := strings.Contains(strings.TrimSuffix(t.rest, next), "\n")
	startsAfresh := next == "" || isOfWord(next[0]) || next[0] == '#' || next[0] == '}'
	line := t.out[bytes.LastIndexByte(t.out, '\n')+1:]
	return endsLine && startsAfresh && !needsSemicolon.Match(line)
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

// commentLength measures the comment that code starts with, if any.
func commentLength(code string) int {
	switch {
	case strings.HasPrefix(code, "//"):
		line, _, _ := strings.Cut(code, "\n")
		return len(line)
	case strings.HasPrefix(code, "/*"):
		_, after, _ := strings.Cut(code[len("/*"):], "*/")
		return len(code) - len(after)
	}
	return 0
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
