package main

import (
	"time"

	"github.com/tinyfps/tinyfps/examples/holdout/rules"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/match"
)

const restockTime = 25 * time.Second

// gunOf is the weapon that comes with each kind of ammunition.
var gunOf = map[string]uint8{"shells": rules.Shotgun, "grenades": rules.Launcher}

func (g *game) laySupplies(w *room.World) {
	g.supplies = nil
	for _, thing := range w.Level().Things() {
		if thing.Kind != "lair" {
			g.supplies = append(g.supplies, &supply{kind: thing.Kind, at: physics.Feet(physics.Spawn(w.Level(), thing.Spawn))})
		}
	}
}

func (g *game) runSupplies(w *room.World) {
	for _, supply := range g.supplies {
		if supply.shown == nil && supply.back.Done(w) {
			supply.shown = g.things.Add(w, supply.kind, supply.at)
		}
		for s := range g.match.Players() {
			if supply.shown != nil && s.Alive() && supply.at.Distance(physics.Feet(s.Body())) < 1.3 && supply.give(s.gear()) {
				supply.shown.Remove()
				supply.shown, supply.back = nil, match.After(w, restockTime)
				w.Broadcast("took", took{s.ID(), supply.kind})
			}
		}
	}
}

// give reports whether the supply was of any use.
func (s *supply) give(gear *rules.Gear) bool {
	before, arms := *gear, &gear.Arms
	if gun, isAmmunition := gunOf[s.kind]; isAmmunition {
		if !arms.Owned[gun] {
			arms.Owned[gun], arms.Held, arms.Reloading = true, gun, 0
		}
		arms.Loaded[gun], arms.Spare[gun] = rules.Guns.List[gun].Magazine, rules.Guns.List[gun].Spare
	} else {
		gear.Health = min(gear.Health+40, 100)
	}
	return *gear != before
}
