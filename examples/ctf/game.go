package main

import (
	"cmp"
	"slices"
	"time"

	"github.com/tinyfps/tinyfps/examples/ctf/rules"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/bot"
	"github.com/tinyfps/tinyfps/room/match"
	"github.com/tinyfps/tinyfps/room/sight"
)

const seats = 10

func newGame(s settings, seed uint64) (*game, room.Config) {
	g := &game{settings: s}
	var maps []match.Map
	for _, f := range s.fields {
		maps = append(maps, f.Map)
	}
	g.match = match.New(match.Config[*fighter]{
		Maps: maps, Teams: teams, Columns: []string{kills: "Kills", deaths: "Deaths"}, Goal: s.goal, Seed: seed,
		Round: 6 * time.Minute, Results: 8 * time.Second, Respawn: 4 * time.Second,
		Start: g.start, Spawn: g.spawn, Die: g.die,
		Tiebreak: func(a, b *fighter) int {
			return cmp.Or(b.Stats[kills]-a.Stats[kills], a.Stats[deaths]-b.Stats[deaths])
		},
	})
	filter := &sight.Filter{Allies: g.match.Allies}
	hooks := room.Hooks{Event: g.event, Pit: g.pit, Tick: g.tick, Visible: filter.Visible}
	hooks.Leave = func(w *room.World, _ *room.Player, _ proto.Reason) { g.publish(w) } // No tick follows the last.
	hooks.Save, hooks.Restore = room.Keep("ctf", g)
	return g, room.Config{
		Level: maps[0].Level, Rules: rules.Rules, MaxPlayers: seats, Solid: true,
		Hooks:     bot.Fill(room.Compose(g.match.Hooks(), hooks), bot.Config{Count: s.bots, Steer: g.steer, Seed: seed}),
		InputBank: proto.TickRate / 2, // It holds the inputs of a phone's stall, so that none of its shots is lost.
	}
}

// start lays out a round.
func (g *game) start(w *room.World) {
	g.things.Clear()
	g.rockets, g.pickups = nil, slices.Clone(g.field().supplies)
	for team := range g.flags {
		g.flags[team] = g.newFlag(w, team)
	}
}

func (g *game) tick(w *room.World) {
	g.burn(w)
	g.flyRockets(w)
	g.servePickups(w)
	for team := range g.flags {
		g.playFlag(w, &g.flags[team])
	}
	g.publish(w)
}

func (g *game) publish(w *room.World) {
	var m flagsMessage
	for team, flag := range g.flags {
		m.Status[team], m.Carriers[team] = flag.status, g.match.Of(flag.Carrier()).id()
	}
	if m != g.published {
		g.published = m
		w.Publish("flags", m)
	}
	g.things.Publish(w)
}
