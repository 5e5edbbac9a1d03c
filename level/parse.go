package level

import (
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
)

// Load compiles the map file at path. The error wraps an [*Error], unless the
// file cannot be read.
func Load(path string) (*Level, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, MaxBytes+1))
	if err != nil {
		return nil, err
	}
	l, err := Parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return l, nil
}

// Parse compiles a map file, or a [Level.Message]. The error is an [*Error].
func Parse(data []byte) (*Level, error) {
	d, whole := read(data)
	if !whole {
		return nil, d.err()
	}
	return d.compile()
}

// UnmarshalJSON reads a map file as [Parse] does, but leaves it to [Compile]
// to check the geometry.
func (m *Map) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		return nil
	}
	d, _ := read(data)
	if err := d.err(); err != nil {
		return err
	}
	*m = d.Map
	return nil
}

type reader struct {
	scanner
	draft
	// message is set once "t":"map" is read. A newer host may send keys and
	// textures that we do not know, and a client must play on without them.
	message bool
	// later is what waits for the list of textures, which may come last.
	later []textureUse
}

// read returns as much of a file as it can, and whether that is all of it.
func read(data []byte) (d *draft, whole bool) {
	r := &reader{draft: draft{fromFile: true}}
	switch magic := string(data[:min(len(data), 4)]); {
	case magic == "IWAD" || magic == "PWAD":
		r.fail("this is a Doom WAD: give it a name that ends in .wad, or open it with package level/wad")
	case len(data) > MaxBytes:
		r.fail("the map is over the limit of 8 MiB: make it smaller")
	default:
		r.rest, r.line = toUTF8(data), 1
		r.readMap()
		r.resolveTextures()
	}
	if r.failure != nil {
		r.report(*r.failure, "%s", r.failure.Text)
	}
	return &r.draft, r.failure == nil
}

// complain reports a problem that reading can go on after.
func (r *reader) complain(p Problem, format string, args ...any) {
	if r.failure != nil {
		return
	}
	if p.Line == 0 {
		p.Line = r.line
	}
	if r.report(p, format, args...); r.full() {
		r.fail("too many problems")
	}
}

// quote makes a piece of the file safe and short enough to print.
func quote(text string) string {
	if len(text) > 40 {
		text = text[:40] + "…"
	}
	return strconv.Quote(text)
}

// fields reads an object, calling read with each key of known, in lower case.
func (r *reader) fields(owner string, p Problem, known []string, read func(key string)) (seen []string, ok bool) {
	ok = r.object(func(written string) {
		key := strings.ToLower(strings.TrimSpace(written))
		switch {
		case slices.Contains(seen, key):
			r.complain(p, "%s has the key %s twice: remove one", owner, quote(written))
		case slices.Contains(known, key):
			seen = append(seen, key)
			read(key)
			return
		case !r.message && !isAuthorsKey(key):
			r.complain(p, `%s has an unknown key %s: use one of %s, or start a key of your own with "_"`,
				owner, quote(written), strings.Join(slices.DeleteFunc(slices.Clone(known), func(k string) bool { return k == "t" }), ", "))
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

func (r *reader) readMap() {
	if r.peek(); len(r.rest) == 0 {
		r.fail(`the file is empty: a map is {"sectors": […], "spawns": […]}`)
	}
	_, ok := r.fields("the map", Problem{}, []string{"sectors", "spawns", "motion", "things", "textures", "sky", "lamps", "version", "t"}, func(key string) {
		switch key {
		case "sectors":
			if !r.list(r.readSector) {
				r.expected(`the "[" that starts the list of sectors`)
			}
		case "spawns":
			if !r.list(r.readSpawn) {
				r.expected(`the "[" that starts the list of spawns`)
			}
		case "motion":
			r.readMotion()
		case "things":
			if !r.list(r.readThing) {
				r.expected(`the "[" that starts the list of things`)
			}
		case "textures":
			if !r.list(r.readImage) {
				r.expected(`the "[" that starts the list of textures, such as [{"name": "moss", "image": "moss.png"}]`)
			}
		case "sky":
			r.readSky()
		case "lamps":
			r.readLamps()
		case "version":
			if text := r.value(); number(text) != 1 {
				r.fail("the map's version is %s, and this program reads version 1: update the program", quote(text))
			}
		case "t":
			if r.message = r.value() == "map"; !r.message {
				r.fail(`this is not a map: its "t" is not "map"`)
			}
		}
	})
	if !ok {
		r.expected(`the "{" that starts a map`)
	}
	if r.peek(); len(r.rest) > 0 {
		r.expected(`nothing after the map's last "}"`)
	}
}

// sectorKeys starts with the three that are required.
var sectorKeys = append([]string{"pts", "floor", "ceil", "ft", "wt", "ct", "light", "parts", "holes"}, effectKeys...)

// pieceKeys are those of a message's sectors, of which some are further pieces
// of the one before.
var pieceKeys = append(slices.Clone(sectorKeys), "of")

func (r *reader) readSector() {
	r.peek()
	i, line, keys, isPiece := len(r.Sectors), r.line, sectorKeys, false
	if r.message {
		keys = pieceKeys
	}
	r.sectorLines = append(r.sectorLines, line)
	s := &Sector{Floor: math.NaN(), Ceil: math.NaN(), FloorTexture: Tile, WallTexture: Brick, CeilTexture: Stone}
	owner, uses := "sector "+strconv.Itoa(i), len(r.later)
	seen, ok := r.fields(owner, in(i), keys, func(key string) {
		if key == "of" {
			isPiece = number(r.value()) == float64(i-1) && i > 0
		} else {
			r.readSectorKey(s, i, owner, key)
		}
	})
	if !ok {
		r.expected(`the "{" that starts ` + owner)
	}
	for _, key := range sectorKeys[:3] {
		if !slices.Contains(seen, key) {
			r.complain(Problem{Line: line, Sectors: []int{i}}, "%s has no %q: add it", owner, key)
		}
	}
	switch {
	case isPiece:
		r.Sectors[i-1].Parts = append(r.Sectors[i-1].Parts, s.Pts)
		r.sectorLines, r.later = r.sectorLines[:i], r.later[:uses]
	case i == MaxSectors:
		r.fail(tooMany, MaxSectors, "sectors")
	default:
		r.Sectors = append(r.Sectors, *s)
	}
}

func (r *reader) readSectorKey(s *Sector, i int, owner, key string) {
	switch key {
	case "pts":
		s.Pts = r.readCorners(i, key)
	case "parts":
		s.Parts = r.readPolygons(i, key)
	case "holes":
		s.Holes = r.readPolygons(i, key)
	case "floor":
		s.Floor = r.number(i, key, r.value())
	case "ceil":
		s.Ceil = r.number(i, key, r.value())
	case "light":
		if text := r.value(); text != "null" { // the same as leaving an optional key out
			s.Light = new(r.number(i, key, text))
		}
	case "ft", "wt", "ct":
		r.readTexture(i, key, nil)
	default:
		r.readEffect(s, i, owner, key)
	}
}

func (r *reader) readPolygons(sector int, key string) (polygons []polygon) {
	sound := true
	isList := r.list(func() {
		if !sound {
			r.value()
		} else if pts := r.readCorners(sector, key); pts != nil {
			polygons = append(polygons, pts)
		} else {
			sound = false
		}
	})
	if !isList && r.value() != "null" || !sound {
		r.complain(in(sector), "sector %d's %q is not a list of polygons: write [[[x, z], …], …]", sector, key)
	}
	return polygons
}

// readCorners returns nil after complaining.
func (r *reader) readCorners(sector int, key string) polygon {
	pts, sound := [][2]float64{}, true
	isList := r.list(func() {
		var p [2]float64
		if !r.pair(&p) && sound {
			r.complain(in(sector), "sector %d's corner %d is not two numbers: write [x, z], with a point for decimals", sector, len(pts))
			sound = false
		}
		if sound {
			pts = append(pts, p)
		}
	})
	if !isList {
		r.complain(in(sector), `sector %d's %q is %s: write a list of corners, [[x, z], …]`, sector, key, quote(r.value()))
	}
	if !isList || !sound {
		return nil
	}
	return pts
}

func (r *reader) readSpawn() {
	i := len(r.Spawns)
	if r.peek(); i == MaxSpawns {
		r.fail(tooMany, MaxSpawns, "spawns")
		return
	}
	r.spawnLines = append(r.spawnLines, r.line)
	r.Spawns = append(r.Spawns, r.readPlace("spawn "+strconv.Itoa(i)))
}

func (r *reader) readPlace(what string) Spawn {
	at, ok := r.place()
	if !ok {
		r.complain(Problem{}, "%s is not a list of three numbers: write [x, z, yaw], with a point for decimals", what)
		return nowhere
	}
	return at
}

var nowhere = Spawn{math.NaN(), math.NaN(), math.NaN()}

func (r *reader) readThing() {
	i := len(r.Things)
	if r.peek(); i == MaxThings {
		r.fail(tooMany, MaxThings, "things")
		return
	}
	r.thingLines = append(r.thingLines, r.line)
	t, owner := Thing{Spawn: nowhere}, "thing "+strconv.Itoa(i)
	seen, isObject := r.fields(owner, Problem{}, []string{"kind", "at"}, func(key string) {
		if key == "kind" {
			t.Kind = r.text(Problem{}, owner+`'s "kind"`)
		} else {
			t.Spawn = r.readPlace(owner + `'s "at"`)
		}
	})
	if !isObject {
		r.value()
	}
	if len(seen) < 2 || t.Kind == "" && !r.message {
		r.complain(Problem{Line: r.thingLines[i]}, `%s needs a kind and a place: write {"kind": "flag", "at": [x, z, yaw]}`, owner)
	}
	r.Things = append(r.Things, t)
}

// text reads a string. Null is the same as an empty one.
func (r *reader) text(p Problem, what string) string {
	c, text := r.peek(), r.value()
	if c == 'n' && text == "null" {
		return ""
	}
	if c == '[' || c == '{' {
		r.complain(p, "%s is %s: write a name in quotes", what, quote(text))
	}
	return strings.ToValidUTF8(text, "\uFFFD")
}

// pair reads a value into dst, and reports whether it was two numbers.
func (r *reader) pair(dst *[2]float64) bool { return r.numbers(dst[:]) == len(dst) }

// place reads a value, and reports whether it was [x, z] or [x, z, yaw].
func (r *reader) place() (at Spawn, ok bool) {
	var v [3]float64
	n := r.numbers(v[:])
	return Spawn{v[0], v[1], v[2]}, n == 2 || n == 3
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
	if err != nil || !finite(v) {
		return math.NaN()
	}
	return v
}

func (r *reader) number(sector int, key, text string) float64 {
	v := number(text)
	if math.IsNaN(v) {
		r.complain(in(sector), "sector %d's %q is %s: write a number, such as 0.5", sector, key, quote(text))
	}
	return v
}
