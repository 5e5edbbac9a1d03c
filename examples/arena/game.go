package main

import (
	"cmp"
	"time"

	"github.com/tinyfps/tinyfps/examples/arena/rules"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/physics/kit"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/bot"
	"github.com/tinyfps/tinyfps/room/match"
	"github.com/tinyfps/tinyfps/room/rewind"
	"github.com/tinyfps/tinyfps/room/sight"
)

const (
	stallTicks = proto.TickRate / 2 // the longest that a phone's link holds frames up
	deadlyHeat = 100                // the damage from floors that kills
)

// The scoreboard's columns.
const (
	kills = iota
	deaths
)

// settings are what every room shares.
type settings struct {
	level      *level.Level
	bots, goal int
}

// A game is one room's.
type game struct {
	match   *match.Match[*fighter]
	history rewind.History
}

type fighter struct {
	match.Member
	gear          *rules.Gear
	streak        int
	heat, burning float64 // the damage from floors, and how much a second brings
	aim           bot.Aim[*fighter]
}

// Shots, dashes and air jumps reach clients as events of the rules. Besides the match's messages,
// the host sends "burning", "blocked" for a shot that meets a shield, and "frag". It publishes
// to each victim its "killer", which has no name if that was a floor.
type fragMessage struct {
	By       int       `json:"by"` // -1 for a floor
	Victim   int       `json:"victim"`
	At       level.Vec `json:"at"`
	Streak   int       `json:"streak"`
	Headshot bool      `json:"headshot,omitzero"`
}

type killerMessage struct {
	Name  string `json:"name,omitzero"`
	Color string `json:"color,omitzero"`
}

func newGame(s settings, seed uint64) (*game, room.Config) {
	g := &game{history: rewind.History{Limit: stallTicks * proto.TickDuration}}
	g.match = match.New(match.Config[*fighter]{
		Columns: []string{kills: "Kills", deaths: "Deaths"}, Goal: s.goal, Seed: seed,
		Round: 5 * time.Minute, Respawn: 2 * time.Second,
		Spawn:    g.spawn,
		Die:      func(_ *room.World, f *fighter) { f.gear.Dead = true },
		Tiebreak: func(a, b *fighter) int { return a.Stats[deaths] - b.Stats[deaths] },
	})
	hooks := room.Hooks{Event: g.event, Pit: g.pit, Tick: g.tick, Visible: new(sight.Filter).Visible}
	hooks.Save, hooks.Restore = room.Keep("arena", g)
	hooks = bot.Fill(room.Compose(g.match.Hooks(), hooks), bot.Config{Count: s.bots, Steer: g.steer, Seed: seed})
	// The bank holds the inputs of a stall, so that none of its shots is lost.
	return g, room.Config{Level: s.level, Rules: rules.Rules, InputBank: stallTicks, Hooks: hooks}
}

func (g *game) spawn(_ *room.World, f *fighter) {
	*f = fighter{Member: f.Member, gear: room.Gear[rules.Gear](f.Player)}
	*f.gear = rules.Gear{}
}

func (g *game) tick(w *room.World) {
	for f := range g.match.Players() {
		f.gear.Holstered = !g.match.Playing()
		g.burn(w, f)
	}
	g.history.Record(w)
}

// event judges a shot that the rules have fired.
func (g *game) event(w *room.World, p *room.Player, e physics.Event, aim proto.Aim) {
	if e.Name != kit.Fired || !g.match.Playing() {
		return
	}
	shooter := g.match.Of(p)
	shooter.Unshield()
	shot, err := g.history.Shoot(w, p, aim, func(q *room.Player) bool { return g.match.Of(q).Alive() })
	switch victim := g.match.Of(shot.Hit); {
	case err != nil || victim == nil:
	case victim.Shielded():
		w.Broadcast("blocked", map[string]int{"by": p.ID()})
	default:
		g.kill(w, victim, shooter, shot.Zone == physics.Head)
	}
}

// burn kills a player who stays on a damaging floor. Hopping does not cool it; firm ground does.
func (g *game) burn(w *room.World, f *fighter) {
	damage := w.Level().HazardAt(physics.Feet(f.Body())).Damage
	if !g.match.Vulnerable(f) || f.Body().Ground && damage == 0 {
		f.heat, f.burning = 0, 0
		return
	}
	if f.burning = cmp.Or(damage, f.burning); f.burning > 0 && (f.heat == 0 || w.Ticks()%(proto.TickRate/2) == 0) {
		w.Send(f.Player, "burning", nil)
	}
	if f.heat += f.burning / proto.TickRate; f.heat >= deadlyHeat && damage > 0 {
		g.kill(w, f, nil, false)
	}
}

// pit kills a player on a floor that kills, shield or no shield.
func (g *game) pit(w *room.World, p *room.Player) {
	if f := g.match.Of(p); f.Alive() {
		g.kill(w, f, nil, false)
	}
}

// kill takes a nil killer for a floor, which costs the victim a point.
func (g *game) kill(w *room.World, victim, killer *fighter, headshot bool) {
	g.match.Kill(w, victim)
	victim.Stats[deaths]++
	frag := fragMessage{By: -1, Victim: victim.ID(), At: physics.Middle(victim.Body()), Headshot: headshot}
	if killer == nil {
		g.match.Announce(w, "The floor killed ", victim)
		w.PublishTo(victim.Player, "killer", killerMessage{})
		g.match.Award(w, victim, -1)
	} else {
		killer.Stats[kills]++
		killer.streak++
		frag.By, frag.Streak = killer.ID(), killer.streak
		line := []any{killer, " shot ", victim}
		if headshot {
			line = append(line, " in the head")
		}
		g.match.Announce(w, line...)
		w.PublishTo(victim.Player, "killer", killerMessage{killer.Name(), killer.Color()})
		g.match.Award(w, killer, 1)
	}
	w.Broadcast("frag", frag)
}
