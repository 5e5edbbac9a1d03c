package main

import (
	"math/rand/v2"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/bot"
	"github.com/tinyfps/tinyfps/room/rewind"
	"github.com/tinyfps/tinyfps/room/steer"
)

const (
	beetleSpeed = 3
	reloadTicks = proto.TickRate / 10
)

// A game is one room's state. Beetles wander about, and the players catch them together.
type game struct {
	beetles  int `save:"-"`
	caught   int
	crowd    steer.Crowd
	history  rewind.History
	loadedAt map[*room.Player]uint64
}

// A client sends "fire", with a proto.Aim. The server sends "shot", and publishes "score".
type (
	shotMessage struct {
		From level.Vec `json:"from"`
		To   level.Vec `json:"to"`
		Hit  bool      `json:"hit"`
	}
	scoreMessage struct {
		Caught int `json:"caught"`
	}
)

func newGame(bots, beetles int) room.Hooks {
	g := &game{beetles: beetles, loadedAt: map[*room.Player]uint64{}}
	hooks := room.Compose(room.Hooks{Join: g.join, Leave: g.leave, Tick: g.tick}, room.Handle("fire", g.fire))
	hooks.Save, hooks.Restore = room.Keep("beetles", g)
	return bot.Fill(hooks, bot.Config{Count: bots})
}

func (g *game) join(w *room.World, _ *room.Player) error {
	w.Publish("score", scoreMessage{g.caught})
	return nil
}

func (g *game) leave(_ *room.World, p *room.Player, _ proto.Reason) { delete(g.loadedAt, p) }

func (g *game) tick(w *room.World) {
	if w.ActorCount() < g.beetles && w.Ticks()%(proto.TickRate/2) == 0 {
		spawns := w.Level().Spawns()
		at := spawns[rand.IntN(len(spawns))]
		motion := w.Level().Motion()
		motion.Run, motion.Sprint = beetleSpeed, 0
		_, _ = w.Spawn(room.ActorConfig{ // If this one has no room, a later tick tries another.
			Kind: "beetle", At: level.Vec{X: at.X, Y: w.Level().Stand(at).Floor, Z: at.Z}, Yaw: at.Yaw,
			Shape: proto.NewShape(0.45, 0.6, 0.4), Motion: motion,
		})
	}
	for a := range w.Actors() {
		g.crowd.Wander(w, a)
	}
	g.history.Record(w)
}

func (g *game) fire(w *room.World, p *room.Player, aim proto.Aim) {
	if w.Ticks() < g.loadedAt[p] {
		return
	}
	g.loadedAt[p] = w.Ticks() + reloadTicks
	shot, err := g.history.Shoot(w, p, aim, func(*room.Player) bool { return false }) // Shots pass through players.
	if err != nil {
		return
	}
	w.Broadcast("shot", shotMessage{shot.From, shot.To, shot.Actor != nil})
	if shot.Actor != nil {
		shot.Actor.Remove()
		g.caught++
		w.Publish("score", scoreMessage{g.caught})
	}
}
