package wad

import (
	"testing/fstest"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/level/wad/internal/drawing"
	"github.com/tinyfps/tinyfps/level/wad/internal/gallery"
)

// A conversion is a drawing on its way to becoming a level.
type conversion struct {
	name string
	*drawing.Index
	*floorPlan
	gallery *gallery.Gallery
	out     level.Map
	// bare has the sectors' outlines alone, and says where things are.
	bare *level.Level
	// extraFloors are what each sector's first slabs were made from.
	extraFloors [][]*drawing.ExtraFloor
	// forMatches is set if the map has deathmatch starts or team starts.
	forMatches bool
	// arrivals are the things that teleporters can lead to.
	arrivals  map[arrivalKey]level.Spawn
	teleports map[*drawing.Line]level.Spawn
	// occupied are the sectors in which players appear.
	occupied map[int]bool
	// scripted are the sectors that do something to a player which we cannot follow.
	scripted map[int]bool
	// raised is how many units higher a ceiling is than in the drawing.
	raised  map[int]float64
	looks   map[lookKey]*look
	images  fstest.MapFS
	omitted omissions
}

// An arrivalKey is how a teleporter names where it leads: by a thing's id, the
// tag of its sector, or both. Zero is any.
type arrivalKey struct{ id, tag int }

type lookKey struct {
	name string
	flat bool
}

// A look is a texture that the map has been given, with its size in units.
type look struct {
	texture       level.Texture
	width, height float64
}

// sectorAt returns the sector at a place, or drawing.None.
func (c *conversion) sectorAt(v drawing.Vertex) int {
	at := corner(point(v))
	if sector := c.bare.SectorAt(at[0], at[1]); sector >= 0 && c.pieces[sector] != nil {
		return sector
	}
	return drawing.None
}
