package bot

import (
	"math"
	"slices"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
)

const (
	second = proto.TickRate // a bot counts time in steps

	lookAhead = 9.0 // metres within which a bot cuts corners
	arrival   = 0.45
)

// A trip is a bot's way to one place.
type trip struct {
	ordered bool
	goal    point
	route   []waypoint
	next    int
	planned int // when

	best     float64 // the least distance to the next waypoint so far
	improved int     // when
}

// A move is what the legs want from one step.
type move struct {
	run   bool
	yaw   float64 // the way to run
	jump  bool
	leap  bool    // a fall lies on the way, and is meant
	climb float64 // the slope ahead, for the eyes
}

// travel follows the route to a place, or with nil from one place to another.
func (p *pilot) travel(b proto.Body, to *level.Vec) move {
	if p.now < p.shakeUntil {
		return move{run: true, yaw: p.shakeYaw, jump: p.now%20 == 0}
	}
	t := &p.trip
	over, stale := t.next >= len(t.route), p.now-t.planned >= second/3
	switch {
	case to == nil && (t.ordered || over) && stale:
		p.roam(b)
	case to != nil && stale && (!t.ordered || over || t.goal.distance(point{to.X, to.Z}) > 1) && b.Ground:
		p.plan(b, point{to.X, to.Z}, true)
	}
	for t.next < len(t.route) && place(b).distance(t.route[t.next].point) < arrival && b.Y >= t.route[t.next].floor-stair {
		p.headFor(t.next + 1)
	}
	if t.next >= len(t.route) {
		if !t.ordered && p.rng.IntN(4) == 0 && !p.avoid(max(p.SectorAt(b.X, b.Z), 0)) && p.now-t.planned > second {
			p.restUntil, p.restYaw = p.now+p.between(second/2, 3*second/2), b.Yaw+4*(p.rng.Float64()-0.5)
		}
		return move{}
	}
	if (p.now-t.planned)%10 == 0 {
		p.cutCorners(b)
	}

	target := t.route[t.next]
	distance := place(b).distance(target.point)
	if distance < t.best-stride {
		t.best, t.improved = distance, p.now
	} else if p.now-t.improved > second {
		p.shake()
	}
	m := move{run: true, yaw: place(b).yawTo(target.point), climb: (target.floor - b.Y) / max(distance, 4)}
	ahead := place(b).along(heading(m.yaw), min(distance+0.1, 1.2))
	if sector := p.SectorAt(ahead.x, ahead.z); sector >= 0 && target.floor > b.Y+stair {
		m.jump = p.floor(sector) > max(b.Y, p.footing(b))+stair && p.now-t.improved > 2 ||
			target.portal != nil && distance < 1.3 && target.floor > p.floor(target.portal.Front)+stair
	}
	m.leap = p.meansToFall(b)
	return m
}

// meansToFall reports whether the route leaves firm ground here.
func (p *pilot) meansToFall(b proto.Body) bool {
	t := &p.trip
	for _, w := range t.route[max(t.next-1, 0) : t.next+1] {
		if e := w.portal; e != nil && place(b).distance(w.point) < 1.5 && (p.avoid(e.Back) || w.floor < p.floor(e.Front)-stair) {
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
		sector := edges[p.rng.IntN(len(edges))].Front
		at := p.spot(sector, p.rng)
		_, area := p.measure(sector)
		score := min(place(b).distance(at), 20) * math.Sqrt(min(area, 30)) * (2 + math.Cos(place(b).yawTo(at)-b.Yaw)) * p.rng.Float64()
		if score > best && !p.avoid(sector) {
			goal, best = at, score
		}
	}
	if best >= 0 {
		p.plan(b, goal, false)
	}
}

func (p *pilot) plan(b proto.Body, goal point, ordered bool) {
	route, last := p.route(p.trip.route[:0], query{from: place(b), to: goal, shun: p.shunned})
	end := waypoint{point: goal, floor: p.floor(last)}
	if p.SectorAt(goal.x, goal.z) != last {
		if end.point, _ = p.measure(last); !ordered {
			end.point = p.spot(last, p.rng)
		}
	}
	p.trip = trip{ordered: ordered, goal: goal, route: append(route, end), planned: p.now}
	p.headFor(0)
	if len(route) > 0 && route[0].portal == nil && place(b).distance(route[1].point) < place(b).distance(route[0].point) {
		p.headFor(1) // The middle of this sector is out of the way.
	}
}

func (p *pilot) headFor(i int) {
	p.trip.next, p.trip.best, p.trip.improved = i, math.Inf(1), p.now
}

// cutCorners skips to the furthest waypoint nearby that a straight run reaches.
func (p *pilot) cutCorners(b proto.Body) {
	t := &p.trip
	far := min(t.next+1, len(t.route)-1)
	for far+1 < len(t.route) && place(b).distance(t.route[far+1].point) < lookAhead {
		far++
	}
	for ; far > t.next; far = t.next + (far-t.next)*2/3 {
		if w := t.route[far]; place(b).distance(w.point) < 3*lookAhead && p.clear(b, w) {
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
		p.shunned = append(p.shunned[max(len(p.shunned)-7, 0):], t.route[t.next+i].portal)
		p.forgiveAt = p.now + 10*second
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
