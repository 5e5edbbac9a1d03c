package sight

// A point is on the floor plan or, in a beam, stands for a line across it.
type point struct{ x, z float64 }

func between(a, b point, f float64) point { return point{a.x + f*(b.x-a.x), a.z + f*(b.z-a.z)} }

// A halfPlane is the points for which at is positive.
type halfPlane struct{ x, z, constant float64 }

// leftOf is the half plane to the left of the way from a to b.
func leftOf(a, b point) halfPlane {
	x, z := b.x-a.x, b.z-a.z
	return halfPlane{-z, x, z*a.x - x*a.z}
}

func (h halfPlane) at(p point) float64 { return h.x*p.x + h.z*p.z + h.constant }

// clip appends to dst the part of a convex polygon that is in h. A part that
// only rounding gives an area is dropped.
func (h halfPlane) clip(dst, polygon []point) []point {
	if len(polygon) == 0 {
		return dst
	}
	start, solid := len(dst), false
	a := polygon[len(polygon)-1]
	da := h.at(a)
	for _, b := range polygon {
		db := h.at(b)
		if (da > 0) != (db > 0) {
			dst = append(dst, between(a, b, da/(da-db)))
		}
		if db > 0 {
			dst, solid = append(dst, b), solid || db > 1e-9
		}
		a, da = b, db
	}
	if !solid {
		return dst[:start]
	}
	return dst
}
