package room

import (
	"errors"
	"fmt"
	"math"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room/internal/sim"
)

// This file is what a game can ask of one actor, and tell it.

// An Intent is what an actor tries to do, in each tick until it is given another. The zero
// value stands still.
type Intent struct {
	// Velocity is in m/s. A walker ignores Y, and goes no faster than its motion runs or sprints.
	Velocity level.Vec
	// Facing is the direction in which it looks. Zero is the way that it goes.
	Facing level.Vec
	// Jump has a walker jump whenever it is on the ground.
	Jump bool
}

// ID names the actor to clients. It is above 0, and a room never uses one twice. Players have
// their own ids, which may be the same numbers.
func (a *Actor) ID() int { return a.npc.ID }

// Kind is [ActorConfig.Kind].
func (a *Actor) Kind() string { return a.world.sim.Crowd.Kinds[a.npc.Kind].Name }

// Body is where the actor is now, and its shape.
func (a *Actor) Body() proto.Body { return a.npc.Body }

// Motion is how the actor moves.
func (a *Actor) Motion() level.Motion { return a.npc.Motion }

// State is all that [physics.Move] takes of the actor.
func (a *Actor) State() physics.State {
	s := a.npc.State
	s.Tick = int64(a.world.sim.Tick)
	return s
}

// Solid reports whether the actor stops players and other solid actors.
func (a *Actor) Solid() bool { return a.npc.Solid }

// Flies is [ActorConfig.Flies].
func (a *Actor) Flies() bool { return a.npc.Flies }

// Look is the number that clients draw the actor by.
func (a *Actor) Look() uint16 { return a.npc.Look }

// Respawns counts the times that the actor has been put somewhere else at a stroke, by the game
// or a teleporter.
func (a *Actor) Respawns() int { return a.npc.Placings }

// Removed reports whether the actor has left the world.
func (a *Actor) Removed() bool { return a.removed }

func (a *Actor) present() bool {
	a.world.enter()
	return !a.removed
}

// SetIntent tells the actor what to do from its next step on. A number that is not finite is an error.
func (a *Actor) SetIntent(in Intent) error {
	if !finite(in.Velocity) || !finite(in.Facing) {
		return fmt.Errorf("room: an actor cannot go at %v m/s and face %v", in.Velocity, in.Facing)
	}
	if !a.present() {
		return nil
	}
	n := &a.npc
	n.Steer(in.Velocity, in.Jump)
	if f := in.Facing; f.X != 0 || f.Z != 0 {
		n.Yaw, n.Pitch = sim.YawOf(f), math.Atan2(f.Y, math.Hypot(f.X, f.Z))
	} else if yaw, ok := n.Heading(); ok {
		n.Yaw, n.Pitch = yaw, 0
	}
	return nil
}

// Turn has the actor face a yaw, until an intent turns it. One that is not finite is an error.
func (a *Actor) Turn(yaw float64) error {
	if math.IsNaN(yaw) || math.IsInf(yaw, 0) {
		return fmt.Errorf("room: an actor cannot face %g", yaw)
	}
	if a.present() {
		a.npc.Yaw = yaw - 2*math.Pi*math.Floor(yaw/(2*math.Pi))
	}
	return nil
}

// Push is [World.Push] for an actor. A flier's push dies away by its motion's Friction.
func (a *Actor) Push(v level.Vec) error {
	if err := checkPush(v); err != nil {
		return err
	}
	if a.present() {
		a.npc.Push(v)
	}
	return nil
}

// Place puts the actor's feet at a point, as [World.Spawn] does. It snaps there on every screen,
// and keeps its intent.
func (a *Actor) Place(at level.Vec) error {
	if !a.present() {
		return nil
	}
	if err := a.world.sim.PlaceNPC(&a.npc, at); err != nil {
		return fmt.Errorf("room: cannot place an actor: %w", err)
	}
	return nil
}

// SetMotion changes how the actor moves. It refuses what [World.SetMotion] does.
func (a *Actor) SetMotion(m level.Motion) error {
	if err := checkMotion(m, a.world.sim.Level()); err != nil {
		return err
	}
	if a.present() {
		a.npc.Motion, a.npc.Resting = m, false
	}
	return nil
}

// SetShape changes the actor's size.
func (a *Actor) SetShape(s proto.Shape) {
	if a.present() {
		a.world.sim.ReshapeNPC(&a.npc, s)
	}
}

// SetSolid changes [ActorConfig.Solid].
func (a *Actor) SetSolid(solid bool) {
	if a.present() {
		a.npc.Solid, a.npc.Resting = solid, false
	}
}

// SetLook changes [ActorConfig.Look].
func (a *Actor) SetLook(look uint16) {
	if a.present() {
		a.npc.Look = look
	}
}

// Remove takes the actor out of the world.
func (a *Actor) Remove() {
	if a.present() {
		a.removed, a.world.actors[a.npc.Slot()] = true, nil
		a.world.sim.RemoveNPC(&a.npc)
	}
}

// checkMotion also catches a literal such as Motion{Run: 4}, whose body would float off at the first push.
func checkMotion(m level.Motion, l *level.Level) error {
	if err := m.Check(); err != nil {
		return fmt.Errorf("room: %w", err)
	}
	onlySpeeds := func(m level.Motion) bool { return m.Frozen() == level.Motion{} }
	if onlySpeeds(m) && !onlySpeeds(l.Motion()) {
		return errors.New("room: the motion has no Gravity, Step, Friction or Drag: start from World.Level().Motion(), and change what should differ")
	}
	return nil
}

func checkPush(v level.Vec) error {
	if !finite(v) {
		return fmt.Errorf("room: cannot push by (%g, %g, %g) m/s", v.X, v.Y, v.Z)
	}
	return nil
}

func finite(v level.Vec) bool {
	sum := v.X + v.Y + v.Z
	return !math.IsNaN(sum) && !math.IsInf(sum, 0)
}
