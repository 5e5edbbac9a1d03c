package rewind

import (
	"math"
	"slices"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
)

// actorTicks is how much longer actors are kept than players. A far one is drawn up to two of its
// intervals late, on its way from an update that is one interval older still.
const actorTicks = 3 * proto.MaxInterval

// A crowd is the recent past of a room's actors.
type crowd struct {
	newest uint64   // tick
	poses  [][]pose // a ring by tick, each by slot
	lives  []life   // by slot
}

// A pose is an actor at the end of a tick.
type pose struct {
	x, y, z float32
	shape   proto.Shape
	ground  bool
}

// A life says since which tick a slot's poses are of one actor that has not been placed anew.
type life struct {
	id, respawns int
	since        uint64
}

// record notes where the actors are, and keeps so many ticks.
func (c *crowd) record(w *room.World, keep int) {
	if w.ActorCount() == 0 {
		return
	}
	now := w.Ticks()
	if len(c.poses) != keep {
		c.poses, c.lives = make([][]pose, keep), nil
	}
	if c.newest+1 != now {
		clear(c.lives)
	}
	poses := slices.Grow(c.poses[now%uint64(keep)][:0], cap(c.lives))
	for a := range w.Actors() {
		slot, b := a.ID()%proto.ActorSlots, a.Body()
		for len(c.lives) <= slot {
			c.lives = append(c.lives, life{})
		}
		for len(poses) < slot {
			poses = append(poses, pose{})
		}
		if l := &c.lives[slot]; l.id != a.ID() || l.respawns != a.Respawns() {
			*l = life{a.ID(), a.Respawns(), now}
		}
		poses = append(poses, pose{float32(b.X), float32(b.Y), float32(b.Z), b.Shape, b.Ground})
	}
	c.poses[now%uint64(keep)], c.newest = poses, now
}

// oldest returns how many ticks before the newest an actor's past goes back, or -1 if it has none.
func (c *crowd) oldest(a *room.Actor) int {
	if slot := a.ID() % proto.ActorSlots; slot < len(c.lives) && c.lives[slot].id == a.ID() && c.lives[slot].respawns == a.Respawns() {
		return int(min(c.newest-c.lives[slot].since, uint64(len(c.poses)-1)))
	}
	return -1
}

// body returns an actor as a snapshot had it, so many ticks before the newest.
func (c *crowd) body(a *room.Actor, ago int) proto.Body {
	p := c.poses[(c.newest-uint64(ago))%uint64(len(c.poses))][a.ID()%proto.ActorSlots]
	return proto.RoundActor(proto.Body{X: float64(p.x), Y: float64(p.y), Z: float64(p.z), Shape: p.shape, Ground: p.ground})
}

// bodyOn returns an actor as a client says that it drew it. Whatever the client claims, that is on
// the line between two places that the actor had in the past that is kept, at most two intervals
// apart. Nonsense leaves it where it is now.
func (c *crowd) bodyOn(l *level.Level, a *room.Actor, s proto.Seen) proto.Body {
	oldest := c.oldest(a)
	ago := func(tick uint16) int { return min(max(proto.Diff(uint16(c.newest), tick), 0), oldest) }
	if oldest < 0 || ago(s.From) < ago(s.To) || !(s.Frac >= 0 && s.Frac <= 1) {
		return a.Body()
	}
	from, b := c.body(a, min(ago(s.From), ago(s.To)+2*proto.MaxInterval)), c.body(a, ago(s.To))
	span := math.Hypot(b.X-from.X, b.Z-from.Z)
	at := lerp(physics.Feet(from), physics.Feet(b), s.Frac)
	b.X, b.Y, b.Z, b.Ground = at.X, at.Y, at.Z, from.Ground && b.Ground

	then := float64(c.newest) - float64(ago(s.From)) + s.Frac*float64(ago(s.From)-ago(s.To))
	b.Y = footingOf(l, physics.State{Body: b, Tick: int64(math.Round(then))}).carry(l, b)
	b.Y = physics.Settled(l, b, span)
	return b
}

// alwaysOn reports whether a ray would have struck an actor at any time that is kept.
func (c *crowd) alwaysOn(from, dir level.Vec, a *room.Actor) bool {
	for ago := c.oldest(a); ago >= 0; ago-- {
		if _, ok := physics.Hit(from, dir, c.body(a, ago)); !ok {
			return false
		}
	}
	return true
}
