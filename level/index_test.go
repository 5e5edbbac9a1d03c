package level_test

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/level"
)

func cross(ux, uz, vx, vz float64) float64 { return float64(ux*vz) - float64(uz*vx) }

// scanSectorAt and scanBlocked are the definitions, with no index.
func scanSectorAt(l *level.Level, x, z float64) int {
	edges, inside := l.Edges(), true
	for i, e := range edges {
		inside = inside && cross(e.BX-e.AX, e.BZ-e.AZ, x-e.AX, z-e.AZ) >= 0
		if i+1 == len(edges) || edges[i+1].Piece != e.Piece {
			if inside {
				return e.Front
			}
			inside = true
		}
	}
	return -1
}

func scanBlocked(l *level.Level, p, q level.Vec) bool {
	dx, dz := q.X-p.X, q.Z-p.Z
	for _, e := range l.Edges() {
		ex, ez, wx, wz := e.BX-e.AX, e.BZ-e.AZ, e.AX-p.X, e.AZ-p.Z
		den := cross(dx, dz, ex, ez)
		t, u := cross(wx, wz, ex, ez)/den, cross(wx, wz, dx, dz)/den
		if den == 0 || t <= 0 || t >= 1 || u < 0 || u > 1 {
			continue
		}
		if e.Back < 0 {
			return true
		}
		floor, ceil := l.Heights(e.Front)
		floorBehind, ceilBehind := l.Heights(e.Back)
		if y := p.Y + float64(t*(q.Y-p.Y)); y < max(floor, floorBehind) || y > min(ceil, ceilBehind) {
			return true
		}
	}
	return false
}

func distanceTo(e level.Edge, x, z float64) float64 {
	ex, ez, rx, rz := e.BX-e.AX, e.BZ-e.AZ, x-e.AX, z-e.AZ
	t := max(0, min(1, (rx*ex+rz*ez)/(ex*ex+ez*ez)))
	return math.Hypot(rx-t*ex, rz-t*ez)
}

func TestIndexAgreesWithScan(t *testing.T) {
	for name, l := range samples(t) {
		r := rand.New(rand.NewPCG(1, 2))
		for i := range 800 {
			p, q := spot(r, l), spot(r, l)
			switch i % 8 {
			case 0:
				q.X = p.X
			case 1:
				q.Z = p.Z
			case 2:
				p.X *= math.Pow(10, float64(r.IntN(12)))
			case 3, 4, 5:
				q.X, q.Z = p.X+3*r.NormFloat64(), p.Z+3*r.NormFloat64()
			}
			if got, want := l.SectorAt(p.X, p.Z), scanSectorAt(l, p.X, p.Z); got != want {
				t.Fatalf("%s: SectorAt(%v) = %d, want %d", name, p, got, want)
			}
			if got, want := l.Blocked(p, q), scanBlocked(l, p, q); got != want {
				t.Fatalf("%s: Blocked(%v, %v) = %v", name, p, q, got)
			}
			near := l.Near(p.X, p.Z)
			for j, e := range l.Edges() {
				if distanceTo(e, p.X, p.Z) <= 0.4 {
					if _, ok := slices.BinarySearch(near, int32(j)); !ok {
						t.Fatalf("%s: Near(%v) lacks edge %d", name, p, j)
					}
				}
			}
		}
	}
}

func TestQueriesTakeAnyNumber(t *testing.T) {
	is := is.New(t)
	l, in := level.Hall(), level.Vec{X: 4, Y: 2, Z: 4}
	for _, v := range []float64{math.NaN(), math.Inf(1), math.Inf(-1), 1e100, -1e18} {
		is.Equal(l.SectorAt(v, 4), -1)
		is.Equal(len(l.Near(4, v)), 0)
		is.True(l.Blocked(in, level.Vec{X: v, Y: 2, Z: 4}))
		is.Equal(l.Cast(level.Vec{X: v, Y: 2, Z: 4}, level.Vec{X: 1}, 9), 0.0)
		is.Equal(l.Cast(level.Vec{X: 4, Y: v, Z: 4}, level.Vec{X: 1}, 9), 0.0)
		is.Equal(l.Cast(in, level.Vec{X: 1, Z: v}, 9), 0.0)
	}
	is.Equal(l.Cast(in, level.Vec{X: 1}, math.NaN()), 0.0)
	is.Equal(l.Cast(in, level.Vec{}, 9), 0.0)
}

func TestQueriesDoNotAllocate(t *testing.T) {
	l, p := level.Hall(), level.Vec{X: 4, Y: 2, Z: 8}
	is.New(t).Equal(testing.AllocsPerRun(10, func() {
		l.SectorAt(p.X, p.Z)
		l.Blocked(p, level.Vec{X: 30, Y: 2, Z: 8})
		l.Cast(p, level.Vec{X: 1}, 100)
	}), 0.0)
}

// BenchmarkParse shows how loading grows: ns/sector should stay about level.
func BenchmarkParse(b *testing.B) {
	for _, name := range slices.Sorted(maps.Keys(shapes)) {
		for _, n := range []int{2000, level.MaxSectors} {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				file := compile(b, shapes[name](n)).Message()
				b.ReportAllocs()
				for b.Loop() {
					if _, err := level.Parse(file); err != nil {
						b.Fatal(err)
					}
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*n), "ns/sector")
			})
		}
	}
}
