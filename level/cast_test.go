package level_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/tinyfps/tinyfps/level"
)

func TestCast(t *testing.T) {
	type v = level.Vec
	at := func(x, y, z float64) v { return v{X: x, Y: y, Z: z} }
	for name, c := range map[string]struct {
		from, dir   v
		limit, want float64
	}{
		"wall":                {at(4, 2, 4), at(1, 0, 0), 99, 12},
		"through portals":     {at(4, 2, 8), at(1, 0, 0), math.Inf(1), 32},
		"lintel":              {at(4, 4, 8), at(1, 0, 0), 99, 12},
		"step":                {at(30, 2, 12), at(0, 0, 1), 99, 6},
		"straight down":       {at(4, 2, 4), at(0, -1, 0), 99, 1},
		"ceiling":             {at(4, 2, 4), at(0.8, 0.6, 0), 99, 5},
		"floor of the pit":    {at(24, 3, 8), at(0.8, -0.6, 0), 99, 5},
		"limit":               {at(4, 2, 4), at(1, 0, 0), 3, 3},
		"along a wall":        {at(4, 2, 0), at(1, 0, 0), 99, 12},
		"along the other":     {at(4, 2, 16), at(1, 0, 0), 99, 12},
		"along the floor":     {at(4, 1, 4), at(1, 0, 0), 99, 12},
		"off a wall":          {at(0, 2, 4), at(1, 0, 0), 99, 16},
		"into a wall":         {at(0, 2, 4), at(-1, 0, 0), 99, 0},
		"off the pit's side":  {at(26, 0.5, 8), at(1, 0, 0), 99, 4},
		"from outside":        {at(18, 2, 2), at(1, 0, 0), 99, 0},
		"from under a floor":  {at(4, 0, 4), at(0, 1, 0), 99, 0},
		"exactly at a corner": {at(3, 2, 4), at(-0.6, 0, -0.8), 99, 5},
	} {
		if got := level.Hall().Cast(c.from, c.dir, c.limit); !(math.Abs(got-c.want) < 1e-6) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

// around counts how many of the points just round p are open, and how many solid.
func around(l *level.Level, p level.Vec) (open, solid int) {
	const by = 1e-5
	for i := range 16 {
		offset, y := onCircle(i, 16, by), p.Y+by*float64(i%2*2-1)
		if s := l.SectorAt(p.X+offset[0], p.Z+offset[1]); s >= 0 {
			if floor, ceil := l.Heights(s); floor <= y && y <= ceil {
				open++
			}
		}
	}
	return open, 16 - open
}

func TestCastStopsAtTheFirstSurface(t *testing.T) {
	for name, l := range samples(t) {
		r, flown := rand.New(rand.NewPCG(3, 4)), 0
		for i := range 300 {
			from, to := spot(r, l), spot(r, l)
			if e := l.Edges()[r.IntN(len(l.Edges()))]; i%3 == 0 { // along an edge
				from.X, from.Z, to.X, to.Z = (e.AX+e.BX)/2, (e.AZ+e.BZ)/2, e.BX, e.BZ
			}
			d := level.Vec{X: to.X - from.X, Y: to.Y - from.Y, Z: to.Z - from.Z}
			n := math.Sqrt(d.X*d.X + d.Y*d.Y + d.Z*d.Z)
			if n == 0 {
				continue
			}
			d = level.Vec{X: d.X / n, Y: d.Y / n, Z: d.Z / n}
			at := func(t float64) level.Vec { return level.Vec{X: from.X + t*d.X, Y: from.Y + t*d.Y, Z: from.Z + t*d.Z} }
			got := l.Cast(from, d, math.Inf(1))
			// Sixteen probes would miss the thin wedges at the hub of the fan.
			if _, solid := around(l, at(got)); solid == 0 && math.Hypot(at(got).X, at(got).Z) > 1e-3 {
				t.Fatalf("%s: from %v along %v stops in the open, at %v", name, from, d, got)
			}
			if got < 1e-3 {
				continue
			}
			flown++
			for j := range 10 {
				if open, _ := around(l, at(got*(float64(j)+0.5)/10)); open == 0 {
					t.Fatalf("%s: from %v along %v passes through a solid before %v", name, from, d, got)
				}
			}
		}
		if flown < 25 {
			t.Errorf("%s: only %d rays flew", name, flown)
		}
	}
}

func TestCastCannotSqueezeBetweenPillars(t *testing.T) {
	l := compile(t, plan(rect(0, 0, 2, 2), rect(2, 2, 4, 4))) // they touch at (2, 2)
	if got := l.Cast(level.Vec{X: 1, Y: 2, Z: 1}, level.Vec{X: math.Sqrt2 / 2, Z: math.Sqrt2 / 2}, 9); math.Abs(got-math.Sqrt2) > 1e-6 {
		t.Errorf("got %v", got)
	}
}
