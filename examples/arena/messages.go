package main

import (
	"fmt"

	"github.com/tinyfps/tinyfps/examples/arena/rules"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/room"
)

// Shots, dashes and air jumps reach clients as events of the rules. The host sends "burning",
// "blocked" for a shot that meets a shield, and "kill". It publishes "state" and "clock".

type killMessage struct {
	By       int       `json:"by"` // -1 for a floor
	Victim   int       `json:"victim"`
	At       level.Vec `json:"at"`
	Streak   int       `json:"streak"`
	Headshot bool      `json:"headshot,omitzero"`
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
	Killer   *person `json:"killer,omitzero"` // of the dead, unless it was a floor
	Shielded bool    `json:"shielded,omitzero"`
	Away     bool    `json:"away,omitzero"`
	Bot      bool    `json:"bot,omitzero"`
}

func (g *game) publish(w *room.World) {
	m := stateMessage{Round: g.round, Goal: g.goal, Reload: rules.ReloadTime.Seconds(), Players: []score{}, Result: g.result}
	best := 0
	for p := range w.Players() {
		f := g.fighters[p]
		m.Players = append(m.Players, score{p.ID(), f.kills, f.deaths, f.Dead, f.killer, f.shielded, f.away, p.Bot()})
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
