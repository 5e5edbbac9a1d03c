package sight

import (
	"math"
	"math/bits"
	"slices"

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
	origin   point // from's centre
	axis     point
	steepest float64 // of the slopes
	end      float64 // the s of to's centre
	work     int     // portals passed and pieces started from, so far
	arrived  []point // the lines that did, if that is why the regions are joined
	stack    []point // the polygons of the portals being passed

	// If a slab lies between the regions' heights, no line arrives until it has crossed
	// a piece that is open at the slab's height.
	deck   float64
	sealed bool
}

// joins reports whether a line of sight may join two regions. It never misses one.
func (b *beam) joins(t *terrain, from, to *region) bool {
	b.terrain, b.from, b.to, b.origin, b.work = t, from, to, from.centre, 0
	b.arrived = nil
	if len(from.pieces) == 0 || len(to.pieces) == 0 {
		return true
	}
	if b.deck, b.sealed = from.storey.low, from.storey.low >= to.high; !b.sealed {
		b.deck, b.sealed = from.storey.high, from.storey.high <= to.low
	}
	var ways edgeSet
	for _, p := range from.pieces {
		if to.has(p.number) != nil && !b.sealed {
			return true
		}
		ways |= b.ways(p.number)
	}
	if ways == 0 {
		return false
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

// ways returns the edges by which the chart lets a line leave a piece and get to the target.
func (b *beam) ways(piece int) (edges edgeSet) {
	if piece >= b.terrain.charted {
		return everyEdge
	}
	for i := range b.to.pieces {
		edges |= *b.terrain.chart.at(b.to.pieces[i].district, piece)
	}
	return edges
}

// cast follows the lines whose slope from an axis is at most steepest.
func (b *beam) cast(axis point, steepest float64) bool {
	b.axis, b.steepest = axis, steepest
	end, aside := b.measure(b.to.centre)
	b.end = end
	// Only lines that pass within this of to's centre can meet it.
	near := b.to.radius * math.Sqrt(1+steepest*steepest)
	for i := range b.from.pieces {
		p := &b.from.pieces[i]
		if b.ways(p.number) == 0 {
			continue
		}
		lines := b.start(p)
		lines = b.narrow(lines, halfPlane{1, end, near - aside})
		lines = b.narrow(lines, halfPlane{-1, -end, near + aside})
		if len(lines) > 0 && b.leave(p.number, -1, lines) {
			return true
		}
	}
	return false
}

// start empties the stack, and returns a polygon that holds all the beam's lines that meet a piece of the first region.
func (b *beam) start(p *piece) []point {
	b.work++
	outline := b.from.outline(b.terrain.Level, p)
	risingLeast, risingMost := b.from.span(outline, b.across(b.steepest))
	fallingLeast, fallingMost := b.from.span(outline, b.across(-b.steepest))
	b.stack = append(b.stack[:0],
		point{risingLeast, b.steepest}, point{fallingLeast, -b.steepest}, point{fallingMost, -b.steepest}, point{risingMost, b.steepest})
	return b.stack
}

// across returns the vector whose dot product with a point is the offset of the line through it that has a slope.
func (b *beam) across(slope float64) point {
	return point{-b.axis.z - slope*b.axis.x, b.axis.x - slope*b.axis.z}
}

// leave follows lines out of a piece of the level, which they entered from another.
func (b *beam) leave(number, came int, lines []point) bool {
	edges := b.terrain.PieceEdges(number)
	for set := b.ways(number); set != 0; set &= set - 1 {
		for i := bits.TrailingZeros8(uint8(set)); i < len(edges); i += edgeBits {
			if e := &edges[i]; e.Beyond >= 0 && e.Beyond != came && b.leaveBy(e, came < 0, lines) {
				return true
			}
		}
	}
	return false
}

// leaveBy follows the lines that cross a portal, which may be one of the piece that they start from.
func (b *beam) leaveBy(e *level.Edge, starting bool, lines []point) bool {
	var g gate
	g.rightS, g.rightT = b.measure(point{e.AX, e.AZ})
	g.leftS, g.leftT = b.measure(point{e.BX, e.BZ})
	if g.facesAway(b.steepest) || g.misses(lines) {
		return false
	}
	if starting && b.from.has(e.Beyond) != nil {
		// Lines that cross within the region start again from the piece beyond.
		if enter, exit := b.from.chord(e); enter < exit {
			return enter > 0 && b.pass(e, g.part(0, enter), lines) || exit < 1 && b.pass(e, g.part(exit, 1), lines)
		}
	}
	return b.pass(e, g, lines)
}

// pass follows those of the lines that cross a portal at a gate.
func (b *beam) pass(e *level.Edge, g gate, lines []point) bool {
	if far := b.end + b.to.radius; g.rightS > far && g.leftS > far || !b.clears(e, g.rightS, g.leftS) {
		return false
	}
	depth := len(b.stack)
	if lines = b.through(g, lines); len(lines) > 0 {
		sealed := b.sealed
		b.sealed = sealed && b.terrain.seals(e.Beyond, b.deck)
		if b.work++; b.work > maxPortals || !b.sealed && b.arrives(e.Beyond, lines) || b.leave(e.Beyond, e.Piece, lines) {
			return true
		}
		b.sealed = sealed
	}
	b.stack = b.stack[:depth]
	return false
}

// through returns those of the lines that cross a gate.
func (b *beam) through(g gate, lines []point) []point {
	return b.narrow(b.narrow(lines, halfPlane{1, g.rightS, -g.rightT}), halfPlane{-1, -g.leftS, g.leftT})
}

// narrow returns the part of a convex polygon that is in a half plane: the same polygon, or a new one on
// top of the stack. A part that only rounding gives an area is dropped.
func (b *beam) narrow(polygon []point, h halfPlane) []point {
	first := 0
	for first < len(polygon) && h.at(polygon[first]) > hair {
		first++
	}
	if first == len(polygon) {
		return polygon
	}
	// Each corner adds at most itself and one crossing.
	start := len(b.stack)
	if cap(b.stack) < start+2*len(polygon) {
		b.stack = slices.Grow(b.stack, 2*len(polygon))
	}
	part, n := b.stack[start:start+2*len(polygon)], 0
	p := polygon[len(polygon)-1]
	dp := h.at(p) - hair
	for _, q := range polygon {
		dq := h.at(q) - hair
		if dq > 0 {
			if dp <= 0 {
				part[n] = between(p, q, dp/(dp-dq))
				n++
			}
			part[n] = q
			n++
		} else if dp > 0 {
			part[n] = between(p, q, dp/(dp-dq))
			n++
		}
		p, dp = q, dq
	}
	b.stack = b.stack[:start+n]
	return part[:n]
}

// arrives reports whether any of the lines meets the target's part of a piece.
// One does unless that part is to the left of them all, or to the right.
func (b *beam) arrives(number int, lines []point) bool {
	p := b.to.has(number)
	if p == nil {
		return false
	}
	outline, centre := b.to.outline(b.terrain.Level, p), b.to.centre.minus(b.origin)
	var left, right bool
	for _, line := range lines {
		across := b.across(line.z)
		least, most := b.to.span(outline, across)
		offset := line.x - centre.dot(across)
		if left, right = left || most >= offset, right || least <= offset; left && right {
			b.arrived = lines
			return true
		}
	}
	return false
}

// witness returns one of the lines that arrived, which passes near both regions' centres. Its at is the distance from it.
func (b *beam) witness() halfPlane {
	end, aside := b.measure(b.to.centre)
	miss := func(line point) float64 {
		return max(math.Abs(line.x)-b.from.radius, math.Abs(line.x+line.z*end-aside)-b.to.radius)
	}
	best := b.arrived[0]
	for i, line := range b.arrived {
		best = between(best, line, 1/float64(i+1)) // This comes to their mean.
	}
	for _, line := range b.arrived {
		if miss(line) < miss(best) {
			best = line
		}
	}
	across := b.across(best.z)
	scale := 1 / math.Sqrt(across.dot(across))
	return halfPlane{across.x * scale, across.z * scale, -(best.x + across.dot(b.origin)) * scale}
}

// clears reports whether the highest line between the regions may pass over a
// portal's step, and the lowest under its lintel. The portal lies from s0 to s1.
func (b *beam) clears(e *level.Edge, s0, s1 float64) bool {
	floor, ceil := b.terrain.opening(e)
	return floor < ceil && b.reaches(floor, b.from.high, b.to.high, s0, s1) && b.reaches(-ceil, -b.from.low, -b.to.low, s0, s1)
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
	x, z := p.x-b.origin.x, p.z-b.origin.z
	return x*b.axis.x + z*b.axis.z, z*b.axis.x - x*b.axis.z
}
