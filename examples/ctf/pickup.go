package main

import (
	"github.com/tinyfps/tinyfps/examples/ctf/rules"
	"github.com/tinyfps/tinyfps/room"
)

const (
	restockTime = 15 * second
	kitHealth   = 50
	boxAmmo     = 8
	mostAmmo    = 20
)

func (g *game) servePickups(w *room.World) {
	for i := range g.pickups {
		p := &g.pickups[i]
		if p.stock == nil && w.Ticks() >= p.restockAt {
			p.stock = g.things.Add(w, p.kind, p.at)
		}
		for _, f := range g.fighters {
			if p.stock != nil && touches(w, f, p.at) && f.gain(p.kind) {
				p.stock.Remove()
				p.stock, p.restockAt = nil, w.Ticks()+restockTime
			}
		}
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
