package wad

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// readText reads UDMF: assignments such as `namespace = "doom";`, and blocks of
// them such as `vertex { x = 0.0; y = 64.0; }`. Unknown ones are skipped, as
// the format asks.
func (d *drawing) readText(data []byte) error {
	data, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), data) // Bad text becomes U+FFFD.
	t := &text{rest: string(data), line: 1, fields: map[string]string{}}
	counts := map[string]int{}
	for word := t.token(); word != "" && t.err == nil; word = t.token() {
		word = strings.ToLower(word)
		switch next := t.token(); next {
		case "=":
			if value := t.value(); word == "namespace" {
				d.hexenActions = !slices.Contains([]string{"doom", "heretic", "strife", "zdoomtranslated"}, strings.ToLower(value))
			}
		case "{":
			t.block()
			if !d.addBlock(word, t) {
				word = "unknown"
			}
			if counts[word]++; counts[word] > maxRecords {
				return tooMany(word + " blocks")
			}
		default:
			t.expected(`"=" or "{"`, next)
		}
	}
	return t.err
}

// addBlock adds the block just read, if it is of a kind that we know.
func (d *drawing) addBlock(kind string, t *text) bool {
	switch kind {
	case "vertex":
		d.vertices = append(d.vertices, vertex{t.needed("x"), t.needed("y")})
	case "linedef":
		d.lines = append(d.lines, d.textLine(t))
	case "sidedef":
		part := func(name, suffix string) wallTexture {
			return wallTexture{
				name: tidyName(t.fields["texture"+name]),
				x:    t.number("offsetx", 0) + t.number("offsetx_"+suffix, 0),
				y:    t.number("offsety", 0) + t.number("offsety_"+suffix, 0),
			}
		}
		d.sides = append(d.sides, side{int(t.needed("sector")), part("top", "top"), part("middle", "mid"), part("bottom", "bottom")})
	case "sector":
		d.sectors = append(d.sectors, sector{
			floor: t.number("heightfloor", 0), ceil: t.number("heightceiling", 0),
			floorFlat: tidyName(t.fields["texturefloor"]), ceilFlat: tidyName(t.fields["textureceiling"]),
			light: t.whole("lightlevel", 160), special: t.whole("special", 0), tag: t.whole("id", 0),
		})
	case "thing":
		d.things = append(d.things, thing{vertex{t.needed("x"), t.needed("y")}, t.number("angle", 0), int(t.needed("type")), t.whole("id", 0)})
	default:
		return false
	}
	if t.hasAny("zfloor", "zceiling", "floorplane_a", "ceilingplane_a") {
		d.slopes++
	}
	if t.hasAny(transformKeys...) {
		d.transforms++
	}
	return true
}

var transformKeys = strings.Fields(`
	scalex_top scaley_top scalex_mid scaley_mid scalex_bottom scaley_bottom
	xscalefloor yscalefloor xpanningfloor ypanningfloor rotationfloor
	xscaleceiling yscaleceiling xpanningceiling ypanningceiling rotationceiling`)

func (d *drawing) textLine(t *text) line {
	l := line{
		ends:          [2]int{int(t.needed("v1")), int(t.needed("v2"))},
		sides:         [2]int{int(t.needed("sidefront")), t.whole("sideback", none)},
		blocks:        t.flag("blocking") || t.flag("blockplayers") || t.flag("blockeverything"),
		upperUnpegged: t.flag("dontpegtop"),
		lowerUnpegged: t.flag("dontpegbottom"),
		special:       t.whole("special", 0),
		args:          [3]int{t.whole("arg0", 0), t.whole("arg1", 0), t.whole("arg2", 0)},
	}
	if d.hexenActions && t.flag("monstercross") && !t.flag("playercross") && !t.flag("playeruse") {
		l.special = 0
	}
	// With Doom's numbers, editors put the tag in either field.
	if !d.hexenActions && l.args[0] == 0 {
		l.args[0] = max(t.whole("id", 0), 0)
	}
	return l
}

// A text is a TEXTMAP lump that is being read.
type text struct {
	rest   string
	line   int
	fields map[string]string // of the latest block
	err    error             // the first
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
	t.fail("%.40q stands where %s should be", found, what)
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
		case c <= ' ':
			t.take(1)
		case strings.HasPrefix(t.rest, "//"):
			t.skipPast("\n")
		case strings.HasPrefix(t.rest, "/*"):
			t.take(2)
			t.skipPast("*/")
		case c == '"':
			return t.quoted()
		default:
			end := strings.IndexFunc(t.rest, func(r rune) bool { return r <= ' ' || strings.ContainsRune(`{}=;"/`, r) })
			if end < 0 {
				end = len(t.rest)
			}
			return t.take(max(end, 1))
		}
	}
	return ""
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
	for key := t.token(); key != "}" && t.err == nil; key = t.token() {
		if next := t.token(); next != "=" {
			t.expected(`"=" or "}"`, next)
		}
		if t.fields[strings.ToLower(key)] = t.value(); len(t.fields) > maxFields {
			t.fail("a block has more than %d fields", maxFields)
		}
	}
}

func (t *text) flag(key string) bool { return strings.EqualFold(t.fields[key], "true") }

func (t *text) hasAny(keys ...string) bool {
	return slices.ContainsFunc(keys, func(key string) bool { return t.fields[key] != "" })
}

func (t *text) whole(key string, otherwise int) int { return int(t.number(key, float64(otherwise))) }

func (t *text) needed(key string) float64 {
	if _, ok := t.fields[key]; !ok {
		t.fail("the block that ends here has no %q: add it", key)
	}
	return t.number(key, 0)
}

func (t *text) number(key string, otherwise float64) float64 {
	written, ok := t.fields[key]
	if !ok {
		return otherwise
	}
	if whole, err := strconv.ParseInt(written, 0, 32); err == nil { // which may be octal or hexadecimal
		return float64(whole)
	}
	if v, err := strconv.ParseFloat(written, 64); err == nil && math.Abs(v) <= math.MaxInt32 {
		return v
	}
	t.fail("%q is %.40q in the block that ends here: write a number of up to nine digits", key, written)
	return otherwise
}
