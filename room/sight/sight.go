// Package sight provides visibility filtering. It leaves players, actors and entities that are behind walls out of
// a viewer's snapshots, which saves traffic and leaves a wall hack little to show.
//
// The filter is conservative. It hides a player only if no line could join the viewer's eye to any part of that
// player's body, from any positions that the two can reach within [Filter.LookAhead]. It accounts for each player's
// motion and pushes, and for slopes, slabs, doors, lifts, pads and teleporters. It needs no help from the map's
// author.
//
// # Maps
//
// A closed door hides what is behind it, unless it is unlocked and a player is about to trigger it. A viewer beside
// a teleporter also receives what is visible from the far end. A solid slab hides the storey beyond it where it is
// at least 4 cm thick and has no gap within reach of either player or between them. Lifts that are slabs,
// translucent slabs, gratings and water hide nothing. Actors and entities get 2.5 m more margin than players. Low
// walls and ledges do not hide them, and any that are outside the map are always shown.
//
// # Rules
//
// A client predicts an ability such as a dash before the server knows of it, so the filter learns the game's rules
// in advance. At a room's first snapshot on each map, it plays the rules with random buttons in an empty level. It
// measures how far and how high a body gets within the look-ahead, adds a fifth, and notes the body's shapes. Some
// trials set flags and counts in the gear to one, as a pickup might. After that, the filter tries each player's
// actual gear and motion up to three times a second. What it learns applies to all players until the map changes.
// It cannot foresee a step through a wall, or an ability that works only at some position in the real map.
//
// # Budget
//
// A room has a fixed budget for each snapshot, counted in portals rather than time, so results are the same on any
// machine. Each player has an equal share. A pair is charged to the player who has more left, so a client that
// wastes its own share sees nothing extra. Two players who have both run out get 0.6 m more margin each. If the
// budget cannot cover that either, the filter answers from cached views that have another 2.5 m of margin. The
// views are computed in turns, and a player who has none yet receives all actors and entities, and the other
// players who have none. A player who could be seen is never hidden.
//
// The rooms on a map also share a table of what can be seen through each portal, which they fill in gradually.
package sight

import "github.com/tinyfps/tinyfps/room"

// Visible reports whether a viewer could soon see a target. Use it as [room.Hooks.Visible]. Spectators see
// everyone, after [room.Config.SpectatorDelay].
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

// Sees reports whether a viewer could soon see an actor or an entity. A room that uses [Filter.Visible] also uses
// Sees, unless it sets its own [room.Hooks.Sees]. Spectators see everything.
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
