package proto

import (
	"encoding/json"
	"errors"
	"math"
)

// This file's JavaScript twin is transport/web/client/net/proto/entity.js.

const (
	// MaxEntities is the number of entity slots in a room.
	MaxEntities = 1024
	// AllSlots, as an [Entity.Slot], empties every slot. A client receives it before any other entity
	// message.
	AllSlots = -1
)

// Entity is the message that sets one slot from a tick onward. The entity lies still, flies, or follows a
// player. Package room/entity sends these messages, and interp.Entities turns them into positions. All
// numbers must be finite.
type Entity struct {
	Slot int
	Tick uint16
	// Kind is the game's name for the type of entity. An empty Kind empties the slot.
	Kind string
	// ID is never reused within a room.
	ID int
	// At is the position at Tick, as x, y and z.
	At [3]float64
	// Velocity is in m/s at Tick. Gravity pulls it down, in m/s².
	Velocity [3]float64
	Gravity  float64
	Yaw      float64
	// Follows means that At and Yaw are relative to the feet and the yaw of the player with the id Player.
	// x then points to the player's right, and z behind the player.
	Follows bool
	Player  int
	// Floor, unless zero, is the surface that the entity lies on: 1 is its sector's floor, and 2 and up
	// are the slabs of its piece, in order. Clients draw the entity at the height at which they draw that
	// surface.
	Floor int
	// Own means that the viewer's own input with the number Seq launched the entity, at the tick Launched.
	Own           bool
	Seq, Launched uint16
	// State is the game's own JSON, or nil.
	State json.RawMessage
}

func (Entity) text() {}

// Flown returns the position and the velocity at the given number of ticks after Tick.
func (e Entity) Flown(ticks float64) (at, velocity [3]float64) {
	// The conversions keep the compiler from fusing operations, so every processor gets the same result.
	seconds := ticks / TickRate
	for i := range at {
		at[i] = e.At[i] + float64(e.Velocity[i]*seconds)
	}
	at[1] -= float64(e.Gravity * seconds * seconds / 2)
	velocity = e.Velocity
	velocity[1] -= float64(e.Gravity * seconds)
	return at, velocity
}

// From returns the same trajectory restated from a later tick, rounded to three decimals.
func (e Entity) From(tick uint16) Entity {
	e.At, e.Velocity = e.Flown(float64(Diff(tick, e.Tick)))
	for i := range e.At {
		e.At[i], e.Velocity[i] = math.Round(e.At[i]*1000)/1000, math.Round(e.Velocity[i]*1000)/1000
	}
	e.Tick = tick
	return e
}

// Carried returns the position of an entity that follows the given body.
func (e Entity) Carried(by Body) [3]float64 {
	sin, cos := math.Sincos(by.Yaw)
	return [3]float64{by.X + e.At[0]*cos + e.At[2]*sin, by.Y + e.At[1], by.Z - e.At[0]*sin + e.At[2]*cos}
}

// Append appends the message's frame to dst.
func (e Entity) Append(dst []byte) []byte {
	dst = appendInt(append(dst, `{"t":"_entity","slot":`...), e.Slot)
	dst = appendInt(append(dst, `,"tick":`...), int(e.Tick))
	if e.Kind == "" {
		return append(dst, '}')
	}
	dst = appendInt(append(dst, `,"id":`...), e.ID)
	dst = appendString(append(dst, `,"kind":`...), e.Kind)
	dst = appendPoint(append(dst, `,"at":`...), e.At)
	if e.Velocity != [3]float64{} {
		dst = appendPoint(append(dst, `,"v":`...), e.Velocity)
	}
	if e.Gravity != 0 {
		dst = appendFloat(append(dst, `,"g":`...), e.Gravity)
	}
	if e.Yaw != 0 {
		dst = appendFloat(append(dst, `,"yaw":`...), e.Yaw)
	}
	if e.Follows {
		dst = appendInt(append(dst, `,"follow":`...), e.Player)
	}
	if e.Floor != 0 {
		dst = appendInt(append(dst, `,"floor":`...), e.Floor)
	}
	if e.Own {
		dst = appendInt(append(dst, `,"seq":`...), int(e.Seq))
		dst = appendInt(append(dst, `,"launched":`...), int(e.Launched))
	}
	if e.State != nil {
		dst = append(append(dst, `,"state":`...), e.State...)
	}
	return append(dst, '}')
}

func appendPoint(dst []byte, point [3]float64) []byte {
	dst = append(dst, '[')
	for _, v := range point {
		dst = appendFloat(appendComma(dst), v)
	}
	return append(dst, ']')
}

// decodeEntity takes an optional key of the wrong type as absent.
func decodeEntity(o object) (Text, error) {
	var e Entity
	if !o.get("slot", &e.Slot) || !o.get("tick", &e.Tick) || e.Slot < AllSlots || e.Slot >= MaxEntities {
		return nil, errors.New(`proto: an _entity message needs a "slot" from -1 to 1023 and a 16-bit "tick"`)
	}
	if !o.get("kind", &e.Kind) || e.Kind == "" {
		return e, nil
	}
	if !o.get("id", &e.ID) || !o.getPoint("at", &e.At) {
		return nil, errors.New(`proto: an _entity with a "kind" needs a number "id" and a point "at"`)
	}
	o.getPoint("v", &e.Velocity)
	o.get("g", &e.Gravity)
	o.get("yaw", &e.Yaw)
	o.get("state", &e.State)
	o.get("floor", &e.Floor)
	if e.Own = o.get("seq", &e.Seq) && o.get("launched", &e.Launched); !e.Own {
		e.Seq, e.Launched = 0, 0
	}
	e.Follows = o.get("follow", &e.Player)
	return e, nil
}

// getPoint is get for a list of just three numbers.
func (o object) getPoint(key string, point *[3]float64) bool {
	var p []*float64
	if !o.get(key, &p) || len(p) != 3 || p[0] == nil || p[1] == nil || p[2] == nil {
		return false
	}
	*point = [3]float64{*p[0], *p[1], *p[2]}
	return true
}
