// Package sight keeps players, actors and entities that are behind walls out of a
// viewer's snapshots, which saves traffic and leaves a wall hack little to show.
//
// It errs toward showing. A player is left out only if no line could join the
// viewer's eye to any part of its body, wherever both can get within the look-ahead.
// It follows each player's own motion, the game's rules, and the map's slopes, slabs,
// doors, lifts, pads and teleporters, and needs nothing from the author of either.
package sight

import (
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/room"
)

const (
	// glimpseTicks is how long a player who may come into sight is shown before
	// the question is asked again. Showing is always safe, and asking is the cost.
	glimpseTicks = 6
	// manyPlayers is the most players for whom the question is asked exactly. Pairs grow
	// with the square, so a larger room makes do with the answers of leashes.
	manyPlayers = 32
)

// Visible is a [room.Hooks] Visible. Spectators see everyone, after
// [room.Config.SpectatorDelay].
func (f *Filter) Visible(w *room.World, viewer, target *room.Player) bool {
	if f.room == nil {
		f.serve(w)
	}
	if viewer == nil || viewer == target || f.Allies != nil && f.Allies(viewer, target) {
		return true
	}
	both, side := [2]*subject{f.subject(viewer), f.subject(target)}, 0
	if f.judged != w.Ticks() || f.room != w.Room() || f.terrain.source != w.Level() || both[0].stale(viewer) || both[1].stale(target) {
		f.survey(w) // Sees may have been asked earlier in the tick, before the game moved anyone.
		f.judged = f.tick
	}
	if viewer.ID() > target.ID() {
		both, side = [2]*subject{both[1], both[0]}, 1
	}
	p := &both[1].pairs[min(viewer.ID(), target.ID())]
	if lives := [2]uint64{both[0].life, both[1].life}; p.lives != lives {
		*p = pair{lives: lives}
	}
	return f.tick < p.shownUntil[side] || f.judge(p, both, side) || f.seesOnArrival(p, both, side)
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
	if s.view.leash != s.leashSerial {
		f.lookAround(s)
	}
	return f.spot(t).isIn(&s.view)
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
	if f.terrain.source != w.Level() {
		f.terrain = newTerrain(w.Level(), f.terrain.serial) // Everyone has respawned on it.
		f.learnRules(w)
	}
	known := f.abilities
	f.tick, f.players = w.Ticks(), f.players[:0]
	for p := range w.Players() {
		f.players = append(f.players, f.observe(p))
	}
	if f.tryNextPlayer(); f.abilities != known {
		f.terrain.serial++ // No leash holds any longer.
	}
	f.terrain.update(f.players, f.ticksAhead())
	for _, s := range f.players {
		if !f.leashHolds(s) {
			f.tether(s)
		}
	}
}

// judge asks first the questions that are cheap, or whose answers last.
func (f *Filter) judge(p *pair, both [2]*subject, side int) bool {
	leashes := [2]uint64{both[0].leashSerial, both[1].leashSerial}
	if p.apart && p.leashes == leashes {
		return false
	}
	// Most pairs are as they were a moment ago, so that says what to try.
	wasShown := f.tick < p.shownUntil[side]+glimpseTicks
	if wasShown && !f.terrain.source.Blocked(physics.Eye(both[0].at), physics.Eye(both[1].at)) {
		return f.showBoth(p)
	}
	if p.leashes != leashes && (!wasShown || len(f.players) > manyPlayers) {
		p.leashes, p.apart = leashes, !f.joins(p, [2]*region{&both[0].leash, &both[1].leash})
		if p.apart {
			return false
		}
	}
	if len(f.players) > manyPlayers {
		return f.showBoth(p)
	}
	var ends [2]*region
	ends[side], ends[1-side] = f.reach(both[side], eye), f.reach(both[1-side], body)
	if !f.joins(p, ends) {
		return false
	}
	p.shownUntil[side] = f.tick + glimpseTicks
	return true
}

// seesOnArrival reports whether the viewer may see the target from the far end of
// a teleporter.
func (f *Filter) seesOnArrival(p *pair, both [2]*subject, side int) bool {
	viewer, target := both[side], both[1-side]
	for i := range viewer.exits {
		if i == maxExits || f.beam.joins(&f.terrain, &viewer.arrivals[i], f.reach(target, body)) {
			p.shownUntil[side] = f.tick + glimpseTicks
			return true
		}
	}
	return false
}

// showBoth shows two players to each other for as long as the look-ahead, within
// which they could come back to where they are.
func (f *Filter) showBoth(p *pair) bool {
	until := f.tick + f.ticksAhead()
	p.shownUntil = [2]uint64{until, until}
	return true
}

// joins casts a beam from whichever end has lately been less work. One that
// starts in a small room dies at its walls, where one that starts in a hall
// must first cross it.
func (f *Filter) joins(p *pair, ends [2]*region) bool {
	from := 0
	if p.work[1] < p.work[0] {
		from = 1
	}
	joined := f.beam.joins(&f.terrain, ends[from], ends[1-from])
	p.work[from] = f.beam.portals
	p.work[1-from]-- // so that the other end gets another try
	return joined
}
