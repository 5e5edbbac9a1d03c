package main

import (
	"math"
	"time"

	"github.com/tinyfps/tinyfps/examples/ctf/rules"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/bot"
	"github.com/tinyfps/tinyfps/room/match"
)

var skill = bot.Skill{Range: 30, Pause: 30 * time.Millisecond, Error: 4, Speed: rules.Launcher.Projectile.Speed, Splash: true}

func (g *game) steer(w *room.World, p *room.Player) bot.Order {
	f := g.match.Of(p)
	if !f.Alive() {
		return bot.Order{Stand: true}
	}
	if !f.brain.planned {
		g.plan(f)
	}
	aim := &f.brain.aim
	aim.Watch(w, p, skill, g.match.Players(), func(enemy *fighter) float64 {
		switch {
		case enemy.Team() == f.Team() || !g.match.Vulnerable(enemy):
			return 0
		case g.carries(enemy):
			return 3
		}
		return 1
	})
	goal := g.goalOf(w, f)
	look, fire := aim.Shoot(w, p, skill, f.Rockets() > 0 && f.Arms.Wait == 0)
	order := bot.Order{Goto: &goal, Look: look, Sprint: aim.Foe == nil || g.carries(f)}
	if fire {
		order.Hold = rules.Fire
	}
	return order
}

// plan makes a bot its team's defender if there is none, and it can be spared.
func (g *game) plan(f *fighter) {
	mates, defended := 0, false
	for mate := range g.match.Players() {
		if mate != f && mate.Team() == f.Team() {
			mates, defended = mates+1, defended || mate.brain.defends
		}
	}
	f.brain.planned, f.brain.defends = true, mates >= 2 && !defended
	if supplies := g.field().supplies; len(supplies) > 0 {
		detour := supplies[g.match.Rand().IntN(len(supplies))].At
		f.brain.detour = &detour
	}
}

// goalOf returns the most pressing place for a bot to go.
func (g *game) goalOf(w *room.World, f *fighter) level.Vec {
	b, here := &f.brain, physics.Feet(f.Body())
	ours, theirs := &g.flags[f.Team()], &g.flags[other(f.Team())]
	base, enemyBase := g.field().stands[f.Team()], g.field().stands[other(f.Team())]
	if b.detour != nil && (here.Distance(*b.detour) < 2 || here.Distance(enemyBase) < 15) {
		b.detour = nil
	}
	switch need := g.need(f); {
	case !g.match.Playing():
		return g.patrol(w, f, base)
	case ours.status == dropped && (b.defends || here.Distance(ours.At()) < 20):
		return ours.At()
	case g.carries(f) && ours.status == home:
		return base
	case g.carries(f):
		return g.patrol(w, f, base)
	case theirs.status == dropped && here.Distance(theirs.At()) < 30:
		return theirs.At()
	case b.aim.Foe != nil && g.carries(b.aim.Foe):
		return physics.Feet(b.aim.Foe.Body())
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
		wanted := p.Kind == medikit && f.Health <= kitHealth || p.Kind == rocketBox && f.Rockets() <= 2
		if d := here.Distance(p.At); wanted && p.Stocked() && d < nearest && math.Abs(p.At.Y-here.Y) < 1 {
			at, nearest = &p.At, d
		}
	}
	return at
}

// patrol keeps a bot on the move about a point.
func (g *game) patrol(w *room.World, f *fighter, about level.Vec) level.Vec {
	b := &f.brain
	if b.leavePost.Done(w) || physics.Feet(f.Body()).Distance(b.post) < 1.5 || b.post.Distance(about) > 8 {
		dir := physics.Facing(2*math.Pi*g.match.Rand().Float64(), 0)
		free := w.Level().Cast(about.Add(level.Vec{Y: 0.6}), dir, 6)
		b.post, b.leavePost = about.Add(dir.Scale(max(free-1, 0))), match.After(w, 3*time.Second)
	}
	return b.post
}
