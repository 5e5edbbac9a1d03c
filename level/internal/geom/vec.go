package geom

import (
	"encoding/json"
	"fmt"
	"math"
)

// A Vec is a point or a direction, in metres, with Y up. In JSON it is
// [x, y, z], the form that the browser client uses for points.
type Vec struct{ X, Y, Z float64 }

// Add returns v + u.
func (v Vec) Add(u Vec) Vec { return Vec{v.X + u.X, v.Y + u.Y, v.Z + u.Z} }

// Sub returns v - u.
func (v Vec) Sub(u Vec) Vec { return Vec{v.X - u.X, v.Y - u.Y, v.Z - u.Z} }

// Scale returns v times a number.
func (v Vec) Scale(times float64) Vec { return Vec{v.X * times, v.Y * times, v.Z * times} }

// Dot returns the dot product, which is the same on every processor.
func (v Vec) Dot(u Vec) float64 { return float64(v.X*u.X) + float64(v.Y*u.Y) + float64(v.Z*u.Z) }

// Length returns the length of v.
func (v Vec) Length() float64 { return math.Sqrt(v.Dot(v)) }

// Toward returns the unit vector from one point to another, or zero if they are the same.
func (v Vec) Toward(to Vec) Vec {
	if d := v.Distance(to); d > 0 {
		return to.Sub(v).Scale(1 / d)
	}
	return Vec{}
}

// Distance returns the distance between two points.
func (v Vec) Distance(to Vec) float64 {
	x, y, z := v.X-to.X, v.Y-to.Y, v.Z-to.Z
	return math.Sqrt(x*x + y*y + z*z)
}

// MarshalJSON writes [x, y, z].
func (v Vec) MarshalJSON() ([]byte, error) { return json.Marshal([3]float64{v.X, v.Y, v.Z}) }

// UnmarshalJSON reads [x, y, z].
func (v *Vec) UnmarshalJSON(data []byte) error {
	var p []float64
	if err := json.Unmarshal(data, &p); err != nil || p == nil {
		return err
	}
	if len(p) != 3 {
		return fmt.Errorf("level: a point has %d numbers, want [x, y, z]", len(p))
	}
	*v = Vec{p[0], p[1], p[2]}
	return nil
}

// along returns p + t × d, rounded as JavaScript rounds it.
func along(p, d Vec, t float64) Vec {
	return Vec{p.X + float64(t*d.X), p.Y + float64(t*d.Y), p.Z + float64(t*d.Z)}
}
