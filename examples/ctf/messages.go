package main

import (
	"fmt"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
)

// A player may say a few lines at once, and then one each chatTime.
const (
	chatTime   = 2 * second
	chatBurst  = 3
	chatLength = 120
)

// matchMessage is the published state "match".
type matchMessage struct {
	Round   int         `json:"round"`
	Map     string      `json:"map"`
	Goal    int         `json:"goal"`
	Over    bool        `json:"over"`
	Score   [2]int      `json:"score"`
	Flags   [2]string   `json:"flags"`
	Players []playerRow `json:"players"`
	// With these a client can show its own rocket before the host has heard of it.
	Reload      float64 `json:"reload"` // seconds
	RocketSpeed float64 `json:"rocketSpeed"`
}

type playerRow struct {
	ID   int  `json:"id"`
	Team team `json:"team"`
	tally
	Bot      bool `json:"bot,omitzero"`
	Dead     bool `json:"dead,omitzero"`
	Shielded bool `json:"shielded,omitzero"`
	Carrier  bool `json:"carrier,omitzero"`
}

type tally struct {
	Captures int `json:"captures"`
	Kills    int `json:"kills"`
	Deaths   int `json:"deaths"`
}

// vitals are told to their player alone.
type vitals struct {
	Health int `json:"health"`
	Ammo   int `json:"ammo"`
}

// A badge names a player in full, since a message can outlive its seat.
type badge struct {
	ID   int    `json:"id"`
	Name string `json:"name"`
	Team team   `json:"team"`
}

func (f *fighter) badge() badge { return badge{f.ID(), f.Name(), f.team} }

type killMessage struct {
	By     badge `json:"by"`
	Victim badge `json:"victim"`
}

type flagMessage struct {
	Deed string `json:"deed"` // take, drop, return or capture
	Team team   `json:"team"` // whose flag
	By   badge  `json:"by,omitzero"`
}

type chatMessage struct {
	By   badge  `json:"by"`
	Text string `json:"text"`
}

type fireMessage struct {
	Yaw   float64 `json:"yaw"`
	Pitch float64 `json:"pitch"`
	Shot  uint8   `json:"shot"` // the client's own count, by which it knows its rocket
}

// shotLabel is the state of a rocket, and then of its blast.
type shotLabel struct {
	By   int   `json:"by"`
	Team team  `json:"team"`
	Shot uint8 `json:"shot,omitzero"`
	Hit  bool  `json:"hit,omitzero"`
}

func (g *game) message(w *room.World, p *room.Player, m proto.Message) {
	f := g.fighter(p)
	switch m.Type {
	case "fire":
		if shot := (fireMessage{}); m.Decode(&shot) == nil {
			g.fire(w, f, shot)
		}
	case "chat":
		if line := (chatMessage{}); m.Decode(&line) == nil {
			chat(w, f, proto.CleanName(line.Text, chatLength))
		}
	}
}

func chat(w *room.World, f *fighter, text string) {
	switch now := w.Ticks(); {
	case text == "":
	case f.chatAt > now+(chatBurst-1)*chatTime:
		w.Send(f.Player, "hush", nil)
	default:
		f.chatAt = max(f.chatAt, now) + chatTime
		w.Broadcast("chat", chatMessage{f.badge(), text})
	}
}

// announce takes a nil fighter for a flag that returns by itself.
func announce(w *room.World, deed string, flag *teamFlag, by *fighter) {
	m := flagMessage{Deed: deed, Team: flag.team}
	if by != nil {
		m.By = by.badge()
	}
	w.Broadcast("flag", m)
}

func (g *game) welcome(_ *room.World, p *room.Player, send func(string, any)) {
	if f := g.fighter(p); f != nil {
		f.told = f.vitals
		send("vitals", f.vitals)
	}
}

// publish tells clients whatever has changed.
func (g *game) publish(w *room.World) {
	g.things.Publish(w)
	for _, f := range g.fighters {
		if f.told != f.vitals {
			f.told = f.vitals
			w.Send(f.Player, "vitals", f.vitals)
		}
	}
	left := g.endsAt - min(w.Ticks(), g.endsAt)
	w.Publish("clock", map[string]uint64{"left": (left + second - 1) / second})
	w.Publish("match", g.match())
	w.SetLabel(fmt.Sprintf("%s, %d:%d", g.field.name, g.score[red], g.score[blue]))
}

func (g *game) match() matchMessage {
	m := matchMessage{
		Round: g.round, Map: g.field.name, Goal: g.goal, Over: g.over, Score: g.score,
		Flags: [2]string{g.flags[red].status, g.flags[blue].status}, Players: []playerRow{},
		Reload: float64(reloadTime) / second, RocketSpeed: rocketSpeed,
	}
	for _, f := range g.fighters {
		m.Players = append(m.Players, playerRow{f.ID(), f.team, f.tally, f.Bot(), f.dead, f.shielded, g.carries(f)})
	}
	return m
}
