package mapfile

import (
	"bytes"
	"encoding/json"
	"strconv"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/tinyfps/tinyfps/level/internal/geom"
)

// UnmarshalJSON reads a map file as level.Parse does, but leaves it to level.Compile
// to check the geometry.
func (m *Map) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		return nil
	}
	d, _ := Read(data)
	if err := d.Err(); err != nil {
		return err
	}
	*m = d.Map
	return nil
}

// Read returns as much of a file as it can, and whether that is all of it.
func Read(data []byte) (d *Draft, whole bool) {
	r := &reader{Draft: Draft{FromFile: true}}
	switch magic := string(data[:min(len(data), 4)]); {
	case magic == "IWAD" || magic == "PWAD":
		r.fail("this is a Doom WAD, not a map file: open it with package level/wad")
	case len(data) > MaxBytes:
		r.fail("the map is over the limit of 8 MiB: make it smaller")
	default:
		r.read(toUTF8(data), unquoteJSON)
	}
	return r.result()
}

// ReadMessage is [Read] for what [Draft.Message] wrote. That is UTF-8, and Go has all its escapes, so
// a game's rules in WebAssembly need neither package json nor other encodings.
func ReadMessage(data []byte) (d *Draft, whole bool) {
	r := &reader{Draft: Draft{FromFile: true}}
	r.read(data, strconv.Unquote)
	return r.result()
}

func unquoteJSON(quoted string) (plain string, err error) {
	err = json.Unmarshal([]byte(quoted), &plain)
	return plain, err
}

func (r *reader) read(text []byte, unquote func(string) (string, error)) {
	r.rest, r.line, r.unquote = text, 1, unquote
	r.readMap()
	r.resolveTextures()
}

func (r *reader) result() (d *Draft, whole bool) {
	if r.failure != nil {
		r.Report(*r.failure, "%s", r.failure.Text)
	}
	return &r.Draft, r.failure == nil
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
				r.fail("the map's version is %s, but this program reads only version 1: update the program", Quote(text))
			}
		case "t":
			if r.message = r.value() == "map"; !r.message {
				r.fail(`this is not a map: the key "t" must be "map" or be omitted`)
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

func (r *reader) readSpawn() {
	i := len(r.Spawns)
	if r.peek(); i == MaxSpawns {
		r.fail(TooMany, MaxSpawns, "spawns")
		return
	}
	r.SpawnLines = append(r.SpawnLines, r.line)
	at, ok := r.position()
	if r.Spawns = append(r.Spawns, at); !ok {
		r.complain(Problem{}, "spawn %d "+notAPosition, i)
	}
}

func (r *reader) readThing() {
	i := len(r.Things)
	if r.peek(); i == MaxThings {
		r.fail(TooMany, MaxThings, "things")
		return
	}
	r.ThingLines = append(r.ThingLines, r.line)
	t, owner := geom.Thing{Spawn: nowhere}, "thing "+strconv.Itoa(i)
	seen, isObject := r.fields(owner, Problem{}, []string{"kind", "at"}, func(key string) {
		if key == "kind" {
			t.Kind = r.text()
		} else if at, ok := r.position(); ok {
			t.Spawn = at
		} else {
			r.invalid(notAPosition)
		}
	})
	if !isObject {
		r.value()
	}
	if len(seen) < 2 || t.Kind == "" && !r.message {
		r.complain(Problem{Line: r.ThingLines[i]}, `%s needs a kind and a position: write {"kind": "flag", "at": [x, z, yaw]}`, owner)
	}
	r.Things = append(r.Things, t)
}

// toUTF8 undoes what Windows editors and shells do to a text file. A map starts with
// an ASCII character, so in UTF-16 with no byte-order mark one of two bytes is zero.
func toUTF8(data []byte) []byte {
	unmarked := transform.Transformer(transform.Nop)
	if i := bytes.IndexByte(data[:min(len(data), 2)], 0); i >= 0 {
		unmarked = unicode.UTF16(unicode.Endianness(i == 1), unicode.IgnoreBOM).NewDecoder()
	}
	text, _, _ := transform.Bytes(unicode.BOMOverride(unmarked), data) // Bad text becomes U+FFFD.
	return text
}
