package sim

import (
	"fmt"
	"math"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

// An NPC is a body that no player moves. It takes one step in each tick, as it was last told to.
type NPC struct {
	// Resting says that its last step changed nothing. It and the place come first, since
	// they are all that is read of most resting ones.
	Resting       bool
	waits, waited uint8 // ticks that it has yet to sit out, since a crowd hems it in, and did the last time
	Solid, Flies  bool
	Kind          uint8 // an index into [Crowd.Kinds]
	// Look is the game's own, for drawing.
	Look uint16
	// Placings counts the times that it has been teleported.
	Placings int
	// ID is never used twice, nor 0. See [proto.ActorSlots].
	ID int
	physics.State

	// Want is the velocity that it tries to have. A walker's is level.
	Want  level.Vec
	Jumps bool

	heading, speed float64   // of Want, for a walker
	shove          level.Vec // what is left of a flier's pushes
}

// Slot returns its index in [Crowd.NPCs].
func (n *NPC) Slot() int { return n.ID % proto.ActorSlots }

// Steer says what the NPC does from now on. The velocity must be finite.
func (n *NPC) Steer(want level.Vec, jump bool) {
	if !n.Flies {
		want.Y = 0
	}
	if want == n.Want && jump == n.Jumps {
		return
	}
	n.Want, n.Jumps, n.Resting = want, jump, false
	n.heading, n.speed = YawOf(want), math.Sqrt(float64(want.X*want.X)+float64(want.Z*want.Z))
}

// Heading returns the yaw of [NPC.Want], unless that has none.
func (n *NPC) Heading() (yaw float64, ok bool) { return n.heading, n.speed > 0 }

// YawOf returns the yaw that faces along a direction, from 0 to 2π.
func YawOf(dir level.Vec) float64 {
	yaw := math.Atan2(-dir.X, -dir.Z)
	if yaw < 0 {
		yaw += 2 * math.Pi
	}
	return yaw
}

// Push adds to the NPC's velocity, up to [level.MaxSpeed] on each axis.
func (n *NPC) Push(v level.Vec) {
	if n.Resting, n.waits = false, 0; n.Flies {
		n.shove = limited(n.shove.Add(v))
	} else {
		push(&n.State, v)
	}
}

// put sets the NPC's feet at a point, at rest, or as near to its height as the space there allows.
func (n *NPC) put(l *level.Level, at level.Vec) error {
	there := l.Locate(at)
	if sum := at.X + at.Y + at.Z; math.IsNaN(sum) || math.IsInf(sum, 0) || there.Sector < 0 {
		return fmt.Errorf("(%g, %g, %g) is outside the map", at.X, at.Y, at.Z)
	}
	height := n.Shape.Height()
	if headroom := there.Ceil - there.Floor; headroom < height-0.01 {
		return fmt.Errorf("(%g, %g) has %.3g m of headroom, and the actor is %g m tall", at.X, at.Z, headroom, height)
	}
	y := max(min(at.Y, there.Ceil-height), there.Floor)
	n.State = n.Placed(proto.Body{X: single(at.X), Y: single(y), Z: single(at.Z), Yaw: n.Yaw, Ground: y == there.Floor})
	n.Resting, n.waits, n.shove = false, 0, level.Vec{}
	return nil
}

// step takes the step of a tick, among some solid bodies.
func (n *NPC) step(l *level.Level, tick int64, others []proto.Body) {
	n.Tick = tick - 1
	var next physics.State
	var outcome physics.Outcome
	if n.Flies {
		next, outcome = physics.Fly(l, n.State, n.Want.Add(n.shove), others)
		if n.shove = n.shove.Scale(1 - n.Motion.Friction/proto.TickRate); n.shove.Length() < leastShove {
			n.shove = level.Vec{}
		}
	} else {
		next, outcome = n.walk(l, others)
	}
	if outcome.Teleported {
		n.Placings++
		n.shove = level.Vec{}
	} else {
		next.Yaw, next.Pitch = n.Yaw, n.Pitch
	}
	n.Tick = tick
	n.Resting = n.Want == level.Vec{} && !n.Jumps && next == n.State
	if len(others) >= hemBodies && n.isHemmedIn(&next) {
		n.waits = min(n.waited+hemTicks, mostHemTicks)
	}
	n.waited = n.waits
	n.State = next
}

// A step in the thick of a crowd costs several others and gains nothing. So a walker that touches
// hemBodies, and makes less than hemShare of its way, sits out hemTicks. Each time in a row that
// it happens, it sits out that many more, up to mostHemTicks.
const hemBodies, hemShare, hemTicks, mostHemTicks = 3, 0.25, 2, 8

func (n *NPC) isHemmedIn(next *physics.State) bool {
	dx, dz, least := next.X-n.X, next.Z-n.Z, hemShare*n.pace()/proto.TickRate
	return !n.Flies && !n.Jumps && next.Ground && next.VX == 0 && next.VZ == 0 && float64(dx*dx)+float64(dz*dz) < least*least
}

// pace is the speed at which a walker tries to go.
func (n *NPC) pace() float64 { return min(n.speed, max(n.Motion.Run, n.Motion.Sprint)) }

// leastShove is the speed below which a flier's push is over.
const leastShove = 0.05

func (n *NPC) walk(l *level.Level, others []proto.Body) (physics.State, physics.Outcome) {
	from, in := n.State, proto.Input{Yaw: n.heading}
	from.Motion.Run = n.pace()
	if n.speed > 0 {
		in.Keys |= proto.Forward
	}
	if n.Jumps {
		in.Keys |= proto.Jump
	}
	next, outcome := physics.Move(l, from, in, others)
	next.Motion.Run = n.Motion.Run
	return next, outcome
}

// stride is the furthest that its next step can take it in the horizontal plane, unless it is teleported.
func (n *NPC) stride() float64 {
	const parting = 0.06 // from a body that it overlaps
	if n.Flies {
		return parting + min(n.speed+math.Abs(n.shove.X)+math.Abs(n.shove.Z), 2*level.MaxSpeed)/proto.TickRate
	}
	return parting + (n.pace()+math.Abs(n.VX)+math.Abs(n.VZ))/proto.TickRate
}
