package sight

import (
	"math"
	"slices"

	"github.com/tinyfps/tinyfps/level"
)

const (
	// A region of more pieces than this is given up on, and sees everything.
	maxPieces = 256
)

// ring is a polygon that just holds the circle of radius 1.
var ring = func() (corners [12]point) {
	const half = math.Pi / float64(len(corners))
	for i := range corners {
		sin, cos := math.Sincos(float64(2*i+1) * half)
		corners[i] = point{cos / math.Cos(half), sin / math.Cos(half)}
	}
	return corners
}()

// A region holds every place that a part of a player could get to: what lies
// within a circle and can be run or jumped to without leaving it.
type region struct {
	circle
	low, high float64 // of the part
	top       float64 // of the feet
	storey    band    // the slabs that it is shut in between
	going     going
	pieces    []piece // none if the region is unknown
	corners   []point // of all the pieces

	exits []level.Spawn // where the teleporters in it lead

	// Scratch space.
	ledges  []ledge
	perches []footing // slabs and rails that were met and are not yet stood on
	spare   []point
}

// A ledge is a piece of the level that was met and is not yet in the region.
type ledge struct {
	number int
	floor  footing
	ceil   float64
}

// Going is what the ground of a region adds to a player's legs.
type going struct {
	thrown             float64 // the speed on the plan of the fastest pad
	slip               float64 // the most of any [footing]
	lightest, heaviest float64 // shares of the player's gravity
}

// fill finds the region of a player whose middle stays within a circle, unless a pad
// throws it further or it slides.
func (r *region) fill(t *terrain, of part, l *legs, from *stance, within circle) {
	size := &l.extents[of]
	r.going, r.storey = going{lightest: 1, heaviest: 1}, everyHeight
	// What is met on the way may widen the circle or lift the player, and then it starts again.
	for assumed := (going{}); assumed != r.going; {
		assumed = r.going
		speed := assumed.thrown + assumed.slip*(l.fall+assumed.heaviest*l.Gravity*l.seconds/2)
		r.circle, r.top = circle{within.centre, within.radius + size.radius + speed*l.seconds}, from.top(l, assumed.lightest)
		r.pieces, r.corners, r.exits = r.pieces[:0], r.corners[:0], r.exits[:0]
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
func (r *region) spread(t *terrain, size *extent, l *legs, start int) {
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
		r.ledges, r.pieces = slices.Delete(r.ledges, i, i+1), append(r.pieces, piece{number: p.number})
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
func (r *region) standOn(f footing, l *legs, jump float64) {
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
func (r *region) underfoot(l *legs) circle {
	return circle{r.centre, r.radius + l.extents[body].radius}
}

func (r *region) meet(t *terrain, l *legs, number int) {
	floor, ceil := t.ground(number, r.underfoot(l))
	r.ledges = append(r.ledges, ledge{number, floor, ceil})
}

// meetNeighbours notes where the portals of a piece lead, within the circle.
func (r *region) meetNeighbours(t *terrain, l *legs, number int) {
	edges := t.PieceEdges(number)
	for i := range edges {
		e := &edges[i]
		// Where a slope runs on, only a body's middle needs headroom.
		if floor, ceil := t.opening(e); ceil-floor < l.shortest-give && (!e.Shaped || ceil <= floor) { // every wall too
			continue
		}
		if enter, exit := r.chord(e); enter >= exit {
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

// has returns the region's part of a piece of the level, or nil.
func (r *region) has(number int) *piece { return find(r.pieces, number) }

// outline returns a piece's corners. Most pieces are never asked for theirs.
func (r *region) outline(l *level.Level, p *piece) []point {
	if !p.cut {
		r.cut(l, p)
	}
	return r.corners[p.first:p.end]
}

// cut gives a piece its corners: the circle's, cut down by each edge of the level's piece.
func (r *region) cut(l *level.Level, p *piece) {
	p.first, p.cut = len(r.corners), true
	for _, c := range ring {
		r.corners = append(r.corners, point{r.centre.x + c.x*r.radius, r.centre.z + c.z*r.radius})
	}
	edges := l.PieceEdges(p.number)
	for i := range edges {
		e := &edges[i]
		ex, ez := e.BX-e.AX, e.BZ-e.AZ
		inside := leftOf(point{e.AX, e.AZ}, point{e.BX, e.BZ})
		if d := inside.at(r.centre); d > 0 && d*d > r.radius*r.radius*(ex*ex+ez*ez) {
			continue
		}
		r.spare = inside.clip(r.spare[:0], r.corners[p.first:])
		r.corners = append(r.corners[:p.first], r.spare...)
	}
	p.end = len(r.corners)
}
