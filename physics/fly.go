package physics

import (
	"math"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
)

// Fly is like [Move] for a body that moves at a given velocity, in m/s, without gravity. The body slides
// along obstacles, and keeps the remaining velocity. Fly has no JavaScript twin.
func Fly(l *level.Level, s State, velocity level.Vec, others []proto.Body) (State, Outcome) {
	s.Tick++
	s.VX, s.VY, s.VZ, s.Ground = speed(velocity.X), speed(velocity.Y), speed(velocity.Z), false
	w := walker{level: l.AtTick(float64(s.Tick)), others: others}
	if w.start(&s) {
		w.spare = new(edgeList)
	}
	if l.BusyNear(s.X, s.Z, w.radius) {
		w.ride()
	}
	if w.shapes {
		w.findOwnRoom(w.level)
	}
	if to, teleported := w.walk(float64(s.VX*stepSeconds), float64(s.VZ*stepSeconds)); teleported {
		return s.Placed(w.arrive(to)), Outcome{Teleported: true}
	}
	if !w.rise(float64(s.VY * stepSeconds)) {
		s.VY = 0
	}
	s.X, s.Y, s.Z, s.VX, s.VZ = w.x, round(w.y), w.z, round(w.vx), round(w.vz)
	s.Ground = s.VY <= 0 && w.y <= w.floor
	return s, Outcome{Stair: w.stair}
}

// rise moves the body up or down after a stride, and reports whether it went all the way.
func (w *walker) rise(dy float64) bool {
	want := w.y + dy
	w.y = max(min(want, w.ceil-w.height), w.floor)
	return w.y == want
}

// speed keeps one axis of a velocity within what a room allows and a snapshot can carry.
func speed(v float64) float64 {
	if math.IsNaN(v) {
		return 0
	}
	return round(max(-level.MaxSpeed, min(v, level.MaxSpeed)))
}
