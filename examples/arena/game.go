package main

import (
	"math/rand/v2"
	"slices"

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
	stallTime  = second / 2 // the longest that a phone's link holds frames up
	deadTime   = 2 * second
	shieldTime = 2 * second
	burnTime   = 3 * second / 2
	roundTime  = 300 * second
	breakTime  = 7 * second
)

// elbowRoom is how near, in metres, a player may be to a spawn that counts as free.
const elbowRoom = 2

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
	result  *result // of the round, during the break after it
	endsAt  uint64  // of the round, or of the break
	changed bool    // since the state was last published
	last    bool    // The host is draining, so no round follows this one.
}

type fighter struct {
	kills, deaths, streak int
	dead, shielded        bool
	until                 uint64  // the end of whichever of those holds
	killer                *person // while dead; nil for lava
	away                  bool    // its link is cut, and it is out of play
	loadedAt              uint64
	heat                  int // ticks in lava
	brain                 brain
}

func newGame(r rules, seed uint64) *game {
	return &game{
		rules: r, rng: rand.New(rand.NewPCG(seed, 0)), history: rewind.History{Limit: stallTime * proto.TickDuration},
		fighters: map[*room.Player]*fighter{}, round: 1, endsAt: roundTime,
	}
}

func (g *game) over() bool { return g.result != nil }

func (g *game) config() room.Config {
	hooks := room.Hooks{
		Join:    g.join,
		Leave:   g.leave,
		Input:   g.input,
		Message: g.message,
		Tick:    g.tick,
		Drain:   func(*room.World) { g.last = true },
		Visible: new(sight.Filter).Visible,
	}
	bots := bot.Config{Count: g.bots, Steer: g.steer, Avoid: func(sector int) bool { return g.lava[sector] }, Seed: g.rng.Uint64()}
	// The bank holds the inputs of a stall, or a shot behind them would leave from the wrong place.
	return room.Config{Level: g.level, InputBank: stallTime, Hooks: bot.Fill(hooks, bots)}
}

func (g *game) join(w *room.World, p *room.Player) error {
	g.fighters[p] = new(fighter)
	g.spawn(w, p)
	g.publish(w)
	return nil
}

// leave publishes at once: the next to join may take the id, and no tick follows the last leave.
func (g *game) leave(w *room.World, p *room.Player, _ proto.Reason) {
	delete(g.fighters, p)
	if len(g.fighters) == 0 {
		g.round, g.result, g.endsAt = 1, nil, w.Ticks()+roundTime
	} else if g.over() {
		g.result.forget(p)
	}
	g.publish(w)
}

func (g *game) input(_ *room.World, p *room.Player, in *proto.Input) {
	if g.fighters[p].dead {
		in.Keys = 0
	}
}

// message fires at once, while the shooter is where it aimed from. A shot that was
// held up on its way makes the next look early, so one may be early by a stall.
func (g *game) message(w *room.World, p *room.Player, m proto.Message) {
	var aim proto.Aim
	if m.Type == "fire" && w.Ticks()+stallTime >= g.fighters[p].loadedAt && m.Decode(&aim) == nil {
		g.fire(w, p, aim)
	}
}

func (g *game) tick(w *room.World) {
	now := w.Ticks()
	for p := range w.Players() {
		f := g.fighters[p]
		if away := w.Absent(p); away != f.away {
			f.away, g.changed = away, true
		}
		switch {
		case f.away: // It finds things as it left them.
		case f.dead && now >= f.until:
			g.spawn(w, p)
		case f.shielded && now >= f.until:
			f.shielded, g.changed = false, true
		default:
			g.burn(w, p)
		}
	}
	if now >= g.endsAt {
		g.nextPhase(w)
	}
	if g.changed {
		g.publish(w)
	} else if (g.endsAt-now)%second == 0 {
		g.publishClock(w)
	}
	g.history.Record(w)
}

// inPlay reports whether p can shoot and be shot.
func (g *game) inPlay(p *room.Player) bool {
	f := g.fighters[p]
	return f != nil && !f.dead && !f.away
}

func (g *game) fire(w *room.World, p *room.Player, aim proto.Aim) {
	f := g.fighters[p]
	if !g.inPlay(p) || g.over() {
		return
	}
	shot, err := g.history.Shoot(w, p, aim, g.inPlay)
	if err != nil {
		return
	}
	f.loadedAt = max(f.loadedAt, w.Ticks()) + reloadTime // An early shot is paid for by the next.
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
	under := g.level.Locate(physics.Feet(b))
	switch inLava := g.lava[max(under.Sector, 0)] && b.Y < under.Floor+0.01; {
	case f.dead || f.shielded || g.over() || b.Ground && !inLava:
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
	f.killer = personOf(killer)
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
	if !g.over() {
		g.result, g.endsAt = g.decide(w), w.Ticks()+breakTime
		return
	}
	if g.last {
		w.Room().Close(proto.GoingAway) // Clients come back, to the next host.
		return
	}
	g.round++
	g.result, g.endsAt = nil, w.Ticks()+roundTime
	for _, f := range g.fighters {
		*f = fighter{dead: true, away: f.away} // so that nobody's old place sways the spawns
	}
	for p := range w.Players() {
		g.spawn(w, p)
	}
}

func (g *game) decide(w *room.World) *result {
	var places []place
	for p := range w.Players() {
		f := g.fighters[p]
		places = append(places, place{*personOf(p), p.ID(), f.kills, f.deaths, p.Bot()})
	}
	slices.SortStableFunc(places, compare)
	return &result{Places: places, Draw: len(places) > 1 && compare(places[0], places[1]) == 0}
}

func (g *game) spawn(w *room.World, p *room.Player) {
	if s, ok := g.safestSpawn(w, p); ok {
		_ = w.Teleport(p, s) // A level's own spawns are on it.
	} else {
		w.Respawn(p) // beside one of them
	}
	f := g.fighters[p]
	f.dead, f.killer, f.brain = false, nil, brain{}
	f.shielded, f.until, g.changed = true, w.Ticks()+shieldTime, true
}

// safestSpawn picks a free spawn far from the living and out of their sight, with
// enough chance in the choice that nobody can lie in wait.
func (g *game) safestSpawn(w *room.World, p *room.Player) (best level.Spawn, found bool) {
	bestScore := 0.0
	for _, s := range g.level.Spawns() {
		eye, score := physics.Eye(physics.Spawn(g.level, s)), 30.0
		for q := range w.Players() {
			if q == p || g.fighters[q].dead {
				continue
			}
			d := eye.Distance(physics.Eye(q.Body()))
			if d < elbowRoom {
				d = 0
			} else if d < 3*score && !g.level.Blocked(eye, physics.Eye(q.Body())) {
				d /= 3
			}
			score = min(score, d)
		}
		if score *= 1 + g.rng.Float64()/2; score > bestScore {
			best, bestScore, found = s, score, true
		}
	}
	return best, found
}

func chest(b proto.Body) level.Vec { return level.Vec{X: b.X, Y: b.Y + 1.1, Z: b.Z} }
