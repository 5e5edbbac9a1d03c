package physics

import "math"

// This file moves a walker along slopes.
//
// This file's JavaScript twin is transport/web/client/net/physics/slope.js.

const (
	// graze is how far rounding may put feet into a steep floor.
	graze float64 = 0.001
	// leastShift is a move that the rounding of a place cannot undo, anywhere in a map.
	leastShift float64 = 0.004
)

// strideAmongShapes is stride for a map that has shapes.
func (w *walker) strideAmongShapes(dx, dz float64) (buried bool) {
	x, z, buried := w.slide(dx, dz)
	x, z = round(x), round(z)
	s := w.placeAt(x, z, w.level)
	depth, deeper := w.overlap(&s, x, z)
	if rate := math.Sqrt(deeper.rise(deeper.x, deeper.z)); depth > 0 && rate > 0 {
		// It goes along the slope that is in its way, as along a wall.
		c := contact{-deeper.x / rate, -deeper.z / rate, depth/rate + leastShift}
		if dx, dz = x-w.x+float64(c.x*c.depth), z-w.z+float64(c.z*c.depth); w.isStride(dx, dz) {
			w.absorb(c)
			x, z, buried = w.slide(dx, dz)
			x, z = round(x), round(z)
			s = w.placeAt(x, z, w.level)
			depth, _ = w.overlap(&s, x, z)
		}
	}
	if s.sector < 0 || depth > 0 {
		here := w.placeAt(w.x, w.z, w.level)
		if here.sector >= 0 && (s.sector < 0 || !w.isWayOut(&here, &s, depth)) {
			x, z, s = w.x, w.z, here
		}
	}
	s.floor = w.fitted(s.footing, &s.own)
	if incline := w.incline(&s, x, z); w.keepsTo(s.floor, incline) {
		w.y += max(-incline, min(s.floor-w.y, incline))
		if rise := s.floor - w.y; math.Abs(rise) > skin {
			w.y, w.stair = s.floor, w.stair+rise
		}
	}
	if s.sector >= 0 && w.isCramped(w.y, s.ceil) { // It ducks now, or the next stride might step onto the slab.
		w.y = max(s.ceil-w.height, s.floor)
	}
	w.x, w.z, w.footing, w.own, w.sliding = x, z, s.footing, s.own, s.sliding
	return buried
}

// isWayOut reports whether a body that is already in a floor or a ceiling would be no
// worse off at another place.
func (w *walker) isWayOut(here, to *place, depth float64) bool {
	before, _ := w.overlap(here, w.x, w.z)
	return before > 0 && depth <= before+1e-6 &&
		(w.isCramped(here.floor, here.ceil) || !w.isCramped(to.floor, to.ceil)) &&
		(w.isCramped(here.own.floor, here.own.ceil) || !w.isCramped(to.own.floor, to.own.ceil))
}

// fitted returns a footing's floor, less as much of a ledge as would lift the body into
// the ceiling. One step up can bring such a ledge within reach.
func (w *walker) fitted(f footing, own *room) float64 {
	if f.sector < 0 || !w.isCramped(f.floor, f.ceil) {
		return f.floor
	}
	return max(own.floor, f.ceil-w.height)
}

// isStride reports whether a move is about as short as a stride.
func (w *walker) isStride(dx, dz float64) bool {
	most := float64(longestStride*w.scale) + 2*leastShift
	return dot(dx, dz, dx, dz) <= most*most
}

// incline returns the most that slopes raise or lower the floor on the way to a place
// at (x, z). So much is no stair.
func (w *walker) incline(s *place, x, z float64) float64 {
	dx, dz := x-w.x, z-w.z
	incline := math.Abs(s.own.floorGrade.rise(dx, dz))
	if w.y-w.own.floor <= skin {
		incline = max(incline, math.Abs(w.own.floorGrade.rise(dx, dz)))
	}
	return incline
}

// keepsTo reports whether a stride puts the feet on a floor.
func (w *walker) keepsTo(floor, incline float64) bool {
	return floor > w.y || w.grounded && w.y-floor <= incline+w.step+skin
}

// overlap returns how far into a floor or a ceiling a place at (x, z) would put the
// body, and how that grows horizontally.
func (w *walker) overlap(s *place, x, z float64) (depth float64, deeper grade) {
	floor, ceil := s.own.floorGrade, s.own.ceilGrade
	switch {
	case s.sliding && s.floor > w.y+graze:
		return s.floor - w.y, floor
	case w.isCramped(s.floor, s.ceil):
		return w.height - skin - (s.ceil - s.floor), grade{floor.x - ceil.x, floor.z - ceil.z}
	case w.keepsTo(s.floor, w.incline(s, x, z)):
		return 0, grade{}
	}
	depth = w.y + w.height - skin - s.ceil
	if !ceil.isSteep() { // A gentle ceiling pushes the head down.
		depth -= math.Abs(ceil.rise(x-w.x, z-w.z))
	}
	return max(depth, 0), grade{-ceil.x, -ceil.z}
}

// downhill returns the way down a steep floor that takes feet as low as they would have
// fallen, and how far down that is.
func (w *walker) downhill(fallen float64) (dx, dz, drop float64) {
	g := w.own.floorGrade
	rate := math.Sqrt(g.rise(g.x, g.z))
	distance := max((w.floor-fallen)/rate, leastShift)
	return float64(-g.x / rate * distance), float64(-g.z / rate * distance), float64(rate * distance)
}

// A foot is a point on a floor, and the floor's grade there.
type foot struct {
	x, y, z float64
	grade   grade
}

// afterSlip returns the height and the speed of a body that has tried to slip down by
// drop. One that got nowhere is wedged. It stands where it was, so that it can jump out.
func (w *walker) afterSlip(from foot, drop, vy float64) (y, speed float64, ground bool) {
	least, g := drop/100, from.grade
	if w.own.floorGrade.rise(g.x, g.z) < 0 { // It has crossed the bottom of a gully.
		least = max(least, math.Sqrt(g.rise(g.x, g.z))*leastShift)
	}
	switch {
	case w.y > w.floor+skin:
		return w.y, vy, false
	case !w.sliding:
		return w.floor, 0, true
	case from.y-w.floor >= least:
		return w.floor, vy, false
	}
	w.x, w.z = from.x, from.z
	return from.y, 0, true
}
