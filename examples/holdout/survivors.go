package main

import (
	"fmt"
	"math"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
)

const (
	// A partner who stays within reviveReach metres for reviveSeconds gets a player up.
	reviveReach, reviveSeconds  = 2.2, 2.5
	revivedHealth, restedHealth = 50, 80
)

func apart(a, b proto.Body) float64 { return physics.Feet(a).Distance(physics.Feet(b)) }

// nearestStanding returns nil if everyone is down.
func (g *game) nearestStanding(to proto.Body) (nearest *survivor) {
	least := math.Inf(1)
	for s := range g.match.Players() {
		if d := apart(s.Body(), to); s.Alive() && d < least {
			nearest, least = s, d
		}
	}
	return nearest
}

func (g *game) harm(w *room.World, s *survivor, amount float64, by string, from level.Vec) {
	if !g.match.Vulnerable(s) {
		return
	}
	w.Broadcast("hurt", hurt{s.ID(), by, from})
	if s.gear().Health -= float32(amount); s.gear().Health <= 0 {
		g.match.Kill(w, s)
		g.match.Announce(w, s, " was downed by ", by)
	}
}

func (g *game) runSurvivors(w *room.World) {
	for s := range g.match.Players() {
		feet, gear := physics.Feet(s.Body()), s.gear()
		if burn := w.Level().HazardAt(feet).Damage; burn > 0 && w.Ticks()%(proto.TickRate/4) == 0 {
			g.harm(w, s, burn/4, "lava", feet)
		}
		switch helper := g.nearestStanding(s.Body()); {
		case helper == nil:
			g.match.End(w, fmt.Sprint("Overrun in wave ", g.wave))
		case s.Alive() || s.Away() || apart(s.Body(), helper.Body()) > reviveReach:
			gear.Revival = max(gear.Revival-1, 0)
		case gear.Revival < 100:
			gear.Revival += 100 / reviveSeconds / proto.TickRate
		case g.match.Revive(w, s):
			gear.Health, gear.Revival = revivedHealth, 0
			helper.Stats[revivals]++
			g.match.Award(w, helper, 50)
			g.match.Announce(w, helper, " revived ", s)
		}
	}
}

// recuperate keeps everyone up between waves, also those who join or come back then.
func (g *game) recuperate(w *room.World) {
	for s := range g.match.Players() {
		if s.Alive() || g.match.Revive(w, s) {
			s.gear().Health = max(s.gear().Health, restedHealth)
		}
	}
	g.match.SpawnDead(w) // None is left, but this spares a later newcomer the wait of one who has gone.
}
