package wad

import (
	"errors"
	"fmt"
	"slices"
)

// The flags of a line.
const (
	flagBlocks        = 0x01
	flagUpperUnpegged = 0x08
	flagLowerUnpegged = 0x10
)

// readBinary reads Doom's own format from the lumps that follow a map's name.
func (d *drawing) readBinary(following []lump) error {
	lumps, err := mapLumps(following)
	if err != nil {
		return err
	}
	for _, table := range []struct {
		name string
		size int
		read func(record []byte)
	}{
		{"VERTEXES", 4, d.readVertex},
		{"LINEDEFS", 14, d.readLine},
		{"SIDEDEFS", 30, d.readSide},
		{"SECTORS", 26, d.readSector},
		{"THINGS", 10, d.readThing},
	} {
		switch data, ok := lumps[table.name]; {
		case !ok:
			return fmt.Errorf("the map has no %s lump: save it again from an editor", table.name)
		case len(data)%table.size != 0:
			return fmt.Errorf("the %s lump is damaged, since %d bytes are not a whole number of %d-byte records: save the map again from an editor",
				table.name, len(data), table.size)
		case len(data)/table.size > maxRecords:
			return tooMany(table.name)
		default:
			for record := range slices.Chunk(data, table.size) {
				table.read(record)
			}
		}
	}
	return nil
}

// mapLumps returns the lumps of one map. Formats that share Doom's lump names
// but not its records give themselves away by a lump of their own.
func mapLumps(following []lump) (map[string][]byte, error) {
	lumps := map[string][]byte{}
	for _, l := range following {
		switch _, again := lumps[l.name]; l.name {
		case "BEHAVIOR":
			return nil, errors.New("the map is in Hexen's format: save it as UDMF or in Doom's format")
		case "LEAFS", "LIGHTS", "MACROS":
			return nil, errors.New("the map is in the format of Doom 64 or PlayStation Doom: save it as UDMF or in Doom's format")
		case "THINGS", "LINEDEFS", "SIDEDEFS", "VERTEXES", "SEGS", "SSECTORS", "NODES", "SECTORS", "REJECT", "BLOCKMAP":
			if !again {
				lumps[l.name] = l.data
				continue
			}
		}
		break
	}
	return lumps, nil
}

func (d *drawing) readVertex(b []byte) { d.vertices = append(d.vertices, vertexAt(b)) }

func vertexAt(b []byte) vertex { return vertex{float64(int16At(b, 0)), float64(int16At(b, 2))} }

func (d *drawing) readLine(b []byte) {
	flags := uint16At(b, 4)
	l := line{
		ends:          [2]int{uint16At(b, 0), uint16At(b, 2)},
		sides:         [2]int{uint16At(b, 10), uint16At(b, 12)},
		blocks:        flags&flagBlocks != 0,
		upperUnpegged: flags&flagUpperUnpegged != 0,
		lowerUnpegged: flags&flagLowerUnpegged != 0,
		special:       uint16At(b, 6),
		args:          [3]int{uint16At(b, 8)},
	}
	for i, s := range l.sides {
		if s == 0xffff {
			l.sides[i] = none
		}
	}
	d.lines = append(d.lines, l)
}

func (d *drawing) readSide(b []byte) {
	shift := vertexAt(b)
	d.sides = append(d.sides, side{
		upper:  wallTexture{nameAt(b, 4), shift.x, shift.y},
		lower:  wallTexture{nameAt(b, 12), shift.x, shift.y},
		middle: wallTexture{nameAt(b, 20), shift.x, shift.y},
		sector: uint16At(b, 28),
	})
}

func (d *drawing) readSector(b []byte) {
	d.sectors = append(d.sectors, sector{
		floor: float64(int16At(b, 0)), ceil: float64(int16At(b, 2)),
		floorFlat: nameAt(b, 4), ceilFlat: nameAt(b, 12),
		light: int16At(b, 20), special: uint16At(b, 22), tag: uint16At(b, 24),
	})
}

func (d *drawing) readThing(b []byte) {
	d.things = append(d.things, thing{vertex: vertexAt(b), degrees: float64(int16At(b, 4)), kind: uint16At(b, 6)})
}
