package level_test

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/level"
)

func TestConcaveFilePlaysAsDrawn(t *testing.T) {
	is, l := is.New(t), load(t, "written/concave")
	is.Equal(l.Pieces(), 3)
	is.Equal([]int{l.SectorAt(12, 2.5), l.SectorAt(12, 5.5), l.SectorAt(13, 4)}, []int{1, 1, -1})
	is.Equal(l.Cast(level.Vec{X: 4, Y: 1, Z: 4}, level.Vec{X: 1}, 100), 7.0)
	is.True(l.Blocked(level.Vec{X: 13, Y: 1, Z: 2.2}, level.Vec{X: 13, Y: 1, Z: 5.8}))
	is.Equal(len(l.Map().Sectors[1].Pts), 5)
}

func encloses(p pts, x, z float64) (inside bool) {
	for i, a := range p {
		b := p[(i+1)%len(p)]
		if (a[1] > z) != (b[1] > z) && x < a[0]+(z-a[1])/(b[1]-a[1])*(b[0]-a[0]) {
			inside = !inside
		}
	}
	return inside
}

func star(r *rand.Rand, n int, least, most float64) (p pts) {
	for i := range n {
		p = append(p, onCircle(i, n, least+(most-least)*r.Float64()))
	}
	return p
}

// Each map is a star with a star cut out of it, which another sector fills but
// for a pillar.
func TestAnyPolygonIsCoveredExactly(t *testing.T) {
	is, r := is.New(t), rand.New(rand.NewPCG(7, 8))
	for range 100 {
		outer, inner, pillar := star(r, 8+r.IntN(30), 12, 30), star(r, 8+r.IntN(10), 4, 10), star(r, 5, 1, 3)
		l := compile(t, level.Map{
			Sectors: []level.Sector{{Pts: outer, Holes: []pts{inner}, Ceil: 4}, {Pts: inner, Holes: []pts{pillar}, Floor: 0.5, Ceil: 4}},
			Spawns:  []level.Spawn{{X: 10.5}},
		})
		walls := 0
		for _, e := range l.Edges() {
			if e.Back < 0 {
				walls++
			}
		}
		is.Equal(walls, len(outer)+len(pillar))
		for range 200 {
			x, z, want := r.NormFloat64()*9, r.NormFloat64()*9, -1
			if encloses(inner, x, z) && !encloses(pillar, x, z) {
				want = 1
			} else if encloses(outer, x, z) && !encloses(inner, x, z) {
				want = 0
			}
			is.Equal(l.SectorAt(x, z), want)
			if want >= 0 {
				is.Equal(l.PieceEdges(l.PieceAt(x, z))[0].Front, want)
				sin, cos := math.Sincos(7 * r.Float64())
				far := l.Cast(level.Vec{X: x, Y: 1, Z: z}, level.Vec{X: cos, Z: sin}, 100)
				is.True(l.SectorAt(x+cos*(far-1e-7), z+sin*(far-1e-7)) >= 0 && l.SectorAt(x+cos*(far+1e-7), z+sin*(far+1e-7)) < 0)
			}
		}
		again, err := level.Parse(l.Message())
		is.NoErr(err)
		is.Equal(again.Edges(), l.Edges())
		is.Equal(again.Message(), l.Message())
	}
}

func TestNoCrackAlongASlantedPortal(t *testing.T) {
	is := is.New(t)
	a, b := [2]float64{0.1, 0.3}, [2]float64{9.7, 7.1}
	l := compile(t, plan(pts{a, {9, 0}, b}, pts{a, b, {0, 9}}))
	for i := 1.0; i < 1000; i++ {
		is.True(l.SectorAt(a[0]+9.6*i/1000, a[1]+6.8*i/1000) >= 0)
	}
}

func TestStitching(t *testing.T) {
	for name, c := range map[string]struct {
		a, b    pts
		through [2]level.Vec
	}{
		"staggered":        {rect(0, 0, 8, 8), rect(4, 8, 12, 9), [2]level.Vec{{X: 6, Z: 7}, {X: 6, Z: 8.5}}},
		"slanted, rounded": {pts{{0, 0}, {9, 3}, {0, 9}}, pts{{2, 0.667}, {4, -3}, {7, 2.333}}, [2]level.Vec{{X: 4, Z: 3}, {X: 4, Z: 0}}},
	} {
		t.Run(name, func(t *testing.T) {
			c.through[0].Y, c.through[1].Y = 2, 2
			is.New(t).True(!compile(t, plan(c.a, c.b)).Blocked(c.through[0], c.through[1]))
		})
	}
}

// room is a map file with more keys in its one sector, and in the map.
func room(sectorKeys, mapKeys string) []byte {
	return fmt.Appendf(nil, `{"sectors": [{"pts": [[0,0],[9,0],[9,9],[0,9]], "floor": 0, "ceil": 3, %s}], "spawns": [[1,1]], %s}`, sectorKeys, mapKeys)
}

func TestHolesAndParts(t *testing.T) {
	is := is.New(t)
	l, err := level.Parse(room(`"holes": [[[3,0],[6,0],[6,2],[3,2]], [[2,4],[8,4],[8,8],[2,8]]], "parts": [[[4,5],[6,5],[5,7]]]`, ""))
	is.NoErr(err)
	is.Equal([]int{l.SectorAt(4, 1), l.SectorAt(4, 3), l.SectorAt(3, 5), l.SectorAt(5, 6)}, []int{-1, 0, -1, 0})

	for keys, want := range map[string]string{
		`"holes": [[[20,0],[22,0],[22,2]]]`:     "sector 0 has a hole at",
		`"holes": [[[8,4],[12,4],[8,5]]]`:       "sector 0 crosses itself near (9, 4)",
		`"holes": [[[0,0],[9,0],[9,9],[0,9]]]`:  "cover the whole sector",
		`"parts": [[[2,2],[4,2],[4,4]]]`:        "sector 0 overlaps itself",
		`"holes": 3`:                            "not a list of polygons",
		`"holes": [[[2,2],[4,2]]]`:              "fewer than 3",
		`"holes": [[[0.5,0.5],[3,0.5],[1,3]]] `: "spawn 0 at (1, 1) is in no sector",
	} {
		_, err := level.Parse(room(keys, ""))
		refused(t, err, want)
	}
}

func TestArtAndThings(t *testing.T) {
	is := is.New(t)
	l, err := level.Parse(room(
		`"ft": "art/Moss.png", "wt": "PANEL", "ct": "sky", "edges": [{"from": [0,0], "to": [9,0], "wt": "lava", "screen": ["art/Moss.png", 1, 0.5]}]`,
		`"textures": [{"name": "panel", "scale": 4, "offset": [1, 2]}], "sky": "dusk.png", "lamps": false,
		"things": [{"kind": "flag", "at": [2, 3, 1]}]`))
	is.NoErr(err)
	m := l.Map()
	s := m.Sectors[0]
	is.Equal(s.WallTexture, m.AddTexture(level.Image{Name: "panel", File: "panel.png", Scale: [2]float64{4}, Offset: [2]float64{1, 2}}))
	is.Equal(s.FloorTexture, m.AddTexture(level.Image{File: "art/Moss.png", Scale: [2]float64{2}}))
	is.Equal(s.CeilTexture, level.Sky)
	is.Equal(*s.Marks[0].Wall, level.Paint{Texture: level.Lava})
	is.Equal(*s.Marks[0].Screen, level.Paint{Texture: s.FloorTexture, Offset: [2]float64{1, 0.5}})
	is.Equal(l.Images(), []string{"art/Moss.png", "dusk.png", "panel.png"})
	is.Equal(l.Things(), []level.Thing{{Kind: "flag", Spawn: level.Spawn{X: 2, Z: 3, Yaw: 1}}})
	is.True(m.NoLamps && !l.HasEffects())

	file, err := json.Marshal(m)
	is.NoErr(err)
	for _, data := range [][]byte{file, l.Message()} {
		again, err := level.Parse(data)
		is.NoErr(err)
		is.Equal(again.Map(), m)
	}
}

func TestNullIsNoName(t *testing.T) {
	is := is.New(t)
	l, err := level.Parse(room("", `"sky": null, "textures": [{"name": null, "image": "a.png"}, {"name": "b", "image": null}]`))
	is.NoErr(err)
	is.Equal(l.Images(), []string{"a.png", "b.png"})
	is.Equal(l.Map().Textures[0].Name, "")
}

func TestBadArtAndThings(t *testing.T) {
	for _, c := range [][3]string{
		{`"ft": "../secret.png"`, "", "not a PNG file in the map's folder"},
		{`"ft": "/etc/a.png"`, "", "not a PNG file in the map's folder"},
		{`"ft": "art\\a.png"`, "", "no backslash"},
		{`"ft": "a.jpg"`, "", `unknown texture "a.jpg"`},
		{`"ft": 5`, "", `unknown texture "5"`},
		{"", `"sky": "map.json"`, "not a PNG file"},
		{"", `"lamps": 0`, "write true or false"},
		{"", `"textures": [{"name": "brick"}]`, "is already in use"},
		{"", `"textures": [{"name": "a", "scale": -1}]`, "a scale from"},
		{"", `"textures": [{"name": "a", "offset": 1}]`, "not two numbers"},
		{`"edges": [{"from": [0,0], "to": [9,0], "wt": [0, "x"]}]`, "", "[texture, right, up]"},
		{`"edges": [1]`, "", "entry 0 needs two corners"},
		{`"edges": [{"from": [0,0], "wt": "lava"}]`, "", "entry 0 needs two corners"}, // and no word of an edge at (0, 0)
		{"", `"things": [{"kind": "flag", "at": [20, 3]}]`, "thing 0 at (20, 3) is in no sector"},
		{"", `"things": [["flag", 2, 3]]`, "needs a kind and a position"},
		{"", `"things": [{"kind": null, "at": [2, 3]}]`, "needs a kind and a position"},
	} {
		_, err := level.Parse(room(c[0], c[1]))
		refused(t, err, c[2])
	}
}

func TestASectorThatCouldNotBeSentIsRefusedBeforeItIsCut(t *testing.T) {
	is, teeth := is.New(t), 100_000
	corners := pts{{32000, -5}, {0, -5}}
	for i := range teeth {
		corners = append(corners, [2]float64{float64(i) / 7, 9}, [2]float64{(float64(i) + 0.5) / 7, 1})
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := level.Compile(plan(corners))
	runtime.ReadMemStats(&after)
	is.True(err != nil && strings.Contains(err.Error(), "over the limit of 8 MiB"))
	is.True(after.TotalAlloc-before.TotalAlloc < 100*uint64(len(corners)))
}
