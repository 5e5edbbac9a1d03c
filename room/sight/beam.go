package sight

import (
	"math"

	"github.com/tinyfps/tinyfps/level"
)

const (
	// widest is the most that a beam's lines turn from its axis, in radians.
	// The narrower a beam, the more tightly its bounds fit a region.
	widest = 0.4
	// maxPortals bounds the work for one pair, which beyond it counts as in sight.
	maxPortals = 2000
)

// A beam follows all the straight lines from one region toward another at once,
// through portal after portal, until none is left or one arrives.
//
// It measures the plan from the first region's centre, as s along its axis and t
// to the left. A line is t = offset + slope × s, and is kept as the point
// (offset, slope). The lines that pass on one side of a corner are then a half
// plane, and those that pass through a row of portals a convex polygon.
type beam struct {
	terrain  *terrain
	from, to *region
	axis     point
	end      float64 // the s of to's centre
	portals  int     // passed so far
	stack    []point // the polygons of the portals being passed

	// If a slab lies between the regions' heights, no line arrives until it has crossed
	// a piece that is open at the slab's height.
	deck   float64
	sealed bool
}

// joins reports whether a line of sight may join two regions. It never misses one.
func (b *beam) joins(t *terrain, from, to *region) bool {
	b.terrain, b.from, b.to, b.portals = t, from, to, 0
	if len(from.pieces) == 0 || len(to.pieces) == 0 {
		return true
	}
	if b.deck, b.sealed = from.storey.low, from.storey.low >= to.high; !b.sealed {
		b.deck, b.sealed = from.storey.high, from.storey.high <= to.low
	}
	for _, p := range from.pieces {
		if to.has(p.number) != nil && !b.sealed {
			return true
		}
	}
	dx, dz := to.centre.x-from.centre.x, to.centre.z-from.centre.z
	distance, radii := math.Sqrt(dx*dx+dz*dz), from.radius+to.radius
	if radii < distance*math.Sin(widest) {
		return b.cast(point{dx / distance, dz / distance}, radii/math.Sqrt(distance*distance-radii*radii))
	}
	// Near regions take a fan of beams.
	spread := math.Pi
	if radii < distance {
		spread = math.Asin(radii / distance)
	}
	beams := math.Ceil(spread / widest)
	half, first := spread/beams, math.Atan2(dz, dx)-spread
	for i := range int(beams) {
		sin, cos := math.Sincos(first + float64(2*i+1)*half)
		if b.cast(point{cos, sin}, math.Tan(half)) {
			return true
		}
	}
	return false
}

// cast follows the lines whose slope from an axis is at most steepest.
func (b *beam) cast(axis point, steepest float64) bool {
	b.axis = axis
	end, aside := b.measure(b.to.centre)
	b.end = end
	// Only lines that pass within this of to's centre can meet it.
	near := b.to.radius * math.Sqrt(1+steepest*steepest)
	for i := range b.from.pieces {
		p := &b.from.pieces[i]
		corners := b.from.outline(b.terrain.Level, p)
		if len(corners) == 0 {
			continue
		}
		start := b.through(corners, steepest)
		b.stack = append(b.stack[:0], start[:]...)
		lines := b.narrow(b.stack, halfPlane{1, end, near - aside})
		lines = b.narrow(lines, halfPlane{-1, -end, near + aside})
		if len(lines) > 0 && b.leave(p.number, -1, lines) {
			return true
		}
	}
	return false
}

// through returns a polygon that holds all the lines that meet a convex shape
// and are no steeper than steepest.
func (b *beam) through(corners []point, steepest float64) [4]point {
	q := [4]point{{math.Inf(1), steepest}, {math.Inf(1), -steepest}, {math.Inf(-1), -steepest}, {math.Inf(-1), steepest}}
	for _, c := range corners {
		s, t := b.measure(c)
		rising, falling := t-steepest*s, t+steepest*s
		if rising < q[0].x {
			q[0].x = rising
		}
		if falling < q[1].x {
			q[1].x = falling
		}
		if falling > q[2].x {
			q[2].x = falling
		}
		if rising > q[3].x {
			q[3].x = rising
		}
	}
	return q
}

// leave follows lines out of a piece of the level, which they entered from another.
func (b *beam) leave(number, came int, lines []point) bool {
	edges := b.terrain.PieceEdges(number)
	for i := range edges {
		e := &edges[i]
		if floor, ceil := b.terrain.opening(e); ceil <= floor || e.Beyond == came { // every wall too
			continue
		}
		right, left := point{e.AX, e.AZ}, point{e.BX, e.BZ}
		if came < 0 && b.from.has(e.Beyond) != nil {
			// Lines that cross within the region start again from the piece beyond.
			if enter, exit := b.from.chord(e); enter < exit {
				if enter > 0 && b.pass(e, right, between(right, left, enter), lines) ||
					exit < 1 && b.pass(e, between(right, left, exit), left, lines) {
					return true
				}
				continue
			}
		}
		if b.pass(e, right, left, lines) {
			return true
		}
	}
	return false
}

// pass follows those of the lines that cross a portal between two points of it.
func (b *beam) pass(e *level.Edge, right, left point, lines []point) bool {
	rightS, rightT := b.measure(right)
	leftS, leftT := b.measure(left)
	var pastRight, pastLeft int // how many of the polygon's corners
	for _, line := range lines {
		if line.x+line.z*rightS <= rightT {
			pastRight++
		}
		if line.x+line.z*leftS >= leftT {
			pastLeft++
		}
	}
	far := b.end + b.to.radius
	if pastRight == len(lines) || pastLeft == len(lines) || rightS > far && leftS > far || !b.clears(e, rightS, leftS) {
		return false
	}
	depth := len(b.stack)
	if pastRight > 0 {
		lines = b.narrow(lines, halfPlane{1, rightS, -rightT})
	}
	if pastLeft > 0 {
		lines = b.narrow(lines, halfPlane{-1, -leftS, leftT})
	}
	if len(lines) > 0 {
		sealed := b.sealed
		b.sealed = sealed && b.terrain.seals(e.Beyond, b.deck)
		if b.portals++; b.portals > maxPortals || !b.sealed && b.arrives(e.Beyond, lines) || b.leave(e.Beyond, e.Piece, lines) {
			return true
		}
		b.sealed = sealed
	}
	b.stack = b.stack[:depth]
	return false
}

// narrow returns the lines that are in a half plane, on top of the stack.
func (b *beam) narrow(lines []point, h halfPlane) []point {
	start := len(b.stack)
	b.stack = h.clip(b.stack, lines)
	return b.stack[start:]
}

// arrives reports whether any of the lines meets the target's part of a piece.
// One does unless that part is to the left of them all, or to the right.
func (b *beam) arrives(number int, lines []point) bool {
	p := b.to.has(number)
	if p == nil {
		return false
	}
	var left, right bool
	for _, c := range b.to.outline(b.terrain.Level, p) {
		s, t := b.measure(c)
		for _, line := range lines {
			aside := t - line.x - line.z*s
			left, right = left || aside >= 0, right || aside <= 0
		}
	}
	return left && right
}

// clears reports whether the highest line between the regions may pass over a
// portal's step, and the lowest under its lintel. The portal lies from s0 to s1.
func (b *beam) clears(e *level.Edge, s0, s1 float64) bool {
	floor, ceil := b.terrain.opening(e)
	return b.reaches(floor, b.from.high, b.to.high, s0, s1) && b.reaches(-ceil, -b.from.low, -b.to.low, s0, s1)
}

// reaches reports whether a line that starts and ends no higher than two heights
// may be as high as y somewhere from s0 to s1.
func (b *beam) reaches(y, start, end, s0, s1 float64) bool {
	switch {
	case y <= start && y <= end:
		return true
	case y > start && y > end:
		return false
	case start > end: // It stays highest if it starts late and ends late.
		first, last := b.from.radius, max(b.from.radius, b.end+b.to.radius)
		return min(s0, s1) <= first+(last-first)*(start-y)/(start-end)
	}
	first, last := min(-b.from.radius, b.end-b.to.radius), b.end-b.to.radius
	return max(s0, s1) >= first+(last-first)*(y-start)/(end-start)
}

func (b *beam) measure(p point) (s, t float64) {
	x, z := p.x-b.from.centre.x, p.z-b.from.centre.z
	return x*b.axis.x + z*b.axis.z, z*b.axis.x - x*b.axis.z
}
