package physics_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

const north, west, south, east = 0, math.Pi / 2, math.Pi, 3 * math.Pi / 2

func works(t testing.TB) *level.Level {
	l, err := level.Load("../level/testdata/works.json")
	is.New(t).NoErr(err)
	return l
}

func oneRoom(t testing.TB, pts ...[2]float64) *level.Level {
	l, err := level.Compile(level.Map{Sectors: []level.Sector{{Pts: pts, Ceil: 50}}, Spawns: []level.Spawn{{X: 1}}})
	is.New(t).NoErr(err)
	return l
}

// A player is a state in a level with movers of its own.
type player struct {
	physics.State
	level  *level.Level
	movers level.Movers
	others []proto.Body
}

func stand(l *level.Level, x, z float64) *player {
	p := &player{State: physics.State{Body: physics.Spawn(l, level.Spawn{X: x, Z: z}), Motion: l.Motion()}}
	p.level = l.With(&p.movers)
	return p
}

func (p *player) hold(keys proto.Keys, yaw float64, steps int) (last physics.Outcome) {
	for range steps {
		p.State, last = physics.Move(p.level, p.State, proto.Input{Keys: keys, Yaw: yaw}, p.others)
		physics.Operate(p.level, &p.movers, p.State)
		p.movers.SetTick(p.level, float64(p.Tick))
		if last.Teleported {
			break
		}
	}
	return last
}

func about(got, want, within float64) bool { return math.Abs(got-want) <= within }

func TestMoveIsStepOnAnOpenFloor(t *testing.T) {
	is, r := is.New(t), rand.New(rand.NewPCG(1, 1))
	l := oneRoom(t, [2]float64{-900, -900}, [2]float64{900, -900}, [2]float64{900, 900}, [2]float64{-900, 900})
	s, in := stand(l, 1, 0).State, proto.Input{}
	for range 8000 {
		in = wander(r, in)
		want := physics.Step(l, s.Body, in)
		s, _ = physics.Move(l, s, in, nil)
		is.Equal(s.Body, want)
	}
	is.Equal(testing.AllocsPerRun(10, func() { physics.Move(l, s, in, nil) }), 0.0)
}

func TestNobodyLeavesByASharpCorner(t *testing.T) {
	is, l := is.New(t), oneRoom(t, [2]float64{0, -1}, [2]float64{20, 0}, [2]float64{0, 1})
	b := physics.Spawn(l, level.Spawn{X: 1})
	for range 600 {
		b = physics.Step(l, b, proto.Input{Keys: proto.Forward, Yaw: east})
		is.Equal(l.SectorAt(b.X, b.Z), 0)
	}
	for _, speed := range []float64{1, 6, 60, 100} {
		p := stand(l, 1, 0)
		p.Motion.Run = speed
		p.hold(proto.Forward, east, 900)
		is.True(about(p.X, 20-physics.Radius*math.Hypot(20, 1), 1e-4)) // where it touches both sides
	}
}

func TestEveryStraightRunComesToRest(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	hexagon := oneRoom(t, [2]float64{4, 0}, [2]float64{2, 3.464}, [2]float64{-2, 3.464}, [2]float64{-4, 0}, [2]float64{-2, -3.464}, [2]float64{2, -3.464})
	for _, l := range []*level.Level{hexagon, testLevels(t)["arena"]} {
		for range 500 {
			spawn, yaw := l.Spawns()[r.IntN(len(l.Spawns()))], 2*math.Pi*r.Float64()
			p := stand(l, spawn.X, spawn.Z)
			ahead := physics.Facing(yaw, 0)
			for range 600 {
				was := p.Body
				if p.hold(proto.Forward, yaw, 1); p.Body == was {
					break // Neither map has movers, so every later step is this one.
				}
				// A shake is a step backward, or one aside that gains nothing.
				dx, dz := p.X-was.X, p.Z-was.Z
				if gain := dx*ahead.X + dz*ahead.Z; gain < (dx*dx+dz*dz)/0.2-1e-5 {
					t.Fatalf("from %v facing %v: a step of (%v, %v) at (%v, %v)", spawn, yaw, dx, dz, was.X, was.Z)
				}
			}
		}
	}
}

func TestEveryTapJumpsOnTheWayDownStairs(t *testing.T) {
	for wait := range 40 {
		p := stand(level.Hall(), 30, 19.2)
		p.hold(proto.Forward, north, wait)
		p.hold(proto.Forward|proto.Jump, north, 3)
		is.New(t).True(p.VY > 5)
	}
}

func TestMotions(t *testing.T) {
	is := is.New(t)
	p := stand(level.Hall(), 1, 2)
	p.hold(proto.Forward|proto.Sprint, east, 30)
	is.True(about(p.X, 4, 1e-4)) // there is no sprint until a game gives one
	p.Motion.Sprint = 10
	p.hold(proto.Forward|proto.Sprint, east, 30)
	is.True(about(p.X, 9, 1e-4))

	p.Motion, p.VX = p.Motion.Frozen(), -16
	p.hold(proto.Forward|proto.Sprint|proto.Jump, east, 60)
	is.True(about(p.X, 9-16/p.Motion.Friction, 0.01) && p.VX == 0 && p.Y == 1)

	p.Motion.Jump, p.Motion.Gravity = 2, 1
	p.hold(proto.Jump, east, 120)
	is.True(about(p.Y, 3, 1e-3))

	p = stand(level.Hall(), 30, 14)
	p.Motion.Step = 0.3
	p.hold(proto.Forward, south, 60)
	is.True(about(p.Z, 15.6, 1e-4)) // at the foot of the stairs
}

// A client takes its pushes from the wire, whatever the host has put there.
func TestAPushPastAllBoundsGoesNowhere(t *testing.T) {
	for _, speed := range []float64{1e6, math.MaxFloat32, math.Inf(-1), math.NaN()} {
		p := stand(level.Hall(), 2, 4)
		p.VX = speed
		p.hold(0, east, 1)
		is.New(t).Equal(physics.Feet(p.Body), level.Vec{X: 2, Y: 1, Z: 4})
	}
}

func TestSolidPlayers(t *testing.T) {
	is := is.New(t)
	p := stand(level.Hall(), 2, 4)
	p.others, p.VX = []proto.Body{{X: 6, Y: 1, Z: 4}}, 60
	p.hold(proto.Forward, east, 60)
	is.True(about(p.X, 5.2, 1e-5) && p.VX == 0)

	p.X = 6 // two on one spawn
	p.hold(0, east, 1)
	is.True(about(p.X, 6.05, 1e-5))
	p.hold(0, east, 30)
	is.True(about(p.X, 6.8, 1e-5))
}

func TestTheWorks(t *testing.T) {
	is, l := is.New(t), works(t)
	for _, speed := range []float64{2, 6, 12} { // the door opens in time
		p := stand(l, 1, 5)
		p.Motion.Run = speed
		p.hold(proto.Forward, east, int(18*60/speed))
		is.True(about(p.X, 19, 1e-3))
	}

	p := stand(l, 3, 5)
	is.NoErr(p.movers.Lock(p.level, "gate", true))
	p.VX = 100
	p.hold(proto.Forward, east, 120)
	is.True(about(p.X, 11.6, 1e-5))

	p = stand(l, 3, 9) // the pad reaches the terrace
	p.hold(proto.Forward, south, 12)
	p.hold(0, south, 120)
	is.True(p.Y == 3 && p.Ground)

	p = stand(l, 18, 5) // the railing
	p.hold(proto.Forward|proto.Jump, south, 120)
	is.True(about(p.Z, 9.6, 1e-5))

	p = stand(l, 17, 5) // a teleporter that is a sector, then one that is a line
	is.True(p.hold(proto.Forward, north, 120).Teleported)
	is.True(p.X == 45 && p.Y == 1 && p.Z == 5 && about(p.Yaw, 1.57, 1e-9))
	is.True(p.hold(proto.Forward, south, 120).Teleported)
	is.True(p.X == 20 && p.Z == 2)
	is.True(!stand(l, 44, 11).hold(proto.Forward, north, 60).Teleported) // not from behind

	p = stand(l, 26, 5) // up and down again on the lift
	top := 0.0
	for range 260 {
		outcome := p.hold(0, east, 1)
		floor, _ := p.level.Heights(3)
		is.True(p.Ground && about(p.Y, floor, 1e-6) && outcome.Stair == 0)
		top = max(top, p.Y)
	}
	is.True(top == 4 && p.Y == 0)
}

func TestNothingCrushes(t *testing.T) {
	is := is.New(t)
	for _, x := range []float64{11.7, 12.2} { // partly in the door, and under it
		p := stand(works(t), 11, 5)
		p.hold(0, east, 60)
		p.X = x
		is.NoErr(p.movers.Lock(p.level, "gate", true))
		p.hold(proto.Jump, east, 300)
		_, ceil := p.level.Heights(1)
		is.True(ceil >= 1.79 && about(p.X, x, 1e-6))
		p.hold(proto.Forward, east, 120)
		_, ceil = p.level.Heights(1)
		is.True(ceil == 0 && p.X > 13)
	}

	m := works(t).Map()
	m.Sectors[3].Ceil = 5 // too low for a rider at the top
	low, err := level.Compile(m)
	is.NoErr(err)
	p, top, trips := stand(low, 26, 5), 0.0, 0
	for range 600 {
		y := p.Y
		p.hold(0, east, 1)
		if top = max(top, p.Y); y > 0 && p.Y == 0 {
			trips++
		}
	}
	is.True(top > 3 && top <= 3.21 && trips >= 2)
}
