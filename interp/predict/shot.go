package predict

import (
	"math"

	"github.com/tinyfps/tinyfps/interp"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

// This file's JavaScript twin is transport/web/client/net/rules/shots.js.

const (
	// leadPace is the share of its speed at which a shot flies while it is ahead of the server's.
	leadPace = 0.75
	// mergePace is the share of its first speed at which it moves over to the server's course.
	mergePace = 0.5
	// standOff is how far short of a surface it waits, in metres.
	standOff = 0.05
)

// A shot is one of the player's own projectiles. It leaves a round trip before the server's is drawn,
// so it has a clock of its own, which then runs slow until the server's has caught up. By then it is
// in step with the players whom it may hit.
type shot struct {
	id     int // as the game knows it
	seq    uint16
	speed  float64
	waited float64 // ticks, for the server's

	age    float64      // in ticks, on its own clock
	course proto.Entity // the one that it is on,
	began  float64      // and its age at that one's Tick
	offset level.Vec    // what is left of the difference from earlier courses

	hostID, slot int  // hostID is 0 until the server's has come
	inStep       bool // it is drawn at the same tick as all else
}

func newShot(id int, l launch) *shot {
	v := physics.Facing(l.Yaw, l.Pitch).Scale(l.Projectile.Speed)
	return &shot{id: id, seq: l.seq, speed: math.Abs(l.Projectile.Speed), course: proto.Entity{
		Kind: l.Projectile.Kind, At: [3]float64{l.From.X, l.From.Y, l.From.Z},
		Velocity: [3]float64{v.X, v.Y, v.Z}, Gravity: l.Projectile.Gravity,
	}}
}

// misfit says how unlike a version of the server's it is. It is infinite if they cannot be the same.
func (s *shot) misfit(host *proto.Entity) float64 {
	steps := math.Abs(float64(proto.Diff(host.Seq, s.seq)))
	if s.hostID != 0 || host.Kind != s.course.Kind || steps > patienceSteps {
		return math.Inf(1)
	}
	return steps + vec(host.Velocity).Distance(vec(s.course.Velocity))/(2*s.speed+1) // which tells pellets apart
}

func (s *shot) placeAt(age float64) level.Vec {
	at, _ := s.course.Flown(age - s.began)
	return vec(at)
}

// fly lets its clock run on to an age, or until the level stops it.
func (s *shot) fly(age float64, l *level.Level) {
	from, to := s.placeAt(s.age), s.placeAt(age)
	if way := from.Distance(to); way > 0 {
		free := max(l.Cast(from, from.Toward(to), way+standOff)-standOff, 0)
		age = s.age + (age-s.age)*min(free/way, 1)
	}
	s.age = max(s.age, age)
}

// follow lets some ticks pass for a shot that the server has too. versions are those of its slot, and
// tick is the one that is drawn. It reports false once the server's has ended.
func (s *shot) follow(versions []proto.Entity, ticks, tick float64, l *level.Level) bool {
	var own []proto.Entity
	end := math.Inf(1)
	for i, v := range versions {
		if v.Kind != "" && v.ID == s.hostID {
			own = versions[i-len(own) : i+1]
		} else if len(own) > 0 {
			end = float64(proto.Diff(v.Tick, own[0].Launched))
			break
		}
	}
	if len(own) == 0 {
		return false
	}
	passed := ticks
	if !s.inStep {
		was, hostAge := s.age, interp.TicksSince(own[0].Launched, tick)
		s.fly(min(s.age+ticks*leadPace, end), l)
		s.inStep, s.age = hostAge >= s.age && interp.TicksSince(own[0].Tick, tick) >= 0, max(s.age, hostAge)
		s.steer(own)
		passed = min(s.age-was, ticks)
	}
	if length := s.offset.Distance(level.Vec{}); length > 0 {
		s.offset = s.offset.Scale(max(1-passed*mergePace*max(s.speed, 1)/proto.TickRate/length, 0))
	}
	return true
}

// steer takes up the server's course for its age, and stays where it is for now.
func (s *shot) steer(own []proto.Entity) {
	next := own[0]
	for _, v := range own {
		if float64(proto.Diff(v.Tick, v.Launched)) <= s.age {
			next = v
		}
	}
	if next.Follows { // It has no place of its own, so it waits to be in step.
		return
	}
	before := s.placeAt(s.age)
	s.course, s.began = next, float64(proto.Diff(next.Tick, next.Launched))
	s.offset = s.offset.Add(before.Sub(s.placeAt(s.age)))
}

// drawn returns it as it should be drawn. host is the server's as that would be.
func (s *shot) drawn(host interp.Entity) interp.Entity {
	e := host
	if !s.inStep {
		at, v := s.course.Flown(s.age - s.began)
		e = interp.Entity{
			Kind: s.course.Kind, X: at[0], Y: at[1], Z: at[2], Yaw: s.course.Yaw,
			VX: v[0], VY: v[1], VZ: v[2], Follows: proto.NoSeat, State: s.course.State,
		}
	}
	e.ID, e.X, e.Y, e.Z = s.id, e.X+s.offset.X, e.Y+s.offset.Y, e.Z+s.offset.Z
	return e
}

func vec(p [3]float64) level.Vec { return level.Vec{X: p[0], Y: p[1], Z: p[2]} }
