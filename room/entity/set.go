// Package entity provides objects such as flags, pickups and rockets, which lie still, fly, or follow a player.
//
// An entity is a trajectory and a little state. It is sent to a client only when it changes or comes into that
// client's sight. The browser client and the Go client compute its position for each frame, at the same delay as
// the other players. The game decides what a hit does, and who picks an entity up.
package entity

import (
	"iter"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
)

// repeatTicks is the longest that an entity goes unsent. Ticks travel as 16 bits,
// in which one that is nine minutes old would seem to be yet to come.
const repeatTicks = 5 * 60 * proto.TickRate

// Add creates an entity that lies at a point. The kind tells clients what to draw, and Add panics if it is empty.
// Clients receive at most 1,024 entities. Any more exist only on the server until others are removed, and the room
// logs an error.
func (s *Set) Add(w *room.World, kind string, at level.Vec) *Entity {
	if kind == "" {
		panic("entity: Set.Add was given an empty kind")
	}
	s.enter(w)
	s.added++
	e := &Entity{set: s, changed: true}
	e.wire, e.since = proto.Entity{ID: s.added, Kind: kind, At: point(at)}, w.Ticks()
	for s.free < len(s.slots) && s.slots[s.free].entity != nil {
		s.free++
	}
	if e.slot = s.free; e.slot == len(s.slots) {
		s.slots = append(s.slots, slot{})
	}
	s.slots[e.slot].entity = e
	return e
}

func (s *Set) enter(w *room.World) {
	if s.world == nil {
		w.PublishEntity(proto.Entity{Slot: proto.AllSlots}, room.Audience{})
		s.places = map[*room.Player]place{}
	} else if s.world.Room() != w.Room() {
		panic("entity: two rooms share one Set; make one for each room")
	}
	s.world = w
}

// All yields the entities. The loop may add and remove entities.
func (s *Set) All() iter.Seq[*Entity] {
	return func(yield func(*Entity) bool) {
		for i := 0; i < len(s.slots); i++ {
			if e := s.slots[i].entity; e != nil && !yield(e) {
				return
			}
		}
	}
}

// Clear removes every entity. Call it for a new round or level, since changing the level removes none.
func (s *Set) Clear() {
	for e := range s.All() {
		e.Remove()
	}
}

// Publish sends clients the entities that have changed, with the next snapshot. Call it at the end of the Tick
// hook. If an entity follows a player who has left, Publish first leaves it at its last position.
func (s *Set) Publish(w *room.World) {
	s.enter(w)
	now := w.Ticks()
	for e := range s.All() {
		if e.removeAt != 0 && now >= e.removeAt {
			e.Remove()
		}
	}
	s.compact()
	for i := range s.slots {
		sl := &s.slots[i]
		switch e := sl.entity; {
		case e != nil:
			e.age(now)
			if e.changed {
				e.wire.Slot, e.wire.Tick = i, uint16(e.since)
				w.PublishEntity(e.wire, e.audience())
				e.changed, sl.shown = false, i < proto.MaxEntities
			}
		case sl.shown:
			w.PublishEntity(proto.Entity{Slot: i, Tick: uint16(now)}, room.Audience{})
			sl.shown = false
		}
	}
	clear(s.places)
	for p := range w.Players() {
		s.places[p] = place{physics.Feet(p.Body()), p.Respawns()}
	}
}

// compact moves the entities that had no slot on the wire into those now free.
func (s *Set) compact() {
	free := 0
	for i := proto.MaxEntities; i < len(s.slots); i++ {
		for free < proto.MaxEntities && s.slots[free].entity != nil {
			free++
		}
		if e := s.slots[i].entity; e != nil && free < proto.MaxEntities {
			s.slots[free].entity, s.slots[i].entity, e.slot = e, nil, free
			s.free = min(s.free, i)
			e.restart()
		}
	}
}

// age makes the changes that need no call from the game.
func (e *Entity) age(now uint64) {
	// The next player to join could get the id of a carrier that has left.
	if p := e.carrier; p != nil && e.set.world.Player(p.ID()) != p {
		e.Place(e.At())
	}
	if e.thrown {
		e.fall()
	}
	if now-e.since >= repeatTicks {
		e.restart()
	}
}
