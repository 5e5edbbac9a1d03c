package room

import (
	"slices"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

// This file takes entities from package entity, and decides who is told of each.

// secretTicks is how long the place of an entity gives away the player from whom it flew off.
const secretTicks = 18

// PublishEntity sets one of the room's entity slots. Clients receive the change with the next snapshot.
// Games should use package entity, which calls this method.
//
// The first call must be for [proto.AllSlots]. A second such call panics, because two users of the slots
// would overwrite each other. A slot beyond the last is logged as an error.
func (w *World) PublishEntity(e proto.Entity, to Audience) {
	switch slots := &w.enter().feed.Entities; {
	case e.Slot == proto.AllSlots && slots.Started():
		panic("room: a second entity.Set is in use; keep one for the room's whole life, and Clear it for a new round")
	case e.Slot == proto.AllSlots:
		slots.Start()
	case e.Slot >= proto.MaxEntities:
		if !w.entities.overflowed {
			w.entities.overflowed = true
			w.cfg.Logger.Error("too many entities: clients receive no new entity until others are removed", "limit", proto.MaxEntities, "kind", e.Kind)
		}
	default:
		owner := proto.NoSeat
		if w.has(to.Owner) {
			owner = to.Owner.ID()
		}
		slots.Set(e, owner)
		all := &w.entities.audiences
		*all = append(*all, make([]Audience, max(e.Slot+1-len(*all), 0))...)
		(*all)[e.Slot] = to
	}
	w.changed = w.changed || len(w.players) == 0 // No snapshot will come.
}

// surveyEntities lists those that sight must judge, as they are at this tick.
func (w *World) surveyEntities() {
	s := &w.entities
	if s.things, s.slots = s.things[:0], s.slots[:0]; !w.hidesThings() {
		return
	}
	for slot, to := range s.audiences {
		if e, _ := w.feed.Entities.Slot(slot); e.Kind != "" && !e.Follows && !to.Everyone {
			// Its speed is left out. Clients draw it late enough, and to send a rocket ahead of
			// time would show where it was fired.
			at, _ := e.Flown(float64(proto.Diff(uint16(w.sim.Tick), e.Tick)))
			base := level.Vec{X: at[0], Y: at[1] - to.Below, Z: at[2]}
			s.things = append(s.things, Thing{ID: e.ID, Kind: e.Kind, At: base, Radius: to.Radius, Height: to.Below + to.Above})
			s.slots = append(s.slots, slot)
		}
	}
}

// askEntities says by slot which entities a viewer is told of, or nil for all. players is what
// askVisible said of that viewer. Check w.failed afterwards.
func (w *World) askEntities(viewer *Player, players []bool) []bool {
	s := &w.entities
	if len(s.audiences) == 0 || !w.hidesThings() {
		return nil
	}
	seen := w.askSees(viewer, s.things)
	if w.failed {
		return nil
	}
	var seenPlayers [proto.MaxPlayers + 1]bool
	for i, p := range w.players {
		seenPlayers[p.ID()] = players == nil || players[i]
	}
	s.shown = slices.Grow(s.shown[:0], len(s.audiences))
	for slot, to := range s.audiences {
		e, _ := w.feed.Entities.Slot(slot)
		s.shown = append(s.shown, to.Everyone || !e.Follows || seenPlayers[uint8(e.Player)])
	}
	for i, is := range seen {
		to := &s.audiences[s.slots[i]]
		if is && viewer != nil && to.Source != nil && w.sim.Tick-to.Left < secretTicks && !seenPlayers[to.Source.ID()] {
			// Sight has a margin, which could take in the hidden player's very place.
			at := s.things[i].At.Add(level.Vec{Y: to.Below})
			is = !w.sim.Level().Blocked(physics.Eye(viewer.Body()), at)
		}
		s.shown[s.slots[i]] = is || viewer != nil && viewer == to.Owner
	}
	if viewer == nil && !slices.Contains(s.shown, false) && !slices.Contains(players, false) {
		return nil // A spectator who sees all may know where each came from.
	}
	return s.shown
}

// tellEntities brings a live viewer's entities up to date, after surveyEntities.
func (w *World) tellEntities(p *Peer, players []bool) {
	var shown []bool
	if !p.viewer.Observer {
		shown = w.askEntities(p.player, players)
	}
	if !w.failed {
		w.feed.SendEntities(&p.viewer, w.sim.Tick, shown)
	}
}

// recordEntities is tellEntities for the delayed view.
func (w *World) recordEntities(players []bool) {
	if shown := w.askEntities(nil, players); !w.failed {
		w.feed.RecordEntities(w.sim.Tick, shown)
	}
}

// tellEntitiesAlone is for a room with no players, which sends no snapshots.
func (w *World) tellEntitiesAlone() {
	w.surveyEntities()
	for _, p := range w.peers {
		if p.viewer.Live() {
			w.tellEntities(p, nil)
		}
	}
	if w.feed.Recording() {
		w.recordEntities(nil)
	}
}
