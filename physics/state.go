package physics

import (
	"math"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
)

// This file is the movement state, and how a snapshot carries it to its own player.
// Rooms and predictors copy a State whole, so a new field needs only its record in
// proto/extras.go, a line in each of Pack and Unpack, and the same in JavaScript.
//
// This file's JavaScript twin is transport/web/client/net/physics/state.js.

// A State is all that [Move] knows of a player.
type State struct {
	proto.Body
	// VX and VZ are what is left of pushes, in m/s. Running adds to them.
	VX, VZ float64
	Motion level.Motion
	// Tick is the player's own clock, which each step advances by one. A step
	// meets doors and lifts as they are at that tick, however late the host
	// comes to take it. A room keeps every clock close to its own.
	Tick int64
	// Keys is what the last step of a game's [Rules] held. [Move] leaves it alone.
	Keys proto.Keys
}

// Placed returns the state of a player who is put somewhere afresh, as at a spawn.
// Only its shape, its motion, its clock and its keys carry over.
func (s *State) Placed(b proto.Body) State {
	b.Shape = s.Shape
	return State{Body: b, Motion: s.Motion, Tick: s.Tick, Keys: s.Keys}
}

// Pack sets those of a snapshot's extras that carry the state, all but its body, to
// the player whose state it is. tick is the snapshot's. It reuses the memory of e.Motion.
func Pack(l *level.Level, s *State, tick int64, e *proto.Extras) {
	e.VX, e.VZ, e.Keys = s.VX, s.VZ, s.Keys
	e.Motion = l.AppendMotion(e.Motion[:0], s.Motion)
	if e.Lead = 0; l.HasEffects() { // Elsewhere the clock makes no difference.
		e.Lead = int8(s.Tick - tick)
	}
}

// Unpack returns the state that [Pack] was given, with the snapshot's tick as tick 0,
// and whether a step can start from it. A motion that cannot be read is the level's.
func Unpack(l *level.Level, b proto.Body, e *proto.Extras) (s State, ok bool) {
	s = State{Body: b, VX: e.VX, VZ: e.VZ, Tick: int64(e.Lead), Keys: e.Keys}
	s.Motion, _ = l.ReadMotion(e.Motion)
	return s, math.Abs(s.X+s.Y+s.Z+s.VX+s.VY+s.VZ) <= math.MaxFloat64
}
