package mapfile

import (
	"fmt"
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
	// field is the one whose value is being read.
	field field
}

// A field is a key of an object in the file.
type field struct {
	key   string
	owner string  // what problems call the object, such as "sector 3's door"
	at    Problem // where they are
}

func (f field) String() string { return strconv.Quote(f.key) + " in " + f.owner }

// A textureUse is a place where a file names a texture.
type textureUse struct {
	field
	text         string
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

// invalid reports a problem with the value of the current field.
func (r *reader) invalid(format string, args ...any) {
	r.complain(r.field.at, "%s %s", r.field.String(), fmt.Sprintf(format, args...))
}

// fields reads an object, calling read with each key of known, in lower case. A key whose
// value is null counts as omitted.
func (r *reader) fields(owner string, p Problem, known []string, read func(key string)) (seen []string, ok bool) {
	outer := r.field
	ok = r.object(func(written string) {
		key := strings.ToLower(strings.TrimSpace(written))
		switch {
		case slices.Contains(seen, key):
			r.complain(p, "%s has the key %s twice: remove one", owner, Quote(written))
		case slices.Contains(known, key):
			if !r.takeNull() {
				seen, r.field = append(seen, key), field{key, owner, p}
				read(key)
			}
			return
		case !r.message && !isAuthorsKey(key):
			r.complain(p, `%s has an unknown key %s: use one of %s, or start a key of your own with "_"`,
				owner, Quote(written), strings.Join(slices.DeleteFunc(slices.Clone(known), func(k string) bool { return k == "t" }), ", "))
		}
		r.value()
	})
	r.field = outer
	return seen, ok
}

// isAuthorsKey reports whether the format leaves a key to a map's author for
// good. Refusing all others catches misspellings, and keeps them free for the
// format to grow into.
func isAuthorsKey(key string) bool {
	return strings.HasPrefix(key, "_") || strings.HasPrefix(key, "$") || strings.HasPrefix(key, "//") ||
		slices.Contains([]string{"name", "author", "comment", "description"}, key)
}

// text reads a string.
func (r *reader) text() string {
	c, text := r.peek(), r.value()
	if c == '[' || c == '{' {
		r.invalid("is %s: write text in quotes", text)
	}
	return strings.ToValidUTF8(text, "\uFFFD")
}

// pair reads a value into dst, and reports whether it was two numbers.
func (r *reader) pair(dst *[2]float64) bool { return r.numbers(dst[:]) == len(dst) }

// position reads [x, z], [x, z, yaw] or [x, z, yaw, y], and reports whether the value was one of those.
func (r *reader) position() (at geom.Spawn, ok bool) {
	var v [4]float64
	if n := r.numbers(v[:]); n < 2 || n > len(v) {
		return nowhere, false
	}
	return geom.Spawn{X: v[0], Z: v[1], Yaw: v[2], Y: v[3]}, true
}

// nowhere stands for a position that could not be read.
var nowhere = geom.Spawn{X: math.NaN(), Z: math.NaN(), Yaw: math.NaN()}

// notAPosition ends the problem with such a position.
const notAPosition = "is not a list of 2 to 4 numbers: write [x, z, yaw], or [x, z, yaw, y] with a height"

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

// number reads a number. After a problem it returns otherwise.
func (r *reader) number(otherwise float64) float64 {
	text := r.value()
	if v := number(text); !math.IsNaN(v) {
		return v
	}
	r.invalid("is %s: write a number, such as 0.5", Quote(text))
	return otherwise
}

func (r *reader) truth() bool {
	text := r.value()
	isTrue := strings.EqualFold(text, "true")
	if !isTrue && !strings.EqualFold(text, "false") {
		r.invalid("is %s: write true or false", Quote(text))
	}
	return isTrue
}
