package steer

import (
	"math"
	"slices"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/internal/nav"
)

// This file keeps actors out of each other's way. Bodies cannot push each other, so two that enter a
// doorway together would stay wedged. Hence one of any two has the right of way: the other goes round
// it or waits behind it, and backs off if it is stuck.

// elbowRoom is the gap between two bodies at which they begin to heed each other.
const elbowRoom = 0.5

// velocity returns that for a step among others, and sets the next thought for when it is done.
func (t *thought) velocity(s step) level.Vec {
	here, speed := nav.Flat(t.feet), t.body.Motion.Run*s.pace
	if speed == 0 {
		return level.Vec{}
	}
	want, rise, distance := here.Toward(nav.Flat(s.to)), 0.0, here.Distance(nav.Flat(s.to))
	if t.ways.Flies {
		course := nav.Course(t.feet, s.to, 1)
		want, rise, distance = nav.Flat(course), course.Y, t.feet.Distance(s.to)
	}
	t.thinkWithin(distance / speed * second)
	speed = min(speed, distance*second)
	way := want
	if !t.aloft {
		way = t.avoid(want, s)
	}
	if way != want && !t.ways.Flies && !s.risky && !t.isFirm(way, speed) {
		way = nav.Point{}.Along(want, max(way.Dot(want), 0))
	}
	return way.At(rise).Scale(speed)
}

// isFirm reports whether going a way until the next thought keeps the actor off brinks and hazards.
func (t *thought) isFirm(way nav.Point, speed float64) bool {
	firm, _ := t.ways.Firm(nav.Flat(t.feet).Along(way, speed*float64(t.thinkAt-t.now)/second+0.1), t.feet.Y)
	return firm
}

// avoid returns the way to go instead of a wanted one. It is at most 1 long.
func (t *thought) avoid(want nav.Point, s step) nav.Point {
	if t.now < t.untilAt {
		return t.aside
	}
	here, radius, side := nav.Flat(t.feet), t.body.Shape.Radius(), float64(t.id%2*2-1)
	way, led, lowest := want, false, t.feet.Y
	if s.risky { // Whoever falls on another ends up inside it.
		lowest = min(lowest, s.to.Y)
	}
	t.near = t.world.AppendActorsNear(t.near[:0], t.feet, radius+elbowRoom)
	t.neighbours = len(t.near)
	for _, a := range t.near {
		b := a.Body()
		if a == t.actor || b.Y >= t.feet.Y+t.body.Shape.Height() || lowest >= b.Y+b.Shape.Height() {
			continue
		}
		toward := here.Toward(nav.Place(b))
		gap := here.Distance(nav.Place(b)) - radius - b.Shape.Radius()
		weight, ahead := min(max(1-gap/elbowRoom, 0), 1), toward.Dot(want)
		round := nav.Point{}.Along(toward.Beside(), math.Copysign(1, want.Dot(toward.Beside())+0.05*side))
		other := t.steered(a.ID())
		if other != nil && (t.left < other.left || t.left == other.left && t.id < other.id) {
			way = way.Along(round, 0.4*weight*max(ahead, 0))
			continue
		}
		if other != nil && other.stalls > 0 && !other.there && gap < 0.1 {
			return nav.Point{}.Toward(nav.Point{}.Along(toward, -1).Along(want, -0.7))
		}
		way = way.Along(toward, -0.4*weight*weight)
		if ahead > 0 {
			way, led = way.Along(toward, -0.8*weight*ahead).Along(round, 0.8*weight*ahead), led || gap < 0.15
		}
	}
	length := math.Sqrt(way.Dot(way))
	switch {
	case led && s.rings && way.Dot(want) < 0.3 && t.left < 7*radius: // It looks for a gap further round.
		return nav.Point{}.Along(want.Beside(), 0.6*side).Along(want, -0.1)
	case led && (length < 0.35 || way.Dot(want) < 0):
		return nav.Point{} // It waits its turn.
	case !led && t.stalls > 1 && t.stalls%2 == 0: // A player or a corner is in the way.
		t.aside = nav.Heading(nav.Point{}.YawTo(want) + math.Copysign(1.2+t.random(), t.random()-0.5))
		t.untilAt = t.now + period
		return t.aside
	}
	return nav.Point{}.Along(way, 1/max(length, 1))
}

// isTaken reports whether a solid actor is so near a point that one who came there would be inside it.
func (t *thought) isTaken(at level.Vec) bool {
	t.near = t.world.AppendActorsNear(t.near[:0], at, t.body.Shape.Radius()/2)
	return t.actor.Solid() && slices.ContainsFunc(t.near, func(a *room.Actor) bool {
		return a != t.actor && a.Solid() && math.Abs(a.Body().Y-at.Y) < t.body.Shape.Height()
	})
}

// steered returns the mind of an actor that is on its way somewhere or has arrived, or nil.
func (t *thought) steered(id int) *mind {
	if slot := id % proto.ActorSlots; slot < len(t.minds) {
		if m := &t.minds[slot]; m.id == id && m.verb != stand && t.now <= m.orderedAt+1 {
			return m
		}
	}
	return nil
}
