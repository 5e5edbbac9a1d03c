package room

import (
	"cmp"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

// This file is how a game reads and changes the map.

// Level returns the room's map, with its doors and lifts at their current heights. If the map has doors or
// lifts, the result belongs to this room, and may be used only inside hooks.
func (w *World) Level() *level.Level { return w.enter().sim.Level() }

// Places returns the floor position of each of the map's things of a kind, in the map's order.
func (w *World) Places(kind string) (places []level.Vec) {
	l := w.Level()
	for _, thing := range l.Things() {
		if thing.Kind == kind {
			places = append(places, physics.Feet(physics.Spawn(l, thing.Spawn)))
		}
	}
	return places
}

// Lock locks or unlocks the doors and lifts with a tag. Players cannot trigger a locked door or lift, but
// one that is moving finishes its trip. Unlocking also returns any sector that [World.MoveSector] has
// moved. Lock returns an error if nothing has the tag.
func (w *World) Lock(tag string, locked bool) error {
	return w.enter().sim.Movers.Lock(w.Level(), tag, locked)
}

// MoveSector locks the sectors with a tag, and moves their floors and ceilings to new heights at a speed
// in m/s. The top of a tagged slab moves to floor. The move starts after half a second, so that clients
// can predict it. It pauses rather than crush a player.
func (w *World) MoveSector(tag string, floor, ceil, speed float64) error {
	return w.enter().sim.Movers.Move(w.Level(), tag, floor, ceil, speed)
}

// SetLevel changes the room's map, respawns every player and removes every actor. Nil is Hall. Connections
// and seats are kept. Each player stands at its spawn until its client has loaded the map. Setting the
// same map again resets its doors and lifts.
func (w *World) SetLevel(l *level.Level) {
	for a := range w.Actors() {
		a.Remove()
	}
	w.sim.Past = nil
	w.sim.SetLevel(cmp.Or(l, level.Hall()))
	w.feed.SetLevel(w.sim.Level(), w.sim.Tick)
	w.feed.AfterRoster(func() {
		w.feed.BroadcastLevel()
		w.tellRoster()
		for _, p := range w.players {
			w.tell(p, proto.Respawn{ID: p.ID(), Yaw: p.actor.Yaw})
		}
	})
}
