package main

import (
	"log/slog"
	"os"
	"time"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/bot"
	"github.com/tinyfps/tinyfps/room/match"
	"github.com/tinyfps/tinyfps/room/rewind"
)

// In metres.
const (
	reach    = 1 // of a touch
	throwFar = 8
	getaway  = 3 // that a tagger must gain before it can be tagged back
)

// longestTurn keeps an "it" who will not play from ending the game for all.
const longestTurn = time.Minute

type game struct {
	match    *match.Match[*match.Member]
	it, safe *match.Member // The tagger is safe until it has got away.
	frozen   match.Timer   // "It" may move once this is done,
	reload   match.Timer   // and throw.
	turn     match.Timer
	history  rewind.History

	published itMessage `save:"-"` // so that a tick encodes nothing unless the message has changed
}

// newRoom makes its random choices by a seed, or with 0 differently each time.
func newRoom(bots int, news string, seed uint64) room.Config {
	g := new(game)
	g.match = match.New(match.Config[*match.Member]{Round: 5 * time.Minute, Spawn: spawn, Die: g.die, Seed: seed})
	hooks := room.Hooks{Input: g.input, Tick: g.tick}
	hooks.Save, hooks.Restore = room.Keep("tag", g)
	hooks = room.Compose(g.match.Hooks(), hooks, room.Handle("throw", g.throw), showNews(news))
	return room.Config{Hooks: bot.Fill(hooks, bot.Config{Count: bots, Steer: g.steer, Seed: seed})}
}

// spawn keeps the players together, where a match would spread them out.
func spawn(w *room.World, p *match.Member) { w.Respawn(p.Player) }

func (g *game) tick(w *room.World) {
	for p := range g.match.Players() {
		if g.it == nil && p.Alive() {
			g.tag(w, p, nil)
		}
		if p != g.it && p.Alive() && w.Ticks()%proto.TickRate == 0 {
			g.match.Award(w, p, 1)
		}
	}
	if g.safe != nil && distance(g.it, g.safe) > getaway {
		g.safe = nil
	}
	if p := g.prey(); p != nil && g.frozen.Done(w) && (distance(g.it, p) < reach || g.turn.Done(w)) {
		g.tag(w, p, g.it)
	}
	g.publish(w)
	g.history.Record(w)
}

func (g *game) tag(w *room.World, p, by *match.Member) {
	g.it, g.safe = p, by
	g.frozen, g.turn = match.After(w, 2*time.Second), match.After(w, 2*time.Second+longestTurn)
}

// prey returns the nearest player that "it" may tag, or nil.
func (g *game) prey() (found *match.Member) {
	for p := range g.match.Players() {
		if g.it != nil && p != g.it && p != g.safe && p.Alive() && (found == nil || distance(g.it, p) < distance(g.it, found)) {
			found = p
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
	if m := (itMessage{ID: id(g.it), Safe: id(g.safe), Frozen: !g.frozen.Done(w)}); m != g.published {
		g.published = m
		w.Publish("it", m)
	}
}

// die runs for a player who leaves, or is away. That is no way out of a turn.
func (g *game) die(w *room.World, p *match.Member) {
	switch p {
	case g.it:
		g.match.Award(w, p, -int(longestTurn.Seconds()))
		g.it, g.safe, g.frozen = nil, nil, 0
	case g.safe:
		g.safe = nil
	}
	g.publish(w) // No tick follows the last leave.
}

func (g *game) input(w *room.World, p *room.Player, in *proto.Input) {
	if m := g.match.Of(p); !m.Alive() || m == g.it && !g.frozen.Done(w) {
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

func (g *game) throw(w *room.World, p *room.Player, aim proto.Aim) {
	if g.match.Of(p) != g.it || !g.frozen.Done(w) || !g.reload.Done(w) {
		return
	}
	shot, err := g.history.Shoot(w, p, aim, func(q *room.Player) bool { return g.match.Of(q).Alive() })
	if err != nil {
		return
	}
	g.reload = match.After(w, time.Second)
	landing := shot.From.Add(shot.From.Toward(shot.To).Scale(min(shot.From.Distance(shot.To), throwFar)))
	w.Broadcast("throw", throwMessage{p.ID(), shot.From, landing, g.judge(w, shot)})
}

func (g *game) judge(w *room.World, shot rewind.Shot) (outcome string) {
	hit := g.match.Of(shot.Hit)
	switch {
	case hit == nil:
		return "miss"
	case shot.From.Distance(shot.To) > throwFar:
		return "short"
	case hit == g.safe:
		return "safe"
	}
	g.tag(w, hit, g.it)
	return "tag"
}

func showNews(path string) room.Hooks {
	return room.Hooks{Join: func(w *room.World, p *room.Player) error {
		if path != "" && !p.Bot() {
			go sendNews(w.Room(), p, path)
		}
		return nil
	}}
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
	prey := g.prey()
	if g.match.Of(p) != g.it || prey == nil {
		return bot.Order{}
	}
	at := physics.Eye(prey.Body())
	return bot.Order{Goto: &at, Stand: !g.frozen.Done(w)}
}

func distance(p, q *match.Member) float64 {
	return physics.Eye(p.Body()).Distance(physics.Eye(q.Body()))
}

func id(p *match.Member) int {
	if p == nil {
		return -1
	}
	return p.ID()
}
