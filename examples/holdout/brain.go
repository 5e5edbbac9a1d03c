package main

import (
	"slices"
	"time"

	"github.com/tinyfps/tinyfps/examples/holdout/rules"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/bot"
)

// Bots are steady partners, who aim at the chest and leave the launcher to people.
var skill = bot.Skill{Range: 22, Error: 0.6, Pause: time.Second / 8, Burst: time.Second / 2}

// threat ranks a monster as a bot's target.
func threat(m *monster) float64 {
	return [...]float64{stalking: 1, windingUp: 1.5, striking: 1.5, recovering: 1, dying: 0}[m.act]
}

func (g *game) think(w *room.World, p *room.Player) bot.Order {
	s := g.match.Of(p)
	arms, order := &s.gear().Arms, bot.Order{Goto: g.errand(s)}
	s.aim.Watch(w, p, skill, slices.Values(g.monsters), threat)
	look, fire := s.aim.Shoot(w, p, skill, arms.Reloading == 0)
	if order.Look = look; fire {
		order.Hold = rules.Fire
	}
	if foe := s.aim.Foe; foe != nil {
		d, here := apart(p.Body(), foe.Body()), physics.Feet(p.Body())
		if d < 6 && order.Goto == nil {
			order.Goto = s.headFor(here.Add(physics.Feet(foe.Body()).Toward(here).Scale(4)))
		}
		order.Dodge = foe.act == windingUp || foe.act == striking
		if foe.act == striking && foe.breed().armoured && d < 6 {
			order.Hold |= rules.Dash
		}
		if d < 8 && arms.Owned[rules.Shotgun] {
			order.Hold |= rules.Second
		} else if d > 12 || arms.Held == rules.Launcher {
			order.Hold |= rules.First
		}
	}
	for thing := range g.things.All() {
		if thing.Kind() == "fireball" && thing.At().Distance(physics.Eye(p.Body())) < 8 {
			order.Hold |= rules.Crouch
		}
	}
	if order.Goto == nil {
		order.Goto = g.post(s)
	}
	order.Stand = order.Goto == nil && !order.Dodge
	return order
}

// errand is where a bot is needed: by a partner who is down, or at a supply that it lacks.
func (g *game) errand(s *survivor) *level.Vec {
	for partner := range g.match.Players() {
		if !partner.Alive() && !partner.Away() && g.nearestStanding(partner.Body()) == s {
			return s.headFor(physics.Feet(partner.Body()))
		}
	}
	gear := s.gear()
	for _, supply := range g.supplies {
		lacks := supply.Kind == "medikit" && gear.Health < 50 || supply.Kind == "shells" && g.wave > 1 && !gear.Arms.Owned[rules.Shotgun]
		if lacks && supply.Stocked() && supply.At.Distance(physics.Feet(s.Body())) < 18 {
			return &supply.At
		}
	}
	return nil
}

// post is where the first person stands, or nil if the bot is near enough to that.
func (g *game) post(s *survivor) *level.Vec {
	centre := g.home
	for partner := range g.match.Players() {
		if !partner.Bot() && !partner.Away() {
			centre = physics.Feet(partner.Body())
			break
		}
	}
	if centre.Distance(physics.Feet(s.Body())) < 5+float64(s.ID()) {
		return nil
	}
	return s.headFor(centre)
}

// headFor returns a pointer for an order, without allocating.
func (s *survivor) headFor(goal level.Vec) *level.Vec {
	s.goal = goal
	return &s.goal
}
