package geom

import "math"

// This file knows the shape of a sector's own floor and ceiling. A sector's Floor and
// Ceil, which [View.Heights] gives as its mover has them, only say how high it stands.
//
// Its JavaScript twin is transport/web/client/net/level/surface.js.

// Planes returns a sector's floor and ceiling as they stand.
func (v *View) Planes(sector int) (floor, ceil Plane) {
	s := &v.Sectors[sector]
	floor.Height, ceil.Height = v.Heights(sector)
	floor.Slope, ceil.Slope = s.FloorSlope, s.CeilSlope
	return floor, ceil
}

// shape returns a sector's own floor and ceiling at a point. Where they have crossed,
// both are the floor.
func (v *View) shape(sector int, x, z float64) (floor, ceil float64) {
	below, above := v.Planes(sector)
	floor = below.At(x, z)
	return floor, max(floor, above.At(x, z))
}

// open gives a portal its Floor and Ceil, and says whether they hold all along it.
func (g *Geometry) open(e *Edge) {
	front, back := &g.extents[e.Front], &g.extents[e.Back]
	e.Floor, e.Ceil = max(front.floor, back.floor), min(front.ceil, back.ceil)
	e.Shaped = g.isShaped(e.Front, e.Piece) || g.isShaped(e.Back, e.Beyond)
	e.Varies = e.Shaped
}

func (g *Geometry) isShaped(sector, piece int) bool {
	return g.Sectors[sector].Slopes() || len(g.PieceSlabs(piece)) > 0
}

func reliefOf(s *Sector, edges []Edge) relief {
	r := relief{math.Inf(1), math.Inf(-1), math.Inf(-1)}
	for i := range edges {
		floor, ceil := s.FloorSlope.Rise(edges[i].AX, edges[i].AZ), s.CeilSlope.Rise(edges[i].AX, edges[i].AZ)
		r = relief{min(r.low, floor), max(r.high, floor), max(r.ceil, ceil)}
	}
	return r
}

// Bounds returns the lowest and the highest of a sector's floor, and the highest of
// its ceiling.
func (v *View) Bounds(sector int) (low, high, ceil float64) {
	low, ceil = v.Heights(sector)
	if !v.extents[sector].shaped {
		return low, low, ceil
	}
	r := &v.reliefs[sector]
	return low + r.low, low + r.high, ceil + r.ceil
}

// toSurface returns how far a ray goes before it meets the floor or the ceiling of a
// sector, were they endless. That is +Inf if it never does.
func (v *View) toSurface(sector int, from, dir Vec) float64 {
	if !v.extents[sector].shaped {
		switch floor, ceil := v.Heights(sector); {
		case dir.Y < 0:
			return (floor - from.Y) / dir.Y
		case dir.Y > 0:
			return (ceil - from.Y) / dir.Y
		}
		return math.Inf(1)
	}
	floor, ceil := v.Planes(sector)
	nearest := math.Inf(1)
	if t, climb := floor.meets(from, dir); climb < 0 {
		nearest = t
	}
	if t, climb := ceil.meets(from, dir); climb > 0 {
		nearest = min(nearest, t)
	}
	return nearest
}
