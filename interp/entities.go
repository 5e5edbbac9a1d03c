package interp

import (
	"encoding/json"
	"math"
	"slices"

	"github.com/tinyfps/tinyfps/proto"
)

// This file's JavaScript twin is transport/web/client/net/interp/entities.js.

// mostVersions is how many changes of one slot can wait for their ticks to be
// drawn. A change each tick needs one for each tick of delay.
const mostVersions = 32

// Entities turns [proto.Entity] messages into positions. Each message takes effect when its tick is drawn,
// so a rocket explodes at the moment when it visibly reaches its target. The zero value is ready, and
// serves one connection. It is not safe for concurrent use.
type Entities struct {
	slots [][]proto.Entity // the versions of each, oldest first
}

// Entity is one entity as it should be drawn.
type Entity struct {
	ID           int
	Kind         string
	X, Y, Z, Yaw float64
	// VX, VY and VZ are its velocity if it flies, in m/s.
	VX, VY, VZ float64
	// Follows is the id of the player that carries it, or [proto.NoSeat].
	Follows int
	// Floor is [proto.Entity.Floor], for a caller that draws lifts at a different tick.
	Floor int
	// State is the game's own JSON, or nil. Do not change its bytes.
	State json.RawMessage
}

// Push adds a message.
func (es *Entities) Push(e proto.Entity) {
	if e.Slot == proto.AllSlots {
		es.slots = nil
	}
	if e.Slot < 0 || e.Slot >= proto.MaxEntities {
		return
	}
	for len(es.slots) <= e.Slot {
		es.slots = append(es.slots, nil)
	}
	versions := es.slots[e.Slot]
	versions = append(versions, e)
	es.slots[e.Slot] = slices.Delete(versions, 0, max(len(versions)-mostVersions, 0))
}

// At appends to dst each entity as it should be drawn at a tick from [Timeline.Tick], and discards older
// versions. If tick is NaN, each entity stands still at its newest version. body must return a player as
// it is drawn, including the local player. An entity that follows a player who is not drawn is omitted.
func (es *Entities) At(tick float64, body func(id int) (proto.Body, bool), dst []Entity) []Entity {
	for slot, versions := range es.slots {
		i := len(versions) - 1
		for i >= 0 && TicksSince(versions[i].Tick, tick) < 0 {
			i--
		}
		if i < 0 {
			continue
		}
		es.slots[slot] = slices.Delete(versions, 0, i)
		if drawn, ok := drawEntity(&es.slots[slot][0], tick, body); ok {
			dst = append(dst, drawn)
		}
	}
	return dst
}

// Slots returns the versions of each slot, starting with the version that was last drawn. Do not modify
// the slices.
func (es *Entities) Slots() [][]proto.Entity { return es.slots }

// TicksSince returns the number of ticks from a 16-bit tick to a tick from [Timeline.Tick], or 0 if tick
// is NaN. Sixteen bits are enough for entities, because the server resends each every few minutes.
func TicksSince(then uint16, tick float64) float64 {
	if math.IsNaN(tick) {
		return 0
	}
	whole := math.Floor(tick)
	return float64(proto.Diff(uint16(int(whole)), then)) + tick - whole
}

func drawEntity(e *proto.Entity, tick float64, body func(int) (proto.Body, bool)) (Entity, bool) {
	d := Entity{ID: e.ID, Kind: e.Kind, Yaw: e.Yaw, Follows: proto.NoSeat, Floor: e.Floor, State: e.State}
	at, velocity := e.Flown(TicksSince(e.Tick, tick))
	if e.Follows {
		carrier, drawn := body(e.Player)
		if !drawn {
			return d, false
		}
		at, velocity = e.Carried(carrier), [3]float64{}
		d.Follows, d.Yaw = e.Player, e.Yaw+carrier.Yaw
	}
	d.X, d.Y, d.Z = at[0], at[1], at[2]
	d.VX, d.VY, d.VZ = velocity[0], velocity[1], velocity[2]
	return d, e.Kind != ""
}
