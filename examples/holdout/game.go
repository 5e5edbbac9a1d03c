package main

import (
	"time"

	"github.com/tinyfps/tinyfps/examples/holdout/rules"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/bot"
	"github.com/tinyfps/tinyfps/room/match"
)

const seats = 4

func newGame(s settings, seed uint64) *game {
	g := &game{settings: s, home: physics.Feet(physics.Spawn(s.level, s.level.Spawns()[0]))}
	g.history.Passes = isCorpse
	g.match = match.New(match.Config[*survivor]{
		Maps:    []match.Map{{Name: "The keep", Level: s.level}},
		Teams:   []match.Team{{Name: "Points"}}, // All are one team, whose name stands under its score.
		Columns: []string{kills: "Kills", headshots: "Headshots", revivals: "Revivals"},
		Respawn: match.Never,
		Results: 12 * time.Second,
		Seed:    seed,
		Start:   g.start,
		Spawn:   func(_ *room.World, s *survivor) { *s.gear() = rules.Rules.Start },
		Die:     func(_ *room.World, s *survivor) { s.gear().Health = 0 },
		Label:   func() string { return g.label },
	})
	return g
}

func (g *game) config() room.Config {
	hooks := room.Compose(g.match.Hooks(), room.Hooks{Event: g.fire, Tick: g.tick})
	hooks.Save, hooks.Restore = room.Keep("holdout", g)
	return room.Config{
		Level: g.level, Rules: rules.Rules, MaxPlayers: seats,
		InputBank: 30, // so that a phone's link may stall for half a second
		Hooks:     bot.Fill(hooks, bot.Config{Count: g.bots, Steer: g.think, Seed: g.match.Rand().Uint64()}),
	}
}

// start sets up a round.
func (g *game) start(w *room.World) {
	for a := range w.Actors() {
		a.Remove()
	}
	g.things.Clear()
	g.monsters = nil
	g.laySupplies(w)
	g.announceWave(w, g.firstWave)
}

func (g *game) tick(w *room.World) {
	if g.match.Playing() {
		g.runWave(w)
		g.runSurvivors(w)
		g.runSupplies(w)
	}
	g.runMonsters(w)
	g.runMissiles(w)
	g.things.Publish(w)
	g.history.Record(w)
}
