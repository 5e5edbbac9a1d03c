package entity

import (
	"cmp"

	"github.com/tinyfps/tinyfps/level"
)

const (
	// restSpeed is the rebound in m/s under which a thing stops bouncing.
	restSpeed = 1
	// mostRebounds is how many a tick can have, as in a corner. After that the thing drops.
	mostRebounds = 3
	// clearance keeps a rebound off its surface when its place is rounded, in metres.
	clearance = 0.005
)

// Throw is like [Entity.Fly], but uses the level's gravity and collides with the level. The entity drops from where
// it hits a wall or a ceiling, comes to rest on the floor, and rides any lift. It passes through players. A carried
// entity starts on its carrier's side of any wall.
func (e *Entity) Throw(from, velocity level.Vec) {
	if e.carrier != nil {
		from = e.besideCarrier(from)
	}
	e.Fly(from, velocity, e.set.world.Level().Motion().Gravity)
	e.thrown = true
}

// Bounce makes the current flight collide with the level, as a throw does. At each collision the entity keeps a
// share of its speed, from 0 to 1, until it is slow enough to rest. Setting a new trajectory ends the bouncing.
func (e *Entity) Bounce(share float64) {
	e.thrown, e.bounce = e.carrier == nil, max(0, min(round(share), 1))
}

// fall is what a tick does to a thing that was thrown.
func (e *Entity) fall() {
	if e.resting() {
		e.land(e.At())
		return
	}
	for rebounds := 0; !e.resting() && rebounds <= mostRebounds; rebounds++ {
		impact, hit := e.Impact(nil)
		if !hit {
			impact, hit = e.meetGrating()
		}
		if !hit {
			return
		}
		e.rebound(impact, rebounds == mostRebounds)
	}
}

// meetGrating finds the floors that stop a thing but not a ray.
func (e *Entity) meetGrating() (Impact, bool) {
	l, from, to := e.set.world.Level(), e.ago(1), e.ago(0)
	if !l.HasShapes() || to.Y >= from.Y {
		return Impact{}, false
	}
	floor, number := floorUnder(l, level.Vec{X: to.X, Y: from.Y, Z: to.Z})
	was := from.Y - floor.At(from.X, from.Z)
	y := floor.At(to.X, to.Z)
	return Impact{At: level.Vec{X: to.X, Y: y, Z: to.Z}, Normal: upFrom(floor)}, number > 1 && was >= 0 && to.Y <= y
}

// rebound gives it its next course. That begins a tick ago, or clients would draw it past the surface.
func (e *Entity) rebound(impact Impact, drop bool) {
	l, v, n, share := e.set.world.Level(), e.Velocity(), impact.Normal, e.bounce
	away := v.Sub(n.Scale(2 * v.Dot(n))).Scale(share)
	gravity := e.wire.Gravity
	slow := drop || away.Length() < restSpeed
	if slow {
		away, gravity = level.Vec{}, cmp.Or(gravity, l.Motion().Gravity)
	}
	if floor, number := floorUnder(l, impact.At); number == 0 || slow && n.Y > 0 && impact.At.Y-floor.At(impact.At.X, impact.At.Z) < 4*standOff {
		e.land(impact.At)
	} else {
		e.Fly(within(l, impact.At, impact.At.Add(n.Scale(clearance))), away, gravity)
		e.thrown, e.bounce = true, share
	}
	e.since, e.launched = e.since-1, e.launched-1
}

// land lays it on the floor, or keeps it on the one that it lies on.
func (e *Entity) land(at level.Vec) {
	floor, number := floorUnder(e.set.world.Level(), at)
	if number > 0 {
		at.Y = floor.At(at.X, at.Z)
	}
	e.setCourse(nil, at, level.Vec{}, 0, number)
	e.thrown = true
}
