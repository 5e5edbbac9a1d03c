package level

import "math"

// hair is a distance that rounding cannot reach and nobody can see.
const hair = 1e-9

// Cast returns the distance from a point, along the unit vector dir, to the
// first wall, step, floor or ceiling, or limit if there is none that near.
// It returns 0 for a ray that starts in anything solid, has no direction, or
// is not finite, so a bad shot hits nobody. The limit may be +Inf.
func (l *Level) Cast(from, dir Vec, limit float64) float64 {
	if !finite(from.X+from.Y+from.Z+dir.X+dir.Y+dir.Z) || dir == (Vec{}) || math.IsNaN(limit) || limit <= 0 {
		return 0
	}
	// A ray that starts on a boundary belongs to the side that it heads for.
	const nudge = 100 * hair
	start := l.locate(from.X+nudge*dir.X, from.Z+nudge*dir.Z, hair, hair)
	if start == nil {
		return 0
	}
	edges := l.PieceEdges(int(start.piece))
	floor, ceil := l.Heights(int(start.sector))
	if y := from.Y + nudge*dir.Y; y < floor || y > ceil {
		return 0
	}
	// The ray walks from piece to piece, and leaves each by one of its edges,
	// so there is no crack for it to slip through.
	w := newWalk(from, dir, edges)
	t := 0.0
	for range l.pieces {
		flat := limit
		if dir.Y < 0 {
			flat = min(flat, (floor-from.Y)/dir.Y)
		} else if dir.Y > 0 {
			flat = min(flat, (ceil-from.Y)/dir.Y)
		}
		e, exit := w.leave(edges)
		if e == nil || flat <= exit {
			return min(limit, max(t, flat))
		}
		t = max(t, exit)
		if l.stops(e, from.Y+float64(t*dir.Y)) {
			break
		}
		edges = l.PieceEdges(e.Beyond)
		floor, ceil = l.Heights(e.Back)
	}
	return t
}

// A walk is a ray on the floor plan. Each corner is on one side of it or the
// other, the same for every piece that shares the corner, and never on it.
type walk struct {
	x, z, dx, dz float64 // (dx, dz) is a unit vector, or NaN for a vertical ray
	run          float64 // distance on the plan per distance along the ray
	shift        float64 // sideways, to put a ray along a boundary just inside
}

func newWalk(from, dir Vec, start []Edge) walk {
	run := math.Hypot(dir.X, dir.Z)
	w := walk{x: from.X, z: from.Z, dx: dir.X / run, dz: dir.Z / run, run: run}
	low, high := math.Inf(1), math.Inf(-1)
	for i := range start {
		s := w.aside(start[i].AX, start[i].AZ)
		low, high = min(low, s), max(high, s)
	}
	inset := min(hair, (high-low)/2)
	w.shift = min(max(0, low+inset), high-inset)
	return w
}

func (w *walk) aside(x, z float64) float64 { return cross(w.dx, w.dz, x-w.x, z-w.z) - w.shift }

func (w *walk) ahead(x, z float64) float64 { return cross(w.dx, -w.dz, z-w.z, x-w.x) }

// leave returns the edge by which the ray leaves a piece, and how far along
// the ray that is. A vertical ray has none.
func (w *walk) leave(edges []Edge) (exit *Edge, t float64) {
	a := w.aside(edges[0].AX, edges[0].AZ)
	for i := range edges {
		e := &edges[i]
		b := w.aside(e.BX, e.BZ)
		if a <= 0 && b > 0 {
			ta, tb := w.ahead(e.AX, e.AZ), w.ahead(e.BX, e.BZ)
			if at := (ta + (tb-ta)*a/(a-b)) / w.run; exit == nil || at > t {
				exit, t = e, at
			}
		}
		a = b
	}
	return exit, t
}
