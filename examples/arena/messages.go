package main

import (
	"math"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/room"
)

// A client sends "fire", with a proto.Aim. The host sends "burning", which has
// no body, and the three below. They name players by id, or -1 for nobody.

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

// A stateMessage is all that a client must know, so the same message serves a
// newcomer and follows each change.
type stateMessage struct {
	Round   int     `json:"round"`
	Goal    int     `json:"goal"`
	Over    bool    `json:"over"`
	Left    float64 `json:"left"`   // seconds of the round, or of the break
	Reload  float64 `json:"reload"` // seconds between shots
	Players []score `json:"players"`
}

type score struct {
	ID       int  `json:"id"`
	Kills    int  `json:"kills"`
	Deaths   int  `json:"deaths"`
	Dead     bool `json:"dead,omitzero"`
	Shielded bool `json:"shielded,omitzero"`
	Bot      bool `json:"bot,omitzero"`
}

func (g *game) state(w *room.World) stateMessage {
	m := stateMessage{
		Round: g.round, Goal: g.goal, Over: g.over, Players: []score{},
		Left: float64(g.endsAt-w.Ticks()) / second, Reload: float64(reloadTime) / second,
	}
	for p := range w.Players() {
		f := g.fighters[p]
		m.Players = append(m.Players, score{p.ID(), f.kills, f.deaths, f.dead, f.shielded, p.Bot()})
	}
	return m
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
