package main

import (
	"github.com/tinyfps/tinyfps/examples/ctf/rules"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
)

func (g *game) spawn(w *room.World, f *fighter) {
	f.Gear, f.brain = room.Gear[rules.Gear](f.Player), brain{}
	*f.Gear = rules.Rules.Start
	g.refit(w, f)
}

func (g *game) die(w *room.World, f *fighter) {
	if f.Health = 0; g.carries(f) {
		g.dropFlag(w, f)
	}
	g.refit(w, f)
}

// burn does the damage of floors for one tick.
func (g *game) burn(w *room.World) {
	for f := range g.match.Players() {
		if g.match.Vulnerable(f) {
			g.hurt(w, f, nil, w.Level().HazardAt(physics.Feet(f.Body())).Damage/proto.TickRate)
		}
	}
}

// pit kills a fighter on a floor that kills, shield or no shield.
func (g *game) pit(w *room.World, p *room.Player) {
	if f := g.match.Of(p); f.Alive() {
		g.hurt(w, f, nil, rules.FullHealth)
	}
}

type fragMessage struct {
	By     int `json:"by"` // -1 for a floor, or for one who has left
	Victim int `json:"victim"`
}

// hurt takes a nil attacker for a floor.
func (g *game) hurt(w *room.World, f, by *fighter, damage float64) {
	if f.Health -= float32(damage); f.Health > 0 {
		return
	}
	f.Stats[deaths]++
	switch by {
	case nil:
		g.match.Announce(w, "The floor killed ", f)
	case f:
		g.match.Announce(w, f, " blew up")
	default:
		by.Stats[kills]++
		g.match.Announce(w, by, " blasted ", f)
		by = g.match.Of(by.Player) // A rocket can outlive its owner's seat.
	}
	w.Broadcast("frag", fragMessage{by.id(), f.ID()})
	g.match.Kill(w, f)
}
