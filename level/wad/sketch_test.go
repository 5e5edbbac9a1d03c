package wad

import (
	"encoding/binary"
	"fmt"
	"slices"
)

// This file makes WADs, as an editor would.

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
	d.sectors[yard].ceilFlat = skyFlat
	d.lineFrom(512, 192).special = 1
	lift, teleporter, bars := d.lineFrom(976, 192), d.lineFrom(64, 256), d.lineFrom(128, 0)
	lift.special, lift.args[0] = 62, 7
	teleporter.special, teleporter.args[0] = 97, 9
	bars.blocks, d.sides[bars.sides[0]].middle.name = true, "BARS"
	d.lineFrom(1168, 192).special = 11 // an exit
	d.things = []thing{
		{vertex{32, 32}, 90, 1, 0},
		{vertex{96, 128}, 0, deathmatchStart, 0},
		{vertex{650, 128}, 180, deathmatchStart, 0},
		{vertex{1100, 128}, 180, 14, 0},
		{vertex{400, 200}, 90, 2001, 0},
	}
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
		case uint32:
			dst = binary.LittleEndian.AppendUint32(dst, v)
		case string:
			dst = append(dst, (v + "\x00\x00\x00\x00\x00\x00\x00\x00")[:8]...)
		}
	}
	return dst
}

func (d *drawing) binary(name string) []lump {
	var things, lines, sides, vertices, sectors []byte
	for _, t := range d.things {
		things = pack(things, t.x, t.y, t.degrees, t.kind, 7)
	}
	for _, l := range d.lines {
		flags := 0
		for bit, set := range map[int]bool{flagBlocks: l.blocks, flagUpperUnpegged: l.upperUnpegged, flagLowerUnpegged: l.lowerUnpegged} {
			if set {
				flags |= bit
			}
		}
		lines = pack(lines, l.ends[0], l.ends[1], flags, l.special, l.args[0], l.sides[0], l.sides[1])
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
		text = fmt.Appendf(text, "thing { x = %.1f; y = %.1f; angle = %v; type = %d; id = %d; skill1 = true; }\n", t.x, t.y, t.degrees, t.kind, t.id)
	}
	for _, v := range d.vertices {
		text = fmt.Appendf(text, "Vertex /* a corner */\n{\nX=%v;Y=%v;\n}\n", v.x, v.y)
	}
	for _, l := range d.lines {
		text = fmt.Appendf(text, "linedef { v1 = %d; v2 = %d; sidefront = %d; sideback = %d; special = %d; arg0 = %d; arg1 = %d;\n",
			l.ends[0], l.ends[1], l.sides[0], l.sides[1], l.special, l.args[0], l.args[1])
		text = fmt.Appendf(text, `blocking = %t; dontpegtop = %t; dontpegbottom = %t; comment = "a \"}\"; b"; }`, l.blocks, l.upperUnpegged, l.lowerUnpegged)
	}
	for _, s := range d.sides {
		text = fmt.Appendf(text, "sidedef { sector = %d; offsetx = %v; offsety = %v; texturetop = %q; texturemiddle = %q; texturebottom = %q; }\n",
			s.sector, s.middle.x, s.middle.y, s.upper.name, s.middle.name, s.lower.name)
	}
	for _, s := range d.sectors {
		text = fmt.Appendf(text, "sector { heightfloor = %v; heightceiling = %v; texturefloor = %q; textureceiling = %q; lightlevel = %d; id = %d; }\n",
			s.floor, s.ceil, s.floorFlat, s.ceilFlat, s.light, s.tag)
	}
	return string(text)
}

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
