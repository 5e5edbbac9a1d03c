package geom

import "math"

// This file's JavaScript twin is transport/web/client/net/level/cast.js.

// Cast returns the distance along a ray to the first thing that is solid, or limit.
func (v *View) Cast(from, dir Vec, limit float64) float64 {
	if !Finite(from.X+from.Y+from.Z+dir.X+dir.Y+dir.Z) || dir == (Vec{}) || math.IsNaN(limit) || limit <= 0 {
		return 0
	}
	inside := along(from, dir, nudge)
	start := v.locate(inside.X, inside.Z, Hair, Hair)
	if start == nil {
		return 0
	}
	edges := v.PieceEdges(int(start.piece))
	if floor, ceil := v.shape(int(start.sector), inside.X, inside.Z); inside.Y < floor || inside.Y > ceil || v.isInSlab(int(start.piece), inside) {
		return 0
	}
	// The ray walks from piece to piece, and leaves each by one of its edges,
	// so there is no crack for it to slip through.
	w := newWalk(from, dir, edges)
	t := 0.0
	for range v.pieces {
		surface := min(limit, v.toSurface(edges[0].Front, from, dir))
		if v.covers != nil {
			surface = min(surface, v.toSlab(edges[0].Piece, from, dir, t))
		}
		e, exit := w.leave(edges)
		if e == nil || surface <= exit {
			return min(limit, max(t, surface))
		}
		t = max(t, exit)
		if v.stopsRay(e, along(from, dir, t)) {
			break
		}
		edges = v.PieceEdges(e.Beyond)
	}
	return t
}

// crossesSlab reports whether the segment from p to p+d meets a face of a solid slab.
// Its ends are left out, since feet may be rounded into the slab that they stand on.
func (v *View) crossesSlab(p, d Vec) bool {
	length := math.Sqrt(Dot(d.X, d.Z, d.X, d.Z) + float64(d.Y*d.Y))
	_, piece := v.Find(p.X, p.Z)
	if piece < 0 || length <= 2*Slip {
		return false
	}
	dir, edges := Vec{d.X / length, d.Y / length, d.Z / length}, v.PieceEdges(piece)
	w := newWalk(p, dir, edges)
	t, end := Slip, length-Slip
	for range v.pieces {
		e, exit := w.leave(edges)
		if e == nil {
			exit = end
		}
		if v.toSlab(edges[0].Piece, p, dir, t) <= min(exit, end) {
			return true
		}
		if exit >= end || e.Back < 0 {
			break
		}
		t, edges = max(t, exit), v.PieceEdges(e.Beyond)
	}
	return false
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
	inset := min(Hair, (high-low)/2)
	w.shift = min(max(0, low+inset), high-inset)
	return w
}

func (w *walk) aside(x, z float64) float64 { return Cross(w.dx, w.dz, x-w.x, z-w.z) - w.shift }

func (w *walk) ahead(x, z float64) float64 { return Cross(w.dx, -w.dz, z-w.z, x-w.x) }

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
