package wad

import (
	"testing/fstest"

	"github.com/tinyfps/tinyfps/level"
)

// A conversion is a drawing on its way to becoming a level.
type conversion struct {
	*drawing
	*floorPlan
	gallery *gallery
	out     level.Map
	// arrivals are the things that teleporters can lead to.
	arrivals map[arrivalKey]level.Spawn
	// occupied are the sectors in which players appear.
	occupied map[int]bool
	looks    map[lookKey]*look
	images   fstest.MapFS
	omitted  omissions
}

type lookKey struct {
	name string
	flat bool
}

// A look is a texture that the map has been given, with its size in units.
type look struct {
	texture       level.Texture
	width, height float64
}
