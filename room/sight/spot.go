package sight

import (
	"math"
	"slices"

	"github.com/tinyfps/tinyfps/room"
)

const (
	// maxSpots bounds the records of actors, and those of entities. Things whose ids are this
	// far apart share one, which is slower but no less safe.
	maxSpots = 1 << 13
	// spotMetres is how much wider a spot's leash is than its reach.
	spotMetres = 1
)

// A spot is where an actor or an entity could be within the look-ahead. The first viewer to ask at
// a tick brings it up to date for all.
type spot struct {
	// These are of the thing as it last was.
	tick                  uint64
	x, y, z               float64
	radius, height, speed float64

	reach   box
	heights band
	pieces  []piece // those in its leash; none if that is unknown

	leash    circle
	leashOn  uint64 // the terrain's serial
	speeds   peak
	peakTick uint64
}

func (s *spot) isOf(t *room.Thing, tick uint64) bool {
	return s.tick == tick && s.x == t.At.X && s.y == t.At.Y && s.z == t.At.Z &&
		s.radius == t.Radius && s.height == t.Height && s.speed == t.Speed
}

// update takes in a thing as it is at a tick, with a look-ahead of so many.
func (s *spot) update(t *terrain, thing *room.Thing, tick, ahead uint64) {
	s.tick, s.x, s.y, s.z = tick, thing.At.X, thing.At.Y, thing.At.Z
	s.radius, s.height, s.speed = thing.Radius, thing.Height, thing.Speed
	turn := tick-s.peakTick >= ahead
	if turn {
		s.peakTick = tick
	}
	// Clients draw a thing where it lately was, so its late speed counts too.
	travel := s.speeds.add(math.Abs(s.speed), turn)*seconds(ahead) + give
	reach := circle{point{s.x, s.z}, max(s.radius, 0) + travel}
	s.reach, s.heights = reach.box(), band{s.y - travel, s.y + max(s.height, 0) + travel}

	start := t.PieceAt(s.x, s.z)
	if start < 0 || !(reach.radius+s.heights.high-s.heights.low < math.Inf(1)) {
		s.pieces, s.leashOn = s.pieces[:0], t.serial
		return
	}
	if s.leashOn != t.serial || !s.leash.holds(reach) || s.leash.radius > reach.radius+2*spotMetres || find(s.pieces, start) == nil {
		s.leash, s.leashOn = circle{reach.centre, reach.radius + spotMetres}, t.serial
		if s.pieces = append(s.pieces[:0], piece{number: start}); thing.Actor {
			s.pieces = t.walk(s.pieces, s.leash, t.isOpen)
		} else {
			s.overlap(t)
		}
		if len(s.pieces) > maxPieces {
			s.pieces = s.pieces[:0]
		}
	}
	if thing.Actor && t.Slabs() > 0 {
		storey := t.storey(start, band{s.y, s.y + s.height}, s.pieces)
		s.heights = band{max(s.heights.low, storey.low), min(s.heights.high, storey.high)}
	}
}

// overlap adds the pieces that are within the leash, whatever walls lie between.
func (s *spot) overlap(t *terrain) {
	for number := range t.indexed().near(s.leash.box()) {
		if find(s.pieces, number) == nil && !slices.ContainsFunc(t.PieceEdges(number), s.leash.isBehind) {
			if s.pieces = append(s.pieces, piece{number: number}); len(s.pieces) > maxPieces {
				return
			}
		}
	}
}
