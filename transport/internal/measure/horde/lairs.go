package main

import (
	"math"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

const (
	// spacing keeps monsters that appear together out of each other, in metres.
	spacing = 1.0
	// mostLairs bounds the search on a large map.
	mostLairs = 20000
)

// findLairs returns the places where monsters may appear: the points of a grid to which a body can
// walk from a spawn, and walk back. So any map will do, and no monster starts out shut in.
func findLairs(l *level.Level) (lairs []level.Vec) {
	seen := map[[3]int]bool{}
	add := func(at level.Vec) {
		cell := [3]int{int(at.X/spacing + level.MaxCoordinate + 0.5), int(at.Y/physics.Height + level.MaxCoordinate), int(at.Z/spacing + level.MaxCoordinate + 0.5)}
		if !seen[cell] && l.HazardAt(at) == (level.Hazard{}) {
			seen[cell], lairs = true, append(lairs, at)
		}
	}
	for _, s := range l.Spawns() {
		add(physics.Feet(physics.Spawn(l, s)))
	}
	for i := 0; i < len(lairs) && len(lairs) < mostLairs; i++ {
		for quarter := range 4 {
			if to, ok := walk(l, lairs[i], float64(quarter)*math.Pi/2); ok {
				add(to)
			}
		}
	}
	return lairs
}

// walk returns where a body gets by going to the next point of the grid, if it meets nothing and
// keeps its feet on the ground.
func walk(l *level.Level, from level.Vec, yaw float64) (level.Vec, bool) {
	const steps = 4
	s := physics.State{Body: proto.Body{X: from.X, Y: from.Y, Z: from.Z, Ground: true}, Motion: l.Motion()}
	s.Motion.Run = spacing / steps * proto.TickRate
	for range steps {
		if s, _ = physics.Move(l, s, proto.Input{Keys: proto.Forward, Yaw: yaw}, nil); !s.Ground {
			return from, false
		}
	}
	aim := from.Add(physics.Facing(yaw, 0).Scale(spacing))
	return physics.Feet(s.Body), math.Hypot(s.X-aim.X, s.Z-aim.Z) < 0.01
}
