package main

import (
	"math"

	"github.com/tinyfps/tinyfps/examples/arena/rules"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/physics/kit"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/bot"
)

// reloadTime is in ticks.
const reloadTime = kit.Timer(rules.ReloadTime / proto.TickDuration)

// A brain is a bot's part in one life. It knows only what the bot has seen,
// is slow to react, and misjudges each shot afresh.
type brain struct {
	foe             *room.Player
	reactAt, fireAt uint64
	miss            level.Vec // how far off the next shot is aimed

	lead      level.Vec // where a foe was last seen
	leadUntil uint64
}

func (g *game) steer(w *room.World, p *room.Player) bot.Order {
	f, now, body := g.fighters[p], w.Ticks(), p.Body()
	b, eye := &f.brain, physics.Eye(body)
	if f.Dead || g.over() {
		return bot.Order{Stand: f.Dead}
	}
	if b.foe != nil && (!g.inPlay(b.foe) || g.level.Blocked(eye, chest(b.foe.Body()))) {
		if !g.inPlay(b.foe) {
			b.leadUntil = 0
		}
		b.foe = nil
	}
	if b.foe == nil {
		g.lookAround(w, p)
	}
	if b.foe == nil || now < b.reactAt {
		if now < b.leadUntil && eye.Distance(b.lead) > 2 {
			return bot.Order{Goto: &b.lead}
		}
		b.leadUntil = 0
		return bot.Order{}
	}

	// The eye trails a runner, so it pays to keep moving.
	truth := chest(b.foe.Body())
	b.lead = level.Vec{X: b.lead.X + (truth.X-b.lead.X)/4, Y: truth.Y, Z: b.lead.Z + (truth.Z-b.lead.Z)/4}
	b.leadUntil = now + 4*second
	if f.Reload == reloadTime { // It has just fired.
		g.takeAim(p, now+uint64(reloadTime))
	}
	at := level.Vec{X: b.lead.X + b.miss.X, Y: b.lead.Y + b.miss.Y, Z: b.lead.Z + b.miss.Z}
	order := bot.Order{Look: &at, Goto: &b.lead, Dodge: f.Reload > 0 || eye.Distance(at) < 12}
	switch {
	case f.Reload > 0 && g.rng.IntN(2*second) == 0:
		order.Hold = rules.Dash
	case f.Reload == 0 && now >= b.fireAt && offAim(body, at) < 0.03+0.5/eye.Distance(at):
		order.Hold = rules.Fire
	}
	return order
}

// lookAround picks the nearest foe in front of the bot, or one that gives itself
// away by being close or by firing.
func (g *game) lookAround(w *room.World, p *room.Player) {
	b, now, eye := &g.fighters[p].brain, w.Ticks(), physics.Eye(p.Body())
	nearest := math.Inf(1)
	for q := range w.Players() {
		f, at := g.fighters[q], chest(q.Body())
		d := eye.Distance(at)
		if q == p || !g.inPlay(q) || f.shielded || d > nearest {
			continue
		}
		heard := f.Reload > reloadTime-second/6 && d < 35
		if (heard || d < 3 || offAim(p.Body(), at) < 0.9) && !g.level.Blocked(eye, at) {
			b.foe, nearest = q, d
		}
	}
	if b.foe != nil {
		b.reactAt = now + second/4 + g.rng.Uint64N(second/5)
		g.takeAim(p, b.reactAt)
	}
}

// takeAim settles when the next shot goes, at the soonest, and how far off it is.
func (g *game) takeAim(p *room.Player, from uint64) {
	b := &g.fighters[p].brain
	clumsiness := 1 + float64(p.ID()%3)/4
	spread := clumsiness * (0.15 + 0.016*chest(p.Body()).Distance(chest(b.foe.Body())))
	b.miss = level.Vec{X: spread * g.rng.NormFloat64(), Y: spread * g.rng.NormFloat64(), Z: spread * g.rng.NormFloat64()}
	b.fireAt = from + second/3 + g.rng.Uint64N(second/2)
}

// offAim is the angle between where a body looks and a point.
func offAim(b proto.Body, at level.Vec) float64 {
	eye, dir := physics.Eye(b), physics.Facing(b.Yaw, b.Pitch)
	return math.Acos(min((dir.X*(at.X-eye.X)+dir.Y*(at.Y-eye.Y)+dir.Z*(at.Z-eye.Z))/eye.Distance(at), 1))
}
