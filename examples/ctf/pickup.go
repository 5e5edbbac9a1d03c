package main

import (
	"time"

	"github.com/tinyfps/tinyfps/examples/ctf/rules"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/match"
)

const (
	restockTime = 15 * time.Second
	kitHealth   = 50
	boxAmmo     = 8
	mostAmmo    = 20
)

func (g *game) servePickups(w *room.World) {
	for i := range g.pickups {
		p := &g.pickups[i]
		if p.stock == nil && p.restock.Done(w) {
			p.stock = g.things.Add(w, p.kind, p.at)
		}
		for f := range g.match.Players() {
			if p.stock != nil && touches(w, f, p.at) && f.gain(p.kind) {
				p.stock.Remove()
				p.stock, p.restock = nil, match.After(w, restockTime)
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
