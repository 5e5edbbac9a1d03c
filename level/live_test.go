package level

import (
	"bytes"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/matryer/is"
)

const gate, hoist, cage = 1, 3, 8 // sectors of works.json

func works(t testing.TB) *Level {
	l, err := Load("testdata/works.json")
	is.New(t).NoErr(err)
	return l
}

func TestEffectsSurviveTheMessage(t *testing.T) {
	is := is.New(t)
	m := works(t).Map()
	m.Motion = &Motion{Run: 5, Sprint: 9, Gravity: 4}
	m.Sectors[gate].Tag, m.Sectors[gate].Door.Locked = `a "b" <ü>`, true
	l, err := Compile(m)
	is.NoErr(err)
	again, err := Parse(l.Message())
	is.NoErr(err)
	is.True(reflect.DeepEqual(again.Map(), m))
	is.Equal(again.Motion(), *m.Motion)
	is.True(l.HasEffects() && !Hall().HasEffects())
	is.True(Hall().Live() == Hall())
}

func TestBadEffects(t *testing.T) {
	for keys, want := range map[string]string{
		`"door": "yes"`:              "write true or false",
		`"door": {"sped": 1}`:        `unknown key "sped"`,
		`"door": {"speed": 99}`:      "use 0.1 to 20 m/s",
		`"door": {"wait": 0.1}`:      "use 0.5 to 600 s",
		`"door": true, "lift": 1`:    "both a door and a lift",
		`"door": true`:               "spawn 0 at (1, 1) is in a door",
		`"lift": true`:               "no height to go to",
		`"lift": 9`:                  `not above its "ceil"`,
		`"pad": [1, 2]`:              "is no speed",
		`"pad": 500`:                 "within 100 m/s",
		`"teleport": [9, 9]`:         "which is in no sector",
		`"teleport": 3`:              "leads to no place",
		`"tag": ["a"]`:               "write a name",
		`"edges": [{"block": true}]`: "does not say where it is",
		`"edges": [{"from": [0, 0], "to": [4, 4]}]`: "has no edge from (0, 0) to (4, 4)",
		`}], "motion": {"gravity": -1}, "_": [{`:    `"gravity" is -1`,
	} {
		_, err := Parse(fmt.Appendf(nil, `{"spawns": [[1, 1]], "sectors": [{"pts": [[0,0],[4,0],[4,4],[0,4]], "floor": 0, "ceil": 3, %s}]}`, keys))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", keys, err, want)
		}
	}
}

func TestRaysSeeADoorAsItIs(t *testing.T) {
	is := is.New(t)
	shared := works(t)
	l := shared.Live()
	for _, y := range []float64{0, 1.6} {
		is.True(l.Blocked(Vec{5, y, 5}, Vec{20, y, 5}))
		is.Equal(l.Cast(Vec{5, y, 5}, Vec{X: 1}, 15), 7.0)
	}
	l.Movers().Approach(Vec{10, 0, 5}, 6, 0)
	for tick, open := range map[float64]bool{0: false, 15: false, 17: true, 90: true} {
		l.Movers().SetTick(tick)
		is.Equal(l.Blocked(Vec{5, 1.6, 5}, Vec{20, 1.6, 5}), !open)
		is.Equal(l.Cast(Vec{5, 1.6, 5}, Vec{X: 1}, 15) == 15, open)
	}
	l.Movers().SetTick(200)
	is.Equal(len(l.Movers().Append(nil)), 0)                  // shut again, and forgotten
	is.True(!l.Blocked(Vec{18, 1, 5}, Vec{18, 1, 12}))        // a blocking edge hides nothing
	is.True(!shared.Blocked(Vec{5, 1.6, 5}, Vec{20, 1.6, 5})) // the shared level is untouched
}

func TestALiftsTrip(t *testing.T) {
	is := is.New(t)
	for _, feet := range []Vec{{26, 0, 5}, {29, 4, 5}} { // a rider, and a caller above
		l := works(t).Live()
		l.Movers().Approach(Vec{23, 0, 5}, 6, 0)
		is.Equal(len(slices.Collect(l.Movers().Moved())), 0) // it waits for someone beside it
		l.Movers().Approach(feet, 6, 0)
		for tick, want := range map[float64]float64{30: 0, 70: 2, 110: 4, 170: 4, 210: 2, 250: 0} {
			floor, _ := l.HeightsAt(hoist, tick)
			is.Equal(floor, want)
		}
	}
}

func TestAGameMovesAndLocks(t *testing.T) {
	is := is.New(t)
	l := works(t).Live()
	is.NoErr(l.Movers().Lock("gate", true))
	l.Movers().Approach(Vec{11, 0, 5}, 6, 0)
	for tick := 0.0; tick < 200; tick++ { // Saying it again changes nothing.
		l.Movers().SetTick(tick)
		is.NoErr(l.Movers().Move("cage", 1, 3, 1))
		floor, ceil := l.Heights(cage)
		want := max(0, min((tick-notice)/60, 1))
		is.True(math.Abs(floor-want) < 1e-9 && math.Abs(ceil-4+want) < 1e-9)
		_, ceil = l.Heights(gate)
		is.Equal(ceil, 0.0)
	}
	is.NoErr(l.Movers().Lock("gate", false))
	is.NoErr(l.Movers().Lock("cage", false))
	l.Movers().SetTick(400)
	is.Equal(len(l.Movers().Append(nil)), 0)

	is.True(l.Movers().Lock("nothing", true) != nil)
	is.True(l.Movers().Move("cage", 3, 1, 1) != nil)
	is.True(l.Movers().Move("cage", 1, 3, math.NaN()) != nil)
	is.True(works(t).Movers().Lock("gate", true) != nil)
}

func TestAlikeNeighboursMoveAsOne(t *testing.T) {
	is := is.New(t)
	m := Map{Spawns: []Spawn{{X: 1, Z: 1}}}
	for x := 0.0; x < 4; x++ {
		m.Sectors = append(m.Sectors, Sector{Pts: [][2]float64{{9 * x, 0}, {9*x + 9, 0}, {9*x + 9, 2}, {9 * x, 2}}, Ceil: 3})
	}
	m.Sectors[1].Door, m.Sectors[2].Door = &Door{}, &Door{}
	l, err := Compile(m)
	is.NoErr(err)
	l = l.Live()
	l.Movers().Approach(Vec{8, 0, 1}, 6, 0)
	_, ceil := l.HeightsAt(2, 30)
	is.Equal(ceil, 3.0)
}

func FuzzMovers(f *testing.F) {
	host := works(f).Live()
	host.Movers().SetTick(70000)
	host.Movers().Approach(Vec{11, 0, 5}, 6, 69990)
	host.Movers().Approach(Vec{26, 0, 5}, 6, 70003)
	is.New(f).NoErr(host.Movers().Move("cage", 0.1, 2.7, 0.3))
	state := host.Movers().Append(nil)
	f.Add(state)
	f.Add(state[:len(state)-1])
	f.Fuzz(func(t *testing.T, data []byte) {
		is, l := is.New(t), host.Live()
		if l.Movers().Read(data) != nil {
			is.True(!bytes.Equal(data, state))
			is.Equal(len(l.moved), 0)
		}
		for sector := range l.Movers().Moved() {
			floor, ceil := l.HeightsAt(sector, 40)
			is.True(inRange(floor) && inRange(ceil))
			if wantFloor, wantCeil := host.HeightsAt(sector, 70040); bytes.Equal(data, state) {
				is.Equal([]float64{floor, ceil}, []float64{wantFloor, wantCeil})
			}
		}
	})
}
