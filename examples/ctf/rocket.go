package main

import (
	"slices"

	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/entity"
)

const (
	blastTicks = proto.TickRate / 2 // that clients have to draw one

	splashRadius = 3.6  // metres, to a player's middle
	knockback    = 11.0 // m/s, at the heart of a blast
	directDamage = 70
	splashDamage = 55
	ownShare     = 0.4 // of the damage, from one's own rocket
)

// event launches a rocket that the rules have fired.
func (g *game) event(w *room.World, p *room.Player, e physics.Event, _ proto.Aim) {
	if launched := g.things.Launch(w, p, e); launched != nil {
		f := g.match.Of(p)
		r := rocket{launched, f, shotLabel{By: f.ID(), Team: f.Team()}}
		r.SetState(r.label)
		g.rockets = append(g.rockets, r)
		f.Unshield()
	}
}

func (g *game) flyRockets(w *room.World) {
	g.rockets = slices.DeleteFunc(g.rockets, func(r rocket) bool {
		impact, hit := r.Impact(func(p *room.Player) bool {
			f := g.match.Of(p)
			return f.Alive() && f.Team() != r.label.Team
		})
		if hit {
			g.burst(w, r, impact)
		}
		return hit
	})
}

// burst throws and hurts the owner and its enemies, but never its friends.
func (g *game) burst(w *room.World, r rocket, impact entity.Impact) {
	at, victim := impact.At, g.match.Of(impact.Player)
	for f := range g.match.Players() {
		force := min(1.3*impact.Splash(w, f.Body(), splashRadius), 1)
		friend := f != r.owner && f.Team() == r.label.Team
		if !f.Alive() || f.Shielded() || friend || force == 0 {
			continue
		}
		_ = w.Push(f.Player, at.Toward(physics.Eye(f.Body())).Scale(knockback*force)) // It is finite.
		damage := splashDamage * force
		switch f {
		case r.owner:
			damage *= ownShare
		case victim:
			damage = directDamage
		}
		if g.match.Playing() {
			r.label.Hit = r.label.Hit || f != r.owner
			g.hurt(w, f, r.owner, damage)
		}
	}
	r.Remove()
	// A blast is only a picture. As an entity it shows just as its rocket is seen to arrive.
	blast := g.things.Add(w, "blast", at)
	blast.SetState(r.label)
	blast.RemoveAfter(blastTicks)
}
