package main

import (
	"math/rand/v2"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/bot"
	"github.com/tinyfps/tinyfps/room/rewind"
	"github.com/tinyfps/tinyfps/room/sight"
)

// Times are in ticks.
const (
	second     = proto.TickRate
	reloadTime = second
	earlyTime  = second / 6 // how early jitter may bring an honest shot
	deadTime   = 2 * second
	shieldTime = 2 * second
	burnTime   = 3 * second / 2
	roundTime  = 300 * second
	breakTime  = 7 * second
)

// rules are what every room shares.
type rules struct {
	level      *level.Level
	lava       []bool // by sector
	bots, goal int
}

func newRules(l *level.Level, bots, goal int) rules {
	r := rules{level: l, bots: bots, goal: goal}
	for _, s := range l.Map().Sectors {
		r.lava = append(r.lava, s.FloorTexture == level.Lava)
	}
	return r
}

// A game is one room's match.
type game struct {
	rules
	rng      *rand.Rand
	history  rewind.History
	fighters map[*room.Player]*fighter

	round   int
	over    bool   // the break between rounds
	endsAt  uint64 // of the round, or of the break
	changed bool   // since the state was last sent
}

type fighter struct {
	kills, deaths, streak int
	dead, shielded        bool
	until                 uint64 // the end of whichever of those holds
	loadedAt              uint64
	trigger               *proto.Aim // a shot that came a little early
	heat                  int        // ticks in lava
	brain                 brain
}

func newGame(r rules, seed uint64) *game {
	return &game{rules: r, rng: rand.New(rand.NewPCG(seed, 0)), fighters: map[*room.Player]*fighter{}, round: 1, endsAt: roundTime}
}

func (g *game) config() room.Config {
	hooks := room.Hooks{
		Join:    g.join,
		Welcome: func(w *room.World, _ *room.Player, send func(string, any)) { send("state", g.state(w)) },
		Leave:   g.leave,
		Input:   g.input,
		Message: g.message,
		Tick:    g.tick,
		Visible: new(sight.Filter).Visible,
	}
	bots := bot.Config{Count: g.bots, Steer: g.steer, Avoid: func(sector int) bool { return g.lava[sector] }, Seed: g.rng.Uint64()}
	return room.Config{Level: g.level, Hooks: bot.Fill(hooks, bots)}
}

func (g *game) join(w *room.World, p *room.Player) error {
	g.fighters[p] = new(fighter)
	g.spawn(w, p)
	return nil
}

func (g *game) leave(_ *room.World, p *room.Player, _ proto.Reason) {
	delete(g.fighters, p)
	g.changed = true
}

func (g *game) input(_ *room.World, p *room.Player, in *proto.Input) {
	if g.fighters[p].dead {
		in.Keys = 0
	}
}

func (g *game) message(w *room.World, p *room.Player, m proto.Message) {
	f := g.fighters[p]
	var aim proto.Aim
	if m.Type != "fire" || w.Ticks()+earlyTime < f.loadedAt || f.trigger != nil || m.Decode(&aim) != nil {
		return
	}
	if w.Ticks() < f.loadedAt {
		f.trigger = &aim
		return
	}
	g.fire(w, p, aim)
}

func (g *game) tick(w *room.World) {
	now := w.Ticks()
	for p := range w.Players() {
		f := g.fighters[p]
		switch {
		case f.dead && now >= f.until:
			g.spawn(w, p)
		case f.shielded && now >= f.until:
			f.shielded, g.changed = false, true
		}
		if aim := f.trigger; aim != nil && now >= f.loadedAt {
			f.trigger = nil
			g.fire(w, p, *aim)
		}
		g.burn(w, p)
	}
	if now >= g.endsAt {
		g.nextPhase(w)
	}
	if g.changed {
		g.changed = false
		w.Broadcast("state", g.state(w))
	}
	g.history.Record(w)
}

func (g *game) alive(p *room.Player) bool {
	f := g.fighters[p]
	return f != nil && !f.dead
}

func (g *game) fire(w *room.World, p *room.Player, aim proto.Aim) {
	f := g.fighters[p]
	if f.dead || g.over {
		return
	}
	shot, err := g.history.Shoot(w, p, aim, g.alive)
	if err != nil {
		return
	}
	f.loadedAt = w.Ticks() + reloadTime
	if f.shielded {
		f.shielded, g.changed = false, true
	}
	w.Broadcast("shot", shotMessage{By: p.ID(), From: point(shot.From), To: point(shot.To), Hit: id(shot.Hit)})
	if shot.Hit != nil && !g.fighters[shot.Hit].shielded {
		g.kill(w, shot.Hit, p)
	}
}

// burn kills a player who stays in lava. Hopping does not cool it; firm ground does.
func (g *game) burn(w *room.World, p *room.Player) {
	f, b := g.fighters[p], p.Body()
	sector := max(g.level.SectorAt(b.X, b.Z), 0)
	floor, _ := g.level.Heights(sector)
	switch inLava := g.lava[sector] && b.Y < floor+0.01; {
	case f.dead || f.shielded || g.over || b.Ground && !inLava:
		f.heat = 0
	case inLava || f.heat > 0:
		if f.heat++; f.heat%(second/2) == 1 {
			w.Send(p, "burning", nil)
		}
		if f.heat >= burnTime && inLava {
			g.kill(w, p, nil)
		}
	}
}

// kill takes a nil killer for lava, which costs the victim a point.
func (g *game) kill(w *room.World, victim, killer *room.Player) {
	f := g.fighters[victim]
	f.dead, f.until, f.streak, g.changed = true, w.Ticks()+deadTime, 0, true
	f.deaths++
	m := killMessage{By: id(killer), Victim: victim.ID(), At: point(chest(victim.Body()))}
	if killer == nil {
		f.kills--
	} else {
		k := g.fighters[killer]
		k.kills++
		k.streak++
		m.Streak = k.streak
		if k.kills >= g.goal {
			g.nextPhase(w)
		}
	}
	w.Broadcast("kill", m)
}

// nextPhase ends a round, or the break after it.
func (g *game) nextPhase(w *room.World) {
	g.changed = true
	if g.over = !g.over; g.over {
		g.endsAt = w.Ticks() + breakTime
		return
	}
	g.round++
	g.endsAt = w.Ticks() + roundTime
	for _, f := range g.fighters {
		*f = fighter{dead: true} // so that nobody's old place sways the spawns
	}
	for p := range w.Players() {
		g.spawn(w, p)
	}
}

// spawn puts a player far from the living and out of their sight, with enough
// chance in the choice that nobody can lie in wait.
func (g *game) spawn(w *room.World, p *room.Player) {
	var best level.Spawn
	bestScore := -1.0
	for _, s := range g.level.Spawns() {
		eye, score := physics.Eye(physics.Spawn(g.level, s)), 30.0
		for q := range w.Players() {
			if q == p || !g.alive(q) {
				continue
			}
			d := eye.Distance(physics.Eye(q.Body()))
			if d < 3*score && !g.level.Blocked(eye, physics.Eye(q.Body())) {
				d /= 3
			}
			score = min(score, d)
		}
		if score *= 1 + g.rng.Float64()/2; score > bestScore {
			best, bestScore = s, score
		}
	}
	_ = w.Teleport(p, best) // A level's own spawns are on it.
	f := g.fighters[p]
	f.dead, f.shielded, f.until, f.brain, g.changed = false, true, w.Ticks()+shieldTime, brain{}, true
}

func chest(b proto.Body) level.Vec { return level.Vec{X: b.X, Y: b.Y + 1.1, Z: b.Z} }
