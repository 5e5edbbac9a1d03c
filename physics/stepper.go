package physics

import (
	"math"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
)

const (
	// maxEvents is the most events that one step may emit.
	maxEvents = 16
	// maxName is the most bytes in the name of an event.
	maxName = 32
	// farthestTrace is how far a trace goes, in metres.
	farthestTrace = 100
)

// A Stepper is a player's body during one step of a game's [Rules]. Its angles are already those of the
// input. A step may set the position and the velocity directly, and must then keep the body out of walls
// itself. A position outside the map is ignored.
type Stepper struct {
	proto.Body
	// VX and VZ are the remaining velocity from pushes, in m/s. The running speed comes on top.
	VX, VZ float64
	// Motion is the player's movement settings. A change lasts only for this step.
	Motion level.Motion

	level   *level.Level
	others  []proto.Body
	tick    int64 // of this step
	outcome Outcome
	events  []Event
}

// An Event is something that a step has emitted, such as a shot.
type Event struct {
	// Player is the id of the player whose step it was. The library sets it.
	Player int
	// Name says what happened, in at most 32 bytes. Value is a number for the game's own use.
	Name  string
	Value int32
	// From is the position of the player's eye. Other clients use the eye as they draw it.
	From level.Vec
	// Yaw and Pitch are the event's direction.
	Yaw, Pitch float64
	// Projectile, if it has a Kind, appears on the player's own screen at once. The entity that the server
	// launches later takes its place.
	Projectile Projectile
}

// A Projectile is an entity that an event launches, at a Speed in m/s. Gravity is in m/s².
type Projectile struct {
	Kind           string
	Speed, Gravity float64
}

// Emit emits an event from the eye in the view direction, and returns it so that the step can adjust it.
// It panics after 16 events in one step, or if the name is longer than 32 bytes.
func (s *Stepper) Emit(name string) *Event {
	if len(s.events) == maxEvents || len(name) > maxName {
		panic("physics: a step may emit at most 16 events, each with a name of at most 32 bytes")
	}
	s.events = append(s.events, Event{Name: name, From: s.Eye(), Yaw: s.Yaw, Pitch: s.Pitch})
	return &s.events[len(s.events)-1]
}

// Feet returns the point that the player stands on.
func (s *Stepper) Feet() level.Vec { return Feet(s.Body) }

// Eye returns the point that the player sees from.
func (s *Stepper) Eye() level.Vec { return Eye(s.Body) }

// Facing returns the unit vector along which the player looks.
func (s *Stepper) Facing() level.Vec { return Facing(s.Yaw, s.Pitch) }

// Heading returns the horizontal unit vector in which an input moves the player. For an input with no
// direction, that is straight ahead.
func (s *Stepper) Heading(in proto.Input) level.Vec {
	forward, right := in.Direction()
	if forward == 0 && right == 0 {
		forward = 1
	}
	x, z := turned(forward, right, s.Yaw, 1/math.Sqrt(dot(forward, right, forward, right)))
	return level.Vec{X: x, Z: z}
}

// Locate is [level.Level.Locate], with doors and lifts as they are at this step.
func (s *Stepper) Locate(p level.Vec) level.Space { return s.level.AtTick(float64(s.tick)).Locate(p) }

// Cast is [level.Level.Cast], with doors and lifts as they are at this step.
func (s *Stepper) Cast(from, dir level.Vec, limit float64) float64 {
	return s.level.AtTick(float64(s.tick)).Cast(from, dir, limit)
}

// Push adds v to the body's velocity, in m/s. The push decays at the Friction or Drag of the motion.
func (s *Stepper) Push(v level.Vec) {
	s.VX, s.VY, s.VZ = s.VX+v.X, s.VY+v.Y, s.VZ+v.Z
	s.Ground = s.Ground && s.VY <= 0
}

// Move runs, jumps and falls for one step, as [Move] does.
func (s *Stepper) Move(in proto.Input) {
	from := s.state()
	from.Tick--
	next, outcome := Move(s.level, from, in, s.others)
	s.take(&next, outcome)
}

// Fly moves the body for one step at a velocity, without gravity. The body slides along obstacles, and
// keeps the remaining velocity as a push.
func (s *Stepper) Fly(velocity level.Vec) {
	from := s.state()
	from.Tick--
	next, outcome := Fly(s.level, from, velocity, s.others)
	s.take(&next, outcome)
}

// Trace returns where the feet would stop if the body moved in a straight line by an offset, and whether
// the level or a solid body blocked it. It goes at most 100 m, and does not move the body. It passes
// through actors that are farther away than [proto.ActorReach].
func (s *Stepper) Trace(by level.Vec) (end level.Vec, blocked bool) {
	const near = 0.004 // more than a place is rounded by
	length := by.Distance(level.Vec{})
	if !(length > 0 && length <= math.MaxFloat64) {
		return s.Feet(), false
	}
	w, from := walker{level: s.level.AtTick(float64(s.tick)), others: s.others}, s.state()
	if w.start(&from) {
		w.spare = new(edgeList)
	}
	if w.shapes {
		w.findOwnRoom(w.level)
	}
	w.step, w.grounded, end = 0, false, s.Feet()
	// Once a stride is stopped, each next one is half as long, which closes in on the obstacle.
	for left, stride := min(length, farthestTrace), longestStride*w.scale; left > 0 && stride > near; {
		way := by.Scale(min(stride, left) / length)
		next, want := w, end.Add(way)
		next.stride(want.X-w.x, want.Z-w.z)
		next.rise(want.Y - next.y)
		if want.Distance(level.Vec{X: next.x, Y: next.y, Z: next.z}) < near {
			w, end, left = next, want, left-stride
		} else {
			blocked = true
		}
		if blocked {
			stride /= 2
		}
	}
	return end, blocked
}

// Reshape changes the body's shape and returns true, unless the new shape does not fit at this position.
func (s *Stepper) Reshape(shape proto.Shape) bool {
	if shape.Radius() > s.Shape.Radius() || shape.Height() > s.Shape.Height() {
		grown := s.state()
		grown.Shape = shape
		w := walker{level: s.level.AtTick(float64(s.tick))}
		if w.start(&grown) {
			w.spare = new(edgeList)
		}
		ceil := w.footingSince(w.level).ceil
		if _, wall, found := w.deepest(w.x, w.z, nil); found && wall.depth > skin/2 || ceil < w.y+w.height-skin {
			return false
		}
	}
	s.Shape = shape
	return true
}

// state returns the body as the library's own steps can take it: finite, and within their limits.
func (s *Stepper) state() State {
	state := State{Body: s.Body, VX: speed(s.VX), VZ: speed(s.VZ), Motion: s.Motion, Tick: s.tick}
	state.VY = speed(s.VY)
	return state
}

func (s *Stepper) take(next *State, outcome Outcome) {
	s.Body, s.VX, s.VZ = next.Body, next.VX, next.VZ
	s.outcome = Outcome{Stair: s.outcome.Stair + outcome.Stair, Teleported: s.outcome.Teleported || outcome.Teleported}
}
