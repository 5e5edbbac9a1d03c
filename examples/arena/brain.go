package main

import (
	"github.com/tinyfps/tinyfps/examples/arena/rules"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/physics/kit"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/bot"
)

// loud is what is left of a reload for as long as its shot can be heard.
const loud = kit.Timer(rules.ReloadTime/proto.TickDuration) * 5 / 6

// steer has a bot roam until it notices a foe, fight while it sees one, and then look where that was.
func (g *game) steer(w *room.World, p *room.Player) bot.Order {
	f := g.match.Of(p)
	if !f.Alive() {
		return bot.Order{Stand: true}
	}
	skill := bot.Skill{Error: 1 + float64(p.ID()%3)/4}
	f.aim.Watch(w, p, skill, g.match.Players(), func(other *fighter) float64 {
		switch {
		case other == f || !g.match.Vulnerable(other):
			return 0
		case other.gear.Reload > loud:
			return 8
		}
		return 1
	})
	look, fire := f.aim.Shoot(w, p, skill, f.gear.Reload == 0)
	order := bot.Order{Look: look, Goto: f.aim.LastSeen(w)}
	order.Dodge = look != nil && (f.gear.Reload > 0 || physics.Eye(p.Body()).Distance(*look) < 12)
	switch {
	case fire:
		order.Hold = rules.Fire
	case look != nil && f.gear.Reload > 0 && g.match.Rand().IntN(2*proto.TickRate) == 0:
		order.Hold = rules.Dash
	}
	return order
}
