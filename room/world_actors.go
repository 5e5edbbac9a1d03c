package room

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"unicode/utf8"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
)

// This file is how a game spawns and finds actors.

const maxKindBytes = 32

// ErrTooManyActors is wrapped by the error of [World.Spawn] in a room that has reached [Config.MaxActors].
var ErrTooManyActors = errors.New("room: too many actors")

// An ActorConfig describes a new actor.
type ActorConfig struct {
	// Kind tells clients what to draw. It has 1 to 32 bytes. A room can have 256 kinds.
	Kind string
	// At is the position of the actor's feet. The height is clamped between the floor and the ceiling.
	At  level.Vec
	Yaw float64
	// Shape is the actor's size. Zero is the size of a player.
	Shape proto.Shape
	// Motion is the actor's movement settings. Zero is the level's. To make another, change a copy of the
	// level's.
	Motion level.Motion
	// Solid makes the actor collide with players and with other solid actors.
	Solid bool
	// Flies turns gravity off, so that the actor moves at the velocity of its [Intent].
	Flies bool
	// Look is a number that the game uses to draw the actor, such as its animation or health. Smaller
	// numbers take fewer bits.
	Look uint16
}

// Spawn adds an actor, which stands still until it has an [Intent]. It returns an error if the position is
// outside the map, or has too little headroom.
func (w *World) Spawn(cfg ActorConfig) (*Actor, error) {
	if w.enter().sim.Crowd.Count >= w.cfg.MaxActors {
		return nil, fmt.Errorf("%w: Config.MaxActors is %d", ErrTooManyActors, w.cfg.MaxActors)
	}
	if cfg.Kind == "" || len(cfg.Kind) > maxKindBytes || !utf8.ValidString(cfg.Kind) {
		return nil, fmt.Errorf("room: an actor's Kind must be 1 to %d bytes of UTF-8, not %.40q", maxKindBytes, cfg.Kind)
	}
	a := &Actor{world: w}
	n := &a.npc
	n.Shape, n.Solid, n.Flies, n.Look = cfg.Shape, cfg.Solid, cfg.Flies, cfg.Look
	if err := cmp.Or(a.Turn(cfg.Yaw), a.SetMotion(cmp.Or(cfg.Motion, w.sim.Level().Motion()))); err != nil {
		return nil, err
	}
	if err := w.sim.AddNPC(n, cfg.Kind, cfg.At); err != nil {
		return nil, fmt.Errorf("room: cannot spawn %q: %w", cfg.Kind, err)
	}
	w.actors = append(w.actors, make([]*Actor, len(w.sim.Crowd.NPCs)-len(w.actors))...)
	w.actors[n.Slot()] = a
	return a, nil
}

// Actors yields the actors. The loop may remove any actor. It may or may not visit actors that it spawns.
func (w *World) Actors() iter.Seq[*Actor] {
	return func(yield func(*Actor) bool) {
		for slot := range len(w.enter().actors) {
			if a := w.actors[slot]; a != nil && !yield(a) {
				return
			}
		}
	}
}

// ActorCount returns the number of actors.
func (w *World) ActorCount() int { return w.enter().sim.Crowd.Count }

// Actor returns the actor with an id, or nil.
func (w *World) Actor(id int) *Actor {
	if slot := id % proto.ActorSlots; slot > 0 && slot < len(w.enter().actors) {
		if a := w.actors[slot]; a != nil && a.ID() == id {
			return a
		}
	}
	return nil
}

// AppendActorsNear appends the actors whose bodies come within a horizontal distance of a point. It
// ignores heights. Its cost is proportional to the area and to the number of actors found.
func (w *World) AppendActorsNear(dst []*Actor, at level.Vec, distance float64) []*Actor {
	if w.enter(); !finite(at) || !(distance >= 0) {
		return dst
	}
	for _, slot := range w.sim.NPCsNear(at.X, at.Z, distance) {
		dst = append(dst, w.actors[slot])
	}
	return dst
}
