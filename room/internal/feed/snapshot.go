package feed

import (
	"math"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

// A Scene is one tick's state as all snapshots have it, and the scratch space in which
// their frames are made. Each player is encoded once, however many see it.
type Scene struct {
	// Via is for the caller to append to, after [Scene.Add].
	Via []proto.Via

	play
	tick   uint64
	level  *level.Level
	all    proto.Snapshot
	extras proto.Extras // the part that is the same for every viewer

	stock  []byte         // all as a stock frame; empty until someone needs it
	some   proto.Snapshot // those whom the viewer at hand is shown
	packer proto.Packer
	packed bool   // the packer holds all
	motion []byte // of the viewer at hand
	buf    []byte

	cast cast
}

func (s *Scene) reset(tick uint64, l *level.Level, hides bool, movers *level.Movers, fastest uint8) {
	if hides && s.level != l { // A box around the players alone would tell of the hidden ones.
		s.packer.Low, s.packer.High = corners(l)
	}
	s.tick, s.level, s.Via, s.stock, s.packed = tick, l, s.Via[:0], s.stock[:0], false
	s.all = proto.Snapshot{Tick: uint16(tick), Players: s.all.Players[:0]}
	s.play.reset(tick)
	s.cast.reset()
	s.extras = proto.Extras{Movers: movers.Append(l, s.extras.Movers[:0]), Solid: s.extras.Solid[:0], Fastest: fastest}
}

// Add lists a player, after those so far.
func (s *Scene) Add(p proto.Player, solid bool) {
	s.all.Players = append(s.all.Players, p)
	if e := &s.extras; solid {
		e.Solid = append(e.Solid, make([]byte, max(p.ID/8+1-len(e.Solid), 0))...)
		e.Solid[p.ID/8] |= 1 << (p.ID % 8)
	}
}

// AddActor lists an actor whose body is rounded, after those so far, which have lower slots.
func (s *Scene) AddActor(u *proto.ActorUpdate) { s.cast.add(u, s.tick) }

// HideActors says that some may be hidden, of which a box around the actors alone would tell.
func (s *Scene) HideActors() {
	if c := &s.cast; c.boxed != s.level {
		c.boxed = s.level
		c.encoder.Low, c.encoder.High = corners(s.level)
	}
}

// withActors adds a record of the actors, if there are any, to the last native frame.
func (s *Scene) withActors(a audience) []byte {
	if len(s.cast.actors) > 0 {
		e := proto.Extras{Actors: s.cast.recordFor(a, s.tick, s.all.Players, len(s.buf))}
		s.buf = e.Append(s.buf)
	}
	return s.buf
}

// nativeFrame returns a snapshot in scratch space. A spectator has no id or gear.
// shown says, by the order of the players, whom it lists. Nil is everyone.
func (s *Scene) nativeFrame(you int, gear []byte, shown []bool, a audience) []byte {
	if !s.packed {
		s.packed, s.all.Via = true, s.Via
		s.packer.Pack(s.all)
	}
	e := s.extras
	if own := a.own; own != nil {
		e.Motion = s.motion
		physics.Pack(s.level, own, int64(s.tick), &e)
		s.motion = e.Motion
	}
	s.buf = s.packer.Append(s.buf[:0], you, shown)
	if len(s.ends) > 0 {
		e.Gear, e.Looks = gear, s.looksFor(shown)
		spare := datagramBytes - len(s.buf) - len(e.Gear) - len(e.Looks) - len(e.Movers) - s.cast.leastRecord()
		e.Events = s.eventsFor(you, shown, spare)
	}
	s.buf = e.Append(s.buf)
	return s.withActors(a)
}

// stockFrame is nativeFrame for the stock dialect.
func (s *Scene) stockFrame(shown []bool) []byte {
	if shown == nil {
		if len(s.stock) == 0 {
			s.stock = s.all.Append(s.stock)
		}
		return s.stock
	}
	s.some.Tick, s.some.Players = s.all.Tick, s.some.Players[:0]
	for i, player := range s.all.Players {
		if shown[i] {
			s.some.Players = append(s.some.Players, player)
		}
	}
	s.buf = s.some.Append(s.buf[:0])
	return s.buf
}

// corners returns the box that a level fills.
func corners(l *level.Level) (low, high [3]float64) {
	inf := math.Inf(1)
	low, high = [3]float64{inf, inf, inf}, [3]float64{-inf, -inf, -inf}
	for _, e := range l.Edges() {
		floor, ceil := l.HeightsAt(e.Front, level.Vec{X: e.AX, Z: e.AZ})
		low = [3]float64{min(low[0], e.AX), min(low[1], floor), min(low[2], e.AZ)}
		high = [3]float64{max(high[0], e.AX), max(high[1], ceil), max(high[2], e.AZ)}
	}
	return low, high
}
