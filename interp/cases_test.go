package interp_test

import (
	"flag"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/interp"
	"github.com/tinyfps/tinyfps/interp/internal/cases"
)

var update = flag.Bool("update", false, "rewrite the cases shared with the browser client")

func short(v float64) float64 { return math.Round(v*1000) / 1000 }

func TestSharedPureCases(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	n := func() float64 { return short(4 * rng.NormFloat64()) }
	flat := func(s sample) []float64 { return []float64{s.At, s.X, s.Y, s.Z, s.Yaw, s.Pitch} }
	var calls []cases.Call
	for i := range 24 {
		a, b, at := sample{1, n(), n(), n(), n(), n()}, sample{float64(i / 6), n(), n(), n(), n(), n()}, 1.25*float64(i%6)
		in := slices.Concat(flat(a), flat(b), []float64{at})
		calls = append(calls,
			cases.Call{Op: "interpolate", In: in, Want: flat(interp.Interpolate(a, b, at))},
			cases.Call{Op: "extrapolate", In: in, Want: flat(interp.Extrapolate(a, b, at))},
			cases.Call{Op: "arc", In: []float64{a.Yaw, b.Yaw}, Want: []float64{interp.Arc(a.Yaw, b.Yaw)}},
			cases.Call{Op: "smooth", In: []float64{a.X, b.X, 0.5, a.Y}, Want: []float64{interp.Smooth(a.X, b.X, 0.5, a.Y)}})
	}
	is.New(t).NoErr(cases.Check("testdata/pure.json", calls, *update))
}

// eventful is a jittery run with a stall, a leave and return, a teleport, a
// jump, a pause and a reused id.
func eventful(run []arrival) (s []arrival) {
	for _, a := range run {
		p := &a.players[0]
		switch t := a.tick; {
		case t > 4 && t < 30, t > 34 && t < 98:
			continue
		case t == 104:
			a.players, a.via = nil, nil
		case t >= 110 && t < 130:
			p.X += 5
		case t >= 150 && t <= 170:
			p.Y, p.VY, p.Ground = float64((t-150)*(170-t))/100, float64(160-t), t == 170
		case t > 200 && t < 250:
			*p, a.via = s[len(s)-1].players[0], nil
		case t == 280:
			p.Ack, p.X = 65535, p.X+0.4
		}
		s = append(s, a)
	}
	return s
}

func TestSharedTimelineCases(t *testing.T) {
	streams := [][]arrival{
		eventful(jittery(2, 300)),
		eventful(withSteps(jittery(2, 300), circler)),
		withSteps(forged(40, forgeries["slow"]), runner),
	}
	for _, name := range slices.Sorted(maps.Keys(forgeries)) {
		streams = append(streams, forged(40, forgeries[name]))
	}
	var calls []cases.Call
	for _, s := range streams {
		var tl interp.Timeline
		calls = append(calls, cases.Call{Op: "new"})
		for i, a := range s {
			if a.tick == 186 {
				tl.Respawn(0)
				calls = append(calls, cases.Call{Op: "respawn", In: []float64{0}})
			}
			now := short(a.ms + float64(i%3)) // off the whole ticks, where comparisons would tie
			in := []float64{now, float64(wire(a.tick)), cases.Flag(a.compact)}
			for i := range a.players {
				p := &a.players[i]
				p.X, p.Z, p.Yaw = short(p.X), short(p.Z), short(p.Yaw)
				in = append(in, float64(p.ID), float64(p.Ack), p.X, p.Y, p.Z, p.VY, p.Yaw, p.Pitch, cases.Flag(p.Ground))
			}
			for i := range a.via {
				v := &a.via[i]
				v.X, v.Z = short(v.X), short(v.Z)
				in = append(in, v.X, v.Y, v.Z)
			}
			a.push(&tl, now)
			calls = append(calls, cases.Call{Op: "push", In: in, Want: []float64{ms(tl.Delay()), ms(tl.Jitter())}})
			now = short(now + float64(1+i%5*23))
			var want []float64
			for _, d := range tl.At(instant(now), nil) {
				want = append(want, float64(d.ID), d.X, d.Y, d.Z, d.VY, d.Yaw, d.Pitch, cases.Flag(d.Ground), float64(d.From), float64(d.To), d.Frac, d.Back)
			}
			calls = append(calls, cases.Call{Op: "at", In: []float64{now}, Want: want})
		}
	}
	is.New(t).NoErr(cases.Check("testdata/timeline.json", calls, *update))
}
