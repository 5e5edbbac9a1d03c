package compile

import (
	"math"

	"github.com/tinyfps/tinyfps/level/internal/geom"
	"github.com/tinyfps/tinyfps/level/internal/mapfile"
)

// This file checks slopes and slabs.

// steepest is the most that a surface may rise in a metre along either axis.
const steepest = 10000

// checkSlopes checks sector i's slopes. If the sector is open anywhere, its Ceil is
// then above its Floor, as movers need.
func (d *draft) checkSlopes(i int) {
	s := &d.Sectors[i]
	d.checkSlope(item{sector: i}, &s.FloorSlope)
	d.checkSlope(item{sector: i}, &s.CeilSlope)
	if !s.Slopes() {
		return
	}
	floor, ceil := geom.Plane{Height: s.Floor, Slope: s.FloorSlope}, geom.Plane{Height: s.Ceil, Slope: s.CeilSlope}
	tallest, room := [2]float64{}, math.Inf(-1)
	for _, piece := range d.pieces[i] {
		for _, p := range piece.Pts {
			low, high := floor.At(p[0], p[1]), ceil.At(p[0], p[1])
			if (!geom.InRange(low) || !geom.InRange(high)) && !d.isUnread(low+high) {
				d.Report(mapfile.In(i, p), "sector %d slopes out of range at %s: keep heights within ±%d m", i, place(p), geom.MaxCoordinate)
				return
			}
			if high-low > room {
				tallest, room = p, high-low
			}
		}
	}
	if room <= 0 || s.Ceil <= s.Floor || s.Door != nil && s.CeilSlope != s.FloorSlope {
		rise := pivot(&s.FloorSlope, tallest)
		s.Floor, s.Ceil = s.Floor+rise, s.Ceil+pivot(&s.CeilSlope, tallest)
		if s.Lift != nil {
			s.Lift.To += rise
		}
	}
	if s.Door != nil {
		s.CeilSlope = s.FloorSlope
	}
}

// pivot moves a slope's point, and returns how much higher the surface is there.
func pivot(s *geom.Slope, to [2]float64) (rise float64) {
	if !s.IsLevel() {
		rise, s.X, s.Z = s.Rise(to[0], to[1]), to[0], to[1]
	}
	return rise
}

func (d *draft) checkSlope(it item, s *geom.Slope) {
	switch {
	case s.IsLevel():
	case !geom.InRange(s.X) || !geom.InRange(s.Z):
		d.Report(mapfile.In(it.sector), "%v has a slope through %s: keep coordinates within ±%d m", it, place([2]float64{s.X, s.Z}), geom.MaxCoordinate)
	case !geom.Within(s.DX, -steepest, steepest) || !geom.Within(s.DZ, -steepest, steepest):
		d.Report(mapfile.In(it.sector), "%v has a slope that rises by %v per metre along x and %v along z: keep both within ±%d", it, s.DX, s.DZ, steepest)
	default:
		return
	}
	*s = geom.Slope{}
}

// checkSlabs checks all but the outlines of sector i's slabs, and fills in their defaults.
func (d *draft) checkSlabs(i int) {
	for k := range d.Sectors[i].Slabs {
		b, it := &d.Sectors[i].Slabs[k], item{i, "slab", k}
		d.checkSlope(it, &b.TopSlope)
		d.checkSlope(it, &b.BottomSlope)
		switch {
		case d.isUnread(b.Top + b.Bottom):
		case !geom.InRange(b.Top) || !geom.InRange(b.Bottom):
			d.Report(mapfile.In(i), "%v has its top (%v) or bottom (%v) out of range: keep heights within ±%d m", it, b.Top, b.Bottom, geom.MaxCoordinate)
		case b.Bottom > b.Top && b.TopSlope == b.BottomSlope:
			d.Report(mapfile.In(i), `%v is upside down: "bottom" (%v) must not be above "top" (%v)`, it, b.Bottom, b.Top)
		}
		if b.Kind < geom.Solid || b.Kind > geom.Water {
			d.invalid(it, "kind", "is %d: use solid, grating or water", b.Kind)
		}
		if b.Alpha == 0 && b.Kind == geom.Water {
			b.Alpha = 0.5
		} else if !geom.Within(b.Alpha, 0, 1) {
			d.invalid(it, "alpha", "is %v: use a number from 0 to 1", b.Alpha)
		}
		d.checkLight(it, b.Light)
		d.checkTag(it, b.Tag)
		d.checkHazard(it, b.Hazard)
		if d.checkPad(it, b.Pad); b.Pad != nil && b.Kind == geom.Water {
			d.Report(mapfile.In(i), `%v is water, so players cannot stand on its "pad": move the pad to the floor below`, it)
		}
		if lift := b.Lift; lift != nil {
			d.checkPace(it, "lift", &lift.Speed, &lift.Wait, 3)
			if !geom.InRange(lift.To) || lift.To == b.Top {
				d.invalid(it, "lift", `goes to %v: give a height that differs from "top" (%v) and is within ±%d m`, lift.To, b.Top, geom.MaxCoordinate)
			}
		}
	}
}
