package sim

import (
	"bytes"
	"cmp"
	"math"
	"slices"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

// An actor steps by input and a mover by tick. They meet through the actor's own
// clock, which each step advances by one: a step finds doors and lifts as they are
// at that tick, so its result does not depend on when its input arrived, and a
// client can predict it. A room's bank keeps the clock from running far ahead of the
// simulation's. When it falls behind, the missing steps are taken with no keys held.

const (
	// maxLead holds a clock near the simulation's, however many inputs come at once.
	maxLead = 40
)

// Step takes the step that an input asks for.
func (s *Sim) Step(a *Actor, in proto.Input) {
	ahead := max(a.Tick-int64(s.Tick)-maxLead, 0)
	a.silent, a.Tick, a.prepaid = 0, a.Tick-ahead, a.prepaid+int(ahead)
	if in.HasAmong {
		// Time goes one way, or a client could pick for each step a moment when nobody was in its way.
		a.lag = uint8(min(max(proto.Diff(uint16(s.Tick), in.Among), 0), pastTicks))
		a.among = max(a.among, int64(s.Tick)-int64(a.lag))
		in.Among = uint16(a.among)
	}
	switch {
	case a.Gear.Value() != nil:
		next, outcome := s.stepByRules(a, &a.State, &in)
		s.finishStep(a, &next, outcome)
	case s.movesInFull(a):
		next, outcome := physics.Move(s.level, a.State, in, s.obstacles(a, &in))
		s.finishStep(a, &next, outcome)
	default:
		a.Body = physics.Step(s.level, a.Body, in)
		a.Trail.add(&a.Body)
	}
}

// movesInFull reports whether an actor's next step is physics.Move.
func (s *Sim) movesInFull(a *Actor) bool { return a.movesInFull(s.level) || s.Crowd.Count > 0 }

// stepByRules takes an actor's step from a state. It changes only the gear, and what has been emitted.
func (s *Sim) stepByRules(a *Actor, from *physics.State, in *proto.Input) (physics.State, physics.Outcome) {
	next, outcome, events, err := s.Rules.Step(s.level, *from, a.Gear, *in, s.obstacles(a, in))
	s.Emitted, s.Fault = append(s.Emitted, events...), cmp.Or(s.Fault, err)
	return next, outcome
}

// KeepUp brings an actor's clock up to the simulation's, once in each tick, short of
// the inputs that it is still owed. The steps that this takes are in place of inputs
// that the bank no longer has room for, so nobody gains a step by going quiet. bank is the
// most inputs that it has room for.
func (s *Sim) KeepUp(a *Actor, owed, bank int) {
	now := int64(s.Tick) - int64(owed)
	a.silent++
	if !s.movesInFull(a) {
		a.Tick = now
		return
	}
	paid := min(a.prepaid, int(max(now-a.Tick, 0)))
	a.Tick, a.prepaid = a.Tick+int64(paid), a.prepaid-paid
	late := max(a.silent, int(now-a.Tick))
	for a.Tick < now && s.Fault == nil {
		emitted := len(s.Emitted)
		next, outcome, sameGear := s.idle(a)
		still := a.State
		still.Tick, still.Shape = next.Tick, next.Shape
		switch {
		case next == still && next.Shape == a.Shape && sameGear && len(s.Emitted) == emitted: // Nobody can tell.
			a.Tick, a.flung = next.Tick, false
			physics.Operate(s.level, s.Movers, next)
		// Others are waiting to see a body in motion. A timer or a crouch can wait for as long as
		// the inputs may yet be taken, and then goes as its player has predicted.
		case late > graceTicks && (next != still || late > bank):
			s.finishStep(a, &next, outcome)
		default:
			if s.Emitted = s.Emitted[:emitted]; !sameGear {
				_ = a.Gear.Read(s.was) // It was encoded just now.
			}
			return
		}
	}
}

// idle takes a step with no input. A key that the player holds is not let go, so that it is no
// new press when the inputs go on. If the gear changes, s.was has it as it was.
func (s *Sim) idle(a *Actor) (next physics.State, outcome physics.Outcome, sameGear bool) {
	from, in := a.State, proto.Input{Yaw: a.Yaw, Pitch: a.Pitch}
	if sameGear = a.Gear.Value() == nil; sameGear {
		next, outcome = physics.Move(s.level, from, in, s.obstacles(a, &in))
	} else {
		from.Keys, s.was = 0, a.Gear.Append(s.was[:0])
		next, outcome = s.stepByRules(a, &from, &in)
		s.gear = a.Gear.Append(s.gear[:0])
		sameGear = bytes.Equal(s.gear, s.was)
	}
	if next.Keys = a.Keys; !outcome.Teleported {
		next.Yaw, next.Pitch = a.Yaw, a.Pitch
	}
	return next, outcome, sameGear
}

func (s *Sim) finishStep(a *Actor, next *physics.State, outcome physics.Outcome) {
	dx, dz := next.X-a.X, next.Z-a.Z
	a.State = *next
	a.flung = a.flung && (!next.Ground || next.VX != 0 || next.VZ != 0)
	physics.Operate(s.level, s.Movers, a.State)
	if outcome.Teleported {
		s.placed(a, false)
		return
	}
	a.Trail.add(&a.Body)
	s.Pace.note(dx, dz)
}

// KeepSolids notes the solid bodies of a snapshot that is made now, for the inputs that will name it.
func (s *Sim) KeepSolids() {
	if s.Crowd.Count == 0 && !slices.ContainsFunc(s.Actors, func(a *Actor) bool { return a.Solid }) && len(s.Past) == 0 {
		return
	}
	m := s.Past.begin(s.Tick)
	for _, a := range s.Actors {
		if a.Solid {
			m.add(&a.Body, a.ID)
		}
	}
	for _, n := range s.Crowd.NPCs {
		if n != nil && n.Solid {
			rounded := proto.RoundActor(n.Body)
			m.add(&rounded, 0)
		}
	}
}

// obstacles returns the bodies that a could run into with an input, in scratch space.
func (s *Sim) obstacles(a *Actor, in *proto.Input) []proto.Body {
	s.near = s.near[:0]
	if in.HasAmong && len(s.Past) > 0 {
		s.near = s.Past.at(in.Among).appendObstacles(s.near, a)
		return s.near
	}
	reach := a.playerReach()
	if !a.Ghost {
		for _, slot := range s.NPCsNear(a.X, a.Z, min(reach/2, proto.ActorReach)) {
			if n := s.Crowd.NPCs[slot]; n.Solid {
				s.near = append(s.near, n.Body)
			}
		}
	}
	if !a.Solid {
		return s.near
	}
	for _, o := range s.Actors {
		if o != a && o.Solid && math.Abs(o.X-a.X) < reach && math.Abs(o.Z-a.Z) < reach {
			s.near = append(s.near, o.Body)
		}
	}
	return s.near
}

// SetMotion changes how an actor moves, to a motion that has passed its Check. What
// differs from the level's is rounded as a snapshot rounds it.
func (s *Sim) SetMotion(a *Actor, m level.Motion) (err error) {
	a.changes = s.level.AppendMotion(a.changes[:0], m)
	a.Motion, err = s.level.ReadMotion(a.changes)
	return err
}
