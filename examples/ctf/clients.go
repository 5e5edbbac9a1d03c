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

func (g *game) message(w *room.World, p *room.Player, m proto.Message) {
	if line := (chatMessage{}); m.Type == "chat" && m.Decode(&line) == nil {
		chat(w, g.fighter(p), proto.CleanName(line.Text, chatLength))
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

// publish tells clients whatever has changed.
func (g *game) publish(w *room.World) {
	g.things.Publish(w)
	left := g.endsAt - min(w.Ticks(), g.endsAt)
	w.Publish("clock", map[string]uint64{"left": (left + second - 1) / second})
	w.Publish("match", g.match())
	w.SetLabel(fmt.Sprintf("%s, %d:%d", g.field.name, g.score[red], g.score[blue]))
}

func (g *game) match() matchMessage {
	m := matchMessage{
		Round: g.round, Map: g.field.name, Goal: g.goal, Over: g.over, Score: g.score,
		Flags: [2]string{g.flags[red].status, g.flags[blue].status}, Players: []playerRow{},
	}
	for _, f := range g.fighters {
		m.Players = append(m.Players, playerRow{f.ID(), f.team, f.tally, f.Bot(), f.dead(), f.shielded, g.carries(f)})
	}
	return m
}
