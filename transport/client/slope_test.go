package client_test

import (
	"math"
	"testing"
	"time"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
)

func TestARampAndASlabLiftCostNoCorrection(t *testing.T) {
	l, err := level.Load("../../level/testdata/heights.json")
	is.New(t).NoErr(err)
	atEachLag(t, room.Config{Level: l}, func(t *testing.T, s *scene) {
		runner, rider := s.enterAt(-2, 2, east), s.enterAt(17, 9.5, east)
		rider.keys = proto.Back
		s.run(550*time.Millisecond, nil)
		rider.keys = 0
		var own, others, top float64
		gap := func(a *actor, b proto.Body) float64 {
			if b.Z > 4 {
				_, hoist := a.Live.SlabPlanes(2)
				top = max(top, hoist.Height)
				return math.Abs(b.Y - hoist.Height)
			}
			return math.Abs(b.Y - a.Live.Locate(physics.Feet(b)).Floor)
		}
		s.run(300*time.Millisecond, nil)
		for _, keys := range []proto.Keys{proto.Forward, proto.Back, proto.Forward, proto.Back} {
			runner.keys = keys
			s.run(2*time.Second, func() {
				for _, a := range s.actors {
					own, others = max(own, gap(a, a.Self)), max(others, gap(a, a.Others[0].Body))
				}
			})
			s.is.Equal(runner.Self.Y > 3.99, keys == proto.Forward)
		}
		t.Logf("own feet are within %.1f mm of the floor, and others' within %.1f mm", 1000*own, 1000*others)
		s.is.True(top > 3.99 && own < 0.03 && others < 0.03)
		s.is.Equal([]int{runner.Corrections, rider.Corrections}, []int{0, 0})
	})
}

func TestAJumperKeepsItsHeightOverASlabLift(t *testing.T) {
	l, err := level.Parse([]byte(`{"spawns": [[1, 2]], "sectors": [{"pts": [[0,0], [20,0], [20,4], [0,4]], "floor": 0, "ceil": 40,
		"slabs": [{"top": 0.1, "pts": [[12,0], [16,0], [16,4], [12,4]], "lift": {"to": 30, "speed": 2}}]}]}`))
	is.New(t).NoErr(err)
	atEachLag(t, room.Config{Level: l}, func(t *testing.T, s *scene) {
		onlooker, jumper := s.enterAt(1, 2, east), s.enterAt(14, 2, east)
		s.run(time.Second, nil)
		jumper.keys = proto.Jump
		var own, highest, lowest float64
		s.run(2*time.Second, func() {
			_, here := jumper.Live.SlabPlanes(0)
			_, there := onlooker.Live.SlabPlanes(0)
			gap := onlooker.Others[0].Y - there.Height
			own, highest, lowest = max(own, jumper.Self.Y-here.Height), max(highest, gap), min(lowest, gap)
		})
		t.Logf("it jumps %.2f m, and is drawn from %.2f to %.2f m over the lift", own, lowest, highest)
		s.is.True(own > 0.3 && lowest > -0.03 && math.Abs(highest-own) < 0.05)
	})
}
