package room

import (
	"math"

	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room/internal/feed"
	"github.com/tinyfps/tinyfps/room/internal/sim"
)

// This file hands the feed the actors of a snapshot.

// castActors adds every actor to a scene, and to those that sight is asked about.
func (w *World) castActors(scene *feed.Scene) {
	crowd := &w.sim.Crowd
	w.feed.PublishKinds(crowd.Kinds)
	hides := w.hidesThings()
	if w.actorThings = w.actorThings[:0]; hides {
		scene.HideActors()
	}
	for _, n := range crowd.NPCs {
		if n == nil {
			continue
		}
		scene.AddActor(&proto.ActorUpdate{
			ID: n.ID, Body: proto.RoundActor(n.Body), Kind: n.Kind, Solid: n.Solid, Placings: uint8(n.Placings), Look: n.Look,
		})
		if hides {
			w.actorThings = append(w.actorThings, Thing{
				Actor: true, ID: n.ID, Kind: crowd.Kinds[n.Kind].Name,
				At: physics.Feet(n.Body), Radius: n.Shape.Radius(), Height: n.Shape.Height(), Speed: topSpeed(n),
			})
		}
	}
}

// topSpeed is [Thing.Speed].
func topSpeed(n *sim.NPC) float64 {
	own := math.Sqrt(n.VX*n.VX + n.VY*n.VY + n.VZ*n.VZ)
	run := max(n.Motion.Run, n.Motion.Sprint)
	if n.Flies {
		return max(own, run, n.Want.Length())
	}
	return own + run
}

// watchActors says how a live viewer is told of the actors. Check w.failed afterwards.
func (w *World) watchActors(p *Peer) (watch feed.Watch) {
	if w.sim.Crowd.Count == 0 || !p.viewer.TakesActors() || p.viewer.Observer {
		return watch
	}
	if watch.Shown = w.askSees(p.player, w.actorThings); p.player != nil {
		watch.Reach = p.player.actor.Reach()
	}
	return watch
}

// recordScene records the delayed view's snapshot. shown is that of the players.
func (w *World) recordScene(shown []bool) {
	var actors feed.Watch
	if w.sim.Crowd.Count > 0 {
		actors.Shown = w.askSees(nil, w.actorThings)
	}
	if !w.failed {
		w.feed.RecordScene(shown, actors)
	}
}
