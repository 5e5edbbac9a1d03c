package entity

import (
	"time"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
)

// pickupReach is in metres, from a player's middle to where that would be if it stood on the pickup.
const pickupReach = 1.3

// A Pickup is a position at which an entity lies until a player takes it, and later reappears. It is saved with the
// struct that holds it.
type Pickup struct {
	Kind string
	At   level.Vec

	stock *Entity // nil while it is gone
	back  uint64  // the tick at which it returns
}

// Stocked reports whether the pickup is available.
func (p *Pickup) Stocked() bool {
	return p.stock != nil && p.stock.set.slots[p.stock.slot].entity == p.stock
}

// Offer keeps a pickup stocked, and calls take for each player who touches it. If take returns true, the pickup
// disappears for the restock time. Call Offer in every Tick hook.
func (s *Set) Offer(w *room.World, p *Pickup, restock time.Duration, take func(*room.Player) bool) {
	if w.Ticks() < p.back {
		return
	}
	if !p.Stocked() {
		p.stock = s.Add(w, p.Kind, p.At)
	}
	at := p.At.Add(level.Vec{Y: physics.Height / 2})
	for player := range w.Players() {
		from := physics.Middle(player.Body())
		if from.Distance(at) < pickupReach && !w.Level().Blocked(from, at) && take(player) {
			p.stock.Remove()
			p.stock, p.back = nil, w.Ticks()+uint64(max(restock, 0)/proto.TickDuration)
			return
		}
	}
}
