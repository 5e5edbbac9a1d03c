package mapfile

import (
	"math"

	"github.com/tinyfps/tinyfps/level/internal/geom"
)

// This file reads and writes slopes.

// readHeight reads a number, or the points that a sloped surface passes through.
func (r *reader) readHeight(height *float64, slope *geom.Slope) {
	var points []geom.Vec
	sound := true
	isList := r.list(func() {
		var p [3]float64
		if sound = r.numbers(p[:]) == len(p) && sound && len(points) < 3; sound {
			points = append(points, geom.Vec{X: p[0], Y: p[1], Z: p[2]})
		}
	})
	if !isList {
		*height = r.number(math.NaN())
		return
	}
	*height = math.NaN()
	switch plane, ok := geom.PlaneThrough(points...); {
	case !sound || len(points) < 2:
		r.invalid("is neither a height nor a slope: write a number, or a list of two or three points [x, y, z]")
	case !ok:
		r.invalid("does not define a slope, because its points coincide or are collinear when seen from above: write each as [x, y, z], where y is the height")
	default:
		*height = plane.Height
		r.setSlope(slope, plane.Slope)
	}
}

func (r *reader) readSlope(slope *geom.Slope) {
	var v [4]float64
	if r.numbers(v[:]) != len(v) {
		r.invalid("is not four numbers: write [x, z, rise per metre along x, rise per metre along z]")
		return
	}
	r.setSlope(slope, geom.Slope{X: v[0], Z: v[1], DX: v[2], DZ: v[3]})
}

func (r *reader) setSlope(dst *geom.Slope, slope geom.Slope) {
	if *dst != (geom.Slope{}) {
		r.invalid("slopes a surface that already has a slope: remove one of the two")
	}
	*dst = slope
}

func appendSlope(dst []byte, prefix string, s geom.Slope) []byte {
	if s.IsLevel() {
		return dst
	}
	return appendList(append(dst, prefix...), s.X, s.Z, s.DX, s.DZ)
}
