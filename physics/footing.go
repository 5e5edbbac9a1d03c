package physics

import (
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
)

// This file is what is under and over a body, and what stops it.
//
// This file's JavaScript twin is transport/web/client/net/physics/footing.js.

// foothold is how near an edge must be to be stood on or under. One that a
// body only leans on is further, however its place was rounded.
const foothold float64 = Radius - 0.002

// A walker is a player in the course of one Move.
type walker struct {
	level  *level.Level // at the tick of the step
	others []proto.Body
	step   float64

	x, y, z        float64
	startX, startZ float64
	vx, vz         float64
	grounded       bool // it keeps to the floor down a stair
	stair          float64

	footing // at (x, z)
}

// A footing is what is under and over a body.
type footing struct {
	sector      int
	floor, ceil float64 // of all that the body overlaps
}

func (f footing) isCramped() bool { return f.ceil-f.floor < Height-skin }

// at returns a point at the height of the body's feet.
func (w *walker) at(x, z float64) level.Vec { return level.Vec{X: x, Y: w.y, Z: z} }

// footingAt returns the heights, at the walker's tick, of the sectors that a body
// overlapped in the level as it was. It has the sector -1 outside the map.
func (w *walker) footingAt(x, z float64, was *level.Level) footing {
	l, feet := w.level, w.at(x, z)
	space := l.Locate(feet)
	f := footing{space.Sector, space.Floor, space.Ceil}
	edges := l.Edges()
	for _, i := range l.Near(x, z) {
		e := &edges[i]
		if e.Back < 0 || !e.Varies && e.Floor <= f.floor && e.Ceil >= f.ceil {
			continue
		}
		if isWithin(e, x, z, foothold) && !w.isShut(was, e, x, z) {
			floor, ceil := l.Opening(e, feet)
			f.floor, f.ceil = max(f.floor, floor), min(f.ceil, ceil)
		}
	}
	return f
}

// isShut reports whether an edge of a level stops the body at (x, z).
func (w *walker) isShut(l *level.Level, e *level.Edge, x, z float64) bool {
	if e.Back < 0 || e.Block {
		return true
	}
	floor, ceil := e.Floor, e.Ceil
	if e.Varies { // Asking only then saves a call.
		floor, ceil = l.Opening(e, w.at(x, z))
	}
	return floor > w.y+w.step+skin || ceil < w.y+Height-skin || ceil-floor < Height-skin
}

// isWithin reports whether (x, z) is nearer to an edge than a distance of at most a radius.
func isWithin(e *level.Edge, x, z, distance float64) bool {
	// The first test only saves work.
	ex, ez, aside := e.BX-e.AX, e.BZ-e.AZ, side(e, x, z)
	if aside*aside > Radius*Radius*(float64(ex*ex)+float64(ez*ez)) {
		return false
	}
	_, _, squared := offset(e, x, z)
	return squared < distance*distance
}
