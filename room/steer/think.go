package steer

import (
	"math"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/internal/nav"
)

const (
	// period is the most ticks between two thoughts of an actor that is on its way.
	period = 10
	// armsReach is the gap between two bodies at which a chase has arrived.
	armsReach = 0.35
	// plainView is the distance within which an actor looks for a straight way to its goal.
	plainView = 12.0
)

// These are the angles from straight away that an actor tries in turn. In flight they pass a right
// angle, so that it leaves a wall that it has been driven up against.
var (
	backingTurns = []float64{0, 0.7, -0.7, 1.4, -1.4}
	fleeingTurns = []float64{0, 0.7, -0.7, 1.2, -1.2, 1.7, -1.7}
)

// A thought turns one actor's order into an intent, which holds until its next thought.
type thought struct {
	*Crowd
	*mind
	world *room.World
	actor *room.Actor
	now   uint64

	ways       *nav.Graph
	body       physics.State
	feet       level.Vec
	neighbours int // the actors that it has had to heed
}

// A step is where an actor would go if it were alone.
type step struct {
	to    level.Vec
	pace  float64 // as a share of its speed; 0 stands still
	jump  bool
	risky bool // it leaves firm ground, and is meant to
	rings bool // it ends at a player, whom others may have surrounded
}

func (t *thought) think(p *room.Player) room.Intent {
	t.body = t.actor.State()
	t.feet = physics.Feet(t.body.Body)
	t.atlas.Follow(t.world.Level(), t.now)
	t.ways = t.atlas.Graph(nav.ClassOf(t.body.Shape, t.body.Motion, t.actor.Flies()))
	// Each actor has its own ticks to think in, so that no tick has all of them.
	t.thinkAt = t.now + period - (t.now+uint64(t.id))%period
	if expected := t.due.Distance(t.was); expected > 0.01 && t.feet.Distance(t.was) < expected/4 {
		t.stalls++
	} else {
		t.stalls = 0
	}

	var s step
	var facing level.Vec
	switch {
	case t.aloft || t.isLaunched():
		s = t.glide()
	case t.verb == chase:
		s, facing = t.chase(p)
	case t.verb == goTo:
		s = t.goTo()
	case t.verb == wander:
		s = t.wander()
	case t.verb == flee:
		s = t.backAway(nav.Place(p.Body()), fleeingTurns)
	}
	velocity := t.velocity(s)
	if t.isQueuing(velocity) {
		t.thinkAt += period
	}
	t.was, t.due = t.feet, t.feet.Add(velocity.Scale(float64(t.thinkAt-t.now)/second))
	if facing == (level.Vec{}) && s.pace > 0 { // It does not turn for each sidestep.
		facing = nav.Flat(s.to).Sub(nav.Flat(t.feet)).At(0)
	}
	return room.Intent{Velocity: velocity, Facing: facing, Jump: s.jump}
}

// isQueuing reports whether the actor waits or is stuck in the thick of a crowd, well short of its goal.
// Little changes there, so it can skip a thought.
func (t *thought) isQueuing(velocity level.Vec) bool {
	const throng, shortBy = 5, 3.0 // the throng includes itself
	return t.neighbours >= throng && t.left > shortBy && (velocity == level.Vec{} || t.stalls > 0)
}

// thinkWithin brings the next thought forward.
func (t *thought) thinkWithin(ticks float64) {
	if ticks < period {
		t.thinkAt = min(t.thinkAt, t.now+uint64(max(ticks, 1)))
	}
}

func (t *thought) chase(p *room.Player) (s step, facing level.Vec) {
	prey := p.Body()
	eye, at := physics.Eye(t.body.Body), physics.Eye(prey)
	apart := nav.Place(t.body.Body).Distance(nav.Place(prey))
	if t.distance > 0 {
		apart = eye.Distance(at)
		t.there = apart < t.distance+1 && !t.ways.Live.Blocked(eye, at)
	} else {
		abreast := t.body.Y < prey.Y+prey.Shape.Height() && prey.Y < t.body.Y+t.body.Shape.Height()
		t.there = apart < t.body.Shape.Radius()+prey.Shape.Radius()+armsReach && abreast && !t.ways.Live.Blocked(eye, at)
	}
	if t.there {
		t.dropRoute(t.now)
		t.left = apart
		if apart < t.distance-1 {
			s = t.backAway(nav.Place(prey), backingTurns)
		}
		return s, at.Sub(eye)
	}
	goal := physics.Feet(prey)
	if t.ways.Flies {
		goal = t.ways.Goal(goal.Add(level.Vec{Y: min(nav.Hover, prey.Shape.Height()/2)}))
	} else if !prey.Ground {
		goal = t.ways.Goal(goal)
	}
	return t.travel(goal), level.Vec{}
}

// backAway picks the open direction that leads most nearly away from a point.
func (t *thought) backAway(from nav.Point, turns []float64) step {
	here, side := nav.Flat(t.feet), float64(t.id%2*2-1)
	for _, turn := range turns {
		if to := t.ways.Goal(here.Along(nav.Heading(from.YawTo(here)+side*turn), t.body.Shape.Radius()+1.2).At(t.feet.Y)); t.ways.Straight(t.feet, to) {
			return step{to: to, pace: 1}
		}
	}
	return step{}
}

func (t *thought) goTo() step {
	goal := t.ways.Goal(t.place)
	within := t.body.Shape.Radius() + 0.1
	if t.there = nav.Flat(goal).Distance(nav.Flat(t.feet)) < within && math.Abs(goal.Y-t.feet.Y) < within+t.ways.Stair(); t.there {
		t.dropRoute(t.now)
		t.left = 0
		return step{}
	}
	if goal.Distance(t.goal) > 1 {
		t.planAt = min(t.planAt, t.since+second/2)
	}
	return t.travel(goal)
}

func (t *thought) wander() step {
	t.left = math.MaxFloat32 // It gives way to all who have somewhere to go.
	if len(t.route) > 0 && (t.stalls > 1 || t.route[0].Distance(nav.Flat(t.feet)) < 0.5) {
		t.dropRoute(t.now + uint64((0.5+2*t.random())*second))
	}
	if len(t.route) == 0 && t.now >= t.planAt {
		at := nav.Flat(t.feet).Along(nav.Heading(2*math.Pi*t.random()), 1+7*t.random())
		if to := t.ways.Goal(at.At(t.feet.Y + t.ways.Stair()*t.random())); t.ways.Straight(t.feet, to) {
			t.route = append(t.route, nav.Waypoint{Point: at, Y: to.Y})
		}
	}
	if len(t.route) == 0 {
		return step{}
	}
	return step{to: t.route[0].At(t.route[0].Y), pace: 0.5}
}

// travel goes straight to a goal if it can, and else by a route.
func (t *thought) travel(goal level.Vec) step {
	if apart := t.feet.Distance(goal); apart < plainView && t.stalls < 3 && t.ways.Straight(t.feet, goal) {
		t.dropRoute(t.now)
		t.left = apart
		return step{to: goal, pace: 1, rings: t.verb == chase}
	}
	t.passWaypoints()
	// A route that ends on a portal is a stretch of a longer one.
	over := t.next >= len(t.route) && (t.next > 0 && t.route[t.next-1].Left > 0 || goal.Distance(t.goal) > 1 && t.now > t.since+second/2)
	hopping := t.next < len(t.route) && t.route[t.next].Way != nav.Running && t.now < t.since+2*second
	if (over || t.now >= t.planAt || t.stalls%4 == 3) && !hopping && (t.body.Ground || t.ways.Flies) {
		t.plan(goal)
		t.passWaypoints()
	}
	if t.next >= len(t.route) {
		t.left = t.feet.Distance(goal)
		return step{}
	}
	t.cutCorner()
	return t.approach(&t.route[t.next])
}

func (t *thought) passWaypoints() {
	for ; t.next < len(t.route); t.next, t.since = t.next+1, t.now {
		within := 0.3
		// In a crowd, few can pass right over a waypoint.
		if e := t.ways.Edge(t.route[t.next].Portal); e != nil && nav.Flat(t.feet).Sub(t.route[t.next].Point).Dot(nav.Across(e)) > -0.02 &&
			t.ways.PieceAt(t.feet.X, t.feet.Z) == e.Beyond {
			within = 1 + t.body.Shape.Radius()
		}
		if !t.ways.Reached(&t.route[t.next], t.body.Body, within) {
			return
		}
	}
}

// cutCorner skips to a later waypoint that a straight way leads to.
func (t *thought) cutCorner() {
	far := t.next
	for far+1 < len(t.route) && t.route[far+1].Way == nav.Running && t.route[far].Distance(nav.Flat(t.feet)) < 3 {
		far++
	}
	for ; far > t.next; far = (t.next + far) / 2 {
		if w := &t.route[far]; t.route[t.next].Way == nav.Running && t.ways.Straight(t.feet, w.At(w.Y)) {
			w.Jump, w.Risky = false, false
			t.next, t.since = far, t.now
			return
		}
	}
}

// approach runs at a waypoint, and waits there if a door or a lift is not ready.
func (t *thought) approach(w *nav.Waypoint) step {
	if w.Way != nav.Running {
		// It waits for the far end to clear, but not for ever.
		if t.now < t.since+second && t.isTaken(w.At(w.Y)) {
			return step{}
		}
		t.thinkWithin(2)
		from := &t.route[t.next-1]
		return step{to: t.ways.TakeOff(from).At(from.Y), pace: 1, risky: true}
	}
	distance := w.Distance(nav.Flat(t.feet))
	t.left = distance + w.Left
	shut := t.ways.Shut(w, t.body.Body)
	if wait := t.body.Shape.Radius() + 0.3; shut && distance < wait {
		return step{}
	} else if shut { // It must not run on under a lift that is coming down.
		t.thinkWithin((distance - wait) / t.body.Motion.Run * second)
	}
	s := step{to: w.At(w.Y), pace: 1, risky: w.Risky}
	if above := w.Y > t.feet.Y+t.ways.Stair(); !shut && t.body.Ground {
		s.jump = w.Jump && above && distance < t.body.Shape.Radius()+0.8 || t.stalls > 0 && (w.Jump || above && t.stalls%4 == 2)
	}
	return s
}

// isLaunched notes that a pad on the route has thrown the actor.
func (t *thought) isLaunched() bool {
	if i := t.ways.Launched(t.route, t.next, &t.body); i >= 0 {
		t.next, t.aloft, t.since = i, true, t.now
	}
	return t.aloft
}

// glide steers so that the actor comes down at the next waypoint. It plans afresh from wherever it lands.
func (t *thought) glide() step {
	t.thinkWithin(3)
	to := &t.route[t.next]
	if t.ways.Down(&t.body) || t.now > t.since+nav.LongestFlight {
		t.dropRoute(t.now)
		return step{}
	}
	miss := to.Sub(nav.Drift(&t.body, to.Y))
	if !to.Steered || miss.Dot(miss) < 0.05 {
		return step{}
	}
	return step{to: nav.Flat(t.feet).Along(miss, 1).At(t.feet.Y), pace: 1, risky: true}
}
