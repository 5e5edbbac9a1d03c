package main

import (
	"github.com/tinyfps/tinyfps/examples/holdout/rules"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/physics/kit"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/entity"
)

// damage is that of a bullet, of one pellet, and at the heart of a blast.
var damage = [...]float64{rules.Rifle: 17, rules.Shotgun: 14, rules.Launcher: 205}

// factor scales it by where it lands.
var factor = map[string]float64{"head": 3, "body": 1, "armour": 0.3}

const blastRadius = 5

// fire is the host's half of a shot. The rules have already decided that there is one.
func (g *game) fire(w *room.World, p *room.Player, e physics.Event, aim proto.Aim) {
	if e.Name != kit.Fired && e.Name != kit.Pellet || g.things.Launch(w, p, e) != nil {
		return
	}
	shot, err := g.history.Shoot(w, p, aim, func(*room.Player) bool { return false }) // It passes through partners.
	for _, m := range g.monsters {
		if err != nil || m.Actor != shot.Actor {
			continue
		}
		how := "body"
		if m.breed().armoured && m.act != recovering {
			how = "armour"
		} else if shot.Zone == physics.Head {
			how = "head"
		}
		g.wound(w, m, g.match.Of(p), damage[e.Value], how, shot.From, shot.To)
	}
}

// wound hurts a monster at a point, and knocks it back unless it is armoured.
func (g *game) wound(w *room.World, m *monster, by *survivor, amount float64, how string, from, at level.Vec) {
	if m.act == dying || by == nil || !g.match.Playing() {
		return
	}
	if !m.breed().armoured {
		_ = m.Push(from.Toward(at).Scale(min(amount/7, 12)))
	}
	m.health -= amount * factor[how]
	w.Broadcast("hit", hit{by.ID(), m.ID(), m.Kind(), at, how, m.health <= 0})
	if m.health > 0 {
		return
	}
	if m.begin(w, dying); m.breed().flies { // So no aim is good enough for one who stands still.
		m.mark = by.Body().Shape.Eye()
		g.spit(w, m, by)
	}
	g.match.Award(w, by, m.breed().bounty)
	if by.Stats[kills]++; how == "head" {
		by.Stats[headshots]++
	}
	if m.breed().armoured {
		g.match.Announce(w, by, " felled a ", m.Kind())
	}
}

// runMissiles ends the flights of grenades, which hit monsters, and of fireballs, which hit players.
func (g *game) runMissiles(w *room.World) {
	for missile := range g.things.All() {
		switch missile.Kind() {
		case "grenade":
			if impact, ok := missile.ImpactAmong(nil, (*room.Actor).Solid); ok {
				g.explode(w, missile, impact)
			}
		case "fireball":
			impact, ok := missile.ImpactAmong(func(p *room.Player) bool { return g.match.Of(p).Alive() }, nil)
			if impact.Player != nil {
				g.harm(w, g.match.Of(impact.Player), breeds["gazer"].damage, "a gazer", impact.At.Sub(missile.Velocity()))
			}
			if ok {
				missile.Remove()
			}
		}
	}
}

// explode spares the players, and armour is no help against it.
func (g *game) explode(w *room.World, grenade *entity.Entity, impact entity.Impact) {
	grenade.Remove()
	w.Broadcast("blast", blast{impact.At})
	for _, m := range g.monsters {
		if share := impact.Splash(w, m.Body(), blastRadius); share > 0 {
			g.wound(w, m, g.match.Of(grenade.Owner()), damage[rules.Launcher]*share, "body", impact.At, physics.Middle(m.Body()))
		}
	}
}
