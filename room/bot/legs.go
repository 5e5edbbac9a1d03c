package bot

import (
	"math"
	"slices"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

const (
	lookAhead = 9.0 // metres within which a bot cuts corners
	arrival   = 0.45
	// patience is how long a bot waits for a door or a lift.
	patience = 15 * second
)

// travel follows the route to a place, or with nil from one place to another.
func (p *pilot) travel(s physics.State, to *level.Vec) move {
	if p.now < p.shakeUntil {
		return move{run: true, yaw: p.shakeYaw, jump: p.now%20 == 0}
	}
	t, b := &p.trip, s.Body
	over, stale := t.next >= len(t.route), p.now >= t.rethink
	switch {
	case t.aloft:
	case to == nil && (t.ordered || over) && stale:
		p.roam(b)
	case to != nil && stale && (!t.ordered || over || t.goal.distance(point{to.X, to.Z}) > 1) && b.Ground:
		p.plan(b, point{to.X, to.Z}, true)
	}
	for t.next < len(t.route) && p.reached(b, t.route[t.next]) {
		p.headFor(t.next + 1)
	}
	if t.next >= len(t.route) {
		if !t.ordered && p.rng.IntN(4) == 0 && !p.avoid(p.sectorUnder(b)) && p.now-t.planned > second {
			p.restUntil, p.restYaw = p.now+p.between(second/2, 3*second/2), b.Yaw+4*(p.rng.Float64()-0.5)
		}
		return move{}
	}
	if p.launched(s) {
		return p.glide(s)
	}
	if t.route[t.next].sent {
		return p.takeOff(b)
	}
	if (p.now-t.planned)%10 == 0 {
		p.cutCorners(s)
	}
	return p.approach(b)
}

func (p *pilot) reached(b proto.Body, w waypoint) bool {
	if w.sent || place(b).distance(w.point) >= max(arrival, p.stride()) || b.Y < w.floor-p.stair() {
		return false
	}
	if w.portal != nil {
		return !p.shut(w.portal, b)
	}
	overhangs := b.Ground && b.Y > p.footing(b)+p.stair()
	return !overhangs || !p.fits(w.point, w.floor)
}

// approach runs at the next waypoint, and waits there if a door or a lift is not ready.
func (p *pilot) approach(b proto.Body) move {
	t := &p.trip
	target := t.route[t.next]
	distance, waiting := place(b).distance(target.point), p.shut(target.portal, b)
	switch {
	case distance < t.best-p.stride():
		t.best, t.improved = distance, p.now
	case waiting && distance < 1.5 && p.now-t.improved < patience:
		if _, possible := p.gate(target.portal); !possible { // The game has locked it.
			t.route = t.route[:0]
		}
		p.waited = p.now
	case p.now-max(t.improved, p.waited) > second && b.Ground:
		p.shake()
	}
	if waiting && distance < 0.6 {
		return move{}
	}
	m := move{run: true, yaw: place(b).yawTo(target.point), climb: (target.floor - b.Y) / max(distance, 4)}
	m.jump = !waiting && p.needsJump(b, target, m.yaw)
	m.leap = len(t.route) > 0 && p.meansToFall(b)
	if stalled := p.now - max(t.improved, p.waited); stalled > second/5 && b.Ground && !m.jump {
		// Perhaps someone is in the way. Try their right, and then their left.
		m.yaw += math.Copysign(1.2, float64(stalled-second/2))
	}
	return m
}

func (p *pilot) needsJump(b proto.Body, to waypoint, yaw float64) bool {
	distance := place(b).distance(to.point)
	ahead := place(b).along(heading(yaw), min(distance+0.1, 1.2))
	space := p.Locate(ahead.at(b.Y))
	if space.Sector < 0 || to.floor <= b.Y+p.stair() {
		return false
	}
	if to.portal != nil && distance < 1.3 && to.floor > p.floor(to.portal.Front, to.point)+p.stair() {
		return true
	}
	return space.Floor > max(b.Y, p.footing(b))+p.stair() && p.now-p.trip.improved > 2
}

// meansToFall reports whether the route leaves firm ground here.
func (p *pilot) meansToFall(b proto.Body) bool {
	t := &p.trip
	for _, w := range t.route[max(t.next-1, 0):min(t.next+2, len(t.route))] {
		e := w.portal
		if e != nil && place(b).distance(w.point) < 1.5 &&
			(p.avoid(e.Back) || p.sends(e.Back) || p.floor(e.Back, w.point) < p.floor(e.Front, w.point)-p.stair()) {
			return true
		}
	}
	return !p.firm(place(b), b.Y)
}

// roam sets out for somewhere far, and by preference ahead and roomy.
func (p *pilot) roam(b proto.Body) {
	edges := p.Edges()
	var goal point
	best := -1.0
	for range 3 {
		e := &edges[p.rng.IntN(len(edges))]
		at := p.spot(e.Piece, p.rng)
		_, area := p.measure(e.Piece)
		score := min(place(b).distance(at), 20) * math.Sqrt(min(area, 30)) * (2 + math.Cos(place(b).yawTo(at)-b.Yaw)) * p.rng.Float64()
		if score > best && !p.avoid(e.Front) {
			goal, best = at, score
		}
	}
	if best >= 0 {
		p.plan(b, goal, false)
	}
}

func (p *pilot) plan(b proto.Body, goal point, ordered bool) {
	q := query{start: p.standing(b), from: place(b), to: goal, limit: shortSearch, shun: p.shunned}
	if ordered {
		q.limit = longSearch
	}
	route, last, work := p.route(p.trip.route[:0], q)
	end := waypoint{point: goal}
	if p.PieceAt(goal.x, goal.z) != last {
		if end.point, _ = p.measure(last); !ordered {
			end.point = p.spot(last, p.rng)
		}
	}
	end.floor, _, _ = p.Stops(p.sectorOf(last), end.at(0))
	// A long search is not repeated soon, so a goal out of reach costs a room little.
	rethink := p.now + max(second/3, work/100)
	p.trip = trip{ordered: ordered, goal: goal, route: append(route, end), planned: p.now, rethink: rethink}
	p.headFor(0)
	if len(route) > 0 && route[0].portal == nil && place(b).distance(route[1].point) < place(b).distance(route[0].point) {
		p.headFor(1) // The middle of this piece is out of the way.
	}
}

func (p *pilot) headFor(i int) {
	p.trip.next, p.trip.best, p.trip.improved = i, math.Inf(1), p.now
}

// cutCorners skips to the furthest waypoint nearby that a straight run reaches.
func (p *pilot) cutCorners(s physics.State) {
	t, here := &p.trip, place(s.Body)
	far := t.next
	for far+1 < len(t.route) && !t.route[far+1].sent &&
		(far == t.next || here.distance(t.route[far+1].point) < lookAhead) {
		far++
	}
	for ; far > t.next; far = t.next + (far-t.next)*2/3 {
		if w := t.route[far]; here.distance(w.point) < 3*lookAhead && p.clear(s, w) {
			p.headFor(far)
			return
		}
	}
}

// shake frees a bot that makes no headway, and keeps it from trying the same
// portal for a while.
func (p *pilot) shake() {
	t := &p.trip
	if i := slices.IndexFunc(t.route[t.next:], func(w waypoint) bool { return w.portal != nil }); i >= 0 {
		p.shunned = append(p.shunned[max(len(p.shunned)-15, 0):], t.route[t.next+i].portal)
		p.forgiveAt = p.now + 20*second
	}
	t.route = t.route[:0]
	p.shakeUntil, p.shakeYaw = p.now+second/3, 2*math.Pi*p.rng.Float64()
}

// dodge runs across the line of sight, and turns back at whim and at hazards.
// It backs away from a point that it looks at from too close.
func (p *pilot) dodge(b proto.Body, look *level.Vec) move {
	if look != nil && place(b).distance(point{look.X, look.Z}) < 3 {
		p.dodgeAngle = math.Copysign(3*math.Pi/4, p.dodgeAngle)
	}
	yaw := b.Yaw + p.dodgeAngle
	ahead := place(b).along(heading(yaw), 0.8)
	blocked := !p.firm(ahead, b.Y) || p.SectorAt(ahead.x, ahead.z) < 0 || !p.fits(ahead, b.Y)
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
	from, to := t.route[t.next-1], t.route[t.next]
	if p.now-t.improved > 2*second {
		t.next--
		p.shake()
		return move{}
	}
	if _, teleports := p.Destination(from.portal); teleports || p.launches(from.portal) {
		return move{run: true, yaw: place(b).yawTo(from.along(across(from.portal), 0.6)), leap: true}
	}
	t.aloft = p.footing(b) < b.Y-p.stair() // It stands on its heels.
	return move{run: true, yaw: place(b).yawTo(to.point), jump: t.aloft, leap: true}
}

// launched reports whether the pad or the leap that the route takes has the bot
// in the air. A pad may be met before its gate.
func (p *pilot) launched(s physics.State) bool {
	t := &p.trip
	if t.aloft || !thrown(s) || p.Sector(p.sectorUnder(s.Body)).Pad == nil {
		return t.aloft
	}
	for i := t.next; i < min(t.next+3, len(t.route)) && !t.aloft; i++ {
		if t.route[i].sent {
			t.next, t.aloft = i, true
		}
	}
	return t.aloft
}

// glide steers so that the bot comes down at the next waypoint. It plans afresh
// from wherever it lands.
func (p *pilot) glide(s physics.State) move {
	t, to := &p.trip, p.trip.route[p.trip.next]
	// It may come to rest on the rim of a pad, or be held by one against a wall.
	if p.landed(s.Body) || s.Ground && !thrown(s) || p.now-t.improved > longestFlight {
		p.plan(s.Body, t.goal, t.ordered)
		return move{}
	}
	gravity := max(s.Motion.Gravity, 1)
	seconds := (s.VY + math.Sqrt(max(s.VY*s.VY+2*gravity*(s.Y-to.floor), 0))) / gravity
	adrift := place(s.Body).along(point{s.VX, s.VZ}, seconds)
	return move{run: to.steered && adrift.distance(to.point) > p.stride(), yaw: adrift.yawTo(to.point), leap: true}
}
