package interp

import (
	"cmp"
	"math"
	"slices"

	"github.com/tinyfps/tinyfps/proto"
)

// This file's JavaScript twin is in transport/web/client/net/actors/actors.js.

// mostAimed is how many actors an aim names.
const mostAimed = 12

// AimAt returns [proto.Aim.Actors] for a shot in a body's view direction. It lists the actors that the ray
// passes through, nearest first, and then the nearest misses.
func AimAt(shooter proto.Body, actors []Actor) (seen []proto.Seen) {
	type target struct {
		proto.Seen
		miss, ahead float64
	}
	sin, cos := math.Sincos(shooter.Yaw)
	slope, eye := math.Tan(shooter.Pitch), shooter.Y+shooter.Shape.Eye()
	targets := make([]target, len(actors))
	for i, a := range actors {
		x, z, radius, half := a.X-shooter.X, a.Z-shooter.Z, a.Shape.Radius(), a.Shape.Height()/2
		ahead, aside := -x*sin-z*cos, x*cos-z*sin
		above := math.Abs(eye+ahead*slope-a.Y-half) - half - radius*math.Abs(slope)
		targets[i] = target{a.Seen, max(0, math.Abs(aside)-radius, -ahead-radius, above), ahead}
	}
	slices.SortStableFunc(targets, func(a, b target) int { return cmp.Or(cmp.Compare(a.miss, b.miss), cmp.Compare(a.ahead, b.ahead)) })
	for _, t := range targets[:min(len(targets), mostAimed)] {
		seen = append(seen, t.Seen)
	}
	return seen
}
