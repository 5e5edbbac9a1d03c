package main

import (
	"log/slog"
	"math"
	"os"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/bot"
	"github.com/tinyfps/tinyfps/room/rewind"
)

type game struct {
	it      *room.Player
	freeAt  uint64 // the tick at which "it" may move
	throwAt uint64 // and throw
	history rewind.History
	news    string // a file's path
}

func newRoom(bots int, news string) room.Config {
	g := &game{news: news}
	hooks := room.Hooks{
		Join: g.join, Welcome: g.welcome, Leave: g.leave,
		Input: g.input, Message: g.message, Tick: g.tick,
	}
	return room.Config{Hooks: bot.Fill(hooks, bot.Config{Count: bots, Steer: g.steer})}
}

type itMessage struct {
	ID     int  `json:"id"`
	Frozen bool `json:"frozen"`
}

func (g *game) state(w *room.World) itMessage {
	return itMessage{ID: g.it.ID(), Frozen: w.Ticks() < g.freeAt}
}

func (g *game) tag(w *room.World, p *room.Player) {
	g.it, g.freeAt = p, w.Ticks()+2*proto.TickRate
	w.Broadcast("it", g.state(w))
}

func (g *game) join(w *room.World, p *room.Player) error {
	if g.it == nil {
		g.tag(w, p)
	}
	if g.news != "" && !p.Bot() {
		go sendNews(w.Room(), p, g.news)
	}
	return nil
}

func (g *game) leave(w *room.World, p *room.Player, _ proto.Reason) {
	if p != g.it {
		return
	}
	g.it = nil
	if next, _ := nearest(w, p); next != nil {
		g.tag(w, next)
	}
}

func (g *game) welcome(w *room.World, _ *room.Player, send func(string, any)) {
	if g.it != nil {
		send("it", g.state(w))
	}
}

func (g *game) input(w *room.World, p *room.Player, in *proto.Input) {
	if p == g.it && w.Ticks() < g.freeAt {
		in.Keys = 0
	}
}

func (g *game) tick(w *room.World) {
	if w.Ticks() == g.freeAt {
		w.Broadcast("it", g.state(w))
	}
	if p, d := nearest(w, g.it); d < 1 && w.Ticks() >= g.freeAt {
		g.tag(w, p)
	}
	g.history.Record(w)
}

func (g *game) message(w *room.World, p *room.Player, m proto.Message) {
	var aim proto.Aim
	if m.Type != "throw" || p != g.it || w.Ticks() < max(g.freeAt, g.throwAt) || m.Decode(&aim) != nil {
		return
	}
	shot, err := g.history.Shoot(w, p, aim, nil)
	if err != nil {
		return
	}
	g.throwAt = w.Ticks() + proto.TickRate
	w.Broadcast("throw", map[string]level.Vec{"from": shot.From, "to": shot.To})
	if shot.Hit != nil && shot.From.Distance(shot.To) < 8 {
		g.tag(w, shot.Hit)
	}
}

func sendNews(r *room.Room, p *room.Player, path string) {
	text, err := os.ReadFile(path)
	if err != nil {
		slog.Warn("no news", "err", err)
		return
	}
	// Post fails if the room has closed or is swamped. News can be missed.
	_ = r.Post(func(w *room.World) {
		w.Send(p, "news", map[string]string{"text": string(text)})
	})
}

func (g *game) steer(w *room.World, p *room.Player) bot.Order {
	prey, _ := nearest(w, p)
	if p != g.it || prey == nil {
		return bot.Order{}
	}
	at := physics.Eye(prey.Body())
	return bot.Order{Goto: &at, Stand: w.Ticks() < g.freeAt}
}

// nearest returns the player closest to p and how far it is, or nil and +Inf.
func nearest(w *room.World, p *room.Player) (found *room.Player, least float64) {
	least = math.Inf(1)
	for q := range w.Players() {
		if d := physics.Eye(p.Body()).Distance(physics.Eye(q.Body())); q != p && d < least {
			found, least = q, d
		}
	}
	return found, least
}
