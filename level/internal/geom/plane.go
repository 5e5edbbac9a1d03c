package geom

// This file's JavaScript twin is transport/web/client/net/level/plane.js.

// A Slope tilts a surface about the point (X, Z), where its height stays as it was. It
// rises by DX for each metre along x, and by DZ along z. The zero value is level.
type Slope struct{ X, Z, DX, DZ float64 }

// IsLevel reports whether the slope tilts nothing.
func (s Slope) IsLevel() bool { return s.DX == 0 && s.DZ == 0 }

// Rise returns how much higher the surface is at (x, z) than at the slope's own point.
func (s Slope) Rise(x, z float64) float64 { return Dot(s.DX, s.DZ, x-s.X, z-s.Z) }

// A Plane is a surface that has a Height at the point of its Slope.
type Plane struct {
	Height float64
	Slope
}

// At returns the plane's height at (x, z).
func (p Plane) At(x, z float64) float64 { return p.Height + p.Rise(x, z) }

// PlaneThrough returns the plane through three points, or the one through two that is
// level across the line between them. Its Height is that of the first point. It
// reports false if the points do not fix a plane, or fix an upright one.
func PlaneThrough(points ...Vec) (p Plane, ok bool) {
	if len(points) != 2 && len(points) != 3 {
		return p, false
	}
	first := points[0]
	u := points[1].Sub(first)
	v := Vec{X: -u.Z, Z: u.X}
	if len(points) == 3 {
		v = points[2].Sub(first)
	}
	area := Cross(u.X, u.Z, v.X, v.Z)
	dx, dz := Cross(u.Y, u.Z, v.Y, v.Z)/area, Cross(u.X, u.Y, v.X, v.Y)/area
	return Plane{first.Y, Slope{first.X, first.Z, dx, dz}}, Finite(dx) && Finite(dz)
}

// meets returns how far along a ray the plane is, and how fast the ray climbs over it.
// The distance means nothing if that is 0.
func (p Plane) meets(from, dir Vec) (t, climb float64) {
	climb = dir.Y - Dot(p.DX, p.DZ, dir.X, dir.Z)
	return (p.At(from.X, from.Z) - from.Y) / climb, climb
}
