package entity

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"math"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
)

// An Entity is a game's handle on one object, created by [Set.Add]. After the entity is removed its methods still
// work, but no change reaches a client.
//
// Positions, velocities and angles are rounded to a thousandth. A method panics if it is given a number that is not
// finite.
type Entity struct {
	record
	set     *Set
	carrier *room.Player // while it follows
	owner   *room.Player // if it was launched
	source  *room.Player // from whom it last flew off, if anyone
	changed bool         // since it was last sent
}

// A record is all that an entity is, as plain data, but for the players that it has to do with.
type record struct {
	slot  int
	wire  proto.Entity
	since uint64 // the tick of wire, in full

	launched uint64  // the tick at which its course began
	flewOff  uint64  // and that at which it last left its rest
	thrown   bool    // the level stops it, and holds it up
	bounce   float64 // the share of its speed that it then keeps
	removeAt uint64  // or 0 for never

	public         bool
	radius, height float64 // or 0 for the usual
}

// ID returns the number that identifies the entity to clients. A room never reuses an ID.
func (e *Entity) ID() int { return e.wire.ID }

// Kind returns the kind that was given to [Set.Add].
func (e *Entity) Kind() string { return e.wire.Kind }

// Carrier returns the player that the entity follows, or nil.
func (e *Entity) Carrier() *room.Player { return e.carrier }

// At returns the entity's position at this tick. A carried entity is always on its carrier's side of any wall.
func (e *Entity) At() level.Vec {
	if e.carrier != nil {
		return e.besideCarrier(vec(e.wire.Carried(e.carrier.Body())))
	}
	at, _ := e.flown()
	return vec(at)
}

// besideCarrier returns a point, or as near to it as its carrier can reach.
func (e *Entity) besideCarrier(at level.Vec) level.Vec {
	l, body := e.set.world.Level(), e.carrier.Body()
	from := physics.Feet(body)
	from.Y = max(body.Y+standOff, min(at.Y, physics.Eye(body).Y))
	if reached := within(l, from, level.Vec{X: at.X, Y: max(at.Y, from.Y), Z: at.Z}); reached.X != at.X || reached.Z != at.Z || reached.Y < at.Y {
		return reached
	}
	return at
}

// Velocity returns the entity's velocity at this tick, in m/s. It is zero unless the entity is in flight.
func (e *Entity) Velocity() level.Vec {
	_, velocity := e.flown()
	return vec(velocity)
}

func (e *Entity) flown() (at, velocity [3]float64) {
	return e.wire.Flown(float64(e.set.world.Ticks() - e.since))
}

// Place makes the entity lie still at a point.
func (e *Entity) Place(at level.Vec) { e.Fly(at, level.Vec{}, 0) }

// Fly starts a flight from a point, with a velocity in m/s and a downward gravity in m/s². The entity passes
// through walls until the game stops it: see [Entity.Impact].
func (e *Entity) Fly(from, velocity level.Vec, gravity float64) {
	e.setCourse(nil, from, velocity, gravity, 0)
}

// Follow attaches the entity to a player. The offset is measured from the feet and turns with the player: X is
// right, Y is up and Z is behind. The entity is hidden from any client from which that player is hidden.
func (e *Entity) Follow(p *room.Player, offset level.Vec) {
	if p == nil {
		panic("entity: Follow was given a nil player")
	}
	e.setCourse(p, offset, level.Vec{}, 0, 0)
}

// setCourse does nothing if it is at rest just so already, so that a game may say
// each tick how things stand.
func (e *Entity) setCourse(carrier *room.Player, at, velocity level.Vec, gravity float64, floor int) {
	w := &e.wire
	e.thrown, e.bounce, e.launched = false, 0, e.set.world.Ticks()
	start, resting := point(at), velocity == level.Vec{} && gravity == 0
	if resting && e.resting() && carrier == e.carrier && start == w.At && floor == w.Floor {
		return
	}
	if !resting && e.resting() {
		e.source, e.flewOff = cmp.Or(e.carrier, e.set.playerAt(at)), e.launched
	}
	w.At, w.Velocity, w.Gravity, w.Floor = start, point(velocity), round(gravity), floor
	if w.Follows, w.Player = carrier != nil, 0; w.Follows {
		w.Player = carrier.ID()
	}
	e.carrier, e.since, e.changed = carrier, e.set.world.Ticks(), true
}

func (e *Entity) resting() bool { return e.wire.Velocity == [3]float64{} && e.wire.Gravity == 0 }

// SetYaw turns the entity. While the entity follows a player, that player's yaw is added.
func (e *Entity) SetYaw(yaw float64) {
	if yaw = round(yaw); yaw != e.wire.Yaw {
		e.wire.Yaw = yaw
		e.restart()
	}
}

// SetState attaches a little data, such as a team, for every client that receives the entity. It panics if v cannot
// be marshalled to JSON.
func (e *Entity) SetState(v any) {
	state, err := json.Marshal(v)
	if err != nil {
		panic(fmt.Sprintf("entity: cannot marshal the state of a %q: %v", e.wire.Kind, err))
	}
	// A json.RawMessage inside v may hold bytes that no text frame can carry.
	if state = bytes.ToValidUTF8(state, []byte("\uFFFD")); !bytes.Equal(state, e.wire.State) {
		e.wire.State = state
		e.restart()
	}
}

// SetPublic sets whether every client receives the entity, even with visibility filtering. Use it for an objective
// such as a flag. If a hidden player carries a public entity, clients learn only who the carrier is.
func (e *Entity) SetPublic(public bool) {
	if public != e.public {
		e.public = public
		e.restart()
	}
}

// SetSize sets the entity's size for visibility filtering, in metres. The size is an upright cylinder that stands
// on the entity's position or, in flight, is centred on it. By default a resting entity is as large as a player,
// and a flying one is 0.4 m across.
func (e *Entity) SetSize(radius, height float64) {
	if radius, height = max(round(radius), 0), max(round(height), 0); radius != e.radius || height != e.height {
		e.radius, e.height = radius, height
		e.restart()
	}
}

func (e *Entity) audience() room.Audience {
	const flyingRadius = 0.2
	to := room.Audience{Everyone: e.public, Owner: e.owner, Source: e.source, Left: e.flewOff}
	if e.resting() {
		to.Radius, to.Above = cmp.Or(e.radius, physics.Radius), cmp.Or(e.height, physics.Height)
	} else {
		half := cmp.Or(e.height/2, flyingRadius)
		to.Radius, to.Below, to.Above = cmp.Or(e.radius, flyingRadius), half, half
	}
	return to
}

// Remove removes the entity from the world. Calling it again does nothing.
func (e *Entity) Remove() {
	if sl := &e.set.slots[e.slot]; sl.entity == e {
		sl.entity, e.set.free = nil, min(e.set.free, e.slot)
	}
}

// RemoveAfter makes [Set.Publish] remove the entity after a number of ticks. A later call replaces an earlier one.
func (e *Entity) RemoveAfter(ticks int) { e.removeAt = e.set.world.Ticks() + uint64(max(ticks, 1)) }

// restart has the same course sent again, from this tick.
func (e *Entity) restart() {
	at, velocity := e.flown()
	e.wire.At, e.wire.Velocity = point(vec(at)), point(vec(velocity))
	e.since, e.changed = e.set.world.Ticks(), true
}

func vec(p [3]float64) level.Vec { return level.Vec{X: p[0], Y: p[1], Z: p[2]} }

func point(v level.Vec) [3]float64 { return [3]float64{round(v.X), round(v.Y), round(v.Z)} }

func round(v float64) float64 {
	rounded := math.Round(v*1000) / 1000
	if math.IsNaN(rounded) || math.IsInf(rounded, 0) {
		panic(fmt.Sprintf("entity: got %g where a finite number is required", v))
	}
	return rounded
}

// A Set holds all the entities of one room. Keep one Set for the room's whole life, since using a second panics.
// The zero value is ready to use. Call its methods, and those of its entities, only inside that room's hooks.
type Set struct {
	world *room.World
	slots []slot
	added int

	free   int                    // no slot before this one is
	places map[*room.Player]place // of the players, at the last Publish
	near   []*room.Actor          `save:"-"` // scratch space
}

type place struct {
	feet     level.Vec
	respawns int
}

// playerAt returns the player who is nearest to a point, if that one could have it in hand.
func (s *Set) playerAt(at level.Vec) (nearest *room.Player) {
	reach := 2.0 // metres from the middle
	for p := range s.world.Players() {
		if d := physics.Middle(p.Body()).Distance(at); d < reach {
			nearest, reach = p, d
		}
	}
	return nearest
}

// lastPlace returns where a player was before this tick's steps, if it came from there.
func (s *Set) lastPlace(p *room.Player, otherwise level.Vec) level.Vec {
	if last, known := s.places[p]; known && last.respawns == p.Respawns() {
		return last.feet
	}
	return otherwise
}

// A slot is a place on the wire. A slow client skips to the newest of each, so
// reusing them bounds what can wait for it.
type slot struct {
	entity *Entity // nil while empty
	shown  bool    // clients have been told that it holds something
}
