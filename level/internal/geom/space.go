package geom

// This file's JavaScript twin is transport/web/client/net/level/space.js.

// A Space is the open air at a point: what holds it, and what is under and over it.
type Space struct {
	Sector, Piece int // -1 outside the map
	Floor, Ceil   float64
}

// Locate returns the space at a point. Outside the map it has the heights of sector 0.
func (v *View) Locate(p Vec) (s Space) {
	s.Sector, s.Piece = v.Find(p.X, p.Z)
	sector := max(s.Sector, 0)
	floor, ceil := v.Heights(sector) // This is HeightsAt, less a call in every step.
	s.Floor, s.Ceil = v.shape(sector, p, floor, ceil)
	return s
}

// Opening returns what an edge leaves open at a point on or beside it.
func (v *View) Opening(e *Edge, p Vec) (floor, ceil float64) {
	if !e.Varies {
		return e.Floor, e.Ceil
	}
	return v.openingAt(e, p)
}

// Stops returns the lowest and the highest that a sector's floor goes at a point for
// a player who waits, and its ceiling when it is open.
func (v *View) Stops(sector int, p Vec) (low, high, ceil float64) {
	if !v.Moves(sector) || v.Locked(sector) {
		low, ceil = v.HeightsAt(sector, p)
		return low, low, ceil
	}
	m := &v.movers[v.extents[sector].mover-1]
	rest, far, _, _ := m.ends(floorPlane)
	low, ceil = v.shape(sector, p, min(rest, far), m.Ceil)
	high, _ = v.shape(sector, p, max(rest, far), m.Ceil)
	return low, high, ceil
}

// stopsRay reports whether an edge stops a ray that meets it at p. A shut door has no crack.
func (v *View) stopsRay(e *Edge, p Vec) bool {
	floor, ceil := v.Opening(e, p)
	return p.Y < floor || p.Y > ceil || e.Moves && floor == ceil
}

// along returns p + t × d, rounded as JavaScript rounds it.
func along(p, d Vec, t float64) Vec {
	return Vec{p.X + float64(t*d.X), p.Y + float64(t*d.Y), p.Z + float64(t*d.Z)}
}
