package room

import (
	"cmp"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

// This file is how a game reads and changes the map.

// Level returns the room's map, with its doors and lifts as they are now. If it
// has any, it is the room's own, and like the World is for use in hooks only.
func (w *World) Level() *level.Level { return w.enter().sim.Level() }

// Places returns the points on the floor where the map has things of a kind, in the map's order.
func (w *World) Places(kind string) (places []level.Vec) {
	l := w.Level()
	for _, thing := range l.Things() {
		if thing.Kind == kind {
			places = append(places, physics.Feet(physics.Spawn(l, thing.Spawn)))
		}
	}
	return places
}

// Lock stops players from setting off the doors and lifts that have a tag, or lets
// them again. One that is on its way finishes its trip. Unlocking also sends back
// what [World.MoveSector] has moved. A tag that no sector has is an error.
func (w *World) Lock(tag string, locked bool) error {
	return w.enter().sim.Movers.Lock(w.Level(), tag, locked)
}

// MoveSector locks the sectors that have a tag, and sends their floors and ceilings
// to new heights at a speed in m/s. They set out in half a second, so that clients
// hear of it in time, and wait for any player whom they would crush.
func (w *World) MoveSector(tag string, floor, ceil, speed float64) error {
	return w.enter().sim.Movers.Move(w.Level(), tag, floor, ceil, speed)
}

// SetLevel changes the room's map, and respawns every player on it. Nil is Hall.
// Connections and seats stay, and a player stands at its spawn while its client
// takes the map. The same map again starts its doors and lifts afresh. Every actor is removed.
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
