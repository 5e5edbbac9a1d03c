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

// A State is the whole movement state of a body: everything that [Move] reads and changes.
type State struct {
	proto.Body
	// VX and VZ are the remaining velocity from pushes, in m/s. The running speed comes on top.
	VX, VZ float64
	Motion level.Motion
	// Tick is the player's own clock, which each step advances by one. A step sees doors and lifts as they
	// are at that tick, however late the server runs the step. A room keeps every player's clock close to
	// its own tick.
	Tick int64
	// Keys is what the player held in its last step of a game's [Rules]. [Move] does not change it.
	Keys proto.Keys
}

// Placed returns the state after a teleport to b, as at a spawn. Only the shape, the motion, the clock and
// the keys are kept.
func (s *State) Placed(b proto.Body) State {
	b.Shape = s.Shape
	return State{Body: b, Motion: s.Motion, Tick: s.Tick, Keys: s.Keys}
}

// Pack writes the state, except for its body, into the extras of the player's own snapshot. tick is the
// snapshot's tick. Pack reuses the memory of e.Motion.
func Pack(l *level.Level, s *State, tick int64, e *proto.Extras) {
	e.VX, e.VZ, e.Keys = s.VX, s.VZ, s.Keys
	e.Motion = l.AppendMotion(e.Motion[:0], s.Motion)
	if e.Lead = 0; l.HasEffects() { // Elsewhere the clock makes no difference.
		e.Lead = int8(s.Tick - tick)
	}
}

// Unpack reverses [Pack], with the snapshot's tick as tick 0. It reports false if the state is not finite.
// If the motion cannot be decoded, the state has the level's motion.
func Unpack(l *level.Level, b proto.Body, e *proto.Extras) (s State, ok bool) {
	s = State{Body: b, VX: e.VX, VZ: e.VZ, Tick: int64(e.Lead), Keys: e.Keys}
	s.Motion, _ = l.ReadMotion(e.Motion)
	return s, math.Abs(s.X+s.Y+s.Z+s.VX+s.VY+s.VZ) <= math.MaxFloat64
}
