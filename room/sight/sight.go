// Package sight keeps players, actors and entities that are behind walls out of a
// viewer's snapshots, which saves traffic and leaves a wall hack little to show.
//
// It errs toward showing. A player is left out only if no line could join the
// viewer's eye to any part of its body, wherever both can get within the look-ahead.
// It follows each player's own motion, the game's rules, and the map's slopes, slabs,
// doors, lifts, pads and teleporters, and needs nothing from the author of either.
// Its work for a snapshot has a budget, and a room that runs short of it hides fewer.
package sight

import "github.com/tinyfps/tinyfps/room"

// Visible is a [room.Hooks] Visible. Spectators see everyone, after
// [room.Config.SpectatorDelay].
func (f *Filter) Visible(w *room.World, viewer, target *room.Player) bool {
	if f.room == nil {
		f.serve(w)
	}
	if viewer == nil || viewer == target || f.Allies != nil && f.Allies(viewer, target) {
		return true
	}
	v, t := f.subject(viewer), f.subject(target)
	if f.judged != w.Ticks() || f.room != w.Room() || f.terrain.source != w.Level() || v.stale(viewer) || t.stale(target) {
		f.survey(w) // Sees may have been asked earlier in the tick, before the game moved anyone.
		f.judged = f.tick
	}
	known := &v.answers[t.id]
	if f.tick < known.shownUntil {
		return true
	}
	return known.apartAsOf < max(v.leashSerial, t.leashSerial) && f.judge(v, t) || len(v.exits) > 0 && f.seesOnArrival(v, t)
}

// Sees is a [room.Hooks] Sees. A room whose Visible is this filter's uses it unless it has
// another. Spectators see everything.
func (f *Filter) Sees(w *room.World, viewer *room.Player, t *room.Thing) bool {
	if viewer == nil {
		return true
	}
	s := f.subject(viewer)
	if f.tick != w.Ticks() || f.room != w.Room() || f.terrain.source != w.Level() || s.stale(viewer) {
		if f.survey(w); s.stale(viewer) {
			return true // It has left.
		}
	}
	if f.wantViews(s); len(s.exits) > maxExits {
		return true
	}
	spot := f.spot(t)
	for _, v := range s.views[:1+len(s.exits)] {
		if v == nil || v.shows(spot.pieces, &spot.reach, spot.heights) {
			return true
		}
	}
	return false
}

// serve ties the filter to its room.
func (f *Filter) serve(w *room.World) {
	if f.room == nil {
		f.room = w.Room()
		w.SetSight(f.Sees)
	}
	if f.room != w.Room() {
		panic("sight: two rooms share one Filter; make one for each room")
	}
}

// survey takes in the room as it is at a new tick.
func (f *Filter) survey(w *room.World) {
	f.serve(w)
	ticks := w.Ticks() - f.tick
	if f.terrain.source != w.Level() {
		f.changeLevel(w)
		ticks = snapshotTicks
	}
	f.serial++
	known := f.abilities
	f.tick, f.surveyed, f.players = w.Ticks(), f.serial, f.players[:0]
	for p := range w.Players() {
		f.players = append(f.players, f.observe(p))
	}
	if f.tryNextPlayer(); f.abilities != known {
		f.terrain.serial++ // No leash holds any longer.
	}
	f.terrain.update(f.players, f.ticksAhead())
	f.budget.earn(ticks)
	for _, s := range f.players {
		if s.share.earn(ticks, beamWork/len(f.players)); !f.leashHolds(s) {
			f.tether(s)
		}
	}
	f.takeTurnsToLook()
	for len(f.players) > 1 && f.terrain.charted < f.terrain.Pieces() && f.budget.charting > 0 {
		f.budget.charting -= account(f.sweep.chartNext(&f.terrain))
	}
}

// changeLevel starts afresh on the room's level. Everyone has respawned on it.
func (f *Filter) changeLevel(w *room.World) {
	f.terrain, f.gallery = newTerrain(w.Level(), f.terrain.serial), nil
	for _, s := range f.subjects {
		clear(s.views[:])
	}
	f.learnRules(w)
}
