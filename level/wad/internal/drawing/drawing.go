// Package drawing reads a map as its editor saved it, in Doom's format, Hexen's or UDMF,
// and says what its numbers mean. It works in Doom's units, with z up.
//
// Whatever the format, the specials of a [Drawing] have the numbers and the arguments that
// ZDoom gives them, since those can express all the others.
package drawing

import (
	"fmt"
	"math"

	"github.com/tinyfps/tinyfps/level/wad/internal/archive"
)

// MaxUnits limits coordinates and heights, either side of zero.
const MaxUnits = 32768

// None stands for a missing side or sector.
const None = -1

// A Drawing is a map. Once it is read, every index in it is in range.
type Drawing struct {
	Vertices []Vertex
	Lines    []Line
	Sides    []Side
	Sectors  []Sector
	Things   []Thing
	// Oddities describe the records that made no sense, and were skipped or mended.
	Oddities []string
	// Transforms counts the sides and sectors that scale, turn or shift a texture in ways that a level cannot.
	Transforms int

	namespace string
	// heights are those that UDMF gives to vertices, for the floor and the ceiling.
	heights [2]map[Vertex]float64
	// flatThings is set for Doom's format, whose things have no height and no arguments.
	flatThings bool
}

// A Vertex is a place on the plan.
type Vertex struct{ X, Y float64 }

// A Special is what a line or a thing does.
type Special struct {
	Number int
	Args   [5]int
}

// A Line is a linedef.
type Line struct {
	Ends  [2]int
	Sides [2]int // the front, which is on the right, and the back
	// An unpegged upper texture hangs from the ceiling, and an unpegged lower one
	// carries on from it or, on a solid wall, stands on the floor.
	Blocks, UpperUnpegged, LowerUnpegged bool
	// SolidMiddle is midtex3d: the middle texture stops bodies, and can be stood on.
	SolidMiddle bool
	// Switch is set if the special is used or pushed, rather than crossed.
	Switch bool

	IDs []int
	Special
	// Written is the special's number in the file.
	Written int
}

// A Side is a sidedef.
type Side struct {
	Sector               int
	Upper, Middle, Lower WallTexture
}

// A WallTexture is shifted left by X and up by Y.
type WallTexture struct {
	Name string
	X, Y float64
}

// The indexes of a sector's two planes.
const (
	Floor = iota
	Ceiling
)

// A Sector has the heights that its editor shows, and the Planes that slopes make of them.
type Sector struct {
	Floor, Ceil         float64
	Planes              [2]Plane
	FloorFlat, CeilFlat string
	Light, Special      int
	Tags                []int
	Gravity             float64 // as a multiple of the usual
	// Damage is the health that the floor takes each second, of a player's 100.
	Damage float64
}

// Height returns that of the floor or the ceiling as the editor shows it.
func (s *Sector) Height(which int) float64 { return [2]float64{s.Floor, s.Ceil}[which] }

// Flat returns the texture of the floor or the ceiling.
func (s *Sector) Flat(which int) string { return [2]string{s.FloorFlat, s.CeilFlat}[which] }

// SkyFlat is the flat that shows the sky.
const SkyFlat = "F_SKY1"

// A Plane has the height Z + DX·x + DY·y.
type Plane struct{ Z, DX, DY float64 }

// At returns the plane's height at a place.
func (p Plane) At(v Vertex) float64 { return p.Z + p.DX*v.X + p.DY*v.Y }

// Sloped reports whether the plane is not level.
func (p Plane) Sloped() bool { return p.DX != 0 || p.DY != 0 }

// A Mode is a set of ways to play.
type Mode int

// The modes that a thing may be absent from.
const (
	Coop Mode = 1 << iota
	Deathmatch
)

// A Thing is a start, an item, or an instruction to the engine.
type Thing struct {
	Vertex
	Height   float64 // above the floor
	Degrees  float64
	Kind, ID int
	Absent   Mode
	Special
}

// SectorOn returns the sector in front of a line (0) or behind it (1), or None.
func (d *Drawing) SectorOn(l *Line, which int) int {
	if l.Sides[which] == None {
		return None
	}
	return d.Sides[l.Sides[which]].Sector
}

// EndsOf returns where a line starts and ends.
func (d *Drawing) EndsOf(l *Line) (from, to Vertex) {
	return d.Vertices[l.Ends[0]], d.Vertices[l.Ends[1]]
}

func (d *Drawing) odd(format string, args ...any) {
	d.Oddities = append(d.Oddities, fmt.Sprintf(format, args...))
}

// inRange is false for NaN, which stands for a number that is missing.
func inRange(a, b float64) bool { return max(math.Abs(a), math.Abs(b)) <= MaxUnits }

func tooMany(what string) error {
	return fmt.Errorf("the map has more than %d %s, which is the limit: remove some", archive.MaxRecords, what)
}

// ids returns those of the numbers that can name something.
func ids(numbers ...int) (named []int) {
	for _, n := range numbers {
		if n > 0 {
			named = append(named, n)
		}
	}
	return named
}
