package sight

import (
	"math"
	"slices"
)

// pieceWork is the work of trying a piece for a region, as a [beam] would count it.
const pieceWork = 2

// A filler finds regions.
type filler struct {
	*region // that is being found
	work    int
	ledges  []ledge
	perches []footing // slabs and rails that were met and are not yet stood on
}

// A ledge is a piece of the level that was met and is not yet in the region.
type ledge struct {
	number int
	floor  footing
	ceil   float64
}

// fill finds the region of a player whose middle stays within a circle, unless a pad
// throws it further or it slides.
func (r *filler) fill(into *region, t *terrain, of part, l *legs, from *stance, within circle) {
	size := &l.extents[of]
	r.region, r.work = into, 0
	r.going, r.storey = going{lightest: 1, heaviest: 1}, everyHeight
	// What is met on the way may widen the circle or lift the player, and then it starts again.
	for assumed := (going{}); assumed != r.going; {
		assumed = r.going
		speed := assumed.thrown + assumed.slip*(l.fall+assumed.heaviest*l.Gravity*l.seconds/2)
		r.circle, r.top = circle{within.centre, within.radius + size.radius + speed*l.seconds}, from.top(l, assumed.lightest)
		r.pieces, r.sides, r.exits = r.pieces[:0], r.sides[:0], r.exits[:0]
		if from.piece < 0 {
			return
		}
		r.spread(t, size, l, from.piece)
	}
	if len(r.pieces) > maxPieces {
		r.pieces = r.pieces[:0]
		return
	}
	r.high = min(r.high, r.top+size.high) + give
	if t.Slabs() > 0 {
		r.storey = t.storey(from.piece, band{from.y, from.y + l.shortest}, r.pieces)
		r.low, r.high = max(r.low, r.storey.low), min(r.high, r.storey.high)
	}
}

// spread adds a piece and all that can be reached from it. Each floor is one to
// jump from, which may bring a ledge within reach that was not before.
func (r *filler) spread(t *terrain, size *extent, l *legs, start int) {
	r.low, r.high, r.ledges, r.perches = math.Inf(1), math.Inf(-1), r.ledges[:0], r.perches[:0]
	r.meet(t, l, start)
	jump := max(rise(l.Jump, l.Gravity), l.climb) / r.going.lightest
	for len(r.pieces) <= maxPieces {
		highest := r.top + l.Step + give
		if i := slices.IndexFunc(r.perches, func(f footing) bool { return f.low <= highest }); i >= 0 {
			r.standOn(r.perches[i], l, jump)
			r.perches = slices.Delete(r.perches, i, i+1)
			continue
		}
		i := slices.IndexFunc(r.ledges, func(p ledge) bool { return p.number == start || p.floor.low <= highest })
		if i < 0 {
			return
		}
		p := r.ledges[i]
		r.ledges, r.pieces = slices.Delete(r.ledges, i, i+1), append(r.pieces, piece{number: p.number, district: districtOf(t.Level, p.number)})
		r.low, r.high = min(r.low, p.floor.low+size.low), max(r.high, p.floor.low+size.high, p.ceil-size.underHead)

		sector := t.Sector(t.sectorOf(p.number))
		p.floor.pad = sector.Pad
		r.standOn(p.floor, l, jump)
		if sector.Gravity != 0 {
			r.going.lightest, r.going.heaviest = min(r.going.lightest, sector.Gravity), max(r.going.heaviest, sector.Gravity)
		}
		if t.HasShapes() {
			r.perches = t.appendPerches(r.perches, p.number, r.underfoot(l))
		}
		r.meetNeighbours(t, l, p.number)
	}
}

// standOn takes in a footing, and a jump of some height from it or the throw of its pad.
func (r *filler) standOn(f footing, l *legs, jump float64) {
	if pad := f.pad; pad != nil {
		jump = max(jump, (rise(pad.Y, l.Gravity)+l.climb)/r.going.lightest)
		r.going.thrown = max(r.going.thrown, math.Hypot(pad.X, pad.Z))
	}
	r.top = max(r.top, f.high+jump)
	if f.slip > r.going.slip {
		r.going.slip = f.slip
	}
}

// underfoot holds all that a player in the region can stand on.
func (r *filler) underfoot(l *legs) circle {
	return circle{r.centre, r.radius + l.extents[body].radius}
}

func (r *filler) meet(t *terrain, l *legs, number int) {
	r.work += pieceWork
	floor, ceil := t.ground(number, r.underfoot(l))
	r.ledges = append(r.ledges, ledge{number, floor, ceil})
}

// meetNeighbours notes where the portals of a piece lead, within the circle.
func (r *filler) meetNeighbours(t *terrain, l *legs, number int) {
	edges := t.PieceEdges(number)
	for i := range edges {
		e := &edges[i]
		if e.Beyond < 0 || !r.meets(e) || !t.admits(e, l.shortest) {
			continue
		}
		if to, ok := t.Destination(e); ok && !slices.Contains(r.exits, to) {
			r.exits = append(r.exits, to)
		}
		if r.has(e.Beyond) == nil && !slices.ContainsFunc(r.ledges, func(p ledge) bool { return p.number == e.Beyond }) {
			r.meet(t, l, e.Beyond)
		}
	}
}
