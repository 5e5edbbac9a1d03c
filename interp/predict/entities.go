package predict

import (
	"math"
	"slices"
	"time"

	"github.com/tinyfps/tinyfps/interp"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
)

// This file's JavaScript twin is transport/web/client/net/rules/shots.js.

// A shot is given up if the server has not launched it so many steps after its input, or so many
// ticks after it left.
const (
	launchSteps = 2 * patienceSteps
	launchTicks = 2 * proto.TickRate
)

// Entities combines the server's entities with the state of a [Predictor]. Entities that lie on a lift
// follow the lift as it is drawn. The player's own projectiles appear in the step that launches them. The
// zero value is ready. It is not safe for concurrent use.
type Entities struct {
	// Host receives the server's entity messages. Reset it for each connection.
	Host interp.Entities

	shots  []*shot
	lastID int
	now    time.Time
}

// At is like [interp.Entities.At]. picture is the level that [Predictor.Scene] returned for this frame.
// The player's own projectiles come last. Each has a negative id, which it keeps after the server confirms
// it.
func (es *Entities) At(p *Predictor, picture *level.Level, now time.Time, tick float64, body func(id int) (proto.Body, bool)) []interp.Entity {
	ticks := max(now.Sub(es.now).Seconds()*proto.TickRate, 0)
	es.now = now
	old := len(es.shots)
	for _, l := range p.play.ledger.launches {
		es.lastID--
		es.shots = append(es.shots, newShot(es.lastID, l))
	}
	p.play.ledger.launches = nil
	es.claim()

	all := es.Host.At(tick, body, nil)
	for i := range all {
		keepToFloor(&all[i], picture)
	}
	kept := es.shots[:0]
	for i, s := range es.shots {
		if i == old {
			ticks = 0 // It is at the gun in its first frame.
		}
		if !es.advance(s, p.host.Ack, ticks, tick, picture) {
			continue
		}
		kept = append(kept, s)
		if at := slices.IndexFunc(all, func(e interp.Entity) bool { return e.ID == s.hostID }); at >= 0 {
			e := s.drawn(all[at])
			all = append(slices.Delete(all, at, at+1), e)
		} else if !s.inStep {
			all = append(all, s.drawn(interp.Entity{}))
		}
	}
	es.shots = slices.Delete(es.shots, len(kept), len(es.shots))
	return all
}

// advance lets some ticks pass for a shot, and reports whether it is still there.
func (es *Entities) advance(s *shot, ack uint16, ticks, tick float64, picture *level.Level) bool {
	if s.hostID != 0 {
		slots := es.Host.Slots()
		return s.slot < len(slots) && s.follow(slots[s.slot], ticks, tick, picture)
	}
	s.fly(s.age+ticks, picture)
	s.waited += ticks
	return proto.Diff(ack, s.seq) <= launchSteps && s.waited <= launchTicks
}

// claim pairs each of the player's own entities with the waiting shot that is most like it.
func (es *Entities) claim() {
	if !slices.ContainsFunc(es.shots, func(s *shot) bool { return s.hostID == 0 }) {
		return
	}
	for slot, versions := range es.Host.Slots() {
		for i := range versions {
			host := &versions[i]
			if !host.Own || slices.ContainsFunc(es.shots, func(s *shot) bool { return s.hostID == host.ID }) {
				continue
			}
			var best *shot
			least := math.Inf(1)
			for _, s := range es.shots {
				if misfit := s.misfit(host); misfit < least {
					best, least = s, misfit
				}
			}
			if best != nil {
				best.hostID, best.slot = host.ID, slot
			}
		}
	}
}

// keepToFloor puts an entity that lies on a floor at that floor's height. The server's word is of the
// past, and lifts are drawn in the present. Its twin is in net/interp/entities.js.
func keepToFloor(e *interp.Entity, picture *level.Level) {
	if e.Floor < 1 || !picture.HasEffects() {
		return
	}
	space := picture.Locate(level.Vec{X: e.X, Y: e.Y, Z: e.Z})
	if space.Sector < 0 {
		return
	}
	floor, _ := picture.Planes(space.Sector)
	if slabs := picture.PieceSlabs(space.Piece); e.Floor > 1 && e.Floor-2 < len(slabs) {
		_, floor = picture.SlabPlanes(int(slabs[e.Floor-2]))
	}
	e.Y = floor.At(e.X, e.Z)
}
