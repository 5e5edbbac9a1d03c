package predict

import (
	"iter"
	"math"

	"github.com/tinyfps/tinyfps/interp"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
)

const (
	// mostAhead is how many ticks past a snapshot a spectator's movers run on.
	mostAhead = 30
	// settling is the share of its error that a spectator's clock loses with each snapshot.
	settling = 0.05
	// unseen is a height in metres that is not worth fading.
	unseen = 1e-4
)

// A stage is a room's doors and lifts as one client has them. They are drawn at
// the player's own clock, so that it meets them where it sees them.
type stage struct {
	live    *level.Level // the newest snapshot is its tick 0
	started bool         // there has been one
	tick    uint16       // and this was its tick on the wire
	clock   float64      // the tick being drawn
	// offsets is what is left to fade of surprises, such as a door that someone
	// else has opened: for one sector of a mover, of its floor and its ceiling.
	offsets map[int][2]float64
	// carries is how far lifts have taken other players from where they were seen,
	// by id, and left is how much of that has yet to fade since the last frame.
	carries map[int]float64
	left    float64
}

// picture returns a level of its own that has the heights to draw.
func (s *stage) picture() *level.Level {
	picture := s.live.Live()
	if picture == s.live {
		return picture
	}
	_ = picture.ReadMovers(s.live.AppendMovers(nil)) // for the locks
	draw := func(sector int) {
		floor, ceil := s.live.HeightsAt(sector, s.clock)
		offset := s.offsets[sector]
		picture.SetHeights(sector, floor+offset[0], max(floor+offset[0], ceil+offset[1]))
	}
	for sector := range s.live.Moved() {
		draw(sector)
	}
	for sector := range s.offsets {
		draw(sector)
	}
	return picture
}

// easeFrom sets the offsets that keep the picture as it was before a snapshot.
func (s *stage) easeFrom(before *level.Level) {
	clear(s.offsets)
	for _, sectors := range []iter.Seq[int]{before.Moved(), s.live.Moved()} {
		for sector := range sectors {
			oldFloor, oldCeil := before.Heights(sector)
			floor, ceil := s.live.HeightsAt(sector, s.clock)
			if math.Abs(oldFloor-floor)+math.Abs(oldCeil-ceil) > unseen {
				s.offsets[sector] = [2]float64{oldFloor - floor, oldCeil - ceil}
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
}

// follow steers the clock of one who takes no steps by a snapshot that has come
// so many ticks after the last.
func (s *stage) follow(ticks int) {
	if s.clock = (s.clock - float64(ticks)) * (1 - settling); math.Abs(s.clock) > mostAhead {
		s.clock = 0
	}
}

// carry stands other players on the lifts of a picture. They are drawn in the past
// and lifts in the present. One who jumps on a lift keeps that difference, and one
// who steps off loses it gently.
func (s *stage) carry(picture *level.Level, others []interp.Drawn) {
	carries := map[int]float64{}
	for i := range others {
		d := &others[i]
		sector := picture.SectorAt(d.X, d.Z)
		y, riding := physics.Carried(picture, d.Body)
		carry := s.carries[d.ID]
		switch {
		case sector < 0:
			continue
		case riding:
			carry = y - d.Y
		case d.Ground || !picture.Moves(sector):
			carry *= s.left
		}
		if math.Abs(carry) > unseen {
			floor, _ := picture.Heights(sector)
			carries[d.ID], y = carry, max(d.Y+carry, floor)
		}
		d.Y = y
	}
	s.carries, s.left = carries, 1
}
