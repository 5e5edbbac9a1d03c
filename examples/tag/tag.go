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

// In metres.
const (
	reach    = 1 // of a touch
	throwFar = 8
	getaway  = 3 // that a tagger must gain before it can be tagged back
)

// longestTurn, in ticks, keeps an "it" who will not play from ending the game for all.
const longestTurn = 60 * proto.TickRate

type game struct {
	it      *room.Player
	safe    *room.Player // the tagger, until it has got away
	freeAt  uint64       // the tick at which "it" may move
	throwAt uint64       // and throw
	history rewind.History
	news    string // a file's path
}

func newRoom(bots int, news string) room.Config {
	g := &game{news: news}
	hooks := room.Hooks{Join: g.join, Leave: g.leave, Input: g.input, Message: g.message, Tick: g.tick}
	return room.Config{Hooks: bot.Fill(hooks, bot.Config{Count: bots, Steer: g.steer})}
}

func (g *game) tick(w *room.World) {
	if g.it == nil || w.Absent(g.it) {
		g.appoint(w)
	}
	if g.safe != nil && distance(g.it, g.safe) > getaway {
		g.safe = nil
	}
	if p := g.prey(w); p != nil && w.Ticks() >= g.freeAt {
		if distance(g.it, p) < reach || w.Ticks() >= g.freeAt+longestTurn {
			g.tag(w, p, g.it)
		}
	}
	g.publish(w)
	g.history.Record(w)
}

func (g *game) tag(w *room.World, p, by *room.Player) {
	g.it, g.safe, g.freeAt = p, by, w.Ticks()+2*proto.TickRate
}

// appoint makes the first who is present "it".
func (g *game) appoint(w *room.World) {
	for p := range w.Players() {
		if !w.Absent(p) {
			g.tag(w, p, nil)
			return
		}
	}
}

// prey returns the nearest player that "it" may tag, or nil.
func (g *game) prey(w *room.World) (found *room.Player) {
	least := math.Inf(1)
	for p := range w.Players() {
		if g.it != nil && p != g.it && p != g.safe && !w.Absent(p) && distance(g.it, p) < least {
			found, least = p, distance(g.it, p)
		}
	}
	return found
}

// An itMessage names players by id, or -1 for nobody.
type itMessage struct {
	ID     int  `json:"id"`
	Safe   int  `json:"safe"`
	Frozen bool `json:"frozen"`
}

func (g *game) publish(w *room.World) {
	w.Publish("it", itMessage{ID: id(g.it), Safe: id(g.safe), Frozen: w.Ticks() < g.freeAt})
}

func (g *game) join(w *room.World, p *room.Player) error {
	if g.news != "" && !p.Bot() {
		go sendNews(w.Room(), p, g.news)
	}
	return nil
}

func (g *game) leave(w *room.World, p *room.Player, _ proto.Reason) {
	if p == g.it || p == g.safe {
		g.safe = nil
	}
	if p == g.it {
		g.it, g.freeAt = nil, 0
	}
	g.publish(w) // No tick follows the last leave.
}

func (g *game) input(w *room.World, p *room.Player, in *proto.Input) {
	if p == g.it && w.Ticks() < g.freeAt {
		in.Keys = 0
	}
}

// A throwMessage has the outcome "tag", "safe", "short" or "miss".
type throwMessage struct {
	By      int       `json:"by"`
	From    level.Vec `json:"from"`
	To      level.Vec `json:"to"`
	Outcome string    `json:"outcome"`
}

func (g *game) message(w *room.World, p *room.Player, m proto.Message) {
	var aim proto.Aim
	if m.Type != "throw" || p != g.it || w.Ticks() < max(g.freeAt, g.throwAt) || m.Decode(&aim) != nil {
		return
	}
	shot, err := g.history.Shoot(w, p, aim, func(q *room.Player) bool { return !w.Absent(q) })
	if err != nil {
		return
	}
	g.throwAt = w.Ticks() + proto.TickRate
	w.Broadcast("throw", throwMessage{p.ID(), shot.From, landing(shot), g.judge(w, shot)})
}

func (g *game) judge(w *room.World, shot rewind.Shot) (outcome string) {
	switch {
	case shot.Hit == nil:
		return "miss"
	case shot.From.Distance(shot.To) > throwFar:
		return "short"
	case shot.Hit == g.safe:
		return "safe"
	}
	g.tag(w, shot.Hit, g.it)
	return "tag"
}

// landing is where a throw ends, which may be in mid-air.
func landing(shot rewind.Shot) level.Vec {
	from, to := shot.From, shot.To
	f := throwFar / max(from.Distance(to), throwFar)
	return level.Vec{X: from.X + (to.X-from.X)*f, Y: from.Y + (to.Y-from.Y)*f, Z: from.Z + (to.Z-from.Z)*f}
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
	prey := g.prey(w)
	if p != g.it || prey == nil {
		return bot.Order{}
	}
	at := physics.Eye(prey.Body())
	return bot.Order{Goto: &at, Stand: w.Ticks() < g.freeAt}
}

func distance(p, q *room.Player) float64 {
	return physics.Eye(p.Body()).Distance(physics.Eye(q.Body()))
}

func id(p *room.Player) int {
	if p == nil {
		return -1
	}
	return p.ID()
}
