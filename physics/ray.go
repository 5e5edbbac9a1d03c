package physics

import (
	"math"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
)

// Feet returns the point that a player stands on.
func Feet(b proto.Body) level.Vec { return level.Vec{X: b.X, Y: b.Y, Z: b.Z} }

// Middle returns the point halfway up a player.
func Middle(b proto.Body) level.Vec { return level.Vec{X: b.X, Y: b.Y + b.Shape.Height()/2, Z: b.Z} }

// Eye returns the point that a player sees and shoots from.
func Eye(b proto.Body) level.Vec { return level.Vec{X: b.X, Y: b.Y + b.Shape.Eye(), Z: b.Z} }

// Facing returns the unit vector of the view direction for the given angles.
func Facing(yaw, pitch float64) level.Vec {
	sin, cos := math.Sincos(yaw)
	up, run := math.Sincos(pitch)
	return level.Vec{X: -sin * run, Y: up, Z: -cos * run}
}

// Hit returns the distance from a point, along the unit vector dir, to the target's upright cylinder. The
// distance is 0 from inside. A ray that has no direction, or is not finite, misses. Hit ignores walls:
// compare its distance with that of [level.Level.Cast].
func Hit(from, dir level.Vec, target proto.Body) (distance float64, ok bool) {
	x, y, z := from.X-target.X, from.Y-target.Y, from.Z-target.Z
	if sum := x + y + z + dir.X + dir.Y + dir.Z; math.IsNaN(sum) || math.IsInf(sum, 0) {
		return 0, false
	}
	radius, height := target.Shape.Radius(), target.Shape.Height()
	enter, leave := 0.0, math.Inf(1)
	if dir.Y != 0 {
		feet, head := -y/dir.Y, (height-y)/dir.Y
		enter, leave = max(0, min(feet, head)), max(feet, head)
	} else if y < 0 || y > height {
		return 0, false
	}
	if run := math.Hypot(dir.X, dir.Z); run > 0 {
		ahead, aside := -(x*dir.X+z*dir.Z)/run, (x*dir.Z-z*dir.X)/run
		if math.Abs(aside) > radius {
			return 0, false
		}
		half := math.Sqrt(max(0, radius*radius-aside*aside))
		enter, leave = max(enter, (ahead-half)/run), min(leave, (ahead+half)/run)
	} else if dir.Y == 0 || math.Hypot(x, z) > radius {
		return 0, false
	}
	if enter <= leave {
		return enter, true
	}
	return 0, false
}

// A Zone is a part of a body that a shot can strike.
type Zone uint8

// The head reaches as far below the eye as above it. The legs are the lower half of the rest.
const (
	Torso Zone = iota
	Head
	Legs
)

// ZoneOf returns the zone that a ray strikes, given that the ray is a [Hit]. It uses the height at which
// the ray comes nearest to the body's axis, so a shot at the chest from above is not a headshot.
func ZoneOf(from, dir level.Vec, target proto.Body) Zone {
	y := from.Y - target.Y
	if run := dir.X*dir.X + dir.Z*dir.Z; run > 0 {
		y += dir.Y * max((target.X-from.X)*dir.X+(target.Z-from.Z)*dir.Z, 0) / run
	}
	switch neck := 2*target.Shape.Eye() - target.Shape.Height(); {
	case y >= neck:
		return Head
	case y < neck/2:
		return Legs
	}
	return Torso
}
