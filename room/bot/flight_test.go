package bot

import (
	"math/rand/v2"
	"testing"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room/internal/nav"
)

func TestAFlightThatGoesAstrayEnds(t *testing.T) {
	for name, astray := range map[string]struct {
		pad    level.Vec
		at     proto.Body
		within int
	}{
		"on the rim of a pad":     {level.Vec{Y: 8}, proto.Body{X: 10.2, Y: 0.3, Z: 2, Ground: true}, 3 * second},
		"held against a far wall": {level.Vec{X: 2}, proto.Body{X: 11.6, Z: 2, Ground: true}, nav.LongestFlight + 4*second},
	} {
		t.Run(name, func(t *testing.T) {
			is := is.New(t)
			l, err := level.Compile(level.Map{Spawns: []level.Spawn{{X: 2, Z: 2}}, Sectors: []level.Sector{
				{Pts: [][2]float64{{0, 0}, {10, 0}, {10, 4}, {0, 4}}, Floor: 0.3, Ceil: 6},
				{Pts: [][2]float64{{10, 0}, {12, 0}, {12, 4}, {10, 4}}, Ceil: 6, Pad: &astray.pad},
			}})
			is.NoErr(err)
			var atlas nav.Atlas
			atlas.Follow(l, 0)
			ways, goal := atlas.Graph(nav.ClassOf(proto.Shape{}, l.Motion(), false)), level.Vec{X: 2, Y: 0.3, Z: 2}
			flight := trip{ordered: true, goal: goal, route: []nav.Waypoint{{Point: nav.Flat(goal), Way: nav.Launching}}, aloft: true}
			p := pilot{&memory{now: 1, trip: flight}, l, ways, l.Motion(), func(int) bool { return false }, rand.New(rand.NewPCG(1, 1))}
			s := physics.State{Body: astray.at, Motion: l.Motion()}
			for range astray.within {
				var in proto.Input
				atlas.Follow(l, uint64(p.now))
				in.Keys, in.Yaw, in.Pitch = p.step(s, 0, Order{Goto: &goal})
				s, _ = physics.Move(l, s, in, nil)
			}
			is.True(physics.Feet(s.Body).Distance(goal) < 1)
		})
	}
}
