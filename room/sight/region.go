package sight

import (
	"math"

	"github.com/tinyfps/tinyfps/level"
)

// A region holds every place that a part of a player could get to: what lies
// within a circle and can be run or jumped to without leaving it.
type region struct {
	circle
	low, high float64 // of the part
	top       float64 // of the feet
	storey    band    // the slabs that it is shut in between
	going     going
	pieces    []piece // none if the region is unknown
	sides     []side  // of all the pieces

	exits []level.Spawn // where the teleporters in it lead
}

// A side is the part of one of the level's edges that is within a region's circle.
type side struct {
	ends   [2]point // from the circle's centre
	inside halfPlane
}

// Going is what the ground of a region adds to a player's legs.
type going struct {
	thrown             float64 // the speed on the plan of the fastest pad
	slip               float64 // the most of any [footing]
	lightest, heaviest float64 // shares of the player's gravity
}

// has returns the region's part of a piece of the level, or nil.
func (r *region) has(number int) *piece { return find(r.pieces, number) }

// outline returns a piece's sides. Between them it follows the circle. Most pieces are never asked for theirs.
func (r *region) outline(l *level.Level, p *piece) []side {
	if !p.cut {
		p.first, p.cut = int32(len(r.sides)), true
		edges := l.PieceEdges(p.number)
		for i := range edges {
			e := &edges[i]
			if enter, exit := r.chord(e); enter < exit {
				a, b := point{e.AX, e.AZ}.minus(r.centre), point{e.BX, e.BZ}.minus(r.centre)
				r.sides = append(r.sides, side{[2]point{between(a, b, enter), between(a, b, exit)}, leftOf(a, b)})
			}
		}
		p.end = int32(len(r.sides))
	}
	return r.sides[p.first:p.end]
}

// span returns the least and the most of the dot product of a vector with the points of
// an outline, which are counted from the circle's centre.
func (r *region) span(outline []side, along point) (least, most float64) {
	length := math.Sqrt(along.dot(along))
	tip := along.times(r.radius / length)
	least, most = math.Inf(1), math.Inf(-1)
	hasTip, hasTail := true, true
	for i := range outline {
		s := &outline[i]
		low, high := s.ends[0].dot(along), s.ends[1].dot(along)
		if low > high {
			low, high = high, low
		}
		if low < least {
			least = low
		}
		if high > most {
			most = high
		}
		lean := s.inside.x*tip.x + s.inside.z*tip.z
		hasTip, hasTail = hasTip && s.inside.constant+lean > -hair, hasTail && s.inside.constant-lean > -hair
	}
	if hasTip {
		most = r.radius * length
	}
	if hasTail {
		least = -r.radius * length
	}
	return least, most
}
