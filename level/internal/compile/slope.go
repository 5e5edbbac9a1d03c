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
	d.checkSlope(i, &s.FloorSlope)
	d.checkSlope(i, &s.CeilSlope)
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

func (d *draft) checkSlope(i int, s *geom.Slope) {
	switch {
	case s.IsLevel():
	case !geom.InRange(s.X) || !geom.InRange(s.Z):
		d.Report(mapfile.In(i), "sector %d has a slope through %s: keep coordinates within ±%d m", i, place([2]float64{s.X, s.Z}), geom.MaxCoordinate)
	case !geom.Within(s.DX, -steepest, steepest) || !geom.Within(s.DZ, -steepest, steepest):
		d.Report(mapfile.In(i), "sector %d has a slope that rises by %v and %v in a metre: keep both within ±%d", i, s.DX, s.DZ, steepest)
	default:
		return
	}
	*s = geom.Slope{}
}

// checkSlabs checks all but the outlines of sector i's slabs, and fills in their defaults.
func (d *draft) checkSlabs(i int) {
	for k := range d.Sectors[i].Slabs {
		b := &d.Sectors[i].Slabs[k]
		report := func(format string, args ...any) {
			d.Report(mapfile.In(i), "sector %d's slab %d "+format, append([]any{i, k}, args...)...)
		}
		d.checkSlope(i, &b.TopSlope)
		d.checkSlope(i, &b.BottomSlope)
		switch {
		case d.isUnread(b.Top + b.Bottom):
		case !geom.InRange(b.Top) || !geom.InRange(b.Bottom):
			report("has its top (%v) or bottom (%v) out of range: keep heights within ±%d m", b.Top, b.Bottom, geom.MaxCoordinate)
		case b.Bottom > b.Top && b.TopSlope == b.BottomSlope:
			report(`is upside down: lower "bottom" (%v) to "top" (%v) or under it`, b.Bottom, b.Top)
		}
		if b.Kind < geom.Solid || b.Kind > geom.Water {
			report("has the unknown kind %d: use solid, grating or water", b.Kind)
		}
		if b.Alpha == 0 && b.Kind == geom.Water {
			b.Alpha = 0.5
		} else if !geom.Within(b.Alpha, 0, 1) {
			report(`has the "alpha" %v: use a number from 0 to 1`, b.Alpha)
		}
		if b.Light != nil && !geom.Within(*b.Light, 0, 1) && !d.isUnread(*b.Light) {
			report(`has the "light" %v: use a number from 0 to 1`, *b.Light)
		}
		d.checkTag(i, b.Tag)
		d.checkHazard(i, b.Hazard)
		if d.checkPad(i, b.Pad); b.Pad != nil && b.Kind == geom.Water {
			report(`is water, which nobody stands on: give the "pad" to the floor under it`)
		}
		if lift := b.Lift; lift != nil {
			d.checkPace(i, "lift", &lift.Speed, &lift.Wait, 3)
			if !geom.InRange(lift.To) || lift.To == b.Top {
				report(`is a lift that goes to %v: give a height other than its "top" (%v)`, lift.To, b.Top)
			}
		}
	}
}
