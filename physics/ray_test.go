package physics_test

import (
	"math"
	"testing"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

func vec(x, y, z float64) level.Vec { return level.Vec{X: x, Y: y, Z: z} }

func TestHit(t *testing.T) {
	const miss = -1
	target := proto.Body{X: 10, Y: 1, Z: 5}
	for name, c := range map[string]struct {
		from, dir level.Vec
		want      float64
	}{
		"square on":       {vec(0, 2, 5), vec(1, 0, 0), 9.6},
		"off centre":      {vec(0, 2, 5.24), vec(1, 0, 0), 9.68},
		"sloping":         {vec(5.6, 5, 5), vec(0.8, -0.6, 0), 5},
		"top of the head": {vec(7, 6.8, 5), vec(0.6, -0.8, 0), 5},
		"straight down":   {vec(10.1, 5, 5), vec(0, -1, 0), 2.2},
		"soles":           {vec(10, 0, 5), vec(0, 1, 0), 1},
		"from inside":     {vec(10, 2, 5), vec(0, 0, 1), 0},
		"wide":            {vec(0, 2, 5.41), vec(1, 0, 0), miss},
		"high":            {vec(0, 2.81, 5), vec(1, 0, 0), miss},
		"rising past":     {vec(0, 2, 5), vec(0.8, 0.6, 0), miss},
		"down beside":     {vec(10.5, 5, 5), vec(0, -1, 0), miss},
		"behind":          {vec(11, 2, 5), vec(1, 0, 0), miss},
		"no direction":    {vec(10, 2, 5), vec(0, 0, 0), miss},
		"NaN aim":         {vec(10, 2, 5), physics.Facing(math.NaN(), 0), miss},
		"infinite eye":    {vec(math.Inf(-1), 2, 5), vec(1, 0, 0), miss},
	} {
		got, ok := physics.Hit(c.from, c.dir, target)
		if ok != (c.want != miss) || ok && math.Abs(got-c.want) > 1e-9 {
			t.Errorf("%s: got %v, %v, want %v", name, got, ok, c.want)
		}
	}
}

func TestFacingIsTheWayThatAPlayerRuns(t *testing.T) {
	is := is.New(t)
	from := physics.Spawn(level.Hall(), level.Spawn{X: 8, Z: 8})
	for yaw := range 7 {
		to := physics.Step(level.Hall(), from, proto.Input{Keys: proto.Forward, Yaw: float64(yaw)})
		f := physics.Facing(float64(yaw), math.Pi/3)
		is.True(math.Hypot(5*(to.X-from.X)-f.X, 5*(to.Z-from.Z)-f.Z) < 1e-4)
		is.True(math.Abs(f.Y-math.Sqrt(0.75)) < 1e-9)
	}
}
