package sight

import (
	"math"
	"slices"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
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
	centre    point
	radius    float64
	low, high float64 // of the part
	top       float64 // of the feet
	pieces    []piece // none if the region is unknown
	corners   []point // of all the pieces

	exits []level.Spawn // where the teleporters in it lead

	ledges []int // scratch: pieces of the level that were met and are not yet in it
	spare  []point
}

// A piece is the part of a region that lies in one convex piece of the level.
type piece struct {
	number     int // the level's
	first, end int // its corners, once it is cut
	cut        bool
}

// A part is what counts of a player: the eye of one who looks, or the body of
// one who is looked at.
type part int

const (
	eye part = iota
	body
)

// parts gives how far each extends around a player's middle, and between which
// heights above its feet.
var parts = [...]struct{ radius, low, high float64 }{
	eye:  {0, physics.EyeHeight, physics.EyeHeight},
	body: {physics.Radius, 0, physics.Height},
}

// fill finds the region of a player who is in a piece, whose feet may be as high
// as top with no further jump, and whose middle stays within a circle unless a pad
// throws it further.
func (r *region) fill(t *terrain, of part, l *legs, start int, top float64, centre point, radius float64) {
	for assumed, thrown := -1.0, 0.0; thrown > assumed; {
		assumed = thrown
		r.centre, r.radius, r.top = centre, radius+parts[of].radius+assumed*l.seconds, top
		r.pieces, r.corners, r.ledges, r.exits = r.pieces[:0], r.corners[:0], r.ledges[:0], r.exits[:0]
		if start < 0 {
			return
		}
		thrown = r.spread(t, l, start)
	}
	if len(r.pieces) > maxPieces {
		r.pieces = r.pieces[:0]
	}
	r.low, r.high = math.Inf(1), math.Inf(-1)
	for _, p := range r.pieces {
		floor, _, ceil := t.Bounds(t.sectorOf(p.number))
		r.low = min(r.low, floor+parts[of].low)
		r.high = max(r.high, min(r.top, max(floor, ceil-physics.Height))+parts[of].high+give)
	}
}

// spread adds a piece and all that can be reached from it. Each floor is one to
// jump from, which may bring a ledge within reach that was not before. It returns
// the speed on the plan of the fastest pad that it meets.
func (r *region) spread(t *terrain, l *legs, start int) (thrown float64) {
	r.ledges = append(r.ledges, start)
	for len(r.pieces) <= maxPieces {
		i := slices.IndexFunc(r.ledges, func(number int) bool {
			floor, _, _ := t.Bounds(t.sectorOf(number))
			return number == start || floor <= r.top+l.Step+give
		})
		if i < 0 {
			break
		}
		number, sector := r.ledges[i], t.sectorOf(r.ledges[i])
		r.ledges = slices.Delete(r.ledges, i, i+1)
		r.pieces = append(r.pieces, piece{number: number})

		_, floor, _ := t.raised.Bounds(sector)
		r.top = max(r.top, floor+l.rise(l.Jump))
		if pad := t.Sector(sector).Pad; pad != nil {
			r.top, thrown = max(r.top, floor+l.rise(pad.Y)), max(thrown, math.Hypot(pad.X, pad.Z))
		}
		r.meetNeighbours(t, number)
	}
	return thrown
}

// meetNeighbours notes where the portals of a piece lead, within the circle.
func (r *region) meetNeighbours(t *terrain, number int) {
	edges := t.PieceEdges(number)
	for i := range edges {
		e := &edges[i]
		if floor, ceil := t.opening(e); ceil-floor < physics.Height-give { // every wall too
			continue
		}
		if enter, exit := r.chord(e); enter >= exit {
			continue
		}
		if to, ok := t.Destination(e); ok && !slices.Contains(r.exits, to) {
			r.exits = append(r.exits, to)
		}
		if r.has(e.Beyond) == nil && !slices.Contains(r.ledges, e.Beyond) {
			r.ledges = append(r.ledges, e.Beyond)
		}
	}
}

// chord returns the fractions of an edge between which it is in the circle. If
// it never is, enter is not less than exit.
func (r *region) chord(e *level.Edge) (enter, exit float64) {
	ex, ez, x, z := e.BX-e.AX, e.BZ-e.AZ, r.centre.x-e.AX, r.centre.z-e.AZ
	length2, aside := ex*ex+ez*ez, ex*z-ez*x
	square := r.radius*r.radius*length2 - aside*aside
	if square <= 0 {
		return 0, 0
	}
	middle, half := (x*ex+z*ez)/length2, math.Sqrt(square)/length2
	return max(middle-half, 0), min(middle+half, 1)
}

// has returns the region's part of a piece of the level, or nil.
func (r *region) has(number int) *piece {
	for i := range r.pieces {
		if r.pieces[i].number == number {
			return &r.pieces[i]
		}
	}
	return nil
}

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
