package steer

import (
	"math/rand/v2"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/internal/nav"
)

const second = proto.TickRate

// A Crowd steers the actors of one room. The zero value is ready to use. Call its methods only inside that room's
// hooks. Steering is deterministic: the same orders in the same room always have the same result.
type Crowd struct {
	// What it remembers is plain data.
	minds    []mind // by the actors' slots
	quarries []quarry
	dice     rand.PCG
	atlas    nav.Atlas
	spent    int // the effort of taking routes from fields, in the tick spentAt
	spentAt  uint64
	asked    level.Vec // the place of the last search for a single actor
	askedBy  int

	// The rest can be made again.
	fields map[quarryKey]*[2]nav.Field `save:"-"` // the near and the far one
	near   []*room.Actor               `save:"-"`
}

type verb uint8

const (
	stand verb = iota
	chase
	goTo
	wander
	flee
)

// An order is what a game last told an actor.
type order struct {
	verb     verb
	player   int // an id
	place    level.Vec
	distance float64
}

// A mind is all that is remembered of one actor. Its times are ticks.
type mind struct {
	id, respawns       int
	orderedAt, thinkAt uint64
	there              bool
	order

	route  []nav.Waypoint
	next   int
	goal   level.Vec // that the route was planned for
	planAt uint64    // when it is planned again
	aloft  bool      // a pad has the actor on its way to the next waypoint
	since  uint64    // it has made for that waypoint

	// left is how far it has to go. Of two that meet, the one with further to go gives way.
	left    float64
	due     level.Vec // where it would be by now with nothing in its way
	was     level.Vec // at its last thought
	stalls  int       // thoughts in a row at which it had got nowhere
	aside   nav.Point // a step to get free
	untilAt uint64    // the end of that step, or of a wanderer's pause
}

func (c *Crowd) mindOf(a *room.Actor) *mind {
	slot := a.ID() % proto.ActorSlots
	if slot >= len(c.minds) {
		c.minds = append(c.minds, make([]mind, slot+1-len(c.minds))...)
	}
	m := &c.minds[slot]
	if m.id != a.ID() {
		*m = mind{id: a.ID(), respawns: -1, route: m.route}
	}
	return m
}

// startAfresh forgets the way, for a new order or a new place.
func (m *mind) startAfresh(a *room.Actor, now uint64) {
	*m = mind{id: m.id, respawns: a.Respawns(), thinkAt: now, route: m.route[:0]}
}

func (m *mind) dropRoute(planAt uint64) {
	m.route, m.next, m.aloft, m.planAt = m.route[:0], 0, false, planAt
}

// random returns a number from 0 up to 1.
func (c *Crowd) random() float64 { return float64(c.dice.Uint64()>>11) / (1 << 53) }

// A quarryKey is a player or a place, and a class of actors that make for it.
type quarryKey struct {
	player int // an id, or -1
	place  level.Vec
	class  nav.Class
}

// A quarry says what its two flow fields lead to. The near one is small, and follows a player
// closely. The far one covers the map, and is searched again less often.
type quarry struct {
	quarryKey
	roots  [2]root
	usedAt uint64
}

type root struct {
	at      level.Vec
	edition int // of the atlas
	steps   int // of the search; 0 until it has begun
	movedAt uint64
	tender  int // the actor that keeps the search going
}
