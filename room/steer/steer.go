// Package steer moves a room's actors: it makes them chase a player, keep a distance, flee, go to a point or
// wander. It also reports what they can see and hear.
//
// A game keeps one [Crowd] for each room, and gives each actor an order in every Tick hook. Actors find routes as
// bots do, each with its own shape and motion, except that they do not jump across gaps. A wide actor avoids narrow
// doorways, an actor with no jump needs stairs, and a flying actor crosses pits and walls.
//
// Actors of the same size and motion that have the same destination share a flow field. When two actors meet, the
// one that is further from its destination yields. An actor updates its plan about six times a second, and half as
// often while it waits deep in a crowd, so the result of an order can be that old.
package steer

import (
	"math"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/room"
)

// Chase makes an actor run at a player, and reports whether the two bodies are within 35 cm of each other. A flying
// actor approaches at chest height. If there is no route, the actor gets as near as it can. If p is nil, the actor
// stands still.
func (c *Crowd) Chase(w *room.World, a *room.Actor, p *room.Player) (there bool) {
	return c.Keep(w, a, p, 0)
}

// Keep makes an actor stay at a distance from a player, and face that player. The actor approaches while the level
// hides the player, and backs away while it is too near. Keep reports whether the actor has a line of sight to the
// player and is at most 1 m too far away. If p is nil, the actor stands still.
func (c *Crowd) Keep(w *room.World, a *room.Actor, p *room.Player, distance float64) (there bool) {
	if p == nil || math.IsNaN(distance) {
		return c.obey(w, a, nil, order{})
	}
	return c.obey(w, a, p, order{verb: chase, player: p.ID(), distance: max(distance, 0)})
}

// Flee makes an actor run away from a player, following any wall or ledge that it meets. The actor plans no route,
// so it can be cornered. If p is nil, the actor stands still.
func (c *Crowd) Flee(w *room.World, a *room.Actor, p *room.Player) {
	if p == nil {
		c.Stop(w, a)
		return
	}
	c.obey(w, a, p, order{verb: flee, player: p.ID()})
}

// GoTo makes an actor go to the floor under a point, and reports whether it has arrived. A flying actor goes to the
// point itself. If there is no route, the actor gets as near as it can. If the point is not finite, the actor
// stands still.
func (c *Crowd) GoTo(w *room.World, a *room.Actor, to level.Vec) (there bool) {
	if sum := to.X + to.Y + to.Z; math.IsNaN(sum) || math.IsInf(sum, 0) {
		return c.obey(w, a, nil, order{})
	}
	return c.obey(w, a, nil, order{verb: goTo, place: to})
}

// Wander makes an actor walk about at random, at half speed and with pauses. It never jumps or walks off a ledge.
func (c *Crowd) Wander(w *room.World, a *room.Actor) { c.obey(w, a, nil, order{verb: wander}) }

// Stop makes an actor stand still. An actor that gets no order at all keeps its last [room.Intent].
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

// Nearest returns the player nearest to an actor in a straight line, or nil. It skips players who are out of play,
// such as the dead in a match: see [room.World.SetOutOfPlay].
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
