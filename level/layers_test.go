package level_test

import (
	"encoding/json"
	"flag"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/level/leveltest"
)

var shapedSeeds = flag.Uint64("shaped", 9, "how many generated maps with slopes and slabs to try")

func eachShaped(t *testing.T, test func(l *level.Level, r *rand.Rand)) {
	for seed := range *shapedSeeds {
		r := rand.New(rand.NewPCG(seed, 27))
		test(compile(t, leveltest.Shaped(r, [...]float64{0, -40, 30000}[seed%3])), r)
	}
}

// isSolid works from the map alone, and knows nothing of pieces or layers.
func isSolid(m *level.Map, p level.Vec, last *level.Vec) bool {
	holds := func(corners pts) (in bool) {
		for i, a := range corners {
			if b := corners[(i+1)%len(corners)]; (a[1] > p.Z) != (b[1] > p.Z) && p.X < a[0]+(p.Z-a[1])/(b[1]-a[1])*(b[0]-a[0]) {
				in = !in
			}
		}
		return in
	}
	over := func(p level.Vec, height float64, s level.Slope) bool {
		return p.Y > height+s.DX*(p.X-s.X)+s.DZ*(p.Z-s.Z)
	}
	for i := range m.Sectors {
		if s := &m.Sectors[i]; holds(s.Pts) {
			return !over(p, s.Floor, s.FloorSlope) || over(p, s.Ceil, s.CeilSlope) || slices.ContainsFunc(s.Slabs, func(b level.Slab) bool {
				above := over(p, b.Top, b.TopSlope)
				in := !above && over(p, b.Bottom, b.BottomSlope) || above != over(*last, b.Top, b.TopSlope)
				return in && b.Kind == level.Solid && (b.Pts == nil || holds(b.Pts))
			})
		}
	}
	return true
}

func TestRaysAgreeWithBruteForceAmongSlopesAndSlabs(t *testing.T) {
	const limit, hair = 8, 1e-6
	eachShaped(t, func(l *level.Level, r *rand.Rand) {
		m := l.Map()
		for range 150 {
			from := spot(r, l).Add(level.Vec{X: r.Float64(), Y: r.Float64(), Z: r.Float64()})
			dir := level.Vec{}.Toward(level.Vec{X: r.NormFloat64(), Y: r.NormFloat64() / 2, Z: r.NormFloat64()})
			at := func(distance float64) level.Vec { return from.Add(dir.Scale(distance)) }
			got := l.Cast(from, dir, limit)
			if got < limit && !isSolid(&m, at(got+hair), new(at(max(got-hair, 0)))) {
				t.Fatalf("from %v along %v, nothing is at %v", from, dir, got)
			}
			for distance := got - hair; distance > 0; distance -= 0.05 {
				// A step may pass through a thin slab, if both its ends are in that slab's piece.
				p, last := at(distance), at(max(distance-0.05, 0))
				if l.PieceAt(p.X, p.Z) != l.PieceAt(last.X, last.Z) {
					last = p
				}
				if isSolid(&m, p, &last) {
					t.Fatalf("from %v along %v, something is at %v, short of %v", from, dir, distance, got)
				}
			}
			if got > 0.01 && l.Blocked(from, at(got-hair)) {
				t.Fatalf("from %v along %v, sight ends short of %v", from, dir, got)
			}
			// Like the stock game's, sight does not test floors and ceilings between edges.
			if beyond := at(got + 1); got > 0.01 && got < limit && !isSolid(&m, beyond, &beyond) && !l.Blocked(from, beyond) {
				t.Fatalf("from %v along %v, sight passes %v", from, dir, got)
			}
		}
	})
}

func TestSlopesAndSlabsSurviveTheFileAndTheMessage(t *testing.T) {
	is := is.New(t)
	check := func(l *level.Level, _ *rand.Rand) {
		file, err := json.Marshal(l.Map())
		is.NoErr(err)
		for _, data := range [][]byte{file, l.Message()} {
			again, err := level.Parse(data)
			is.NoErr(err)
			is.Equal(string(again.Message()), string(l.Message()))
		}
	}
	check(load(t, "heights"), nil)
	eachShaped(t, check)
}

func TestLayers(t *testing.T) {
	is := is.New(t)
	l := compile(t, level.Map{Spawns: []level.Spawn{{X: 1, Z: 1}}, Sectors: []level.Sector{
		{Pts: rect(0, 0, 4, 4), Ceil: 10, Slabs: []level.Slab{
			{Top: 4, Bottom: 3}, {Top: 3.5, Bottom: 2}, {Top: 6, Bottom: 6, Kind: level.Grating},
			{Top: 11, Bottom: 9.5}, {Top: 0.5, Bottom: -1}, {Top: 8, Kind: level.Water},
		}},
		{Pts: rect(4, 0, 8, 4), Floor: 1, Ceil: 8, Marks: []level.Mark{{From: [2]float64{4, 0}, To: [2]float64{4, 4}, Rail: &[2]float64{4, 5}}}},
	}})
	type layers = []level.Layer
	layer := func(floor, ceil float64, under, over int) level.Layer {
		return level.Layer{Floor: floor, Ceil: ceil, Under: under, Over: over}
	}
	is.Equal(l.Layers(nil, 0, 1, 1, level.Bodies), layers{layer(0.5, 2, 4, 1), layer(4, 6, 0, 2), layer(6, 9.5, 2, 3)})
	is.Equal(l.Layers(nil, 0, 1, 1, level.Sight), layers{layer(0.5, 2, 4, 1), layer(4, 9.5, 0, 3)})
	portal := &l.PieceEdges(0)[1]
	is.Equal(l.Openings(nil, portal, 3, 1, level.Bodies), layers{layer(1, 2, -1, 1), layer(5, 6, -1, 2), layer(6, 8, 2, -1)})
	is.Equal(l.Openings(nil, portal, 3, 1, level.Sight), layers{layer(1, 2, -1, 1), layer(4, 8, 0, -1)})
	for y, floor := range map[float64]float64{-5: 0.5, 2: 0.5, 2.1: 4, 5.9: 4, 5.99: 6, 50: 6} {
		is.Equal(l.Locate(level.Vec{X: 1, Y: y, Z: 1}).Floor, floor)
	}
	is.Equal(l.Stand(l.Spawns()[0]).Floor, 4.0) // the lowest has no headroom
	is.Equal(testing.AllocsPerRun(1, func() { l.Locate(level.Vec{X: 1, Y: 5, Z: 1}); l.Opening(portal, level.Vec{}) }), 0.0)
}

func TestBoundsStopsAndHazards(t *testing.T) {
	is, l := is.New(t), load(t, "heights")
	low, high, ceil := l.Bounds(2)
	is.Equal([]float64{low, high, ceil}, []float64{1.5, 4, 12})
	low, high, ceil = l.Stops(4, level.Vec{X: 13, Y: 1, Z: 9})
	is.Equal([]float64{low, high, ceil}, []float64{0.25, 4, 12})
	is.Equal(l.HazardAt(level.Vec{X: -6, Z: 17}), level.Hazard{Damage: 20})
	is.Equal(l.HazardAt(level.Vec{X: -12, Y: -5, Z: 6}), level.Hazard{Kills: true})
	is.Equal(l.HazardAt(level.Vec{X: -12, Y: -4, Z: 6}), level.Hazard{})
}

func TestBadSlopesAndSlabsAreNamed(t *testing.T) {
	for keys, want := range map[string]string{
		`"floor": [[0, 0], [4, 1]]`:                                         "two or three points",
		`"floor": [[0, 0, 0], [1, 1, 1], [2, 0, 2]]`:                        "collinear",
		`"floor": [[0, 9, 0], [4, 8, 0]]`:                                   "not above its floor",
		`"floor": [[0, 0, 0], [4, 1, 0]], "floorslope": [0, 0, 1, 0]`:       "already has a slope",
		`"floor": 0, "floorslope": [0, 0, 9000, 0]`:                         "slopes out of range",
		`"floor": 0, "slabs": [{"bottom": 1}]`:                              `has no "top"`,
		`"floor": 0, "slabs": [{"top": 1, "bottom": 2}]`:                    "upside down",
		`"floor": 0, "slabs": [{"top": 1, "kind": "glass"}]`:                "solid, grating or water",
		`"floor": 0, "slabs": [{"top": 1, "ft": "moss"}]`:                   "unknown texture",
		`"floor": 0, "slabs": [{"top": 1, "pts": [[5,5], [6,5], [6,6]]}]`:   "lies outside the sector",
		`"floor": 0, "slabs": [` + strings.Repeat(`{"top": 1},`, 257) + `]`: "more than 256 slabs",
		`"floor": 0, "gravity": 0`:                                          "use a multiplier",
	} {
		_, err := level.Parse([]byte(`{"spawns": [[1, 1]], "sectors": [{"pts": [[0, 0], [4, 0], [4, 4], [0, 4]], "ceil": 5, ` + keys + `}]}`))
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "problems") {
			t.Errorf("%.70s: got %v, want only %q", keys, err, want)
		}
	}
}
