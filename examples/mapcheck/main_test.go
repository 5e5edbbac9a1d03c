package main

import (
	"bytes"
	"encoding/xml"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
)

type picture struct {
	Polygons []struct{} `xml:"polygon"`
	Rings    []struct {
		X float64 `xml:"cx,attr"`
		Y float64 `xml:"cy,attr"`
	} `xml:"circle"`
	Texts []string `xml:"text"`
}

// check runs mapcheck on a file with that content.
func check(t *testing.T, content string, flags ...string) (code int, output string, p picture) {
	is, dir := is.New(t), t.TempDir()
	path, svg := filepath.Join(dir, "map.json"), filepath.Join(dir, "plan.svg")
	is.NoErr(os.WriteFile(path, []byte(content), 0o600))
	var out bytes.Buffer
	code = run(append(flags, path, "-svg", svg), &out, &out)
	drawn, err := os.ReadFile(svg)
	is.NoErr(err)
	is.NoErr(xml.Unmarshal(drawn, &p))
	is.True(!regexp.MustCompile(`="[^"]*(NaN|Inf)`).Match(drawn)) // every attribute is a real number
	return code, strings.ReplaceAll(out.String(), path, "map.json"), p
}

func rooms(annex, spawn string) string {
	return `{"sectors": [{"pts": [[0,0],[8,0],[8,8],[0,8]], "floor": 0, "ceil": 4},
		{` + annex + `, "ceil": 4}], "spawns": [` + spawn + `]}`
}

const annex = `"pts": [[8,0],[12,0],[12,8],[8,8]], "floor": `

func TestVerdicts(t *testing.T) {
	for _, c := range []struct {
		file        string
		code, rings int
		want        string
	}{
		{rooms(annex+"-1.7", "[4,4,0]"), 0, 0, "map.json: ok: 2 sectors, 1 spawn"},
		{rooms(annex+"-1.8", "[4,4,0]"), 0, 1, "warning: a player in sector 1 cannot get back to spawn 0"},
		{rooms(annex+"2", "[10,4,0], [4,4,0]"), 0, 0, "map.json: ok: 2 sectors, 2 spawns"},
		{rooms(annex+"3", "[10,4,0]"), 0, 1, "1.00 m of headroom"},
		{rooms(annex+"0", "[0.1,4,0]"), 0, 1, "partly in a wall"},
		{rooms(annex+"0", "[4,4,90]"), 0, 1, "looks like degrees"},
		{rooms(annex+"0", "[4,0.5,0]"), 0, 1, "faces a wall"},
		{rooms(`"pts": [[8.1,0],[12,0],[12,8]], "floor": 0`, "[4,4,0]"), 0, 1, "sealed off"},
		{rooms(`"pts": [[8.002,2],[12,2],[12,6],[8.002,6]], "floor": 0`, "[4,4,0]"), 1, 2, "map.json:2: sector 1's corner (8.002, 2) almost meets"},
		{rooms(`"pts": [[8,2],[1e300,2],[12,6]], "floor": "x"`, "[]"), 1, 2, "out of range"},
		{rooms(annex+`0, "</text><script>": 1`, "[4,4,0]"), 1, 1, "unknown key"},
	} {
		code, output, p := check(t, c.file)
		if code != c.code || len(p.Rings) != c.rings || len(p.Polygons) < 2 || !strings.Contains(output, c.want) {
			t.Errorf("%s: exit %d, %d rings, %q", c.want, code, len(p.Rings), output)
		}
	}
}

func TestDrawsAFileThatCannotBeRead(t *testing.T) {
	is := is.New(t)
	for _, file := range []string{"", `{"sectors": [{"flor": 1, "pts": [[`} {
		code, _, p := check(t, file)
		is.Equal(code, 1)
		is.True(strings.Contains(strings.Join(p.Texts, "\n"), "#1 line 1: "))
	}
}

func TestJSONIsTheSameMap(t *testing.T) {
	is := is.New(t)
	code, output, _ := check(t, "// stock\n"+string(level.Hall().Message()), "-json")
	is.Equal(code, 0)
	l, err := level.Parse([]byte(output))
	is.NoErr(err)
	is.True(l.IsHall())
}

func TestMisuse(t *testing.T) {
	is, path := is.New(t), filepath.Join(t.TempDir(), "map.json")
	is.NoErr(os.WriteFile(path, level.Hall().Message(), 0o600))
	for _, args := range [][]string{{}, {path, path}, {"-nope"}, {path + ".none"}, {"-svg", path, path}, {"-svg", path + "/plan.svg", path}} {
		var stdout, stderr bytes.Buffer
		is.Equal(run(args, &stdout, &stderr), 2)
		is.True(stdout.Len() == 0 && stderr.Len() > 0)
	}
}

func TestArenaIsFair(t *testing.T) {
	is := is.New(t)
	l, err := level.Load("../arena/arena.json")
	is.NoErr(err)
	p := survey(l)
	is.Equal(p.problems, nil)
	for i, reached := range p.reached {
		if !reached {
			t.Errorf("sector %d is out of reach", i)
		}
	}
	is.True(len(p.Spawns) >= 12)
	for i, s := range p.Spawns {
		eye := physics.Eye(physics.Spawn(l, s))
		if view := l.Cast(eye, physics.Facing(s.Yaw, 0), math.Inf(1)); view < 8 {
			t.Errorf("spawn %d sees only %.1f m ahead", i, view)
		}
		for j, other := range p.Spawns[:i] {
			if !l.Blocked(eye, physics.Eye(physics.Spawn(l, other))) {
				t.Errorf("spawns %d and %d see each other", j, i)
			}
		}
	}
}

func TestRoutesThatAMapDeclares(t *testing.T) {
	const (
		pit      = `{"pts": [[8,0],[12,0],[12,8],[8,8]], "floor": -4, "ceil": 4}`
		stranded = "cannot get back to spawn 0"
		beside   = pit + `, {"pts": [[8,8],[10,8],[10,10],[8,10]], "floor": -4, "ceil": 4, `
		rim      = `}, {"pts": [[6,8],[8,8],[8,10],[6,10]], "floor": 0, "ceil": 4}`
	)
	for _, c := range []struct{ name, sectors, more, want string }{
		{"a pit", beside + `"light": 1` + rim, "", stranded},
		{"a lift", beside + `"lift": 0` + rim, "", ""},
		{"a short lift", beside + `"lift": -2` + rim, "", stranded},
		{"a pad", beside + `"pad": 13` + rim, "", ""},
		{"a weak pad", beside + `"pad": 9` + rim, "", stranded},
		{"a teleporter", beside + `"teleport": [2,2,0]` + rim, "", ""},
		{"a teleporter back into the pit", beside + `"teleport": [10,2,0]` + rim, "", stranded},
		{"low gravity", pit, `, "motion": {"gravity": 5}`, ""},
		{"a railing", strings.Replace(pit, "}", `, "edges": [{"from": [8,0], "to": [8,8], "block": true}]}`, 1), "", ""},
		{"a part apart", `{"pts": [[8,0],[9,0],[8,8]], "parts": [[[20,0],[24,0],[20,4]]], "floor": 0, "ceil": 4}`, "", "sector 1 is sealed off"},
	} {
		code, output, _ := check(t, `{"sectors": [{"pts": [[0,0],[8,0],[8,8],[0,8]], "floor": 0, "ceil": 4}, `+c.sectors+`], "spawns": [[4,4]]`+c.more+"}")
		if code != 0 || !strings.Contains(output, c.want) || c.want == "" && strings.Contains(output, "warning") {
			t.Errorf("%s: %s", c.name, output)
		}
	}
}

func TestWorksIsAllInReach(t *testing.T) {
	is := is.New(t)
	l, err := level.Load("../../level/testdata/works.json")
	is.NoErr(err)
	p := survey(l)
	is.Equal(p.problems, nil)
	for i, reached := range p.reached {
		is.Equal(reached, p.Sectors[i].Tag != "cage")
	}
	for _, drawn := range []string{"a door", "a lift to 4", `class="block"`, `class="leap"`, `class="throw"`} {
		is.True(bytes.Contains(p.draw(), []byte(drawn)))
	}
}

func TestWAD(t *testing.T) {
	const rooms = "../../level/wad/testdata/rooms.wad"
	is, dir := is.New(t), t.TempDir()
	var stdout, stderr bytes.Buffer
	is.Equal(run([]string{"-json", "-images", dir, "-map", rooms + ":MAP01"}, &stdout, &stderr), 0)
	is.Equal(strings.Count(stderr.String(), "warning"), 1)
	l, err := level.Parse(stdout.Bytes())
	is.NoErr(err)
	floor, _ := l.Heights(l.SectorAt(35, -4))
	is.Equal(floor, 4.864)
	is.Equal(len(l.Images()), 4)
	for _, image := range l.Images() {
		_, err := os.Stat(filepath.Join(dir, image))
		is.NoErr(err)
	}
	is.Equal(run([]string{rooms + ":MAP02"}, &stdout, &stderr), 1)
	is.Equal(run([]string{"none.wad"}, &stdout, &stderr), 2)
}
