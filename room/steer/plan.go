package steer

import (
	"slices"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/room/internal/nav"
)

// This file finds an actor's route: from a flow field if others have the same goal, or else by a
// search of its own.

const (
	// stretch is how many waypoints are taken from a field at a time.
	stretch = 12
	// nearSearch is the limit of a near field, and of the search for a goal that is out of reach.
	nearSearch = 1000
	// tickBudget is the work of single actors' searches after which the rest wait for the next tick.
	tickBudget = 3 * nav.ShortSearch
	// mostPlaces is how many places have fields at a time.
	mostPlaces = 16
	// forgetAfter is how long a field that nobody uses is kept.
	forgetAfter = 10 * second
)

// A field's root moves when its player is this far from it, and no sooner than this after its last move.
var (
	rootSlack = [2]float64{1, 3}
	rootRest  = [2]uint64{second / 2, 3 * second}
)

// plan gives a mind a route from one place to another.
func (c *Crowd) plan(m *mind, g *nav.Graph, from, to level.Vec, now uint64) {
	m.route, m.next, m.since, m.goal = m.route[:0], 0, now, to
	key, limit := quarryKey{player: m.player, class: g.Class}, nearSearch
	if m.verb == goTo {
		key.player, key.place = -1, to
	}
	if q := c.quarryFor(key, m, now); q == nil {
		limit = nav.LongSearch
	} else if searching := c.followFields(m, q, g, from, now); len(m.route) > 0 {
		m.planAt = now + second + uint64(m.id%second)
		return
	} else if searching {
		m.planAt = now + second/4
		return
	}

	if c.spentAt != now {
		c.spent, c.spentAt = 0, now
	}
	if m.planAt = now; c.spent > tickBudget {
		return
	}
	route, work, paused := g.Route(m.route, nav.Query{From: from, To: to, Limit: limit, Paced: true})
	m.route, c.spent = route, c.spent+work
	if m.planAt = now + 4*second + uint64(work/400); paused {
		m.planAt = now + second/10
	}
}

// quarryFor returns nil for a place that only one actor is known to make for.
func (c *Crowd) quarryFor(key quarryKey, m *mind, now uint64) *quarry {
	if i := slices.IndexFunc(c.quarries, func(q quarry) bool { return q.quarryKey == key }); i >= 0 {
		c.quarries[i].usedAt = now
		return &c.quarries[i]
	}
	places := 0
	c.quarries = slices.DeleteFunc(c.quarries, func(q quarry) bool {
		stale := now > q.usedAt+forgetAfter
		if stale {
			delete(c.fields, q.quarryKey)
		} else if q.player < 0 {
			places++
		}
		return stale
	})
	if key.player < 0 && (c.asked != key.place || c.askedBy == m.id || places >= mostPlaces) {
		c.asked, c.askedBy = key.place, m.id
		return nil
	}
	c.quarries = append(c.quarries, quarry{quarryKey: key, usedAt: now})
	return &c.quarries[len(c.quarries)-1]
}

// followFields takes a mind's route from the near field or else the far one. If neither has a way, it
// reports whether a longer search is still to come.
func (c *Crowd) followFields(m *mind, q *quarry, g *nav.Graph, from level.Vec, now uint64) (searching bool) {
	if c.fields == nil {
		c.fields = map[quarryKey]*[2]nav.Field{}
	}
	fields := c.fields[q.quarryKey]
	if fields == nil {
		fields = new([2]nav.Field)
		c.fields[q.quarryKey] = fields
	}
	for i, limit := range [...]int{nearSearch, c.atlas.Limit()} {
		r := &q.roots[i]
		if r.limit == 0 || r.at.Distance(m.goal) > rootSlack[i] && now >= r.movedAt+rootRest[i] {
			*r = root{m.goal, limit, now}
		}
		cut := fields[i].Fill(g, r.at, r.limit)
		if m.route = fields[i].Route(m.route, from, stretch); len(m.route) > 0 {
			return false
		}
		if i == 1 && cut && now < r.movedAt+second/10 {
			return true
		}
		if i == 1 && cut && (r.limit < limit || c.atlas.Extend()) {
			*r = root{m.goal, c.atlas.Limit(), now}
			return true
		}
	}
	return false
}
