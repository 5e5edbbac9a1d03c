package mapfile

import "github.com/tinyfps/tinyfps/level/internal/geom"

// This file reads outlines.

func (r *reader) readPolygons() (polygons []geom.Polygon) {
	sound := true
	isList := r.list(func() {
		pts, _ := r.corners()
		if sound = sound && pts != nil; sound {
			polygons = append(polygons, pts)
		}
	})
	if !isList {
		r.value()
	}
	if !isList || !sound {
		r.invalid("is not a list of polygons: write three levels of brackets, such as [[[1, 1], [2, 1], [2, 2]]]")
	}
	return polygons
}

// readCorners returns nil after a problem.
func (r *reader) readCorners() geom.Polygon {
	pts, bad := r.corners()
	switch {
	case bad >= 0:
		r.complain(r.field.at, "%s's corner %d is not two numbers: write [x, z], with a dot as the decimal separator", r.field.owner, bad)
	case pts == nil:
		r.invalid("is not a list of corners: write [[x, z], …]")
	}
	return pts
}

// corners reads a value, and returns nil unless it is a list of corners. bad is the index
// of the first item that is not a corner, or -1.
func (r *reader) corners() (pts geom.Polygon, bad int) {
	pts, bad = geom.Polygon{}, -1
	isList := r.list(func() {
		var p [2]float64
		if !r.pair(&p) && bad < 0 {
			bad = len(pts)
		}
		if bad < 0 {
			pts = append(pts, p)
		}
	})
	if !isList {
		r.value()
	}
	if !isList || bad >= 0 {
		return nil, bad
	}
	return pts, bad
}
