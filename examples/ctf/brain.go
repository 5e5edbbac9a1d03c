package main

import (
	"math"

	"github.com/tinyfps/tinyfps/examples/ctf/rules"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/bot"
)

const (
	lookTime   = second / 5 // between two looks around
	sightRange = 30.0       // metres
	safeRange  = 2.5        // that a bot wants clear before it fires
)

func (g *game) steer(w *room.World, p *room.Player) bot.Order {
	f := g.fighter(p)
	if f.dead() {
		return bot.Order{Stand: true}
	}
	if !f.brain.planned {
		g.plan(f)
	}
	if w.Ticks() >= f.brain.lookAt {
		g.lookAround(w, f)
	}
	goal := g.goalOf(w, f)
	look, hold := g.fight(w, f)
	return bot.Order{Goto: &goal, Look: look, Hold: hold, Sprint: f.brain.foe == nil || g.carries(f)}
}

// plan makes a bot its team's defender if there is none, and it can be spared.
func (g *game) plan(f *fighter) {
	count, _ := g.headcount()
	b := &f.brain
	b.planned, b.defends = true, count[f.team] > 2
	for _, mate := range g.fighters {
		if mate != f && mate.team == f.team && mate.brain.defends {
			b.defends = false
		}
	}
	if supplies := g.field.supplies; len(supplies) > 0 {
		b.detour = &supplies[g.rng.IntN(len(supplies))].at
	}
}

// goalOf returns the most pressing place for a bot to go.
func (g *game) goalOf(w *room.World, f *fighter) level.Vec {
	b, here := &f.brain, physics.Feet(f.Body())
	ours, theirs := &g.flags[f.team], &g.flags[f.team.other()]
	base, enemyBase := g.field.stands[f.team], g.field.stands[f.team.other()]
	if b.detour != nil && (here.Distance(*b.detour) < 2 || here.Distance(enemyBase) < 15) {
		b.detour = nil
	}
	switch need := g.need(f); {
	case g.over:
		return g.patrol(w, f, base)
	case ours.status == dropped && (b.defends || here.Distance(ours.At()) < 20):
		return ours.At()
	case g.carries(f) && ours.status == home:
		return base
	case g.carries(f):
		return g.patrol(w, f, base)
	case theirs.status == dropped && here.Distance(theirs.At()) < 30:
		return theirs.At()
	case b.foe != nil && g.carries(b.foe):
		return b.foeAt
	case need != nil:
		return *need
	case ours.status == carried && (b.defends || theirs.status == carried):
		return g.patrol(w, f, enemyBase) // where the thief is bound
	case b.defends:
		return g.patrol(w, f, base)
	case theirs.status == carried:
		return g.patrol(w, f, physics.Feet(theirs.Carrier().Body()))
	case b.detour != nil:
		return *b.detour
	}
	return theirs.At()
}

// need returns the place of the nearest pickup that is worth going out of the way for.
func (g *game) need(f *fighter) (at *level.Vec) {
	here, nearest := physics.Feet(f.Body()), 15.0
	for i := range g.pickups {
		p := &g.pickups[i]
		wanted := p.kind == medikit && f.Health <= kitHealth || p.kind == rocketBox && f.Rockets() <= 2
		if d := here.Distance(p.at); wanted && p.stock != nil && d < nearest && math.Abs(p.at.Y-here.Y) < 1 {
			at, nearest = &p.at, d
		}
	}
	return at
}

// patrol keeps a bot on the move about a point.
func (g *game) patrol(w *room.World, f *fighter, about level.Vec) level.Vec {
	b := &f.brain
	if w.Ticks() >= b.postUntil || physics.Feet(f.Body()).Distance(b.post) < 1.5 || b.post.Distance(about) > 8 {
		dir := physics.Facing(2*math.Pi*g.rng.Float64(), 0)
		free := w.Level().Cast(about.Add(level.Vec{Y: 0.6}), dir, 6)
		b.post, b.postUntil = about.Add(dir.Scale(max(free-1, 0))), w.Ticks()+3*second
	}
	return b.post
}

// lookAround picks the nearest enemy who is in front of the bot, close to it, or
// already its foe. One who has the flag comes first.
func (g *game) lookAround(w *room.World, f *fighter) {
	b, eye := &f.brain, physics.Eye(f.Body())
	before, nearest := b.foe, sightRange
	b.foe, b.lookAt = nil, w.Ticks()+lookTime
	for _, enemy := range g.fighters {
		at := physics.Middle(enemy.Body())
		d := eye.Distance(at)
		if g.carries(enemy) {
			d /= 3
		}
		noticed := enemy == before || d < 6 || offAim(f, at) < 1.1
		if enemy.team != f.team && !enemy.dead() && !enemy.shielded && d < nearest && noticed && !w.Level().Blocked(eye, at) {
			b.foe, nearest = enemy, d
		}
	}
	if b.foe != nil && b.foe != before {
		b.foeAt, b.foePace = physics.Feet(b.foe.Body()), level.Vec{}
		g.takeAim(f, w.Ticks())
	}
}

// fight returns where to look, which is at the ground that the foe will have run to,
// and the trigger when the time is right.
func (g *game) fight(w *room.World, f *fighter) (look *level.Vec, hold proto.Keys) {
	b, body := &f.brain, f.Body()
	if b.foe == nil || b.foe.dead() || g.over {
		return nil, 0
	}
	eye, seen := physics.Eye(body), physics.Feet(b.foe.Body())
	pace := seen.Sub(b.foeAt).Scale(second)
	b.foeAt, b.foePace = seen, b.foePace.Scale(0.92).Add(level.Vec{X: pace.X, Z: pace.Z}.Scale(0.08))
	at := seen.Add(b.foePace.Scale(eye.Distance(seen) / rules.Launcher.Projectile.Speed)).Add(b.miss)
	if seen.Y > body.Y+1 { // Its floor cannot be seen from below.
		at.Y += physics.Height / 2
	}
	free := w.Level().Cast(eye, physics.Facing(body.Yaw, body.Pitch), safeRange) >= safeRange
	if w.Ticks() >= b.fireAt && f.Rockets() > 0 && f.Arms.Wait == 0 && offAim(f, at) < 0.15 && free {
		g.takeAim(f, w.Ticks()+uint64(rules.Launcher.Reload/proto.TickDuration))
		hold = rules.Fire
	}
	return &at, hold
}

// takeAim settles when the next shot goes, at the soonest, and how far off it is.
func (g *game) takeAim(f *fighter, from uint64) {
	b := &f.brain
	spread := 0.4 + 0.08*physics.Feet(f.Body()).Distance(b.foeAt)
	b.miss = level.Vec{X: spread * g.rng.NormFloat64(), Y: 0.3, Z: spread * g.rng.NormFloat64()}
	b.fireAt = from + second/3 + g.rng.Uint64N(second/2)
}

// offAim is the angle between where a fighter looks and a point.
func offAim(f *fighter, at level.Vec) float64 {
	b := f.Body()
	chord := physics.Facing(b.Yaw, b.Pitch).Distance(physics.Eye(b).Toward(at))
	return 2 * math.Asin(min(chord/2, 1))
}
