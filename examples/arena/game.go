package main

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/tinyfps/tinyfps/examples/arena/rules"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/physics/kit"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/bot"
	"github.com/tinyfps/tinyfps/room/rewind"
	"github.com/tinyfps/tinyfps/room/sight"
)

// Times are in ticks.
const (
	second     = proto.TickRate
	stallTime  = second / 2 // the longest that a phone's link holds frames up
	deadTime   = 2 * second
	shieldTime = 2 * second
	roundTime  = 300 * second
	breakTime  = 7 * second
)

const (
	elbowRoom  = 2   // how near, in metres, a player may be to a spawn that counts as free
	deadlyHeat = 100 // the damage from floors that kills
)

// settings are what every room shares.
type settings struct {
	level      *level.Level
	bots, goal int
}

// A game is one room's match.
type game struct {
	settings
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
	*rules.Gear
	kills, deaths, streak int
	shielded              bool
	until                 uint64  // the end of its death or its shield
	killer                *person // while dead; nil for a floor
	away                  bool    // its link is cut, and it is out of play
	heat, burning         float64 // the damage from floors, and how much a second brings
	brain                 brain
}

func newGame(s settings, seed uint64) *game {
	return &game{
		settings: s, rng: rand.New(rand.NewPCG(seed, 0)), history: rewind.History{Limit: stallTime * proto.TickDuration},
		fighters: map[*room.Player]*fighter{}, round: 1, endsAt: roundTime,
	}
}

func (g *game) over() bool { return g.result != nil }

func (g *game) config() room.Config {
	hooks := room.Hooks{
		Join:    g.join,
		Leave:   g.leave,
		Event:   g.event,
		Pit:     g.pit,
		Tick:    g.tick,
		Drain:   func(*room.World) { g.last = true },
		Visible: new(sight.Filter).Visible,
	}
	bots := bot.Config{Count: g.bots, Steer: g.steer, Seed: g.rng.Uint64()}
	// The bank holds the inputs of a stall, so that none of its shots is lost.
	return room.Config{Level: g.level, Rules: rules.Rules, InputBank: stallTime, Hooks: bot.Fill(hooks, bots)}
}

func (g *game) join(w *room.World, p *room.Player) error {
	g.fighters[p] = &fighter{Gear: room.Gear[rules.Gear](p)}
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

func (g *game) tick(w *room.World) {
	now := w.Ticks()
	for p := range w.Players() {
		f := g.fighters[p]
		if away := w.Absent(p); away != f.away {
			f.away, g.changed = away, true
		}
		switch {
		case f.away: // It finds things as it left them.
		case f.Dead && now >= f.until:
			g.spawn(w, p)
		case f.shielded && now >= f.until:
			f.shielded, g.changed = false, true
		default:
			g.burn(w, p)
		}
		f.Holstered = f.away || g.over()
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

// inPlay reports whether p can be hurt.
func (g *game) inPlay(p *room.Player) bool {
	f := g.fighters[p]
	return f != nil && !f.Dead && !f.away
}

// event judges a shot that the rules have fired.
func (g *game) event(w *room.World, p *room.Player, e physics.Event, aim proto.Aim) {
	if e.Name != kit.Fired || g.over() {
		return
	}
	if f := g.fighters[p]; f.shielded {
		f.shielded, g.changed = false, true
	}
	switch shot, err := g.history.Shoot(w, p, aim, g.inPlay); {
	case err != nil || shot.Hit == nil:
	case g.fighters[shot.Hit].shielded:
		w.Broadcast("blocked", map[string]int{"by": p.ID()})
	default:
		g.kill(w, shot.Hit, p, shot.Zone == physics.Head)
	}
}

// burn kills a player who stays on a damaging floor. Hopping does not cool it; firm ground does.
func (g *game) burn(w *room.World, p *room.Player) {
	f, damage := g.fighters[p], w.Level().HazardAt(physics.Feet(p.Body())).Damage
	if f.Dead || f.shielded || g.over() || p.Body().Ground && damage == 0 {
		f.heat, f.burning = 0, 0
		return
	}
	if f.burning = cmp.Or(damage, f.burning); f.burning > 0 && (f.heat == 0 || w.Ticks()%(second/2) == 0) {
		w.Send(p, "burning", nil)
	}
	if f.heat += f.burning / second; f.heat >= deadlyHeat && damage > 0 {
		g.kill(w, p, nil, false)
	}
}

// pit kills a player on a floor that kills, shield or no shield.
func (g *game) pit(w *room.World, p *room.Player) {
	if g.inPlay(p) {
		g.kill(w, p, nil, false)
	}
}

// kill takes a nil killer for a floor, which costs the victim a point.
func (g *game) kill(w *room.World, victim, killer *room.Player, headshot bool) {
	f := g.fighters[victim]
	f.Dead, f.shielded, f.until, f.streak, g.changed = true, false, w.Ticks()+deadTime, 0, true
	f.killer = personOf(killer)
	f.deaths++
	m := killMessage{By: -1, Victim: victim.ID(), At: chest(victim.Body()), Headshot: headshot}
	if killer == nil {
		f.kills--
	} else {
		k := g.fighters[killer]
		k.kills++
		k.streak++
		m.By, m.Streak = killer.ID(), k.streak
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
		f.kills, f.deaths, f.streak = 0, 0, 0
		f.Dead = true // so that nobody's old place sways the spawns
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
	*f.Gear, f.killer, f.brain = rules.Gear{Holstered: g.over()}, nil, brain{}
	f.shielded, f.until, g.changed = true, w.Ticks()+shieldTime, true
}

// safestSpawn picks a free spawn far from the living and out of their sight, with
// enough chance in the choice that nobody can lie in wait.
func (g *game) safestSpawn(w *room.World, p *room.Player) (best level.Spawn, found bool) {
	bestScore := 0.0
	for _, s := range g.level.Spawns() {
		body := physics.Spawn(g.level, s)
		if g.level.HazardAt(physics.Feet(body)).Kills {
			continue
		}
		eye, score := physics.Eye(body), 30.0
		for q := range w.Players() {
			if q == p || g.fighters[q].Dead {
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

func chest(b proto.Body) level.Vec { return level.Vec{X: b.X, Y: b.Y + 0.6*b.Shape.Height(), Z: b.Z} }
