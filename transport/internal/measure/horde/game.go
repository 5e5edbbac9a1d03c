package main

import (
	"math/rand/v2"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/rewind"
	"github.com/tinyfps/tinyfps/room/sight"
	"github.com/tinyfps/tinyfps/room/steer"
)

// A monster is slower than a player, and by preference appears no nearer to one than berth, in metres.
const monsterSpeed, berth = 3.5, 18.0

// The rules are what all rooms have in common.
type rules struct {
	level    *level.Level
	lairs    []level.Vec
	monsters int
	sight    bool
}

// A game is one room's state.
type game struct {
	rules
	rng     *rand.Rand
	crowd   steer.Crowd
	history rewind.History
}

func newRoom(r rules, seed uint64) room.Config {
	g := &game{rules: r, rng: rand.New(rand.NewPCG(seed, 0))}
	hooks := room.Hooks{Tick: g.tick}
	if r.sight {
		hooks.Visible = new(sight.Filter).Visible
	}
	return room.Config{Level: r.level, Hooks: hooks}
}

func (g *game) tick(w *room.World) {
	for range g.monsters - w.ActorCount() {
		g.spawn(w)
	}
	for a := range w.Actors() {
		g.crowd.Chase(w, a, steer.Nearest(w, a))
	}
	g.history.Record(w)
}

// spawn adds a monster at the best of a few lairs. If there is no room in that one, the next tick tries again.
func (g *game) spawn(w *room.World) {
	var at level.Vec
	best := -1.0
	for i := 0; i < 20 && best < berth && len(g.lairs) > 0; i++ {
		lair := g.lairs[g.rng.IntN(len(g.lairs))]
		if free := roomAt(w, lair); free > best {
			at, best = lair, free
		}
	}
	if best >= 0 {
		motion := g.level.Motion()
		motion.Run, motion.Sprint = monsterSpeed, 0
		_, _ = w.Spawn(room.ActorConfig{Kind: "monster", At: at, Motion: motion, Solid: true})
	}
}

// roomAt returns how far a place is from the nearest player, up to berth, or 0 if a monster is on it.
func roomAt(w *room.World, at level.Vec) float64 {
	var near [8]*room.Actor
	if len(w.AppendActorsNear(near[:0], at, physics.Radius)) > 0 {
		return 0
	}
	least := berth
	for p := range w.Players() {
		least = min(least, physics.Feet(p.Body()).Distance(at))
	}
	return least
}
