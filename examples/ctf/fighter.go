package main

import (
	"github.com/tinyfps/tinyfps/examples/ctf/rules"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/room"
)

const (
	deadTime   = 4 * second
	shieldTime = 2 * second
)

// spawn starts a new life at the team's base.
func (g *game) spawn(w *room.World, f *fighter) {
	// The library refuses only a place with no room to stand, a bad colour or a
	// motion out of range. A player then stays as it was, which harms nobody.
	_ = w.RespawnAt(f.Player, g.field.starts[f.team])
	_ = w.SetColor(f.Player, teamColors[f.team])
	*f.Gear, f.brain = rules.Rules.Start, brain{}
	f.shielded, f.until = true, w.Ticks()+shieldTime
	g.refit(w, f)
}

// live is what time does to a fighter in one tick.
func (g *game) live(w *room.World, f *fighter) {
	switch now := w.Ticks(); {
	case w.Absent(f.Player):
		if !f.dead() {
			g.bench(w, f)
		}
	case f.dead() && now >= f.until:
		g.spawn(w, f)
	case f.shielded && now >= f.until:
		f.shielded = false
	case !f.dead() && !f.shielded && !g.over:
		g.hurt(w, f, nil, w.Level().HazardAt(physics.Feet(f.Body())).Damage/second)
	}
}

// pit kills a fighter on a floor that kills, shield or no shield.
func (g *game) pit(w *room.World, p *room.Player) {
	if f := g.fighter(p); !f.dead() {
		g.hurt(w, f, nil, rules.FullHealth)
	}
}

// hurt takes a nil attacker for a floor.
func (g *game) hurt(w *room.World, f, by *fighter, damage float64) {
	if f.Health -= float32(damage); f.Health > 0 {
		return
	}
	f.Deaths++
	if by != nil && by != f {
		by.Kills++
	}
	w.Broadcast("kill", killMessage{By: by.badge(), Victim: f.badge()})
	g.bench(w, f)
}

// bench takes a fighter out of play until its next life.
func (g *game) bench(w *room.World, f *fighter) {
	f.Health, f.shielded, f.until = 0, false, w.Ticks()+deadTime
	if g.carries(f) {
		g.dropFlag(w, f)
	}
	g.refit(w, f)
}
