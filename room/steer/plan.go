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

// rootSteps bounds the search of each field.
var rootSteps = [2]int{nearSearch, nav.LongSearch}

// plan finds a route to a place. Where that has to wait for a later tick, the actor keeps the one that it has.
func (t *thought) plan(to level.Vec) {
	if t.spentAt != t.now {
		t.spent, t.spentAt = 0, t.now
	}
	if t.planAt = t.now; t.spent > nav.TickEffort {
		return
	}
	key, limit := quarryKey{player: t.player, class: t.ways.Class}, nearSearch
	if t.verb == goTo {
		key.player, key.place = -1, to
	}
	before := t.ways.Effort()
	from, q := t.ways.Footing(t.body.Body), t.quarryFor(key, t.mind, t.now)
	settled := q != nil && t.followFields(q, from, to)
	if t.spent += t.ways.Effort() - before; settled || t.ways.Busy() {
		return
	}
	if q == nil {
		limit = nav.LongSearch
	}
	route, work, paused := t.ways.Route(t.route[:0], nav.Query{From: from, To: to, Limit: limit, Paced: true})
	if t.setOut(route, to, 4*second+uint64(work/400)); paused {
		t.planAt = t.now + second/10
	}
}

// setOut takes a route to a goal, for so many ticks.
func (t *thought) setOut(route []nav.Waypoint, goal level.Vec, ticks uint64) {
	t.route, t.next, t.since, t.goal, t.planAt = route, 0, t.now, goal, t.now+ticks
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

// followFields takes a route from the near field or else the far one. It reports false if neither has a
// way, or is going to.
func (t *thought) followFields(q *quarry, from, to level.Vec) bool {
	if t.fields == nil {
		t.fields = map[quarryKey]*[2]nav.Field{}
	}
	fields := t.fields[q.quarryKey]
	if fields == nil {
		fields = new([2]nav.Field)
		t.fields[q.quarryKey] = fields
	}
	for i := range fields {
		f, r := &fields[i], &q.roots[i]
		if r.steps == 0 || r.edition != t.atlas.Edition || r.at.Distance(to) > rootSlack[i] && t.now >= r.movedAt+rootRest[i] {
			*r = root{at: to, edition: t.atlas.Edition, movedAt: t.now}
		}
		f.Fill(t.ways, r.at, r.steps)
		if steps := f.Grow(rootSteps[i]); steps > r.steps {
			r.steps, r.tender = steps, t.id
		}
		if route := f.Route(t.route[:0], from, stretch); len(route) > 0 {
			t.setOut(route, to, second+uint64(t.id%second))
			return true
		}
	}
	if fields[1].Done(rootSteps[1]) {
		return false
	}
	if t.planAt = t.now + second/4; q.roots[0].tender == t.id || q.roots[1].tender == t.id {
		t.planAt = t.now
		t.thinkWithin(1)
	}
	return true
}
