package main

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/level"
)

// corridor is three sectors in a row, each 4 m long, with a spawn in the first.
func corridor(first, second, third string) string {
	return `{"sectors": [{"pts": [[0,0],[4,0],[4,4],[0,4]], ` + first + `},
		{"pts": [[4,0],[8,0],[8,4],[4,4]], ` + second + `},
		{"pts": [[8,0],[12,0],[12,4],[8,4]], ` + third + `}], "spawns": [[2,2]]}`
}

const (
	ground = `"ceil": 9, "floor": 0`
	pit    = `"ceil": 9, "floor": -5`
)

func withSpawns(file, spawns string) string { return strings.Replace(file, "[[2,2]]", spawns, 1) }

func TestWarningsNameTheCause(t *testing.T) {
	for _, c := range []struct{ name, file, want string }{
		{"a ramp up", corridor(ground, `"ceil": 9, "floor": [[4,0,0],[8,4,0]]`, `"ceil": 9, "floor": 4`), ""},
		{"a steep ramp up", corridor(ground, `"ceil": 9, "floor": [[4,0,0],[8,5,0]]`, `"ceil": 9, "floor": 5`), "out of reach: sector 1 slopes by 51°"},
		{"a steep ramp down", corridor(ground, `"ceil": 9, "floor": [[4,0,0],[8,-5,0]]`, pit), "cannot get back to spawn 0: sector 1 slopes by 51°"},
		{"a slab as a ramp down", corridor(ground, `"ceil": 9, "floor": -3, "slabs": [{"top": [[4,0,0],[8,-4,0]]}]`, `"ceil": 9, "floor": -3`), ""},
		{"a bridge", corridor(ground, pit+`, "slabs": [{"top": 0}]`, ground), ""},
		{"a narrow bridge", corridor(ground, pit+`, "slabs": [{"top": 0, "pts": [[4,1],[8,1],[8,3],[4,3]]}]`, ground), "a player in sector 1 cannot get back to spawn 0: the ledge up to"},
		{"a pit that kills", corridor(ground, pit+`, "kills": true`, ground), ""},
		{"a pit beside one", corridor(ground, pit, pit+`, "kills": true`), ""},
		{"water that kills", corridor(ground, pit+`, "slabs": [{"kind": "water", "top": -1, "bottom": -5, "kills": true}]`, ground), ""},
		{"a slab as a lift", corridor(ground, pit+`, "slabs": [{"top": -5, "lift": 0}]`, pit), ""},
		{"a high slab", corridor(ground, ground+`, "slabs": [{"top": 3}]`, ground), ""},
		{"a low slab", corridor(ground, ground+`, "slabs": [{"top": 3, "bottom": 1.6}]`, ground), "1.60 m of headroom, and a player needs 1.8 m: raise slab 0 of sector 1"},
		{"a low shelf", corridor(ground, ground, ground+`, "slabs": [{"top": 3, "bottom": 1.6}]`), ""},
		{"a ledge", corridor(ground, ground, `"ceil": 9, "floor": -2`), "the ledge up to sector 1 is 2.00 m high, and a player can climb only 1.72 m: lower"},
		{"a chute", corridor(ground, `"ceil": 9, "floor": -1`, `"ceil": 9, "floor": -4`), "in sector 2 cannot get back to spawn 0: the ledge up to sector 1 is 3.00 m"},
		{"a hatch", withSpawns(corridor(ground, `"ceil": 1.5, "floor": 0`, ground), "[[2,2],[10,2]]"), "the way to sector 1 has 1.50 m of headroom, and a player needs 1.8 m: raise the ceiling"},
		{"a railing", withSpawns(corridor(ground, ground+`, "edges": [{"from": [8,0], "to": [8,4], "block": [0, 3]}]`, ground), "[[2,2],[10,2]]"), "the edge to sector 1 is blocked"},
		{"a low railing", withSpawns(corridor(ground, ground+`, "edges": [{"from": [8,0], "to": [8,4], "block": [0, 1]}]`, ground), "[[2,2],[10,2]]"), ""},
		{"a lift into the ceiling", corridor(ground, ground+`, "lift": 8`, ground), "sector 1 is a lift with 1.00 m of headroom at the top"},
		{"a lift into a slab", corridor(ground, ground+`, "lift": 3, "slabs": [{"top": 4.25}]`, ground), "1.00 m of headroom at the top, and a player needs 1.8 m: raise slab 0 of sector 1"},
		{"a slab into the ceiling", corridor(ground, ground+`, "slabs": [{"top": 0, "lift": 8}]`, ground), "slab 0 of sector 1 is a lift with 1.00 m"},
		{"a teleporter in degrees", corridor(ground, ground, ground+`, "teleport": [2,2,180]`), "the teleporter of sector 2 has a yaw of 180, which looks like degrees: write 3.1416"},
		{"an edge in degrees", corridor(ground, ground+`, "edges": [{"from": [8,0], "to": [8,4], "teleport": [2,2,-90]}]`, ground), "edge of sector 1 has a yaw of -90"},
		{"a thing in degrees", withSpawns(corridor(ground, ground, ground), `[[2,2]], "things": [{"kind": "flag", "at": [6,2,270]}]`), "thing 0 has a yaw of 270"},
		{"a spawn on a slab", withSpawns(corridor(ground+`, "slabs": [{"top": 3}]`, ground, ground), "[[2,2],[2,2,0,3]]"), ""},
		{"a spawn just under one", withSpawns(corridor(ground+`, "slabs": [{"top": 3}]`, ground, ground), "[[2,2,0,2.5]]"), "spawn 0 has the height 2.5, so it falls to the floor at 0.00"},
		{"a spawn shut upstairs", withSpawns(corridor(ground+`, "slabs": [{"top": 3}]`, `"floor": 0, "ceil": 2.5`, ground), "[[2,2],[2,2,0,3]]"), "a player on slab 0 of sector 0 cannot get back to spawn 0"},
		{"a spawn on a cliff", corridor(`"ceil": 9, "floor": [[0,5,0],[4,0,0]]`, ground, ground), "spawn 0 is on a slope of 51°"},
	} {
		code, output, _ := check(t, c.file)
		if code != 0 || !strings.Contains(output, c.want) || c.want == "" && strings.Contains(output, "warning") {
			t.Errorf("%s: %s", c.name, output)
		}
	}
}

func surveyed(t *testing.T, file string) plan {
	l, err := level.Parse([]byte(file))
	is.New(t).NoErr(err)
	return survey(l)
}

func TestReachOverAndUnderABridge(t *testing.T) {
	is := is.New(t)
	p := surveyed(t, corridor(ground, pit+`, "slabs": [{"top": 0}, {"top": 6}]`, ground))
	is.Equal(p.reached, []bool{true, false, true})
	is.Equal(p.reachedSlabs, []bool{true, false})
	p = surveyed(t, corridor(ground, ground+`, "kills": true`, ground))
	is.Equal(p.reached, []bool{true, true, false})
}

func TestThePlanShowsSlopesSlabsAndHazards(t *testing.T) {
	drawn := string(surveyed(t, corridor(
		ground+`, "slabs": [{"top": 3, "kind": "grating"}]`,
		`"ceil": 9, "floor": [[4,0,0],[4,2,4]], "damage": 5`,
		`"ceil": 9, "floor": [[12,0,0],[8,5,0]], "kills": true`)).draw())
	for _, want := range []string{
		`slab 0: top 3, bottom 2.75, a grating`, `class="height"[^>]*>↥ 3<`,
		`floor 0 to 2 at 27°, ceiling 9, does 5 damage`, `class="slope"[^>]*rotate\(90\)`,
		`, kills<`, `class="steep"[^>]*rotate\(-?180\)`,
	} {
		if !regexp.MustCompile(want).MatchString(drawn) {
			t.Errorf("the plan lacks %s", want)
		}
	}
}

func TestWhatIsFarOutsideIsMarkedAtTheRim(t *testing.T) {
	is := is.New(t)
	for _, stray := range []string{`[[2,2]], "things": [{"kind": "flag", "at": [900,-4000]}]`, "[[2,2],[-90000,2]]"} {
		code, _, p := check(t, withSpawns(corridor(ground, ground, ground), stray))
		is.Equal(code, 1)
		is.Equal(len(p.Rings), 1)
		is.True(p.Rings[0].X > 0 && p.Rings[0].X < width && p.Rings[0].Y > 0 && p.Rings[0].Y < tallest)
		is.True(slices.Contains(p.Texts, "x 4")) // the map still fills the plan
	}
}

func TestMarksLeaveTheTooltipsAlone(t *testing.T) {
	is := is.New(t)
	drawn := string(surveyed(t, corridor(ground, ground, pit)).draw())
	is.True(strings.Contains(drawn, "*{pointer-events:none}.floor,"))
	is.True(regexp.MustCompile(`<polygon class="fault"[^>]*></polygon>`).MatchString(drawn))
}
