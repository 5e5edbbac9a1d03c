package sight

import (
	"math"
	"slices"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
)

const (
	jumpRise = physics.JumpSpeed * physics.JumpSpeed / (2 * physics.Gravity)
	give     = 0.02 // more than physics allows on a step's height, or on headroom

	// A region of more sectors than this is given up on, and sees everything.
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

	ledges []int // scratch: sectors that were met and are not pieces yet
	spare  []point
}

// A piece is the convex part of a region that lies in one sector.
type piece struct {
	sector     int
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

// fill finds the region of a player who is in a sector, whose feet may be as
// high as top with no further jump, and whose middle stays within a circle.
func (r *region) fill(l *level.Level, of part, sector int, top float64, centre point, radius float64) {
	r.centre, r.radius, r.top = centre, radius+parts[of].radius, top
	r.pieces, r.corners, r.ledges = r.pieces[:0], r.corners[:0], r.ledges[:0]
	if sector < 0 {
		return
	}
	r.spread(l, sector)
	if len(r.pieces) > maxPieces {
		r.pieces = r.pieces[:0]
	}
	r.low, r.high = math.Inf(1), math.Inf(-1)
	for _, p := range r.pieces {
		floor, ceil := l.Heights(p.sector)
		r.low = min(r.low, floor+parts[of].low)
		r.high = max(r.high, min(r.top, max(floor, ceil-physics.Height))+parts[of].high+give)
	}
}

// spread adds a sector and all that can be reached from it. Each floor is one
// to jump from, which may bring a ledge within reach that was not before.
func (r *region) spread(l *level.Level, start int) {
	r.ledges = append(r.ledges, start)
	for len(r.pieces) <= maxPieces {
		i := slices.IndexFunc(r.ledges, func(sector int) bool {
			floor, _ := l.Heights(sector)
			return sector == start || floor <= r.top+physics.MaxStep+give
		})
		if i < 0 {
			return
		}
		sector := r.ledges[i]
		r.ledges = slices.Delete(r.ledges, i, i+1)
		r.pieces = append(r.pieces, piece{sector: sector})
		floor, _ := l.Heights(sector)
		r.top = max(r.top, floor+jumpRise)

		edges := l.SectorEdges(sector)
		for i := range edges {
			e := &edges[i]
			if e.Ceil-e.Floor < physics.Height-give { // every wall too
				continue
			}
			if enter, exit := r.chord(e); enter < exit && r.pieceIn(e.Back) == nil && !slices.Contains(r.ledges, e.Back) {
				r.ledges = append(r.ledges, e.Back)
			}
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

func (r *region) pieceIn(sector int) *piece {
	for i := range r.pieces {
		if r.pieces[i].sector == sector {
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

// cut gives a piece its corners: the circle's, cut down by each edge of its sector.
func (r *region) cut(l *level.Level, p *piece) {
	p.first, p.cut = len(r.corners), true
	for _, c := range ring {
		r.corners = append(r.corners, point{r.centre.x + c.x*r.radius, r.centre.z + c.z*r.radius})
	}
	edges := l.SectorEdges(p.sector)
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
