package mapfile

import (
	"math"

	"github.com/tinyfps/tinyfps/level/internal/geom"
)

// This file reads and writes slopes.

// readHeight reads a number, or the points that a sloped surface passes through.
func (r *reader) readHeight(sector int, key string, height *float64, slope *geom.Slope) {
	var points []geom.Vec
	sound := true
	isList := r.list(func() {
		var p [3]float64
		if sound = r.numbers(p[:]) == len(p) && sound && len(points) < 3; sound {
			points = append(points, geom.Vec{X: p[0], Y: p[1], Z: p[2]})
		}
	})
	if !isList {
		*height = r.number(sector, key, r.value())
		return
	}
	*height = math.NaN()
	switch plane, ok := geom.PlaneThrough(points...); {
	case !sound || len(points) < 2:
		r.complain(In(sector), "sector %d's %q is no height and no slope: write a number, or two or three points, [[x, y, z], …]", sector, key)
	case !ok:
		r.complain(In(sector), "sector %d's %q has points that are in one place or one line on the plan: move one, and write each as [x, y, z]", sector, key)
	default:
		*height = plane.Height
		r.setSlope(sector, key, slope, plane.Slope)
	}
}

func (r *reader) readSlope(sector int, key string, slope *geom.Slope) {
	var v [4]float64
	if r.peek() == 'n' && r.value() == "null" {
		return
	}
	if r.numbers(v[:]) != len(v) {
		r.complain(In(sector), "sector %d's %q is not four numbers: write [x, z, rise along x, rise along z]", sector, key)
		return
	}
	r.setSlope(sector, key, slope, geom.Slope{X: v[0], Z: v[1], DX: v[2], DZ: v[3]})
}

func (r *reader) setSlope(sector int, key string, dst *geom.Slope, slope geom.Slope) {
	if *dst != (geom.Slope{}) {
		r.complain(In(sector), "sector %d's %q gives a surface its second slope: remove one", sector, key)
	}
	*dst = slope
}

func appendSlope(dst []byte, prefix string, s geom.Slope) []byte {
	if s.IsLevel() {
		return dst
	}
	return appendList(append(dst, prefix...), s.X, s.Z, s.DX, s.DZ)
}
