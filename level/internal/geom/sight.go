package geom

import "math"

// This file's JavaScript twin is transport/web/client/net/level/sight.js.

// Blocked reports whether an edge or a slab lies strictly between two points.
func (v *View) Blocked(from, to Vec) bool {
	d := to.Sub(from)
	if !Finite(d.X + d.Y + d.Z) {
		return true
	}
	if v.covers != nil && v.crossesSlab(from, d) {
		return true
	}
	ix := &v.index
	if math.Abs(from.X)+math.Abs(from.Z) > 1e9 { // too far off to aim at cells
		for i := range v.Edges {
			if v.blocks(&v.Edges[i], from, d) {
				return true
			}
		}
		return false
	}
	low, high := from.Y, from.Y+d.Y
	if low > high {
		low, high = high, low
	}
	// A cell lists the edges within reach of it, so the walk resumes that far
	// beyond each cell. It therefore always advances, whatever the rounding.
	const stride = reach - margin
	perX, perZ := 1/math.Abs(d.X), 1/math.Abs(d.Z)
	t, length := 0.0, float32(math.Abs(d.X)+math.Abs(d.Z))
	if max(math.Abs(from.X-ix.x-ix.size/2), math.Abs(from.Z-ix.z-ix.size/2)) >= ix.size/2-margin {
		t = max(entry(from.X-ix.x, d.X, ix.size), entry(from.Z-ix.z, d.Z, ix.size))
	}
	for t < 1 {
		c := ix.cellAt(from.X+t*d.X, from.Z+t*d.Z)
		if c.size == 0 {
			break
		}
		if low < c.floor || high > c.ceil {
			for _, i := range ix.edges[c.edges.first:c.edges.end] {
				if e := &v.Edges[i]; (low < e.Floor || high > e.Ceil || e.Varies) && v.blocks(e, from, d) {
					return true
				}
			}
		} else {
			// Nothing here is in the way, so cross as large a square as is clear.
			for c.size < length && c.parent != 0 {
				up := &ix.cells[c.parent]
				if low < up.floor || high > up.ceil {
					break
				}
				c = up
			}
		}
		aheadX, aheadZ := from.X-float64(c.x), from.Z-float64(c.z)
		if d.X > 0 {
			aheadX = float64(c.size) - aheadX
		}
		if d.Z > 0 {
			aheadZ = float64(c.size) - aheadZ
		}
		t = (aheadX + stride) * perX
		if tz := (aheadZ + stride) * perZ; tz < t {
			t = tz
		}
	}
	return false
}

// entry returns the fraction of d after which p is well inside 0 to size.
func entry(p, d, size float64) float64 {
	switch {
	case p < 0.5 && d > 0:
		return (0.5 - p) / d
	case p > size-0.5 && d < 0:
		return (size - 0.5 - p) / d
	}
	return 0
}

// blocks reports whether the edge cuts the segment from p to p+d.
func (v *View) blocks(e *Edge, p, d Vec) bool {
	ex, ez, wx, wz := e.BX-e.AX, e.BZ-e.AZ, e.AX-p.X, e.AZ-p.Z
	den := Cross(d.X, d.Z, ex, ez)
	// A parallel edge gives infinities or NaN, which fail these tests.
	if u := Cross(wx, wz, d.X, d.Z) / den; u >= 0 && u <= 1 {
		t := Cross(wx, wz, ex, ez) / den
		return t > 0 && t < 1 && v.stopsRay(e, along(p, d, t))
	}
	return false
}
