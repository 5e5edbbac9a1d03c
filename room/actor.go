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

// An Intent is how an actor tries to move. It applies in every tick until it is replaced. The zero value
// stands still.
type Intent struct {
	// Velocity is in m/s. A walking actor ignores Y, and is limited to the run or sprint speed of its
	// motion.
	Velocity level.Vec
	// Facing is the direction in which the actor looks. Zero is the direction of Velocity.
	Facing level.Vec
	// Jump makes a walking actor jump whenever it is on the ground.
	Jump bool
}

// ID identifies the actor to clients. It is positive, and a room never reuses it. Player ids are a
// separate series, so a player and an actor can have the same number.
func (a *Actor) ID() int { return a.npc.ID }

// Kind returns [ActorConfig.Kind].
func (a *Actor) Kind() string { return a.world.sim.Crowd.Kinds[a.npc.Kind].Name }

// Body returns the actor's current position, angles and shape.
func (a *Actor) Body() proto.Body { return a.npc.Body }

// Motion returns the actor's movement settings.
func (a *Actor) Motion() level.Motion { return a.npc.Motion }

// State returns the actor's whole movement state, as [physics.Move] needs it.
func (a *Actor) State() physics.State {
	s := a.npc.State
	s.Tick = int64(a.world.sim.Tick)
	return s
}

// Solid reports whether the actor blocks players and other solid actors.
func (a *Actor) Solid() bool { return a.npc.Solid }

// Flies returns [ActorConfig.Flies].
func (a *Actor) Flies() bool { return a.npc.Flies }

// Look returns the current value of [ActorConfig.Look].
func (a *Actor) Look() uint16 { return a.npc.Look }

// Respawns returns how many times the game or a teleporter has teleported the actor.
func (a *Actor) Respawns() int { return a.npc.Placings }

// Removed reports whether the actor has left the world.
func (a *Actor) Removed() bool { return a.removed }

func (a *Actor) present() bool {
	a.world.enter()
	return !a.removed
}

// SetIntent sets how the actor moves, from its next step on. It returns an error if a number is not
// finite.
func (a *Actor) SetIntent(in Intent) error {
	if !finite(in.Velocity) || !finite(in.Facing) {
		return fmt.Errorf("room: an Intent must be finite, but has the Velocity %v and the Facing %v", in.Velocity, in.Facing)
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

// Turn sets the actor's yaw, until an intent turns the actor again. It returns an error if yaw is not
// finite.
func (a *Actor) Turn(yaw float64) error {
	if math.IsNaN(yaw) || math.IsInf(yaw, 0) {
		return fmt.Errorf("room: an actor's yaw must be finite, not %g", yaw)
	}
	if a.present() {
		a.npc.Yaw = yaw - 2*math.Pi*math.Floor(yaw/(2*math.Pi))
	}
	return nil
}

// Push is like [World.Push] for an actor. The push of a flying actor decays at its motion's Friction.
func (a *Actor) Push(v level.Vec) error {
	if err := checkPush(v); err != nil {
		return err
	}
	if a.present() {
		a.npc.Push(v)
	}
	return nil
}

// Place teleports the actor's feet to a point, under the same conditions as [World.Spawn]. Clients do not
// interpolate the move. The actor keeps its intent.
func (a *Actor) Place(at level.Vec) error {
	if !a.present() {
		return nil
	}
	if err := a.world.sim.PlaceNPC(&a.npc, at); err != nil {
		return fmt.Errorf("room: cannot place an actor: %w", err)
	}
	return nil
}

// SetMotion changes the actor's movement settings. It returns the same errors as [World.SetMotion].
func (a *Actor) SetMotion(m level.Motion) error {
	if err := checkMotion(m, a.world.sim.Level()); err != nil {
		return err
	}
	if a.present() {
		a.npc.Motion, a.npc.Resting = m, false
	}
	return nil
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
		return fmt.Errorf("room: a push must be finite, not (%g, %g, %g)", v.X, v.Y, v.Z)
	}
	return nil
}

func finite(v level.Vec) bool {
	sum := v.X + v.Y + v.Z
	return !math.IsNaN(sum) && !math.IsInf(sum, 0)
}
