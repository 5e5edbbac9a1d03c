package drawing

import (
	"errors"
	"fmt"
	"slices"

	"github.com/tinyfps/tinyfps/level/wad/internal/archive"
)

// The flags of a line in either format.
const (
	flagBlocks        = 0x01
	flagUpperUnpegged = 0x08
	flagLowerUnpegged = 0x10
)

// A table is a lump of records.
type table struct {
	name string
	size int
	read func(record []byte)
}

// readBinary reads Doom's format or Hexen's, which has longer lines and things.
func (d *Drawing) readBinary(following []archive.Lump) error {
	lumps, err := mapLumps(following)
	if err != nil {
		return err
	}
	lines, things := table{"LINEDEFS", 16, d.readHexenLine}, table{"THINGS", 20, d.readHexenThing}
	_, hexen := lumps["BEHAVIOR"]
	if !hexen {
		lines, things, d.flatThings = table{"LINEDEFS", 14, d.readDoomLine}, table{"THINGS", 10, d.readDoomThing}, true
	}
	sectors := table{"SECTORS", 26, func(b []byte) { d.readSector(b, hexen) }}
	for _, t := range []table{{"VERTEXES", 4, d.readVertex}, lines, {"SIDEDEFS", 30, d.readSide}, sectors, things} {
		data, ok := lumps[t.name]
		switch spare := len(data) % t.size; {
		case !ok:
			return fmt.Errorf("the map has no %s lump: save it again from an editor", t.name)
		case len(data)/t.size > archive.MaxRecords:
			return tooMany(t.name)
		case spare > 0:
			d.odd("the %s lump ends with an incomplete record", t.name)
			data = data[:len(data)-spare]
		}
		for record := range slices.Chunk(data, t.size) {
			t.read(record)
		}
	}
	return nil
}

// mapLumps returns the lumps of one map. Formats that share Doom's lump names
// but not its records give themselves away by a lump of their own.
func mapLumps(following []archive.Lump) (map[string][]byte, error) {
	lumps := map[string][]byte{}
	for _, l := range following {
		switch _, again := lumps[l.Name]; l.Name {
		case "LEAFS", "LIGHTS", "MACROS":
			return nil, errors.New("the map is in the format of Doom 64 or PlayStation Doom: save it as UDMF or in Doom's format")
		case "THINGS", "LINEDEFS", "SIDEDEFS", "VERTEXES", "SEGS", "SSECTORS", "NODES", "SECTORS", "REJECT", "BLOCKMAP", "BEHAVIOR", "SCRIPTS":
			if !again {
				lumps[l.Name] = l.Data
				continue
			}
		}
		break
	}
	return lumps, nil
}

func (d *Drawing) readVertex(b []byte) { d.Vertices = append(d.Vertices, vertexAt(b)) }

func numberAt(b []byte, i int) float64 { return float64(archive.Int16At(b, i)) }

func vertexAt(b []byte) Vertex { return Vertex{numberAt(b, 0), numberAt(b, 2)} }

// specialAt reads a byte for the number, and one for each argument.
func specialAt(b []byte) Special {
	return Special{int(b[0]), [5]int{int(b[1]), int(b[2]), int(b[3]), int(b[4]), int(b[5])}}
}

// lineAt reads what both formats have: the ends and the flags first, and the sides last.
func lineAt(b []byte) (l Line, flags int) {
	flags = archive.Uint16At(b, 4)
	l = Line{Blocks: flags&flagBlocks != 0, UpperUnpegged: flags&flagUpperUnpegged != 0, LowerUnpegged: flags&flagLowerUnpegged != 0}
	for i := range 2 {
		l.Ends[i] = archive.Uint16At(b, 2*i)
		if l.Sides[i] = archive.Uint16At(b, len(b)-4+2*i); l.Sides[i] == 0xffff {
			l.Sides[i] = None
		}
	}
	return l, flags
}

func (d *Drawing) readDoomLine(b []byte) {
	// Old editors set every bit that Doom ignores, and so this one, which no port uses.
	const solidMiddle, reserved, blocksPlayers = 0x400, 0x800, 0x2000
	l, flags := lineAt(b)
	if flags&reserved == 0 {
		l.SolidMiddle, l.Blocks = flags&solidMiddle != 0, l.Blocks || flags&blocksPlayers != 0
	}
	l.setDoomSpecial(archive.Uint16At(b, 6), archive.Uint16At(b, 8))
	d.Lines = append(d.Lines, l)
}

func (d *Drawing) readHexenLine(b []byte) {
	const blocksPlayers, blocksEverything = 0x4000, 0x8000
	const used, monsterCrosses, pushed, usedThrough = 1, 2, 4, 6
	l, flags := lineAt(b)
	l.Blocks = l.Blocks || flags&(blocksPlayers|blocksEverything) != 0
	l.Special, l.Written = specialAt(b[6:]), int(b[6])
	l.takeIDFromArgs()
	trigger := flags >> 10 & 7
	if l.Switch = trigger == used || trigger == pushed || trigger == usedThrough; trigger == monsterCrosses {
		l.forMonstersAlone()
	}
	d.Lines = append(d.Lines, l)
}

// takeIDFromArgs finds what Hexen's format has no field for: a line's id, more of its
// flags, and the high byte of a 3D floor's tag.
func (l *Line) takeIDFromArgs() {
	const solidMiddle, hasID = 32, 8
	switch a := &l.Args; {
	case l.Number == lineSetIdentification:
		l.IDs, l.SolidMiddle = ids(a[0]+256*a[4]), a[1]&solidMiddle != 0
	case l.Number == translucentLine:
		l.IDs, l.SolidMiddle = ids(a[0]), a[3]&solidMiddle != 0
	case l.Number == teleportLine, l.Number == scrollTextureModel:
		l.IDs = ids(a[0])
	case l.Number == planeAlign:
		l.IDs = ids(a[2])
	case l.Number == sectorSet3DFloor && a[1]&hasID != 0:
		l.IDs = ids(a[4])
	case l.Number == sectorSet3DFloor:
		a[0] += 256 * a[4]
	}
}

func (d *Drawing) readSide(b []byte) {
	part := func(i int) WallTexture { return WallTexture{archive.NameAt(b, i), numberAt(b, 0), numberAt(b, 2)} }
	d.Sides = append(d.Sides, Side{Upper: part(4), Lower: part(12), Middle: part(20), Sector: archive.Uint16At(b, 28)})
}

func (d *Drawing) readSector(b []byte, hexen bool) {
	s := Sector{
		Floor: numberAt(b, 0), Ceil: numberAt(b, 2), Planes: [2]Plane{{Z: numberAt(b, 0)}, {Z: numberAt(b, 2)}},
		FloorFlat: archive.NameAt(b, 4), CeilFlat: archive.NameAt(b, 12),
		Light: archive.Int16At(b, 20), Tags: ids(archive.Uint16At(b, 24)), Gravity: 1,
	}
	s.setSpecial(archive.Uint16At(b, 22), hexen)
	d.Sectors = append(d.Sectors, s)
}

func (d *Drawing) readDoomThing(b []byte) {
	const notDeathmatch, notCoop, reserved = 0x20, 0x40, 0x100
	t := Thing{Vertex: vertexAt(b), Degrees: numberAt(b, 4), Kind: archive.Uint16At(b, 6)}
	if flags := archive.Uint16At(b, 8); flags&reserved == 0 {
		t.Absent = absence(true, flags&notCoop == 0, flags&notDeathmatch == 0)
	}
	d.Things = append(d.Things, t)
}

func (d *Drawing) readHexenThing(b []byte) {
	const single, coop, deathmatch = 0x100, 0x200, 0x400
	flags := archive.Uint16At(b, 12)
	d.Things = append(d.Things, Thing{
		ID: archive.Uint16At(b, 0), Vertex: vertexAt(b[2:]), Height: numberAt(b, 6), Degrees: numberAt(b, 8),
		Kind: archive.Uint16At(b, 10), Absent: absence(flags&single != 0, flags&coop != 0, flags&deathmatch != 0), Special: specialAt(b[14:]),
	})
}

// absence returns the modes that a thing is left out of. One that names no mode, as
// in a map written by hand, is in all.
func absence(single, coop, deathmatch bool) (absent Mode) {
	if !coop && (single || deathmatch) {
		absent |= Coop
	}
	if !deathmatch && (single || coop) {
		absent |= Deathmatch
	}
	return absent
}
