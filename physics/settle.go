package physics

import (
	"math"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
)

// This file's JavaScript twin is in transport/web/client/net/actors/actors.js.

// Settled returns the height at which to draw a walking body so that it follows a level's slopes. The body
// is interpolated on a straight line between two positions that are span metres apart, and that line cuts
// the corner at each end of a ramp.
func Settled(l *level.Level, b proto.Body, span float64) float64 {
	if !b.Ground || !l.HasShapes() {
		return b.Y
	}
	astray := blur + span*Steepest/4
	if space := l.Locate(level.Vec{X: b.X, Y: b.Y + astray, Z: b.Z}); space.Sector >= 0 && math.Abs(space.Floor-b.Y) < astray {
		return space.Floor
	}
	return b.Y
}
