package physics_test

import (
	"math"
	"testing"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

func heights(t testing.TB) *level.Level {
	l, err := level.Load("../level/testdata/heights.json")
	is.New(t).NoErr(err)
	return l
}

func TestFeetKeepToARamp(t *testing.T) {
	l := heights(t)
	ramps := map[string]struct {
		x, z, yaw float64
		floor     func(x float64) float64
	}{
		"a floor": {-1, 2, east, func(x float64) float64 { return x / 2 }},
		"a slab":  {21, 15, west, func(x float64) float64 { return (20 - x) / 2 }},
	}
	for name, ramp := range ramps {
		for _, speed := range []float64{1, 6, 20} {
			p := stand(l, ramp.x, ramp.z)
			p.Motion.Run = speed
			for _, keys := range []proto.Keys{proto.Forward, proto.Back} {
				for range int(600 / speed) {
					x := p.X
					outcome := p.hold(keys, ramp.yaw, 1)
					if !p.Ground || outcome.Stair != 0 || !about(p.Y, max(0, min(ramp.floor(p.X), 4)), 1e-5) || !about(math.Abs(p.X-x), speed/60, 1e-5) {
						t.Fatalf("%s at %v m/s: %+v after %+v", name, speed, p.Body, outcome)
					}
					if p.Y > 0 && p.Y < 4 { // It stays where it stops.
						still, _ := physics.Move(l, p.State, proto.Input{Yaw: ramp.yaw}, nil)
						is.New(t).Equal(still.Body, p.Body)
					}
				}
			}
		}
	}
}

func TestNobodyClimbsOrStandsOnACliff(t *testing.T) {
	is, l := is.New(t), heights(t)
	for _, z := range []float64{12, 4.4} { // in the open, and against a wall
		for _, yaw := range []float64{east, east + 0.7, east + 1.4} {
			p := stand(l, 29, z)
			for range 600 {
				p.hold(proto.Forward|proto.Jump, yaw, 1)
				is.True(p.Y < 1.25) // one jump
			}
		}
		p := stand(l, 33, z)
		p.hold(proto.Forward, east, 60)
		is.True(p.X < 30.01 && p.Y < 0.01)
	}
}

func TestAPlayerWedgedInAGullyCanJump(t *testing.T) {
	is := is.New(t)
	l, err := level.Parse([]byte(`{"spawns": [[1, 2]], "sectors": [
		{"pts": [[0, 0], [2, 0], [2, 4], [0, 4]], "floor": [[0, 3, 0], [2, 0, 0]], "ceil": 9},
		{"pts": [[2, 0], [4, 0], [4, 4], [2, 4]], "floor": [[4, 3, 0], [2, 0, 0]], "ceil": 9}]}`))
	is.NoErr(err)
	p := stand(l, 1, 2)
	p.hold(0, east, 120)
	is.True(p.Ground && about(p.X, 2, 0.05))
	rest := p.Body
	p.hold(0, east, 1)
	is.Equal(p.Body, rest)
	p.hold(proto.Jump, east, 20)
	is.True(p.Y > 1)
}

func TestASlopedCeilingIsAWallToSlideAlong(t *testing.T) {
	p := stand(heights(t), 1, 20.5)
	p.hold(proto.Forward, south+0.6, 60)
	is.New(t).True(about(p.Z, 22.42, 0.02) && p.X > 3.5)
}

func TestOverAndUnderSlabs(t *testing.T) {
	is, l := is.New(t), heights(t)
	under := stand(l, 6, 6)
	under.hold(proto.Forward, east, 80)
	is.True(under.Y == 0 && under.X > 13.9)

	over := stand(l, 10, 2)
	over.hold(proto.Forward, south, 100)
	is.True(over.Y == 4 && over.Z > 11.9)
	is.Equal([]float64{physics.Spawn(l, l.Spawns()[0]).Y, physics.Spawn(l, l.Spawns()[1]).Y}, []float64{0, 4})

	jumper, top := stand(l, 2, 10), 0.0
	for range 60 {
		jumper.hold(proto.Jump, east, 1)
		top = max(top, jumper.Y)
	}
	is.True(about(top, 2.2-physics.Height, 1e-6)) // its head meets the canopy

	faller := stand(l, 2, 10)
	faller.Y, faller.VY, faller.Ground = 9, -100, false
	faller.hold(0, east, 30)
	is.True(faller.Ground && about(faller.Y, 2.2, 1e-6)) // which has no thickness
}

func TestAPadOnASlabThrowsOnlyWhoeverIsOnIt(t *testing.T) {
	is := is.New(t)
	parse := func(slab string) (*level.Level, error) {
		return level.Parse([]byte(`{"spawns": [[2, 2]], "sectors": [{"pts": [[0,0], [9,0], [9,9], [0,9]], "floor": 0, "ceil": 20,
			"slabs": [{"top": 3, "pts": [[1,1], [3,1], [3,3], [1,3]], ` + slab + `}, {"top": 9}]}]}`))
	}
	l, err := parse(`"pad": [2, 8, 0]`)
	is.NoErr(err)
	for height, want := range map[float64]level.Vec{0: {}, 3: {X: 2, Y: 8}, 9: {}} {
		s := physics.State{Body: physics.Spawn(l, level.Spawn{X: 2, Y: height, Z: 2}), Motion: l.Motion()}
		is.Equal(l.PadAt(physics.Feet(s.Body)) != nil, want.Y > 0)
		s, _ = physics.Move(l, s, proto.Input{}, nil)
		is.Equal(level.Vec{X: s.VX, Y: s.VY, Z: s.VZ}, want)
	}
	for _, bad := range []string{`"pad": -1`, `"pad": "up"`, `"pad": 8, "kind": "water"`} {
		_, err := parse(bad)
		is.True(err != nil)
	}
}

func TestARailStopsBodiesBetweenItsHeights(t *testing.T) {
	is := is.New(t)
	p := stand(heights(t), -8, 2)
	p.hold(proto.Forward, south, 60)
	is.True(about(p.Z, 4-physics.Radius, 1e-3))
	p.hold(proto.Jump, south, 15)
	p.hold(proto.Forward, south, 4)
	p.hold(0, south, 60)
	is.True(p.Ground && p.Y == 1)
	p.hold(proto.Forward, south, 60)
	is.True(p.Y == 0 && p.Z > 9)
}

func TestASlabLiftCarriesAndDoesNotCrush(t *testing.T) {
	is, l := is.New(t), heights(t)
	p := stand(l, 13.5, 9.5)
	for p.Y < 4 && p.Tick < 200 {
		before := p.Body
		p.hold(0, east, 1)
		y, riding := physics.Carried(p.level, before)
		is.True(p.Ground && riding && about(y, p.Y, 1e-6))
	}
	is.Equal(p.Y, 4.0)

	p.Y = 0 // under it, as it is about to come down
	lowest := 4.0
	for range 600 {
		p.hold(0, east, 1)
		bottom, _ := p.level.SlabPlanes(2)
		lowest = min(lowest, bottom.Height)
		_, riding := physics.Carried(p.level, p.Body)
		is.True(p.Y == 0 && !riding)
	}
	is.True(about(lowest, physics.Height, 0.06))
}

func TestASectorsGravity(t *testing.T) {
	p, top := stand(heights(t), -12, 14), 0.0
	for range 120 {
		p.hold(proto.Jump, east, 1)
		top = max(top, p.Y)
	}
	is.New(t).True(about(top, 4*1.225, 0.01))
}
