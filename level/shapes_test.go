package level_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/level"
)

type pts = [][2]float64

func compile(t testing.TB, m level.Map) *level.Level {
	t.Helper()
	l, err := level.Compile(m)
	is.New(t).NoErr(err)
	return l
}

func rect(x0, z0, x1, z1 float64) pts { return pts{{x0, z0}, {x1, z0}, {x1, z1}, {x0, z1}} }

func centre(corners pts) (x, z float64) {
	for _, p := range corners {
		x, z = x+p[0], z+p[1]
	}
	return x / float64(len(corners)), z / float64(len(corners))
}

// plan makes a map of polygons, with uneven floors and a spawn in the first.
func plan(polygons ...pts) level.Map {
	var m level.Map
	for i, p := range polygons {
		m.Sectors = append(m.Sectors, level.Sector{Pts: p, Floor: float64(i*7%5) / 4, Ceil: 3 + float64(i*5%3)})
	}
	x, z := centre(polygons[0])
	m.Spawns = []level.Spawn{{X: x, Z: z}}
	return m
}

func onCircle(i, n int, radius float64) [2]float64 {
	sin, cos := math.Sincos(2 * math.Pi * float64(i%n) / float64(n))
	return [2]float64{radius * cos, radius * sin}
}

// shapes make valid maps of about n sectors, or of 4n corners, that are hard
// on an index or on the checks.
var shapes = map[string]func(n int) level.Map{
	"rubble": func(n int) level.Map { // crooked triangles, some missing
		r := rand.New(rand.NewPCG(1, uint64(n)))
		side := int(math.Sqrt(float64(n) / 2))
		corners := make(pts, (side+1)*(side+1))
		for i := range corners {
			corners[i] = [2]float64{float64(i%(side+1))*3 + r.Float64() - 20, float64(i/(side+1))*3 + r.Float64() - 20}
		}
		var all []pts
		for i := range side * side {
			a := i/side*(side+1) + i%side
			for _, third := range []int{a + 1, a + side + 1} {
				if r.IntN(10) > 0 {
					all = append(all, pts{corners[a], corners[third], corners[a+side+2]})
				}
			}
		}
		return plan(all...)
	},
	"strips": func(n int) (m level.Map) { // long, thin and slanted
		var all []pts
		for i := range n {
			a, b := float64(i)/4, float64(i+1)/4
			all = append(all, pts{{a, 0}, {b, 0}, {b + 9000, 9000}, {a + 9000, 9000}})
		}
		return plan(all...)
	},
	"fan": func(n int) level.Map {
		var all []pts
		for i := range n {
			all = append(all, pts{{0, 0}, onCircle(i, n, 500), onCircle(i+1, n, 500)})
		}
		return plan(all...)
	},
	"disc": func(n int) level.Map {
		var disc pts
		for i := range 4 * n {
			disc = append(disc, onCircle(i, 4*n, 300))
		}
		return plan(disc)
	},
	"comb": func(n int) level.Map { // one sector with a portal to every other
		all := []pts{{{float64(n), 5}, {0, 5}}}
		for i := range n {
			x := float64(i)
			all[0] = append(all[0], [2]float64{x, 0}, [2]float64{x + 0.5, 0})
			if i > 0 {
				all = append(all, rect(x, -2000, x+0.5, 0))
			}
		}
		return plan(all...)
	},
	"saw": func(n int) level.Map { // one concave sector, and others that meet its back inside an edge
		all := []pts{rect(0, -1, 0.5, 0), {{float64(n), 0}, {0, 0}}}
		for i := range n {
			x := float64(i)
			all[1] = append(all[1], [2]float64{x, 50}, [2]float64{x + 0.5, 1 + float64(i%7)})
			if i > 1 {
				all = append(all, rect(x, -1, x+0.5, 0))
			}
		}
		return plan(all...)
	},
	"village": func(n int) level.Map { // tiny sectors beside a vast one
		side := int(math.Sqrt(float64(n - 1)))
		all := []pts{rect(-32000, -32000, -1, 32000)}
		for i := range side * side {
			x, z := float64(i%side)/2, float64(i/side)/2
			all = append(all, rect(x, z, x+0.5, z+0.5))
		}
		return plan(all...)
	},
}

// samples returns small levels of every kind.
func samples(t testing.TB) map[string]*level.Level {
	all := map[string]*level.Level{"hall": level.Hall(), "quarry": load(t, "quarry"), "tiles": load(t, "tiles")}
	for name, shape := range shapes {
		all[name] = compile(t, shape(50))
	}
	return all
}

// spot picks a point on or near an edge, often a corner or a round number,
// where ties are decided.
func spot(r *rand.Rand, l *level.Level) level.Vec {
	e := l.Edges()[r.IntN(len(l.Edges()))]
	p := level.Vec{X: e.AX, Y: float64(r.IntN(24)) / 4, Z: e.AZ}
	kind := r.IntN(6)
	if kind == 0 {
		return p
	}
	t, spread := r.Float64(), math.Pow(5, float64(r.IntN(4)-1))
	p.X += t*(e.BX-e.AX) + spread*r.NormFloat64()
	p.Z += t*(e.BZ-e.AZ) + spread*r.NormFloat64()
	if kind < 3 {
		p.X, p.Z = math.Round(p.X*2)/2, math.Round(p.Z*2)/2
	}
	return p
}
