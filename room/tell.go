package room

import (
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room/internal/feed"
)

// This file hands the feed what the seats and the simulation know.

// viewer returns nil while the seat is held.
func (p *Player) viewer() *feed.Viewer {
	if p.peer == nil {
		return nil
	}
	return &p.peer.viewer
}

// tell sends a player's client a message now, unless its seat is held.
func (w *World) tell(p *Player, m proto.Text) {
	if v := p.viewer(); v != nil {
		w.feed.Tell(v, m)
	}
}

// tellRoster brings everyone's roster up to date.
func (w *World) tellRoster() {
	w.rosterStale, w.recolored = false, false
	w.feed.BroadcastRoster(w.seats.Roster())
}

// tellEvents follows each call of the simulation that may place an actor.
func (w *World) tellEvents() {
	events := w.sim.Events
	w.sim.Events = events[:0]
	for _, e := range events {
		p := w.findPlayer(func(p *Player) bool { return p.seat.Actor == uint64(e.Actor) })
		w.feed.Respawn(proto.Respawn{ID: p.ID(), Yaw: e.Yaw}, p.viewer(), e.Turned)
	}
}

func (w *World) tellSnapshot() {
	scene := w.feed.NewScene(w.sim.Tick, w.sim.Movers, w.sim.Pace.Fastest())
	for _, p := range w.players {
		scene.Add(proto.Player{ID: p.ID(), Ack: p.seat.Ack, Body: p.actor.Body}, p.actor.Solid)
		scene.Via = p.actor.Trail.TakeVia(scene.Via, p.ID())
		if w.sim.Rules != nil {
			w.gear = p.actor.Gear.AppendPublic(w.gear[:0])
			scene.AddLook(proto.Look{ID: p.ID(), Shape: p.actor.Shape, Gear: w.gear})
		}
	}
	w.surveyEntities()
	if w.sim.KeepSolids(); w.sim.Crowd.Count > 0 {
		w.castActors(scene)
	}
	for _, p := range w.peers {
		if !p.viewer.Live() {
			continue
		}
		var shown []bool // nil for everyone
		if !p.viewer.Observer {
			if shown = w.askVisible(p.player); w.failed {
				return
			}
		}
		if w.tellEntities(p, shown); w.failed {
			return
		}
		actors := w.watchActors(p)
		if w.failed {
			return
		}
		if p.player == nil {
			w.feed.SendScene(&p.viewer, nil, nil, shown, actors)
			continue
		}
		if w.sim.Rules != nil {
			w.gear = p.player.actor.Gear.Append(w.gear[:0])
		}
		w.feed.SendScene(&p.viewer, &p.player.actor.State, w.gear, shown, actors)
	}
	if w.feed.Recording() {
		if shown := w.askVisible(nil); !w.failed {
			w.recordEntities(shown)
			w.recordScene(shown)
		}
	}
}

// askVisible says which players a viewer is told of, or nil for all. A spectator is nil.
func (w *World) askVisible(viewer *Player) []bool {
	if w.cfg.Hooks.Visible == nil {
		return nil
	}
	w.shown = w.shown[:0]
	w.hook("Visible", func() {
		for _, target := range w.players {
			w.shown = append(w.shown, target == viewer || w.cfg.Hooks.Visible(w, viewer, target))
		}
	})
	return w.shown
}
