package drawing

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// A text is a TEXTMAP lump that is being read.
type text struct {
	rest   string
	line   int
	fields map[string]string // of the latest block
	err    error             // the first
	// odd is told of a field that makes no sense, which is no reason to stop.
	odd func(format string, args ...any)
}

func (t *text) fail(format string, args ...any) {
	if t.err == nil {
		t.err = fmt.Errorf("line %d of TEXTMAP: %s", t.line, fmt.Sprintf(format, args...))
	}
}

func (t *text) expected(what, found string) {
	if found == "" {
		t.fail("the text ends where %s should be: save the map again from an editor", what)
	}
	t.fail("expected %s, but found %.40q", what, found)
}

func (t *text) take(n int) string {
	taken := t.rest[:n]
	t.rest, t.line = t.rest[n:], t.line+strings.Count(taken, "\n")
	return taken
}

// skipPast skips to just after the next mark, or to the end.
func (t *text) skipPast(mark string) {
	_, after, _ := strings.Cut(t.rest, mark)
	t.take(len(t.rest) - len(after))
}

// token returns a word, a string with its quotes, or a mark. At the end it returns "".
func (t *text) token() string {
	for t.rest != "" {
		switch c := t.rest[0]; {
		case c == '\n':
			t.rest, t.line = t.rest[1:], t.line+1
		case c <= ' ':
			t.rest = t.rest[1:]
		case strings.HasPrefix(t.rest, "//"):
			t.skipPast("\n")
		case strings.HasPrefix(t.rest, "/*"):
			t.take(2)
			t.skipPast("*/")
		case c == '"':
			return t.quoted()
		default:
			end := 0
			for end < len(t.rest) && !endsWord(t.rest[end]) {
				end++
			}
			return t.take(max(end, 1))
		}
	}
	return ""
}

func endsWord(c byte) bool {
	return c <= ' ' || c == '{' || c == '}' || c == '=' || c == ';' || c == '"' || c == '/'
}

// key returns the word that starts an assignment or a block, past any spare semicolons.
func (t *text) key() string {
	word := t.token()
	for word == ";" {
		word = t.token()
	}
	return strings.ToLower(word)
}

func (t *text) quoted() string {
	for i := 1; i < len(t.rest); i++ {
		switch t.rest[i] {
		case '\\':
			i++
		case '"':
			return t.take(i + 1)
		}
	}
	t.fail("a string has no closing quote")
	t.rest = ""
	return ""
}

// value reads what follows an "=".
func (t *text) value() string {
	value := t.token()
	if end := t.token(); end != ";" {
		t.expected(`";"`, end)
	}
	return strings.ReplaceAll(strings.Trim(value, `"`), `\\`, `\`)
}

// block reads what follows a "{".
func (t *text) block() {
	const maxFields = 1000
	clear(t.fields)
	for key := t.key(); key != "}" && t.err == nil; key = t.key() {
		if next := t.token(); next != "=" {
			t.expected(`"=" or "}"`, next)
		}
		if t.fields[key] = t.value(); len(t.fields) > maxFields {
			t.fail("a block has more than %d fields", maxFields)
		}
	}
}

func (t *text) flag(key string) bool { return strings.EqualFold(t.fields[key], "true") }

func (t *text) whole(key string, otherwise int) int { return int(t.number(key, float64(otherwise))) }

// needed reads a field that the block must have. Without it, the result is otherwise.
func (t *text) needed(key string, otherwise float64) float64 {
	if _, ok := t.fields[key]; !ok {
		t.odd("the block that ends on line %d of TEXTMAP has no %q", t.line, key)
	}
	return t.number(key, otherwise)
}

func (t *text) number(key string, otherwise float64) float64 {
	written, ok := t.fields[key]
	if !ok {
		return otherwise
	}
	if !strings.Contains(written, ".") {
		if whole, err := strconv.ParseInt(written, 0, 32); err == nil { // which may be octal or hexadecimal
			return float64(whole)
		}
	}
	if v, err := strconv.ParseFloat(written, 64); err == nil && math.Abs(v) <= math.MaxInt32 {
		return v
	}
	t.odd("%q is %.40q, which is not a valid number, in the block that ends on line %d of TEXTMAP", key, written, t.line)
	return otherwise
}

// ids reads "id" and "moreids".
func (t *text) ids() []int {
	numbers := []int{t.whole("id", 0)}
	for word := range strings.FieldsSeq(t.fields["moreids"]) {
		n, _ := strconv.Atoi(word) // Zero names nothing.
		numbers = append(numbers, n)
	}
	return ids(numbers...)
}
