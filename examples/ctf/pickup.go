package main

import (
	"time"

	"github.com/tinyfps/tinyfps/examples/ctf/rules"
	"github.com/tinyfps/tinyfps/room"
)

const (
	restockTime = 15 * time.Second
	kitHealth   = 50
	boxAmmo     = 8
	mostAmmo    = 20
)

func (g *game) servePickups(w *room.World) {
	for i := range g.pickups {
		pickup := &g.pickups[i]
		g.things.Offer(w, pickup, restockTime, func(p *room.Player) bool {
			f := g.match.Of(p)
			return f.Alive() && f.gain(pickup.Kind)
		})
	}
}

// gain reports whether the fighter had any use for a pickup.
func (f *fighter) gain(kind string) bool {
	before := *f.Gear
	if kind == medikit {
		f.Health = min(f.Health+kitHealth, rules.FullHealth)
	} else {
		f.Arms.Loaded[0] += min(boxAmmo, mostAmmo-f.Rockets())
	}
	return *f.Gear != before
}
