package geom

import "math"

// This file alone knows the shape of floors and ceilings, which is flat. Other code
// asks for heights at a point, and so holds for any shape. A sector's Floor and Ceil,
// which [View.Heights] gives as its mover has them, only say how high it stands.
//
// Its JavaScript twin is transport/web/client/net/level/surface.js.

// shape returns the floor and the ceiling at a point of a sector whose Floor and Ceil
// stand at the given heights.
func (g *Geometry) shape(_ int, _ Vec, floor, ceil float64) (_, _ float64) { return floor, ceil }

// HeightsAt returns a sector's floor and ceiling at a point in or beside it.
func (v *View) HeightsAt(sector int, p Vec) (floor, ceil float64) {
	floor, ceil = v.Heights(sector)
	return v.shape(sector, p, floor, ceil)
}

// openingAt is the opening of a portal that Varies. p may be beside the edge, so a floor
// that is not flat must be read at the nearest point on it.
func (v *View) openingAt(e *Edge, p Vec) (floor, ceil float64) {
	floor, ceil = v.HeightsAt(e.Front, p)
	backFloor, backCeil := v.HeightsAt(e.Back, p)
	return max(floor, backFloor), min(ceil, backCeil)
}

// open gives a portal its Floor and Ceil. It must set Varies if they do not hold all
// along it.
func (g *Geometry) open(e *Edge) {
	front, back := &g.extents[e.Front], &g.extents[e.Back]
	e.Floor, e.Ceil = max(front.floor, back.floor), min(front.ceil, back.ceil)
}

// Bounds returns the lowest and the highest of a sector's floor, and the highest of
// its ceiling.
func (v *View) Bounds(sector int) (low, high, ceil float64) {
	low, ceil = v.Heights(sector)
	return low, low, ceil
}

// toSurface returns how far a ray goes before it meets the floor or the ceiling of a
// sector that stands at the given heights, were they endless. That is +Inf if it never does.
func (g *Geometry) toSurface(_ int, floor, ceil float64, from, dir Vec) float64 {
	switch {
	case dir.Y < 0:
		return (floor - from.Y) / dir.Y
	case dir.Y > 0:
		return (ceil - from.Y) / dir.Y
	}
	return math.Inf(1)
}
