package predict

import (
	"iter"
	"maps"
	"math"

	"github.com/tinyfps/tinyfps/interp"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

// This file's JavaScript twin is transport/web/client/net/predict/stage.js.

const (
	// mostAhead is how many ticks past a snapshot a spectator's movers run on.
	mostAhead = 30
	// settling is the share of its error that a spectator's clock loses with each snapshot.
	settling = 0.05
	// unseen is a height in metres that is not worth fading.
	unseen = 1e-4
	// astray is how far from a slope interpolation may take feet that are on it.
	astray = 0.2
)

// A stage is a room's doors and lifts as one client has them. They are drawn at
// the player's own clock, so that it meets them where it sees them.
type stage struct {
	movers  *level.Movers // the newest snapshot is their tick 0
	live    *level.Level  // shows them
	started bool          // there has been one
	tick    uint16        // and this was its tick on the wire
	clock   float64       // the tick being drawn
	// offsets is what is left to fade of surprises, such as a door that someone
	// else has opened: for one sector of a mover, of its floor and its ceiling.
	offsets map[int][2]float64
	// slabOffsets is the same for the top of one slab of a mover.
	slabOffsets map[int]float64
	// carries is how far lifts have taken other players from where they were seen,
	// by id, and left is how much of that has yet to fade since the last frame.
	carries map[int]carry
	left    float64
}

// A carry is how far above its own place another player is drawn.
type carry struct {
	over   bool    // it is on a mover, or in the air over one
	total  float64 // in metres
	fading float64 // the part of that which eases a step or a jump on or off
}

// picture returns a level of its own that has the heights to draw.
func (s *stage) picture() *level.Level {
	drawn := s.movers.Clone()
	picture := s.live.With(&drawn)
	if picture == s.live {
		return picture
	}
	draw := func(sector int) {
		floor, ceil := s.live.AtTick(s.clock).Heights(sector)
		offset := s.offsets[sector]
		drawn.SetHeights(picture, sector, floor+offset[0], max(floor+offset[0], ceil+offset[1]))
	}
	for sector := range s.live.Moved() {
		draw(sector)
	}
	for sector := range s.offsets {
		draw(sector)
	}
	for _, slabs := range []iter.Seq[int]{s.live.MovedSlabs(), maps.Keys(s.slabOffsets)} {
		for slab := range slabs {
			_, top := s.live.AtTick(s.clock).SlabPlanes(slab)
			drawn.SetTop(picture, slab, top.Height+s.slabOffsets[slab])
		}
	}
	return picture
}

// easeFrom sets the offsets that keep the picture as it was before a snapshot.
func (s *stage) easeFrom(before *level.Level) {
	clear(s.offsets)
	for _, sectors := range []iter.Seq[int]{before.Moved(), s.live.Moved()} {
		for sector := range sectors {
			oldFloor, oldCeil := before.Heights(sector)
			floor, ceil := s.live.AtTick(s.clock).Heights(sector)
			if math.Abs(oldFloor-floor)+math.Abs(oldCeil-ceil) > unseen {
				s.offsets[sector] = [2]float64{oldFloor - floor, oldCeil - ceil}
			}
		}
	}
	clear(s.slabOffsets)
	for _, slabs := range []iter.Seq[int]{before.MovedSlabs(), s.live.MovedSlabs()} {
		for slab := range slabs {
			_, old := before.SlabPlanes(slab)
			if _, top := s.live.AtTick(s.clock).SlabPlanes(slab); math.Abs(old.Height-top.Height) > unseen {
				s.slabOffsets[slab] = old.Height - top.Height
			}
		}
	}
}

// advance lets some ticks pass, in which all but a share of each offset fades.
func (s *stage) advance(ticks, left float64) {
	s.clock, s.left = min(s.clock+ticks, max(s.clock, mostAhead)), s.left*left
	for sector, offset := range s.offsets {
		s.offsets[sector] = [2]float64{offset[0] * left, offset[1] * left}
	}
	for slab := range s.slabOffsets {
		s.slabOffsets[slab] *= left
	}
}

// follow steers the clock of one who takes no steps by a snapshot that has come
// so many ticks after the last.
func (s *stage) follow(ticks int) {
	if s.clock = (s.clock - float64(ticks)) * (1 - settling); math.Abs(s.clock) > mostAhead {
		s.clock = 0
	}
}

// carry stands other players on the lifts of a picture. They are drawn in the past
// and lifts in the present. One who is in the air over a lift keeps its height above
// it, and one who comes or goes gains or loses the difference gently.
func (s *stage) carry(picture *level.Level, others []interp.Drawn) {
	carries := map[int]carry{}
	for i := range others {
		d := &others[i]
		space := picture.Locate(physics.Feet(d.Body))
		if space.Sector < 0 {
			continue
		}
		y, riding := physics.Carried(picture, d.Body)
		was, is := s.carries[d.ID], carry{over: riding}
		if riding {
			is.total = y - d.Y
		} else {
			if !d.Ground && picture.HasEffects() {
				is.total, is.over = physics.SupportOf(s.live.AtTick(s.tickOf(d.Seen)), d.Body).Risen(picture)
			}
			if is.fading = was.fading * s.left; is.over != was.over {
				is.fading = (was.total - is.total) * s.left
			}
			is.total += is.fading
		}
		if is.over || math.Abs(is.total) > unseen {
			carries[d.ID], y = is, max(d.Y+is.total, space.Floor)
		}
		d.Y = y
	}
	s.carries, s.left = carries, 1
}

// settle keeps other players' feet to the slopes that they walk on. Interpolation cuts
// the corner at the end of a ramp, and extrapolation holds the height.
func settle(picture *level.Level, others []interp.Drawn) {
	if !picture.HasShapes() {
		return
	}
	for i := range others {
		d := &others[i]
		if space := picture.Locate(level.Vec{X: d.X, Y: d.Y + astray, Z: d.Z}); d.Ground && space.Sector >= 0 && math.Abs(space.Floor-d.Y) < astray {
			d.Y = space.Floor
		}
	}
}

// tickOf returns when a player was where it is drawn.
func (s *stage) tickOf(seen proto.Seen) float64 {
	return float64(proto.Diff(seen.From, s.tick)) + seen.Frac*float64(proto.Diff(seen.To, seen.From))
}
