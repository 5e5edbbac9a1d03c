package mapfile

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tinyfps/tinyfps/level/internal/geom"
)

// A reader reads the values of a file into a draft.
type reader struct {
	scanner
	Draft
	// message is set once "t":"map" is read. A newer host may send keys and
	// textures that we do not know, and a client must play on without them.
	message bool
	// later is what waits for the list of textures, which may come last.
	later []textureUse
}

// A textureUse is a place where a file names a texture.
type textureUse struct {
	text, key    string
	sector, line int
	paint        *geom.Paint // or nil for one of the three of a sector or a slab
	slab         int         // its index plus one, or 0
}

// complain reports a problem that reading can go on after.
func (r *reader) complain(p Problem, format string, args ...any) {
	if r.failure != nil {
		return
	}
	if p.Line == 0 {
		p.Line = r.line
	}
	if r.Report(p, format, args...); r.Full() {
		r.fail("too many problems")
	}
}

// fields reads an object, calling read with each key of known, in lower case.
func (r *reader) fields(owner string, p Problem, known []string, read func(key string)) (seen []string, ok bool) {
	ok = r.object(func(written string) {
		key := strings.ToLower(strings.TrimSpace(written))
		switch {
		case slices.Contains(seen, key):
			r.complain(p, "%s has the key %s twice: remove one", owner, Quote(written))
		case slices.Contains(known, key):
			seen = append(seen, key)
			read(key)
			return
		case !r.message && !isAuthorsKey(key):
			r.complain(p, `%s has an unknown key %s: use one of %s, or start a key of your own with "_"`,
				owner, Quote(written), strings.Join(slices.DeleteFunc(slices.Clone(known), func(k string) bool { return k == "t" }), ", "))
		}
		r.value()
	})
	return seen, ok
}

// isAuthorsKey reports whether the format leaves a key to a map's author for
// good. Refusing all others catches misspellings, and keeps them free for the
// format to grow into.
func isAuthorsKey(key string) bool {
	return strings.HasPrefix(key, "_") || strings.HasPrefix(key, "$") || strings.HasPrefix(key, "//") ||
		slices.Contains([]string{"name", "author", "comment", "description"}, key)
}

// text reads a string. Null is the same as an empty one.
func (r *reader) text(p Problem, what string) string {
	c, text := r.peek(), r.value()
	if c == 'n' && text == "null" {
		return ""
	}
	if c == '[' || c == '{' {
		r.complain(p, "%s is %s: write a name in quotes", what, Quote(text))
	}
	return strings.ToValidUTF8(text, "\uFFFD")
}

// pair reads a value into dst, and reports whether it was two numbers.
func (r *reader) pair(dst *[2]float64) bool { return r.numbers(dst[:]) == len(dst) }

// place reads a value, and reports whether it was [x, z], [x, z, yaw] or [x, z, yaw, y].
func (r *reader) place() (at geom.Spawn, ok bool) {
	var v [4]float64
	n := r.numbers(v[:])
	return geom.Spawn{X: v[0], Z: v[1], Yaw: v[2], Y: v[3]}, n >= 2 && n <= 4
}

// numbers reads a value into dst. It returns the length of a list of numbers,
// and 0 for anything else.
func (r *reader) numbers(dst []float64) int {
	n, sound := 0, true
	isList := r.list(func() {
		v := number(r.value())
		if n < len(dst) {
			dst[n] = v
		}
		n, sound = n+1, sound && !math.IsNaN(v)
	})
	if !isList {
		r.value()
	}
	if !sound {
		return 0
	}
	return n
}

// number returns NaN for anything but a finite number.
func number(text string) float64 {
	v, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || !geom.Finite(v) {
		return math.NaN()
	}
	return v
}

func (r *reader) number(sector int, key, text string) float64 {
	v := number(text)
	if math.IsNaN(v) {
		r.complain(In(sector), "sector %d's %q is %s: write a number, such as 0.5", sector, key, Quote(text))
	}
	return v
}

// setNumber leaves dst as it is after complaining.
func (r *reader) setNumber(dst *float64, p Problem, owner, key string) {
	text := r.value()
	if v := number(text); !math.IsNaN(v) {
		*dst = v
	} else if text != "null" {
		r.complain(p, "%s has the %q %s: write a number, such as 0.5", owner, key, Quote(text))
	}
}

func (r *reader) truth(sector int, what string) bool {
	text := strings.ToLower(r.value())
	if text != "true" && text != "false" && text != "null" {
		r.complain(In(sector), "%s is %s: write true or false", what, Quote(text))
	}
	return text == "true"
}
