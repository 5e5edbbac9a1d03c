package level_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/level"
)

// refused checks that err lists exactly one problem for each of wants.
func refused(t *testing.T, err error, wants ...string) {
	t.Helper()
	e, ok := errors.AsType[*level.Error](err)
	if !ok || len(e.Problems) != len(wants) {
		t.Errorf("got %v, want %q", err, wants)
		return
	}
	for i, want := range wants {
		if got := e.Problems[i].String(); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestFilesThatMeanTheSame(t *testing.T) {
	is := is.New(t)
	paths, _ := filepath.Glob("testdata/written/same-*.json")
	is.True(len(paths) > 0)
	for _, path := range paths {
		l, err := level.Load(path)
		is.NoErr(err)
		is.Equal(string(l.Message()), string(load(t, "written/clean").Message()))
	}
}

func TestFilesThatAreRefused(t *testing.T) {
	for name, wants := range map[string][]string{
		"near-miss":     {"sector 1's corner (8.0001, 2) almost meets sector 0's (8, 2), leaving a wall where a portal was meant"},
		"overlap":       {"sectors 0 and 1 overlap"},
		"misspelt-key":  {`line 4: sector 1 has an unknown key "flor"`, `line 4: sector 1 has no "floor"`},
		"spawn-outside": {"line 6: spawn 0 at (12, 7) is in no sector"},
		"ceiling":       {"sector 1's ceiling is not above its floor"},
	} {
		_, err := level.Load("testdata/written/bad-" + name + ".json")
		refused(t, err, wants...)
	}
	_, err := level.Load("testdata/none.json")
	is.New(t).True(errors.Is(err, fs.ErrNotExist))
}

const cell = `{"sectors":[{"pts":[[0,0],[4,0],[4,4]],"floor":0,"ceil":3}],"spawns":[[3,1,0]]}`

func TestSpellings(t *testing.T) {
	const want = `{"t":"map","sectors":[{"pts":[[0,0],[4,0],[4,4]],"floor":0,"ceil":3,"ft":1,"wt":0,"ct":3}],"spawns":[[3,1,0]]}`
	for _, edit := range [][2]string{
		{`"floor":0`, `floor : -0.0`},
		{`"floor":0`, `'\u0066loor':"0"`},
		{`"ceil":3`, "\u00a0\"ceil\":+.3e1, # tall\r\"light\":1,\"ft\":null"},
		{`"ceil":3`, `"ceil":3,"name":"a \"cell\" //","_lava":{"hurts":[true]}`},
		{`{"sectors"`, `{"version":1,"$schema":"x","sectors"`},
		{`{"sectors":[{`, `{"t":"map","sky":1,"sectors":[{"slope":[1],"ft":9,`},
		{`[4,0]`, `[4,0],[4,0]`},
		{`[3,1,0]`, `[3,1]`},
	} {
		l, err := level.Parse([]byte(strings.Replace(cell, edit[0], edit[1], 1)))
		if err != nil || string(l.Message()) != want {
			t.Errorf("%s: %v", edit[1], err)
		}
	}
}

func TestMistakes(t *testing.T) {
	for _, c := range [][]string{
		{cell, ``, "the file is empty"},
		{cell, `[]`, `expected the "{" that starts a map`},
		{cell, `{}`, "no sectors", "no spawns"},
		{cell, cell + "\n}", "line 2: expected nothing after"},
		{`]]}`, `]]`, "the file ends where"},
		{`,"ceil"`, "\r\n\r\n\"ceil\"", `line 3: expected "," or "}"`},
		{`"ceil"`, `“ceil”`, "curly quote"},
		{`"ceil":3`, `"ceil":3 /* tall`, "never ends"},
		{`"ceil":3`, "\"ceil:3\n", "add the closing quote"},
		{`"ceil":3`, `"ceil":"3,5"`, `"ceil" in sector 0 is "3,5": write a number`},
		{`"ceil":3`, `"ceil":NaN`, `"ceil" in sector 0 is "NaN"`},
		{`"ceil":3`, `"ceil":1e9`, "out of range"},
		{`"ceil":3`, `"ceil":3,"Ceil":4`, `"Ceil" twice`},
		{`"ceil":3`, `"ceil":3,"light":80,"wt":"wood"`, `unknown texture "wood"`, `"light" in sector 0 is 80`},
		{`"ceil":3`, `"ceil":3,"\u001b[2J":1`, `unknown key "\x1b[2J"`},
		{`"ceil":3`, `"ceil":3,"_":` + strings.Repeat("[", 1000), "nested"},
		{`[4,0]`, `[4,0,5]`, "corner 1 is not two numbers"},
		{`[4,0]`, `[40000,0]`, "(40000, 0) is out of range"},
		{`[4,0],`, ``, "fewer than 3"},
		{`[4,0]`, `[2,2]`, "doubles back"},
		{`[4,4]`, `[0,4],[4,4]`, "crosses itself"},
		{`[3,1,0]`, `{"x":3}`, "spawn 0 is not a list"},
		{`{"sectors"`, `{"version":2,"sectors"`, "update the program"},
		{cell, cell + strings.Repeat(" ", level.MaxBytes), "8 MiB"},
		{`[3,1,0]`, strings.Repeat("[3,1],", level.MaxSpawns+1), "more than 20000 spawns"},
		{`[{`, `[` + strings.Repeat("{pts:[],floor:0,ceil:1},", level.MaxSectors) + `{`, "more than 20000 sectors"},
	} {
		_, err := level.Parse([]byte(strings.Replace(cell, c[0], c[1], 1)))
		refused(t, err, c[2:]...)
	}
}

// Programs write null for a value that they do not have.
func TestNullIsAnOmittedKey(t *testing.T) {
	is := is.New(t)
	const file = `{"sectors": [{"pts": [[0,0],[4,0],[4,4]], "floor": 0, "ceil": 3,
		"slabs": [{"top": 2, SLAB}], "edges": [{"from": [0,0], "to": [4,0], EDGE}]}], "spawns": [[3,1]], MAP}`
	want, err := level.Parse([]byte(strings.NewReplacer("SLAB", "", "EDGE", "", "MAP", "").Replace(file)))
	is.NoErr(err)
	got, err := level.Parse([]byte(strings.NewReplacer(
		"SLAB", `"bottom": null, "pts": null, "lift": null, "pad": null, "light": null`,
		"EDGE", `"teleport": null, "block": null, "wt": null`,
		"MAP", `"things": null, "textures": null, "motion": null, "version": null`).Replace(file)))
	is.NoErr(err)
	is.Equal(got.Map(), want.Map())
}

func TestASlabWithAnAlphaOfZeroIsInvisible(t *testing.T) {
	is := is.New(t)
	l, err := level.Parse([]byte(strings.Replace(cell, `"ceil":3`, `"ceil":3,"slabs":[{"top":2,"alpha":0}]`, 1)))
	is.NoErr(err)
	is.True(l.Slab(0).Alpha > 0 && l.Slab(0).Alpha < 0.02) // In a Slab, zero would mean opaque.
}

func TestAProblemNamesThePartOfTheSectorThatHasIt(t *testing.T) {
	for keys, want := range map[string]string{
		`"slabs":[{"top":1},{"top":"high"}]`:                  `"top" in sector 0's slab 1 is "high"`,
		`"slabs":[{"top":1,"wt":"wood"}]`:                     `"wt" in sector 0's slab 0 is the unknown texture`,
		`"slabs":[{"top":1,"pad":-3}]`:                        `"pad" in sector 0's slab 0 is [0, -3, 0]`,
		`"slabs":[{"top":1,"lift":{"to":2,"speed":99}}]`:      `"speed" in the lift of sector 0's slab 0 is 99`,
		`"slabs":[{"top":1,"pts":[[0,0],[4,0],[0,4],[4,4]]}]`: `sector 0's slab 0 crosses itself`,
		`"holes":[[[3,1],[3,2]]]`:                             `sector 0's hole 0 has fewer than 3`,
		`"parts":[[[9,0],[11,0],[10,0]]]`:                     `sector 0's part 0 doubles back`,
		`"edges":[{"from":[0,0],"to":[4,0],"block":"yes"}]`:   `"block" in sector 0's edge entry 0 is "yes"`,
	} {
		_, err := level.Parse([]byte(strings.Replace(cell, `"ceil":3`, `"ceil":3,`+keys, 1)))
		refused(t, err, want)
	}
}

func TestProblemsAreListedTogetherUpToALimit(t *testing.T) {
	_, err := level.Parse([]byte(`{"sectors": [
		{"pts": [[0,0],[4,0],[4,4],[0,4]], "ceil": 3},
		{"pts": [[4.002,1],[8,1],[8,4],[4,4]], "floor": 4, "ceil": 3},
	], "spawns": [[9,9,0]]}`))
	refused(t, err, `line 2: sector 0 has no "floor"`, "line 3: sector 1's ceiling", "almost meets", "line 4: spawn 0")

	_, err = level.Parse([]byte(`{"sectors": [` + strings.Repeat("{},", 500) + `]}`))
	is.New(t).True(strings.HasPrefix(err.Error(), "level: 100 problems, and perhaps more:\n"))
}

func TestMessageGivesTheSameLevel(t *testing.T) {
	is := is.New(t)
	for name, l := range samples(t) {
		again, err := level.Parse(l.Message())
		is.NoErr(err)
		is.Equal(again.Message(), l.Message())
		is.Equal(again.Edges(), l.Edges())
		is.Equal(again.IsHall(), name == "hall")

		var m level.Map
		file, err := json.Marshal(l.Map())
		is.NoErr(err)
		is.NoErr(json.Unmarshal(file, &m))
		is.Equal(m, l.Map())
	}
	is.True(load(t, "hall").IsHall())
}

func FuzzParse(f *testing.F) {
	paths, _ := filepath.Glob("testdata/written/*.json")
	for _, path := range append(paths, "testdata/quarry.json", "testdata/every-key.json", "testdata/heights.json", "testdata/works.json") {
		data, err := os.ReadFile(path)
		is.New(f).NoErr(err)
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		is := is.New(t)
		l, err := level.Parse(data)
		if err != nil {
			e, ok := errors.AsType[*level.Error](err)
			is.True(ok && len(e.Problems) > 0)
			return
		}
		is.True(json.Valid(l.Message()))
		again, err := level.Parse(l.Message())
		is.NoErr(err)
		is.True(bytes.Equal(again.Message(), l.Message()))
		predicted, err := level.ReadMessage(l.Message()) // as a game's rules read it in the browser
		is.NoErr(err)
		is.True(slices.Equal(predicted.Edges(), l.Edges()))
		for _, s := range l.Spawns() {
			is.True(l.SectorAt(s.X, s.Z) >= 0)
			is.Equal(predicted.Stand(s), l.Stand(s))
			is.True(l.Cast(level.Vec{X: s.X, Y: 1, Z: s.Z}, level.Vec{X: 0.6, Z: 0.8}, 1e9) < 1e6)
		}
	})
}
