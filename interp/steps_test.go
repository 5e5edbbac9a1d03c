package interp_test

import (
	"math"
	"testing"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/interp"
	"github.com/tinyfps/tinyfps/proto"
)

// withSteps makes a stream compact. after gives its player after so many steps.
func withSteps(s []arrival, after func(steps int) proto.Player) []arrival {
	before := 0
	for i := range s {
		p := &s[i].players[0]
		steps := proto.Diff(p.Ack, wire(0))
		for step := max(before+1, steps-proto.MaxVia); step < steps; step++ {
			b := after(step)
			s[i].via = append(s[i].via, proto.Via{X: b.X, Y: b.Y, Z: b.Z})
		}
		before, p.Ack, s[i].compact = steps, p.Ack&255, true
	}
	return s
}

// zigzag turns back every 15 steps, so every other corner is between two snapshots.
func zigzag(steps float64) float64 { return 0.1 * math.Abs(math.Mod(steps, 30)-15) }

func zigzagger(steps int) proto.Player {
	return proto.Player{Ack: wire(steps), Body: proto.Body{X: zigzag(float64(steps)), Ground: true}}
}

func TestStepsCutNoCorner(t *testing.T) {
	is := is.New(t)
	watch(withSteps(stream(600, zigzagger), zigzagger), 144, 9900, func(now float64, d interp.Drawn, _ *interp.Timeline) {
		is.True(near(d.X, zigzag(max(now/tickMs-2, 0)), 1e-6))
		is.True(near(d.X, zigzag(float64(d.To-wire(0))-d.Back), 1e-6) || now < 2*tickMs) // and Seen names the place
	})
}

func TestGuessFollowsTheLastStep(t *testing.T) {
	is := is.New(t)
	// The last snapshot has a step each way, so a straight line would stand still.
	watch(withSteps(stream(17, zigzagger), zigzagger), 144, 1000, func(now float64, d interp.Drawn, _ *interp.Timeline) {
		is.True(now < 400 || near(d.X, 0.3, 1e-9) && d.To == wire(16) && near(d.Back, -2, 1e-9))
	})
}

func TestShortAcksSurviveALongGap(t *testing.T) {
	is := is.New(t)
	s := withSteps(stream(900, runner), runner)
	watch(append(s[:50:50], s[250:]...), 60, 14900, func(now float64, d interp.Drawn, _ *interp.Timeline) {
		is.True(now < 501*tickMs || near(d.X, 0.1*(now/tickMs-2), 0.01))
	})
}

func TestComingIntoSight(t *testing.T) {
	is := is.New(t)
	s := withSteps(stream(300, runner), runner)
	for i := 50; i < 100; i++ {
		s[i].players, s[i].via = nil, nil
	}
	drawn := 0
	watch(s, 144, 4900, func(now float64, d interp.Drawn, _ *interp.Timeline) {
		is.True(now < 100*tickMs+0.01 || now >= 200*tickMs-0.01) // it leaves no ghost
		if now >= 200*tickMs {
			// It waits at its first known step for the clock, and nowhere else.
			is.True(near(d.X, 0.1*max(now/tickMs-2, 199), 1e-6))
			drawn++
		}
	})
	is.True(drawn > 200)
}

func TestLeapBetweenTwoStepsSnaps(t *testing.T) {
	is := is.New(t)
	for _, leap := range []int{41, 42} {
		leaper := func(steps int) proto.Player {
			p := runner(steps)
			if steps >= leap {
				p.Z = 3
			}
			return p
		}
		watch(withSteps(stream(100, leaper), leaper), 500, 1500, func(_ float64, d interp.Drawn, _ *interp.Timeline) {
			is.True(d.Z == 0 || d.Z == 3)
		})
	}
}
