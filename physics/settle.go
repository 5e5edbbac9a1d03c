package physics

import (
	"math"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
)

// This file's JavaScript twin is in transport/web/client/net/actors/actors.js.

// Settled returns how high a walker is when it keeps to the slopes of a level. The body is on a
// straight line between two of its places, which are span metres apart, and that line cuts the
// corner at each end of a ramp.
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
