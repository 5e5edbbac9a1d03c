package level_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/level"
)

func TestNeighbours(t *testing.T) {
	room := rect(0, 0, 8, 8)
	for name, c := range map[string]struct {
		other pts
		want  []string
	}{
		"portal":        {rect(8, 0, 12, 8), nil},
		"thin wall":     {rect(8.01, 2, 12, 6), nil},
		"touching tip":  {pts{{8, 4}, {12, 0}, {12, 8}}, nil},
		"twice":         {room, []string{"0 and 1 overlap"}},
		"sliver inside": {pts{{0, 0}, {8, 0}, {4, 0.001}}, []string{"0 and 1 overlap", "almost meets"}},
		"pillar inside": {rect(3, 3, 4, 4), []string{"0 and 1 overlap near (3, 3.5)"}},
		"crossing":      {rect(-5, 3, 15, 4), []string{"0 and 1 overlap"}},
		"just over":     {pts{{7.9999, 0}, {12, 0}, {12, 8}, {8, 8}}, []string{"(7.9999, 0) almost meets"}},
		"just along":    {pts{{0, 8}, {8.001, 8}, {4, 12}}, []string{"(8.001, 8) almost meets"}},
		"off the edge":  {pts{{8, 0}, {12, 0}, {8.001, 4}}, []string{"almost meets sector 0's edge from (8, 0) to (8, 8)"}},
	} {
		t.Run(name, func(t *testing.T) {
			if _, err := level.Compile(plan(room, c.other)); err != nil || c.want != nil {
				refused(t, err, c.want...)
			}
		})
	}
}

// depth returns how far two convex polygons overlap; it is negative for a gap.
func depth(a, b pts) float64 {
	least := math.Inf(1)
	for _, pair := range [][2]pts{{a, b}, {b, a}} {
		for i, p := range pair[0] {
			q, most := pair[0][(i+1)%len(pair[0])], math.Inf(-1)
			for _, v := range pair[1] {
				most = max(most, cross(q[0]-p[0], q[1]-p[1], v[0]-p[0], v[1]-p[1])/math.Hypot(q[0]-p[0], q[1]-p[1]))
			}
			least = min(least, most)
		}
	}
	return least
}

func TestOverlapsAgreeWithComparingEveryPair(t *testing.T) {
	is, r := is.New(t), rand.New(rand.NewPCG(5, 6))
	clean, dirty := 0, 0
	for range 1000 {
		var all []pts
		worst := math.Inf(-1)
		for len(all) < 6 {
			x, z := float64(r.IntN(12)), float64(r.IntN(12))
			p := pts{{x, z}, {x + float64(r.IntN(6)), z + float64(r.IntN(7)-3)}, {x + float64(r.IntN(7)-3), z + float64(r.IntN(6))}}
			if cross(p[1][0]-x, p[1][1]-z, p[2][0]-x, p[2][1]-z) > 0 {
				for _, q := range all {
					worst = max(worst, depth(p, q))
				}
				all = append(all, p)
			}
		}
		_, err := level.Compile(plan(all...))
		found := false
		if e, ok := errors.AsType[*level.Error](err); ok {
			for _, p := range e.Problems {
				if strings.Contains(p.Text, "overlap") {
					found = true
					is.True(depth(all[p.Sectors[0]], all[p.Sectors[1]]) > 0) // the pair named does overlap
				}
			}
		}
		if worst <= 0 {
			clean++
		} else {
			dirty++
			is.True(found) // an overlap was missed
		}
	}
	is.True(clean > 50 && dirty > 50)
}

func TestCompileRefusesWhatNoFileCanSay(t *testing.T) {
	m := plan(rect(0, 0, 4, 4), rect(5, 0, math.NaN(), 4))
	m.Sectors[0].Ceil, m.Sectors[0].WallTexture, m.Sectors[0].Light = math.NaN(), -1, new(math.NaN())
	m.Spawns[0].Yaw = math.Inf(1)
	_, err := level.Compile(m)
	refused(t, err, "ceiling (NaN)", "unknown texture -1", `"light" in sector 0 is NaN`, "corner (NaN, 0)", "yaw +Inf")

	_, err = level.Compile(level.Map{Sectors: make([]level.Sector, level.MaxSectors+1)})
	refused(t, err, "more than 20000 sectors")
	_, err = level.Compile(level.Map{Sectors: slices.Repeat([]level.Sector{{Pts: make(pts, 1000)}}, 2000)})
	refused(t, err, "8 MiB")
}

func TestMessageOverTheLimitIsRefused(t *testing.T) {
	_, err := level.Compile(shapes["disc"](55000))
	refused(t, err, "8 MiB")
}

// The message can give an edge only one of the two, and clients must get the server's geometry.
func TestBlockOverridesRail(t *testing.T) {
	is, m := is.New(t), plan(rect(0, 0, 4, 4), rect(4, 0, 8, 4))
	m.Sectors[0].Marks = []level.Mark{{From: [2]float64{4, 0}, To: [2]float64{4, 4}, Block: true, Rail: &[2]float64{0, 1}}}
	l := compile(t, m)
	sent, err := level.Parse(l.Message())
	is.NoErr(err)
	is.Equal(sent.Edges(), l.Edges())
}

func TestLevelKeepsItsOwnCopy(t *testing.T) {
	is := is.New(t)
	m := plan(pts{{0, 4}, {4, 4}, {4, 0}})
	l := compile(t, m)
	is.Equal(m.Sectors[0].Pts[0], [2]float64{0, 4}) // the caller's corners are not reversed
	m.Sectors[0].Pts[1][0], l.Map().Sectors[0].Pts[1][0], l.Spawns()[0].Yaw = 9, 9, 9
	is.Equal(l.Map(), plan(pts{{4, 0}, {4, 4}, {0, 4}}))
}
