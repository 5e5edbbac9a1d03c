package main

import (
	"math/rand/v2"
	"slices"

	"github.com/tinyfps/tinyfps/examples/ctf/rules"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/bot"
)

const seats = 10

func newGame(s settings, seed uint64) *game {
	g := &game{settings: s, rng: rand.New(rand.NewPCG(seed, 0))}
	g.sight.Allies = func(viewer, target *room.Player) bool { return g.fighter(viewer).team == g.fighter(target).team }
	return g
}

func (g *game) config() room.Config {
	hooks := room.Hooks{
		Join: g.join, Leave: g.leave, Event: g.event, Pit: g.pit,
		Message: g.message, Tick: g.tick, Visible: g.sight.Visible,
		Drain: func(*room.World) { g.last = true },
	}
	bots := bot.Config{Count: g.bots, Steer: g.steer, Seed: g.rng.Uint64()}
	return room.Config{
		Level: g.fields[0].level, Rules: rules.Rules, MaxPlayers: seats, Solid: true, Hooks: bot.Fill(hooks, bots),
		InputBank: second / 2, // It holds the inputs of a phone's stall, so that none of its shots is lost.
	}
}

func (g *game) join(w *room.World, p *room.Player) error {
	if g.round == 0 {
		g.startRound(w)
	}
	f := &fighter{Player: p, Gear: room.Gear[rules.Gear](p), team: g.teamFor(p)}
	g.fighters = append(g.fighters, f)
	g.spawn(w, f)
	return nil
}

func (g *game) leave(w *room.World, p *room.Player, _ proto.Reason) {
	f := g.fighter(p)
	g.bench(w, f)
	g.fighters = slices.DeleteFunc(g.fighters, func(other *fighter) bool { return other == f })
	g.publish(w) // No tick follows the last leave.
}

func (g *game) tick(w *room.World) {
	if w.Ticks() >= g.endsAt {
		switch {
		case !g.over:
			g.endRound(w)
		case g.last:
			w.Room().Close(proto.GoingAway) // Clients come back, to the next host.
			return
		default:
			g.startRound(w)
		}
	}
	g.balanceBots(w)
	for _, f := range g.fighters {
		g.live(w, f)
	}
	g.flyRockets(w)
	g.servePickups(w)
	for t := range g.flags {
		g.playFlag(w, &g.flags[t])
	}
	g.publish(w)
}

func (g *game) startRound(w *room.World) {
	g.field = g.fields[g.round%len(g.fields)]
	if g.round++; g.round > 1 {
		w.SetLevel(g.field.level)
	}
	g.over, g.endsAt, g.score = false, w.Ticks()+roundTime, [2]int{}
	g.things.Clear()
	g.rockets, g.pickups = nil, nil
	for _, s := range g.field.supplies {
		g.pickups = append(g.pickups, pickup{supply: s})
	}
	for t := range g.flags {
		g.flags[t] = g.newFlag(w, team(t))
	}
	g.balancePeople()
	for _, f := range g.fighters {
		f.tally = tally{}
		g.spawn(w, f)
	}
}
