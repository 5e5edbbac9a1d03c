// Package steer moves a room's actors as monsters move: to a place, after a player, at a distance, in
// flight or at random. It also says what they see and hear.
//
// A game keeps one [Crowd] for each room, and gives each monster an order in every Tick hook. Monsters
// find their ways as bots do, each by its own shape and motion. Those that chase the same player
// share one search, and make way for each other.
package steer

import (
	"math"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/room"
)

// Chase has an actor run at a player, and reports whether it is within arm's reach. Where there
// is no way, it gets as near as it can. With a nil player it stands still.
func (c *Crowd) Chase(w *room.World, a *room.Actor, p *room.Player) (there bool) {
	return c.Keep(w, a, p, 0)
}

// Keep has an actor stay at a distance from a player, and face it. It comes closer while the
// level hides the player, and backs away while it is too near. Keep reports whether the actor
// is in sight of the player, and no more than a metre too far.
func (c *Crowd) Keep(w *room.World, a *room.Actor, p *room.Player, distance float64) (there bool) {
	if p == nil || math.IsNaN(distance) {
		return c.obey(w, a, nil, order{})
	}
	return c.obey(w, a, p, order{verb: chase, player: p.ID(), distance: max(distance, 0)})
}

// Flee has an actor run away from a player, and along any wall or drop that it meets. It plans no route,
// so it can be cornered. With a nil player it stands still.
func (c *Crowd) Flee(w *room.World, a *room.Actor, p *room.Player) {
	if p == nil {
		c.Stop(w, a)
		return
	}
	c.obey(w, a, p, order{verb: flee, player: p.ID()})
}

// GoTo has an actor go to the floor under a point, or a flier to the point itself, and reports
// whether it is there. Where there is no way, it gets as near as it can. With a point that is not
// finite it stands still.
func (c *Crowd) GoTo(w *room.World, a *room.Actor, to level.Vec) (there bool) {
	if sum := to.X + to.Y + to.Z; math.IsNaN(sum) || math.IsInf(sum, 0) {
		return c.obey(w, a, nil, order{})
	}
	return c.obey(w, a, nil, order{verb: goTo, place: to})
}

// Wander has an actor stroll about at half its speed, with pauses. It takes no jump and no fall.
func (c *Crowd) Wander(w *room.World, a *room.Actor) { c.obey(w, a, nil, order{verb: wander}) }

// Stop has an actor stand still. One that gets no order at all keeps its last [room.Intent].
func (c *Crowd) Stop(w *room.World, a *room.Actor) { c.obey(w, a, nil, order{}) }

// obey is all the work of an order in most ticks, since an actor thinks only now and then.
func (c *Crowd) obey(w *room.World, a *room.Actor, p *room.Player, o order) bool {
	if a == nil || a.Removed() {
		return false
	}
	now, m := w.Ticks(), c.mindOf(a)
	if m.respawns != a.Respawns() || now > m.orderedAt+1 || o.verb != m.verb || o.player != m.player {
		m.startAfresh(a, now)
	} else if o != m.order && m.there {
		m.thinkAt = now
	}
	if m.order, m.orderedAt = o, now; now >= m.thinkAt {
		t := thought{Crowd: c, mind: m, world: w, actor: a, now: now}
		_ = a.SetIntent(t.think(p)) // It is finite.
	}
	return m.there
}

// Nearest returns the player who is nearest to an actor in a straight line, or nil. It passes
// over those who are out of play, as the dead of a match are: see [room.World.SetOutOfPlay].
func Nearest(w *room.World, a *room.Actor) (nearest *room.Player) {
	from, least := a.Body(), math.Inf(1)
	for p := range w.Players() {
		b := p.Body()
		if d := (b.X-from.X)*(b.X-from.X) + (b.Y-from.Y)*(b.Y-from.Y) + (b.Z-from.Z)*(b.Z-from.Z); d < least && !p.OutOfPlay() {
			nearest, least = p, d
		}
	}
	return nearest
}
