package bot

import (
	"math"
	"slices"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room/internal/nav"
)

const (
	lookAhead = 9.0 // metres within which a bot cuts corners
	arrival   = 0.45
	// patience is how long a bot waits for a door or a lift.
	patience = 15 * second
	// cornerEffort bounds one look for a corner to cut.
	cornerEffort = nav.TickEffort / 2
)

// travel follows the route to a place, or with nil from one place to another.
func (p *pilot) travel(s physics.State, to *level.Vec) move {
	if p.now < p.shakeUntil {
		return move{run: true, yaw: p.shakeYaw, jump: p.now%20 == 0}
	}
	t, b := &p.trip, s.Body
	over := t.next >= len(t.route) || t.sketchy || t.class != p.ways.Class
	switch {
	case t.aloft || p.now < t.rethink || p.ways.Busy():
	case to == nil && (t.ordered || over):
		p.roam(b)
	case to != nil && b.Ground:
		if goal := p.ways.Goal(*to); !t.ordered || over || t.goal.Distance(goal) > 1 {
			p.plan(b, goal, true)
		}
	}
	for t.next < len(t.route) && p.reached(b, t.next) {
		p.headFor(t.next + 1)
	}
	if t.next >= len(t.route) {
		if !t.ordered && p.rng.IntN(4) == 0 && !p.isInHarm(b) && p.now-t.planned > second {
			p.restUntil, p.restYaw = p.now+p.between(second/2, 3*second/2), b.Yaw+4*(p.rng.Float64()-0.5)
		}
		return move{}
	}
	if i := p.ways.Launched(t.route, t.next, &s); i >= 0 && !t.aloft {
		t.next, t.aloft = i, true
	}
	if t.aloft {
		return p.glide(s)
	}
	if t.route[t.next].Way != nav.Running {
		return p.takeOff(b)
	}
	if (p.now-t.planned)%10 == 0 {
		p.cutCorners(s)
	}
	return p.approach(b)
}

// reached reports whether a bot may go on from a waypoint. Ahead of a risk it must come closer.
func (p *pilot) reached(b proto.Body, i int) bool {
	route, within := p.trip.route, arrival
	if i+1 < len(route) && route[i+1].Risky {
		within = 0.25
	}
	return p.ways.Reached(&route[i], b, max(within, p.stride()))
}

// approach runs at the next waypoint, and waits there if a door or a lift is not ready.
func (p *pilot) approach(b proto.Body) move {
	t := &p.trip
	target := &t.route[t.next]
	distance, waiting := nav.Place(b).Distance(target.Point), p.ways.Shut(target, b)
	switch {
	case distance < t.best-p.stride():
		t.best, t.improved = distance, p.now
	case waiting && distance < 1.5 && p.now-t.improved < patience:
		if p.ways.Barred(target) {
			t.route = t.route[:0]
		}
		p.waited = p.now
	case p.now-max(t.improved, p.waited) > second && b.Ground:
		p.shake()
	}
	if waiting && distance < b.Shape.Radius()+0.2 {
		return move{}
	}
	m := move{run: true, yaw: nav.Place(b).YawTo(target.Point), climb: (target.Y - b.Y) / max(distance, 4)}
	m.jump = !waiting && p.needsJump(b, target, m.yaw)
	m.leap = target.Risky || !p.firm(nav.Place(b), b.Y) || distance < 1 && t.next+1 < len(t.route) && t.route[t.next+1].Risky
	stalled := p.now - max(t.improved, p.waited)
	if !m.leap && stalled > second/10 { // Among stepping stones, no key may keep it quite dry.
		m.leap = p.survives(nav.Place(b).Along(nav.Heading(m.yaw), 0.3), b.Y)
	}
	if stalled > second/5 && b.Ground && !m.jump {
		// Perhaps someone is in the way. Try their right, and then their left.
		m.yaw, m.leap = m.yaw+math.Copysign(1.2, float64(stalled-second/2)), target.Risky
	}
	return m
}

// needsJump has a bot jump as it comes to a ledge that the route takes, or once another has stopped it.
func (p *pilot) needsJump(b proto.Body, to *nav.Waypoint, yaw float64) bool {
	stalled, distance := p.now-p.trip.improved, nav.Place(b).Distance(to.Point)
	if to.Y <= b.Y+p.ways.Stair() {
		return to.Jump && stalled > 3 && distance > arrival
	}
	if to.Jump && (distance < 1.3 || stalled > 3) {
		return true
	}
	space := p.Locate(nav.Place(b).Along(nav.Heading(yaw), min(distance+0.1, 1.2)).At(b.Y))
	return stalled > 3 && space.Sector >= 0 && space.Floor > b.Y+p.ways.Stair()
}

// roam sets out for somewhere far, and by preference ahead and roomy.
func (p *pilot) roam(b proto.Body) {
	edges, here := p.Edges(), nav.Place(b)
	var goal level.Vec
	best := -1.0
	for range 3 {
		e := &edges[p.rng.IntN(len(edges))]
		centre, area := nav.Measure(p.Level, e.Piece)
		corner, _ := nav.Ends(e)
		at := centre.Along(corner.Sub(centre), 0.6*p.rng.Float64())
		low, _, ceil := p.Bounds(e.Front)
		feet := p.ways.Goal(at.At(low + (ceil-low)*p.rng.Float64()))
		score := min(here.Distance(at), 20) * math.Sqrt(min(area, 30)) * (2 + math.Cos(here.YawTo(at)-b.Yaw)) * p.rng.Float64()
		if score > best && p.firm(at, feet.Y) {
			goal, best = feet, score
		}
	}
	if best >= 0 {
		p.plan(b, goal, false)
	}
}

func (p *pilot) plan(b proto.Body, goal level.Vec, ordered bool) {
	q := nav.Query{From: p.ways.Footing(b), To: goal, Limit: nav.ShortSearch, Paced: true, Leaps: true, Avoid: p.avoid, Shun: p.shunned}
	if ordered {
		q.Limit = nav.LongSearch
	}
	route, work, paused := p.ways.Route(p.trip.route[:0], q)
	// A long search is not repeated soon, so a goal out of reach costs a room little.
	rethink := p.now + max(second/3, work/400)
	p.trip = trip{ordered: ordered, goal: goal, class: p.ways.Class, route: route, planned: p.now, rethink: rethink}
	if paused && ordered {
		p.trip.sketchy, p.trip.rethink = true, p.now+second/20
	}
	p.headFor(0)
}

func (p *pilot) headFor(i int) {
	p.trip.next, p.trip.best, p.trip.improved = i, math.Inf(1), p.now
}

// cutCorners skips to the furthest waypoint nearby that a straight run reaches.
func (p *pilot) cutCorners(s physics.State) {
	t, here := &p.trip, nav.Place(s.Body)
	far := t.next
	for far+1 < len(t.route) && t.route[far+1].Way == nav.Running &&
		(far == t.next || here.Distance(t.route[far+1].Point) < lookAhead) {
		far++
	}
	for effort := cornerEffort; far > t.next; far = t.next + (far-t.next)*2/3 {
		if w := &t.route[far]; here.Distance(w.Point) < 3*lookAhead && p.clear(s, w, &effort) {
			w.Jump, w.Risky = false, false
			p.headFor(far)
			return
		}
	}
}

// shake frees a bot that makes no headway, and keeps it from trying the same
// portal for a while.
func (p *pilot) shake() {
	t := &p.trip
	if i := slices.IndexFunc(t.route[t.next:], func(w nav.Waypoint) bool { return w.Portal != nav.Portal{} }); i >= 0 {
		p.shun(t.route[t.next+i].Portal)
	}
	t.route = t.route[:0]
	p.shakeUntil, p.shakeYaw = p.now+second/3, 2*math.Pi*p.rng.Float64()
}

func (p *pilot) shun(portal nav.Portal) {
	p.shunned = append(p.shunned[max(len(p.shunned)-15, 0):], portal)
	p.forgiveAt = p.now + 20*second
}

// dodge runs across the line of sight, and turns back at whim and at hazards.
// It backs away from a point that it looks at from too close.
func (p *pilot) dodge(b proto.Body, look *level.Vec) move {
	if look != nil && nav.Place(b).Distance(nav.Flat(*look)) < 3 {
		p.dodgeAngle = math.Copysign(3*math.Pi/4, p.dodgeAngle)
	}
	yaw := b.Yaw + p.dodgeAngle
	ahead := nav.Place(b).Along(nav.Heading(yaw), 0.8)
	blocked := !p.firm(ahead, b.Y) || !p.ways.Fits(ahead.At(b.Y))
	if p.now >= p.dodgeUntil || blocked && p.now%6 == 0 {
		p.dodgeAngle = math.Copysign(float64(p.between(1, 3))*math.Pi/4, -p.dodgeAngle)
		p.dodgeUntil = p.now + p.between(second/3, second)
	}
	return move{run: true, yaw: yaw, jump: !blocked && p.rng.IntN(3*second) == 0}
}

// takeOff runs onto the pad or the teleporter, or off the ledge, that leads to
// the next waypoint.
func (p *pilot) takeOff(b proto.Body) move {
	t := &p.trip
	from, to := &t.route[t.next-1], &t.route[t.next]
	if p.now-t.improved > 2*second {
		t.next--
		p.shake()
		return move{}
	}
	if to.Way != nav.Leaping {
		return move{run: true, yaw: nav.Place(b).YawTo(p.ways.TakeOff(from)), leap: true}
	}
	t.aloft = nav.Place(b).Sub(from.Point).Dot(nav.Across(p.ways.Edge(from.Portal))) > -1.1*p.stride() // This is its last step.
	return move{run: true, yaw: nav.Place(b).YawTo(to.Point), jump: t.aloft, leap: true}
}

// glide steers so that the bot comes down at the next waypoint. It plans afresh
// from wherever it lands.
func (p *pilot) glide(s physics.State) move {
	t, to := &p.trip, &p.trip.route[p.trip.next]
	if p.ways.Down(&s) || p.now-t.improved > nav.LongestFlight { // A pad may hold it against a wall.
		if t.next > 0 && s.Y < to.Y-p.ways.Climb() { // It fell short.
			p.shun(t.route[t.next-1].Portal)
		}
		if p.ways.Busy() {
			t.aloft, t.route, t.rethink = false, t.route[:0], p.now
		} else {
			p.plan(s.Body, t.goal, t.ordered)
		}
		return move{}
	}
	adrift := nav.Drift(&s, to.Y)
	return move{run: to.Steered && adrift.Distance(to.Point) > p.stride(), yaw: adrift.YawTo(to.Point), leap: true}
}
