package wad_test

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
)

// This file makes WADs, as an editor would. It shares no types with the importer.

type (
	drawing struct {
		vertices []vertex
		lines    []line
		sides    []side
		sectors  []sector
		things   []thing
		// vertexFields, like the fields of the types below, are more of UDMF's.
		vertexFields map[vertex]string
	}
	vertex struct{ x, y float64 }
	line   struct {
		ends, sides                          [2]int
		blocks, upperUnpegged, lowerUnpegged bool
		special, flags                       int
		args                                 [5]int
		fields                               string
	}
	side struct {
		sector               int
		upper, middle, lower wallTexture
	}
	wallTexture struct {
		name string
		x, y float64
	}
	sector struct {
		floor, ceil         float64
		floorFlat, ceilFlat string
		light, special, tag int
		fields              string
	}
	thing struct {
		vertex
		degrees, height          float64
		kind, id, special, flags int
		args                     [5]int
		fields                   string
	}
	lump struct {
		name string
		data []byte
	}
)

const none, deathmatchStart, patchHeader = -1, 11, 8

// put adds a thing, and returns it until the next is added.
func (d *drawing) put(kind int, x, y, degrees float64) *thing {
	d.things = append(d.things, thing{vertex: vertex{x, y}, degrees: degrees, kind: kind})
	return &d.things[len(d.things)-1]
}

// box adds a sector from (x, 0) to (x+128, 128), and returns it until the next is added.
func (d *drawing) box(x, floor, ceil float64, tag int) *sector {
	d.room(floor, ceil, tag, x, 0, x, 128, x+128, 128, x+128, 0)
	return &d.sectors[len(d.sectors)-1]
}

// row returns boxes from west to east with those floors, under a ceiling at 512. Each
// has the tag after its number, and the first has a start.
func row(floors ...float64) *drawing {
	d := &drawing{}
	for i, floor := range floors {
		d.box(128*float64(i), floor, 512, i+1)
	}
	d.put(deathmatchStart, 64, 64, 0)
	return d
}

// eastOf returns the line on the east of a box in a row, which is in front of it.
func (d *drawing) eastOf(box int) *line {
	x := 128 * float64(box+1)
	ends := [2]int{slices.Index(d.vertices, vertex{x, 128}), slices.Index(d.vertices, vertex{x, 0})}
	return &d.lines[slices.IndexFunc(d.lines, func(l line) bool { return l.ends == ends })]
}

// control adds a box far to the west, with a special on one of its lines.
func (d *drawing) control(floor, ceil float64, special int, args ...int) *sector {
	s := d.box(-1000*float64(len(d.sectors)), floor, ceil, 0)
	d.lines[len(d.lines)-1].does(special, args...)
	return s
}

func (l *line) does(special int, args ...int) *line {
	l.special, l.args = special, [5]int{}
	copy(l.args[:], args)
	return l
}

func (t *thing) does(special int, args ...int) {
	t.special = special
	copy(t.args[:], args)
}

// ring adds lines that go clockwise round a sector, or anticlockwise round a
// hole in it. Where one is there already, it gets a second side.
func (d *drawing) ring(sector int, xy ...float64) {
	var numbers []int
	for v := range slices.Chunk(xy, 2) {
		if !slices.Contains(d.vertices, vertex{v[0], v[1]}) {
			d.vertices = append(d.vertices, vertex{v[0], v[1]})
		}
		numbers = append(numbers, slices.Index(d.vertices, vertex{v[0], v[1]}))
	}
	wall, blank := wallTexture{name: "WALL"}, wallTexture{name: "-"}
	for i, a := range numbers {
		b := numbers[(i+1)%len(numbers)]
		if k := slices.IndexFunc(d.lines, func(l line) bool { return l.ends == [2]int{b, a} }); k >= 0 {
			l := &d.lines[k]
			l.sides[1], l.blocks, d.sides[l.sides[0]].middle = len(d.sides), false, blank
			d.sides = append(d.sides, side{sector, wall, blank, wall})
		} else {
			d.lines = append(d.lines, line{ends: [2]int{a, b}, sides: [2]int{len(d.sides), none}, blocks: true})
			d.sides = append(d.sides, side{sector, wall, wall, wall})
		}
	}
}

func (d *drawing) room(floor, ceil float64, tag int, xy ...float64) {
	d.ring(len(d.sectors), xy...)
	d.sectors = append(d.sectors, sector{floor: floor, ceil: ceil, floorFlat: "FLOOR", ceilFlat: "FLOOR", light: 204, tag: tag})
}

// lineFrom returns the line that starts at a place.
func (d *drawing) lineFrom(x, y float64) *line {
	return &d.lines[slices.IndexFunc(d.lines, func(l line) bool { return d.vertices[l.ends[0]] == vertex{x, y} })]
}

// The sectors of rooms.
const (
	yard = iota
	unused
	gate
	hall
	crawl
	landing
	hoist
	loft
	booth
	cage
)

// rooms has, from west to east: a yard with a pillar, a door, a hall, the highest
// step and lowest ceiling that Doom's player can take, a landing, a lift and a
// loft. North of the yard is a teleporter to the loft, and south is a cage.
func rooms() *drawing {
	d := &drawing{}
	d.room(0, 192, 0, 0, 0, 0, 256, 64, 256, 128, 256, 512, 256, 512, 192, 512, 64, 512, 0, 128, 0, 64, 0)
	d.ring(yard, 200, 20, 232, 20, 232, 52, 200, 52)
	d.room(0, 128, 0)
	d.room(0, 0, 0, 512, 64, 512, 192, 528, 192, 528, 64)
	d.room(0, 128, 0, 528, 0, 528, 64, 528, 192, 528, 256, 784, 256, 784, 144, 784, 112, 784, 0)
	d.room(24, 80, 0, 784, 112, 784, 144, 848, 144, 848, 112)
	d.room(24, 256, 0, 848, 64, 848, 112, 848, 144, 848, 192, 976, 192, 976, 64)
	d.room(152, 256, 7, 976, 64, 976, 192, 1040, 192, 1040, 64)
	d.room(152, 256, 9, 1040, 64, 1040, 192, 1168, 192, 1168, 64)
	d.room(0, 128, 0, 64, 256, 64, 320, 128, 320, 128, 256)
	d.room(0, 128, 0, 64, -64, 64, 0, 128, 0, 128, -64)
	d.sectors[yard].ceilFlat = "F_SKY1"
	d.lineFrom(512, 192).special = 1
	lift, teleporter, bars := d.lineFrom(976, 192), d.lineFrom(64, 256), d.lineFrom(128, 0)
	lift.special, lift.args[0] = 62, 7
	teleporter.special, teleporter.args[0] = 97, 9
	bars.blocks, d.sides[bars.sides[0]].middle.name = true, "BARS"
	d.lineFrom(1168, 192).special = 11 // an exit
	d.put(1, 32, 32, 90)
	d.put(deathmatchStart, 96, 128, 0)
	d.put(deathmatchStart, 650, 128, 180)
	d.put(14, 1100, 128, 180)
	d.put(2001, 400, 200, 90)
	return d
}

// pack writes numbers as two bytes and names as eight.
func pack(dst []byte, values ...any) []byte {
	for _, v := range values {
		switch v := v.(type) {
		case int:
			dst = binary.LittleEndian.AppendUint16(dst, uint16(v))
		case float64:
			dst = pack(dst, int(v))
		case [5]int:
			dst = append(dst, byte(v[0]), byte(v[1]), byte(v[2]), byte(v[3]), byte(v[4]))
		case byte:
			dst = append(dst, v)
		case uint32:
			dst = binary.LittleEndian.AppendUint32(dst, v)
		case string:
			dst = append(dst, (v + "\x00\x00\x00\x00\x00\x00\x00\x00")[:8]...)
		}
	}
	return dst
}

func (d *drawing) binary(name string) []lump { return d.records(name, false) }

func (d *drawing) hexen() []lump {
	return append(d.records("MAP01", true), lump{"BEHAVIOR", []byte("ACS\x00")})
}

func (d *drawing) records(name string, hexen bool) []lump {
	var things, lines, sides, vertices, sectors []byte
	for _, t := range d.things {
		if hexen {
			things = pack(things, t.id, t.x, t.y, t.height, t.degrees, t.kind, 7|t.flags, byte(t.special), t.args)
		} else {
			things = pack(things, t.x, t.y, t.degrees, t.kind, 7|t.flags)
		}
	}
	for _, l := range d.lines {
		flags := l.flags
		for bit, set := range map[int]bool{0x1: l.blocks, 0x8: l.upperUnpegged, 0x10: l.lowerUnpegged} {
			if set {
				flags |= bit
			}
		}
		if hexen {
			lines = pack(lines, l.ends[0], l.ends[1], flags, byte(l.special), l.args, l.sides[0], l.sides[1])
		} else {
			lines = pack(lines, l.ends[0], l.ends[1], flags, l.special, l.args[0], l.sides[0], l.sides[1])
		}
	}
	for _, s := range d.sides {
		sides = pack(sides, s.middle.x, s.middle.y, s.upper.name, s.lower.name, s.middle.name, s.sector)
	}
	for _, v := range d.vertices {
		vertices = pack(vertices, v.x, v.y)
	}
	for _, s := range d.sectors {
		sectors = pack(sectors, s.floor, s.ceil, s.floorFlat, s.ceilFlat, s.light, s.special, s.tag)
	}
	return []lump{{name, nil}, {"THINGS", things}, {"LINEDEFS", lines}, {"SIDEDEFS", sides}, {"VERTEXES", vertices}, {"SECTORS", sectors}}
}

func (d *drawing) udmf(namespace string) string {
	text := fmt.Appendf(nil, "// From an editor\r\nnamespace = %q;\r\n", namespace)
	for _, t := range d.things {
		text = fmt.Appendf(text, "thing { x = %.1f; y = %.1f; angle = %v; type = %d; id = %d; skill1 = true; height = %v; %s %s }\n",
			t.x, t.y, t.degrees, t.kind, t.id, t.height, specialFields(t.special, t.args), t.fields)
	}
	for _, v := range d.vertices {
		text = fmt.Appendf(text, "Vertex /* a corner */\n{\nX=%v;Y=%v;%s\n}\n", v.x, v.y, d.vertexFields[v])
	}
	for _, l := range d.lines {
		text = fmt.Appendf(text, "linedef { v1 = %d; v2 = %d; sidefront = %d; sideback = %d; %s %s\n",
			l.ends[0], l.ends[1], l.sides[0], l.sides[1], specialFields(l.special, l.args), l.fields)
		text = fmt.Appendf(text, `blocking = %t; dontpegtop = %t; dontpegbottom = %t; comment = "a \"}\"; b"; }`, l.blocks, l.upperUnpegged, l.lowerUnpegged)
	}
	for _, s := range d.sides {
		text = fmt.Appendf(text, "sidedef { sector = %d; offsetx = %v; offsety = %v; texturetop = %q; texturemiddle = %q; texturebottom = %q; }\n",
			s.sector, s.middle.x, s.middle.y, s.upper.name, s.middle.name, s.lower.name)
	}
	for _, s := range d.sectors {
		text = fmt.Appendf(text, "sector { heightfloor = %v; heightceiling = %v; texturefloor = %q; textureceiling = %q; lightlevel = %d; id = %d; special = %d; %s }\n",
			s.floor, s.ceil, s.floorFlat, s.ceilFlat, s.light, s.tag, s.special, s.fields)
	}
	return string(text)
}

func specialFields(special int, args [5]int) string {
	fields := []string{fmt.Sprintf("special = %d;", special)}
	for i, arg := range args {
		fields = append(fields, fmt.Sprintf("arg%d = %d;", i, arg))
	}
	return strings.Join(fields, " ")
}

func (d *drawing) zdoom() []lump { return textMap(d.udmf("zdoom")) }

func textMap(text string) []lump {
	return []lump{{"MAP01", nil}, {"TEXTMAP", []byte(text)}, {"ENDMAP", nil}}
}

// patch is a picture of one colour.
func patch(width, height int, colour byte) []byte {
	data := pack(nil, width, height, 0, 0)
	for range width {
		data = pack(data, uint32(patchHeader+4*width))
	}
	return slices.Concat(data, []byte{0, byte(height), 0}, slices.Repeat([]byte{colour}, height), []byte{0, 0xff})
}

// artLumps has a palette whose colour n has n of red. WALL is 64 by 128, of colour
// 100 with a patch of 200 at (16, 8). BARS is 64 by 64, and clear but for that patch.
func artLumps() []lump {
	var palette []byte
	for n := range 256 {
		palette = append(palette, byte(n), 90, 70)
	}
	recipes := [][]byte{
		pack(nil, "WALL", 0, 0, 64, 128, 0, 0, 2, 0, 0, 0, 0, 0, 16, 8, 1, 0, 0),
		pack(nil, "BARS", 0, 0, 64, 64, 0, 0, 1, 16, 8, 1, 0, 0),
		pack(nil, "SKY1", 0, 0, 64, 128, 0, 0, 1, 0, 0, 0, 0, 0),
	}
	textures, offset := pack(nil, uint32(len(recipes))), 4+4*len(recipes)
	for _, r := range recipes {
		textures, offset = pack(textures, uint32(offset)), offset+len(r)
	}
	flat := slices.Repeat([]byte{50}, 64*64)
	flat[64*2+1] = 60
	return []lump{
		{"PLAYPAL", palette}, {"TEXTURE1", append(textures, slices.Concat(recipes...)...)}, {"PNAMES", pack(nil, uint32(2), "big", "SMALL")},
		{"BIG", patch(64, 128, 100)}, {"SMALL", patch(8, 32, 200)}, {"F_START", nil}, {"FLOOR", flat}, {"F_END", nil},
	}
}

func wadOf(groups ...[]lump) []byte {
	const headerSize = 12
	var body, directory []byte
	lumps := slices.Concat(groups...)
	for _, l := range lumps {
		directory = pack(directory, uint32(headerSize+len(body)), uint32(len(l.data)), l.name)
		body = append(body, l.data...)
	}
	return slices.Concat(pack([]byte("PWAD"), uint32(len(lumps)), uint32(headerSize+len(body))), body, directory)
}
