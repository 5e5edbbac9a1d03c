package wad

import (
	"errors"
	"fmt"
	"math"

	"github.com/tinyfps/tinyfps/level"
)

// Limits on a map, beyond those of package level.
const (
	maxRecords = 1 << 17 // of any one kind
	maxUnits   = 32768   // for coordinates and heights, either side of zero
)

// none stands for a missing side or sector.
const none = -1

// A drawing is a map as its editor saved it, in Doom's units and in either format.
type drawing struct {
	name     string
	vertices []vertex
	lines    []line
	sides    []side
	sectors  []sector
	things   []thing
	// hexenActions is set where lines have Hexen's numbers and arguments.
	hexenActions bool
	// These count the blocks of UDMF that ask for what a level lacks.
	slopes, transforms int
}

type vertex struct{ x, y float64 }

type line struct {
	ends  [2]int
	sides [2]int // the front, which is on the right, and the back
	// An unpegged upper texture hangs from the ceiling, and an unpegged lower one
	// carries on from it or, on a solid wall, stands on the floor.
	blocks, upperUnpegged, lowerUnpegged bool

	special int
	args    [3]int // with Doom's numbers, the first is the tag
}

type side struct {
	sector               int
	upper, middle, lower wallTexture
}

// A wallTexture is shifted left by x and up by y.
type wallTexture struct {
	name string
	x, y float64
}

type sector struct {
	floor, ceil         float64
	floorFlat, ceilFlat string
	light, special, tag int
}

type thing struct {
	vertex
	degrees  float64
	kind, id int
}

// sectorOn returns the sector in front of a line (0) or behind it (1), or none.
func (d *drawing) sectorOn(l *line, which int) int {
	if l.sides[which] == none {
		return none
	}
	return d.sides[l.sides[which]].sector
}

func tooMany(what string) error {
	return fmt.Errorf("the map has more than %d %s, which is the limit: remove some", maxRecords, what)
}

// check makes sure that every number is in range, so that nothing later has to.
func (d *drawing) check() error {
	const cure = "the file is damaged, so check the map in an editor and save it again"
	switch {
	case len(d.sectors) > level.MaxSectors:
		return fmt.Errorf("the map has more than %d sectors, which is the limit: remove some", level.MaxSectors)
	case len(d.sectors) == 0 || len(d.lines) == 0:
		return errors.New("the map has no sectors: draw a room")
	}
	for i, l := range d.lines {
		for which := range 2 {
			if v := l.ends[which]; v < 0 || v >= len(d.vertices) {
				return fmt.Errorf("linedef %d uses vertex %d, and there are %d: %s", i, v, len(d.vertices), cure)
			}
			s := l.sides[which]
			if s < none || s >= len(d.sides) {
				return fmt.Errorf("linedef %d uses sidedef %d, and there are %d: %s", i, s, len(d.sides), cure)
			}
			if n := d.sectorOn(&l, which); s != none && (n < 0 || n >= len(d.sectors)) {
				return fmt.Errorf("sidedef %d uses sector %d, and there are %d: %s", s, n, len(d.sectors), cure)
			}
		}
	}
	outOfRange := func(what string, i int, a, b float64) error {
		if max(math.Abs(a), math.Abs(b)) <= maxUnits {
			return nil
		}
		return fmt.Errorf("%s %d is at %v and %v: keep the map within ±%d units", what, i, a, b, maxUnits)
	}
	for i, v := range d.vertices {
		if err := outOfRange("vertex", i, v.x, v.y); err != nil {
			return err
		}
	}
	for i, s := range d.sectors {
		if err := outOfRange("sector", i, s.floor, s.ceil); err != nil {
			return err
		}
	}
	for i, t := range d.things {
		if err := outOfRange("thing", i, t.x, t.y); err != nil {
			return err
		}
	}
	return nil
}

// Doom's player, in units. Ours is narrower and as tall.
const (
	playerWidth  = 32
	playerHeight = 56
	playerStep   = 24
)

const millimetresPerUnit = 32

func millimetres(units float64) int64 { return int64(math.Round(units * millimetresPerUnit)) }

// metres rounds to the millimetre, which keeps a map short to send.
func metres(units float64) float64 { return float64(millimetres(units)) / 1000 }
