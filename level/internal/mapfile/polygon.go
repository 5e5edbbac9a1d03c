package mapfile

import "github.com/tinyfps/tinyfps/level/internal/geom"

// This file reads outlines.

func (r *reader) readPolygons(sector int, key string) (polygons []geom.Polygon) {
	sound := true
	isList := r.list(func() {
		if !sound {
			r.value()
		} else if pts := r.readCorners(sector, key); pts != nil {
			polygons = append(polygons, pts)
		} else {
			sound = false
		}
	})
	if !isList && r.value() != "null" || !sound {
		r.complain(In(sector), "sector %d's %q is not a list of polygons: write [[[x, z], …], …]", sector, key)
	}
	return polygons
}

// readCorners returns nil after complaining.
func (r *reader) readCorners(sector int, key string) geom.Polygon {
	pts, sound := [][2]float64{}, true
	isList := r.list(func() {
		var p [2]float64
		if !r.pair(&p) && sound {
			r.complain(In(sector), "sector %d's corner %d is not two numbers: write [x, z], with a point for decimals", sector, len(pts))
			sound = false
		}
		if sound {
			pts = append(pts, p)
		}
	})
	if !isList {
		r.complain(In(sector), `sector %d's %q is %s: write a list of corners, [[x, z], …]`, sector, key, Quote(r.value()))
	}
	if !isList || !sound {
		return nil
	}
	return pts
}
