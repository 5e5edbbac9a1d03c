package physics

import (
	"math"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
)

// Feet returns the point that a player stands on.
func Feet(b proto.Body) level.Vec { return level.Vec{X: b.X, Y: b.Y, Z: b.Z} }

// Middle returns the point halfway up a player.
func Middle(b proto.Body) level.Vec { return level.Vec{X: b.X, Y: b.Y + Height/2, Z: b.Z} }

// Eye returns the point that a player sees and shoots from.
func Eye(b proto.Body) level.Vec { return level.Vec{X: b.X, Y: b.Y + EyeHeight, Z: b.Z} }

// Facing returns the unit vector along which those angles look.
func Facing(yaw, pitch float64) level.Vec {
	sin, cos := math.Sincos(yaw)
	up, run := math.Sincos(pitch)
	return level.Vec{X: -sin * run, Y: up, Z: -cos * run}
}

// Hit returns the distance from a point, along the unit vector dir, to the
// target's upright cylinder of [Radius] and [Height]. It is 0 from inside. A ray
// that has no direction, or is not finite, misses. Hit knows nothing of walls:
// compare the distance with that of [level.Level.Cast].
func Hit(from, dir level.Vec, target proto.Body) (distance float64, ok bool) {
	x, y, z := from.X-target.X, from.Y-target.Y, from.Z-target.Z
	if sum := x + y + z + dir.X + dir.Y + dir.Z; math.IsNaN(sum) || math.IsInf(sum, 0) {
		return 0, false
	}
	enter, leave := 0.0, math.Inf(1)
	if dir.Y != 0 {
		feet, head := -y/dir.Y, (Height-y)/dir.Y
		enter, leave = max(0, min(feet, head)), max(feet, head)
	} else if y < 0 || y > Height {
		return 0, false
	}
	if run := math.Hypot(dir.X, dir.Z); run > 0 {
		ahead, aside := -(x*dir.X+z*dir.Z)/run, (x*dir.Z-z*dir.X)/run
		if math.Abs(aside) > Radius {
			return 0, false
		}
		half := math.Sqrt(max(0, Radius*Radius-aside*aside))
		enter, leave = max(enter, (ahead-half)/run), min(leave, (ahead+half)/run)
	} else if dir.Y == 0 || math.Hypot(x, z) > Radius {
		return 0, false
	}
	if enter <= leave {
		return enter, true
	}
	return 0, false
}
