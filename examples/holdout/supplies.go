package main

import (
	"time"

	"github.com/tinyfps/tinyfps/examples/holdout/rules"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/entity"
)

const restockTime = 25 * time.Second

// gunOf is the weapon that comes with each kind of ammunition.
var gunOf = map[string]uint8{"shells": rules.Shotgun, "grenades": rules.Launcher}

func (g *game) laySupplies(w *room.World) {
	g.supplies = nil
	for _, thing := range w.Level().Things() {
		if thing.Kind != "lair" {
			g.supplies = append(g.supplies, &entity.Pickup{Kind: thing.Kind, At: physics.Feet(physics.Spawn(w.Level(), thing.Spawn))})
		}
	}
}

func (g *game) runSupplies(w *room.World) {
	for _, supply := range g.supplies {
		g.things.Offer(w, supply, restockTime, func(p *room.Player) bool {
			s := g.match.Of(p)
			taken := s.Alive() && give(supply.Kind, s.gear())
			if taken {
				w.Broadcast("took", took{s.ID(), supply.Kind})
			}
			return taken
		})
	}
}

// give reports whether a supply was of any use.
func give(kind string, gear *rules.Gear) bool {
	before, arms := *gear, &gear.Arms
	if gun, isAmmunition := gunOf[kind]; isAmmunition {
		if !arms.Owned[gun] {
			arms.Owned[gun], arms.Held, arms.Reloading = true, gun, 0
		}
		arms.Loaded[gun], arms.Spare[gun] = rules.Guns.List[gun].Magazine, rules.Guns.List[gun].Spare
	} else {
		gear.Health = min(gear.Health+40, 100)
	}
	return *gear != before
}
