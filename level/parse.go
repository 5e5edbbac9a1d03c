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
}

// read returns as much of a file as it can, and whether that is all of it.
func read(data []byte) (d *draft, whole bool) {
	r := &reader{draft: draft{fromFile: true}}
	if len(data) > MaxBytes {
		r.fail("the map is over the limit of 8 MiB: make it smaller")
	} else {
		r.rest, r.line = toUTF8(data), 1
		r.readMap()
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
	_, ok := r.fields("the map", Problem{}, []string{"sectors", "spawns", "motion", "version", "t"}, func(key string) {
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
var sectorKeys = append([]string{"pts", "floor", "ceil", "ft", "wt", "ct", "light"}, effectKeys...)

func (r *reader) readSector() {
	i := len(r.Sectors)
	if r.peek(); i == MaxSectors {
		r.fail(tooMany, MaxSectors, "sectors")
		return
	}
	r.sectorLines = append(r.sectorLines, r.line)
	s := Sector{Floor: math.NaN(), Ceil: math.NaN(), FloorTexture: Tile, WallTexture: Brick, CeilTexture: Stone}
	owner := "sector " + strconv.Itoa(i)
	seen, ok := r.fields(owner, in(i), sectorKeys, func(key string) {
		if key == "pts" {
			s.Pts = r.readCorners(i)
			return
		}
		if slices.Contains(effectKeys, key) {
			r.readEffect(&s, i, owner, key)
			return
		}
		text := r.value()
		switch {
		case key == "floor":
			s.Floor = r.number(i, key, text)
		case key == "ceil":
			s.Ceil = r.number(i, key, text)
		case text == "null": // the same as leaving an optional key out
		case key == "light":
			s.Light = new(r.number(i, key, text))
		case key == "ft":
			r.setTexture(&s.FloorTexture, i, key, text)
		case key == "wt":
			r.setTexture(&s.WallTexture, i, key, text)
		case key == "ct":
			r.setTexture(&s.CeilTexture, i, key, text)
		}
	})
	if !ok {
		r.expected(`the "{" that starts ` + owner)
	}
	for _, key := range sectorKeys[:3] {
		if !slices.Contains(seen, key) {
			r.complain(Problem{Line: r.sectorLines[i], Sectors: []int{i}}, "%s has no %q: add it", owner, key)
		}
	}
	r.Sectors = append(r.Sectors, s)
}

// readCorners returns nil after complaining.
func (r *reader) readCorners(sector int) [][2]float64 {
	pts, sound := [][2]float64{}, true
	isList := r.list(func() {
		var p [2]float64
		if r.numbers(p[:]) != 2 && sound {
			r.complain(in(sector), "sector %d's corner %d is not two numbers: write [x, z], with a point for decimals", sector, len(pts))
			sound = false
		}
		if sound {
			pts = append(pts, p)
		}
	})
	if !isList {
		r.complain(in(sector), `sector %d's "pts" is %s: write a list of corners, [[x, z], …]`, sector, quote(r.value()))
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
	var v [3]float64
	if n := r.numbers(v[:]); n < 2 || n > 3 {
		r.complain(Problem{}, "spawn %d is not a list of three numbers: write [x, z, yaw], with a point for decimals", i)
		v = [3]float64{math.NaN(), math.NaN(), math.NaN()}
	}
	r.Spawns = append(r.Spawns, Spawn{v[0], v[1], v[2]})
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

func (r *reader) setTexture(dst *Texture, sector int, key, text string) {
	v := number(text)
	for t := Brick; t.known(); t++ {
		if v == float64(t) || strings.EqualFold(strings.TrimSpace(text), t.String()) {
			*dst = t
			return
		}
	}
	if !r.message {
		r.complain(in(sector), "sector %d's %q is the unknown texture %s: %s", sector, key, quote(text), textureCure)
	}
}
