package main

import (
	"fmt"
	"math"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/room"
)

// A client sends "fire", with a proto.Aim. The host sends "burning", which has
// no body, and the two messages below, and publishes the two states. They name
// players by id, or -1 for nobody.

type shotMessage struct {
	By   int       `json:"by"`
	From level.Vec `json:"from"`
	To   level.Vec `json:"to"`
	Hit  int       `json:"hit"`
}

type killMessage struct {
	By     int       `json:"by"`
	Victim int       `json:"victim"`
	At     level.Vec `json:"at"`
	Streak int       `json:"streak"`
}

// A stateMessage is all that a client must know of the match, but for the time.
type stateMessage struct {
	Round   int     `json:"round"`
	Goal    int     `json:"goal"`
	Reload  float64 `json:"reload"` // seconds between shots
	Players []score `json:"players"`
	Result  *result `json:"result,omitzero"`
}

// A clockMessage is a state of its own, since it changes every second.
type clockMessage struct {
	Left uint64 `json:"left"` // seconds of the round, or of the break
}

type score struct {
	ID       int     `json:"id"`
	Kills    int     `json:"kills"`
	Deaths   int     `json:"deaths"`
	Dead     bool    `json:"dead,omitzero"`
	Killer   *person `json:"killer,omitzero"` // of the dead, unless it was lava
	Shielded bool    `json:"shielded,omitzero"`
	Away     bool    `json:"away,omitzero"`
	Bot      bool    `json:"bot,omitzero"`
}

func (g *game) publish(w *room.World) {
	m := stateMessage{Round: g.round, Goal: g.goal, Reload: float64(reloadTime) / second, Players: []score{}, Result: g.result}
	best := 0
	for p := range w.Players() {
		f := g.fighters[p]
		m.Players = append(m.Players, score{p.ID(), f.kills, f.deaths, f.dead, f.killer, f.shielded, f.away, p.Bot()})
		best = max(best, f.kills)
	}
	w.Publish("state", m)
	g.publishClock(w)
	w.SetLabel(fmt.Sprintf("Round %d, leader on %d of %d", g.round, best, g.goal))
	g.changed = false
}

func (g *game) publishClock(w *room.World) {
	w.Publish("clock", clockMessage{Left: (g.endsAt - w.Ticks() + second - 1) / second})
}

func id(p *room.Player) int {
	if p == nil {
		return -1
	}
	return p.ID()
}

// point rounds to centimetres, which keeps the JSON short.
func point(v level.Vec) level.Vec {
	return level.Vec{X: math.Round(v.X*100) / 100, Y: math.Round(v.Y*100) / 100, Z: math.Round(v.Z*100) / 100}
}
