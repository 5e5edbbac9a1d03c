package proto

import (
	"encoding/json"
	"errors"
	"math"
)

// This file is what a client is told of actors, which are bodies that take no seat.
//
// Its JavaScript twin is transport/web/client/net/actors/wire.js.

const (
	// MaxActors is the largest number of actors that a room can have at once.
	MaxActors = 2048
	// ActorSlots is the number of actor slots. An actor's slot is its id modulo ActorSlots.
	ActorSlots = 2 * MaxActors
	// SlotRest is how many ticks a slot stays empty between two actors. If a slot is filled in two
	// snapshots that are fewer ticks apart, it holds the same actor in both.
	SlotRest = TickRate
	// MaxKinds is the largest number of actor kinds that a room can have over its lifetime.
	MaxKinds = 256
	// MaxInterval is the longest of the [Intervals].
	MaxInterval = 64
	// ActorReach is the distance in metres, along each horizontal axis, within which a player's step
	// collides with actors.
	ActorReach = 6.0

	actorUnits   = 32 // to a metre
	actorYawBits = 7
	placingBits  = 2
	intervalBits = 4
	radiusBits   = 10
	heightBits   = 13
)

// Intervals are the times, in ticks, that a server can announce between two updates of an actor. Do not
// modify it.
var Intervals = [1 << intervalBits]int{2, 4, 6, 8, 10, 12, 14, 16, 20, 24, 28, 34, 40, 48, 56, MaxInterval}

// A Kind is a type of actor: a name, and the usual shape of such actors.
type Kind struct {
	Name  string
	Shape Shape
}

// Kinds is the message that lists every kind of actor that a room has had. Updates refer to kinds by
// index, and the list only grows.
type Kinds []Kind

type kindJSON struct {
	Name   string  `json:"name"`
	Radius float64 `json:"radius"`
	Height float64 `json:"height"`
	Eye    float64 `json:"eye"`
}

func (Kinds) text() {}

// Append appends the message's frame to dst.
func (kinds Kinds) Append(dst []byte) []byte {
	list := make([]kindJSON, len(kinds))
	for i, k := range kinds {
		list[i] = kindJSON{k.Name, k.Shape.Radius(), k.Shape.Height(), k.Shape.Eye()}
	}
	body, _ := json.Marshal(list) // It has nothing that can fail.
	return append(append(append(dst, `{"t":"_actors","kinds":`...), body...), '}')
}

func decodeKinds(o object) (Text, error) {
	var list []kindJSON
	if !o.get("kinds", &list) {
		return nil, errors.New(`proto: an _actors message needs a list "kinds"`)
	}
	kinds := make(Kinds, len(list))
	for i, k := range list {
		kinds[i] = Kind{k.Name, NewShape(k.Radius, k.Height, k.Eye)}
	}
	return kinds, nil
}

// An ActorUpdate is the state of one actor in a snapshot.
type ActorUpdate struct {
	ID   int
	Body // with no VY or Pitch
	// Kind is an index into the room's [Kinds].
	Kind  uint8
	Solid bool
	// Placings counts the actor's teleports, modulo 4.
	Placings uint8
	// Look is a number that the game uses to draw the actor.
	Look uint16
	// Interval is how many ticks the receiver can expect to wait for the next update, if the
	// actor changes.
	Interval int
}

// RoundActor rounds an actor's body as a snapshot does: to 1/32 m and 1/128 of a turn.
func RoundActor(b Body) Body {
	rounded := Body{Yaw: unpackActorYaw(packActorYaw(b.Yaw)), Ground: b.Ground, Shape: b.Shape}
	rounded.X, rounded.Y, rounded.Z = actorPlace(actorCell(&b))
	return rounded
}

func actorCell(b *Body) cell {
	// It runs several times for each actor in each snapshot, and no map reaches the limit.
	units := func(metres float64) int64 {
		if v := metres * actorUnits; math.Abs(v) < farthest {
			return int64(math.Floor(v + 0.5))
		}
		return 0
	}
	return cell{units(b.X), units(b.Y), units(b.Z)}
}

func actorPlace(c cell) (x, y, z float64) {
	return float64(c[0]) / actorUnits, float64(c[1]) / actorUnits, float64(c[2]) / actorUnits
}

func packActorYaw(yaw float64) uint32 {
	const dropped = 16 - actorYawBits
	return uint32((packYaw(yaw) + 1<<(dropped-1)) >> dropped)
}

func unpackActorYaw(w uint32) float64 { return float64(w) * (2 * math.Pi / (1 << actorYawBits)) }

// A SlotSet is a set of actor slots.
type SlotSet [ActorSlots / 64]uint64

// Has reports whether the set contains the slot of an id.
func (s *SlotSet) Has(id int) bool { return s[uint(id)%ActorSlots/64]>>(uint(id)%64)&1 != 0 }

func (s *SlotSet) add(id int) { s[uint(id)%ActorSlots/64] |= 1 << (uint(id) % 64) }

// An ActorList is the actor record of one snapshot, decoded.
type ActorList struct {
	// Blocks means that solid actors block the receiver. Updates then includes every actor that the
	// receiver could touch.
	Blocks bool
	// Present has every actor that exists and is not hidden from the receiver, whether or not this
	// snapshot updates it.
	Present SlotSet
	// Updates are in the order of their slots.
	Updates []ActorUpdate
	// Waiting has the last update of each solid actor that is present but not updated. It is not sent:
	// interp.Actors fills it in.
	Waiting []ActorUpdate
}

var errActors = errors.New("proto: a snapshot's actor record is truncated, or has an invalid slot")

// Decode reads a snapshot's [Extras.Actors] into l, reusing its slices. It skips updates whose kind is not
// in kinds, because a snapshot can overtake the [Kinds] message. After an error, l is empty.
func (l *ActorList) Decode(record []byte, kinds Kinds) error {
	*l = ActorList{Updates: l.Updates[:0], Waiting: l.Waiting[:0]}
	if r := (bitReader{bytes: record}); len(record) > 0 && !l.read(&r, kinds) {
		*l = ActorList{Updates: l.Updates[:0]}
		return errActors
	}
	return nil
}

func (l *ActorList) read(r *bitReader, kinds Kinds) (ok bool) {
	l.Blocks = r.flag()
	slot := 0
	for runs := r.count(); runs > 0; runs-- {
		slot += r.count()
		end := slot + 1 + r.count()
		if r.short || end > ActorSlots {
			return false
		}
		for ; slot < end; slot++ {
			l.Present.add(slot)
		}
	}
	updates := r.count()
	if updates == 0 {
		return !r.short
	}
	b := readBox(r)
	for slot = -1; updates > 0; updates-- {
		if slot += 1 + r.count(); r.short || slot >= ActorSlots || !l.Present.Has(slot) {
			return false
		}
		if u, known := readActor(r, slot, &b, kinds); known {
			l.Updates = append(l.Updates, u)
		}
	}
	return !r.short
}

func readActor(r *bitReader, slot int, b *box, kinds Kinds) (u ActorUpdate, known bool) {
	u.Interval = Intervals[r.read(intervalBits)]
	u.ID = r.count()*ActorSlots + slot
	kind := r.count()
	var at cell
	for axis := range at {
		at[axis] = b.origin[axis]*actorUnits + int64(r.read(b.widths[axis]))
	}
	u.X, u.Y, u.Z = actorPlace(at)
	u.Yaw, u.Ground, u.Solid = unpackActorYaw(r.read(actorYawBits)), r.flag(), r.flag()
	u.Placings, u.Look = uint8(r.read(placingBits)), uint16(r.count())
	if known = kind < min(len(kinds), MaxKinds); known {
		u.Kind, u.Shape = uint8(kind), kinds[kind].Shape
	}
	if r.flag() {
		metres := func(width int) float64 { return float64(r.read(width)) / 100 }
		u.Shape = NewShape(metres(radiusBits), metres(heightBits), metres(heightBits))
	}
	return u, known
}
