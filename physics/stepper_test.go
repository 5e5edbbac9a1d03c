package physics_test

import (
	"math"
	"testing"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

// The ramp has 1.9 m of headroom all the way, and a seam at x = 4.
func TestABodyStandsUpOnARampWhereverItCanWalk(t *testing.T) {
	is, slope := is.New(t), level.Slope{DX: 0.5}
	part := func(from, to float64) level.Sector {
		return level.Sector{Pts: [][2]float64{{from, 0}, {to, 0}, {to, 4}, {from, 4}}, Ceil: 1.9, FloorSlope: slope, CeilSlope: slope}
	}
	l, err := level.Compile(level.Map{Sectors: []level.Sector{part(0, 4), part(4, 8)}, Spawns: []level.Spawn{{X: 2, Z: 2}}})
	is.NoErr(err)
	for x := 3.5; x < 4.5; x += 0.1 {
		_, err := stepOnce(t, l, level.Spawn{X: x, Z: 2}, func(s *physics.Stepper) {
			s.Reshape(proto.NewShape(0.4, 1.1, 0.9))
			is.True(!s.Reshape(proto.NewShape(0.4, 2, 1.8)))
			is.True(s.Reshape(proto.Shape{}))
		})
		is.NoErr(err)
	}
}

func TestAnEventHasOnlyNumbersThatCanBeSent(t *testing.T) {
	is, l := is.New(t), level.Hall()
	r, err := physics.Rules[struct{}]{Step: func(s *physics.Stepper, _ *struct{}, _ proto.Input) {
		s.X = math.NaN()
		s.Emit("fire").Projectile = physics.Projectile{Kind: "rocket", Speed: math.NaN(), Gravity: math.Inf(1)}
	}}.Runner()
	is.NoErr(err)
	from := physics.State{Body: physics.Spawn(l, l.Spawns()[0]), Motion: l.Motion()}
	_, _, events, err := r.Step(l, from, r.NewGear(), proto.Input{}, nil)
	is.NoErr(err)
	is.Equal(events[0].From, physics.Eye(from.Body))
	is.Equal(events[0].Projectile, physics.Projectile{Kind: "rocket"})
}
