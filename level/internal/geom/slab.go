package geom

import "math"

// This file's JavaScript twin is transport/web/client/net/level/slab.js.

// SlabPlanes returns a slab's faces as they stand.
func (v *View) SlabPlanes(slab int) (bottom, top Plane) {
	b := &v.slabs[slab]
	bottom, top = Plane{b.Bottom, b.BottomSlope}, Plane{b.Top, b.TopSlope}
	if b.mover != 0 && v.now != nil {
		top.Height, _ = v.moverHeights(int(b.mover-1), v.Tick())
		bottom.Height += top.Height - b.Top
	}
	return bottom, top
}

// slabAt returns the heights that a slab fills at a point.
func (v *View) slabAt(slab int32, x, z float64) (bottom, top float64) {
	below, above := v.SlabPlanes(int(slab))
	top = above.At(x, z)
	return min(below.At(x, z), top), top
}

// isInSlab reports whether a point is in one of a piece's solid slabs. A bottom counts
// as inside, so that there is no crack between two slabs that touch.
func (v *View) isInSlab(piece int, p Vec) bool {
	for _, slab := range v.PieceSlabs(piece) {
		if bottom, top := v.slabAt(slab, p.X, p.Z); v.slabs[slab].Kind == Solid && p.Y >= bottom && p.Y < top {
			return true
		}
	}
	return false
}

// toSlab returns how far along a ray it first meets a face of one of a piece's solid
// slabs, were they endless, once it has gone as far as entered. That is +Inf if it never does.
func (v *View) toSlab(piece int, from, dir Vec, entered float64) float64 {
	nearest := math.Inf(1)
	for _, slab := range v.PieceSlabs(piece) {
		if v.slabs[slab].Kind != Solid {
			continue
		}
		bottom, top := v.SlabPlanes(int(slab))
		// A ray may leave from a top, but not pass up through one that has no thickness.
		if t, climb := top.meets(from, dir); t >= entered-Hair && (climb < 0 || climb > 0 && t > nudge) {
			nearest = min(nearest, t)
		}
		if t, climb := bottom.meets(from, dir); t >= entered-Hair && climb > 0 {
			if p := along(from, dir, t); p.Y < top.At(p.X, p.Z)-Hair {
				nearest = min(nearest, t)
			}
		}
	}
	return nearest
}
