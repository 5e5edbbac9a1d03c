package main

import "github.com/tinyfps/tinyfps/room"

const (
	deadTime   = 4 * second
	shieldTime = 2 * second
	refillTime = 3 * second // for one rocket, to a player who has none

	fullHealth          = 100
	startAmmo, mostAmmo = 10, 20
)

// spawn starts a new life at the team's base.
func (g *game) spawn(w *room.World, f *fighter) {
	// The library refuses only a place with no room to stand, a bad colour or a
	// motion out of range. A player then stays as it was, which harms nobody.
	_ = w.RespawnAt(f.Player, g.field.starts[f.team])
	_ = w.SetColor(f.Player, teamColors[f.team])
	f.dead, f.shielded, f.until = false, true, w.Ticks()+shieldTime
	f.vitals, f.brain = vitals{Health: fullHealth, Ammo: startAmmo}, brain{}
	g.refit(w, f)
}

// live is what time does to a fighter in one tick.
func (g *game) live(w *room.World, f *fighter) {
	switch now := w.Ticks(); {
	case w.Absent(f.Player):
		if !f.dead {
			g.bench(w, f)
		}
	case f.dead && now >= f.until:
		g.spawn(w, f)
	case f.shielded && now >= f.until:
		f.shielded = false
	case f.Ammo == 0 && now >= f.loadedAt+refillTime:
		f.Ammo++
	}
}

func (g *game) hurt(w *room.World, f, by *fighter, damage int) {
	if f.Health -= damage; f.Health > 0 {
		return
	}
	f.Deaths++
	if by != f {
		by.Kills++
	}
	w.Broadcast("kill", killMessage{By: by.badge(), Victim: f.badge()})
	g.bench(w, f)
}

// bench takes a fighter out of play until its next life.
func (g *game) bench(w *room.World, f *fighter) {
	f.dead, f.shielded, f.until, f.Health = true, false, w.Ticks()+deadTime, 0
	if g.carries(f) {
		g.dropFlag(w, f)
	}
	g.refit(w, f)
}
