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

func live(l *Level) (*Level, *Movers) {
	ms := new(Movers)
	return l.With(ms), ms
}

func TestMoversArePlainData(t *testing.T) {
	is := is.New(t)
	l, ms := live(works(t))
	ms.SetTick(l, 500)
	ms.Approach(l, Vec{X: 11, Z: 5}, 6, 500)
	is.NoErr(ms.Move(l, "cage", 0.1, 2.7, 0.3))

	clone, saved := ms.Clone(), ms.Append(l, nil)
	var restored Movers
	is.NoErr(restored.Read(l, saved, 500))
	is.Equal(clone, *ms)
	is.Equal(restored, *ms)

	is.NoErr(ms.Lock(l, "cage", false))
	ms.SetTick(l, 5000)
	is.Equal(clone, restored) // it shares nothing with the one that changed
	var idle Movers
	idle.SetTick(l, 5000)
	is.Equal(idle, *ms) // all is at rest again, and no trace is left
}

func TestQueriesAtAPoint(t *testing.T) {
	is := is.New(t)
	l, ms := live(works(t))
	onLift := Vec{X: 26, Z: 5}
	ms.Approach(l, onLift, 6, 0)
	ms.SetTick(l, 70)
	ceil := l.Sector(hoist).Ceil
	is.Equal(l.Locate(onLift), Space{Sector: hoist, Piece: l.PieceAt(26, 5), Floor: 2, Ceil: ceil})
	is.Equal(l.AtTick(110).Locate(onLift).Floor, 4.0)
	low, high, top := l.Stops(hoist, onLift)
	is.Equal([]float64{low, high, top}, []float64{0, 4, ceil})
	is.Equal(l.Locate(Vec{X: -999}), Space{Sector: -1, Piece: -1, Floor: l.Sector(0).Floor, Ceil: l.Sector(0).Ceil})
	is.Equal(testing.AllocsPerRun(9, func() { l.AtTick(80).Locate(onLift) }), 0.0)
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
	is.True(Hall().With(new(Movers)) == Hall())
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
		`"lift": 9`:                  `not above "ceil"`,
		`"pad": [1, 2]`:              "is not a velocity",
		`"pad": 500`:                 "y from 0 to 100 m/s",
		`"teleport": [9, 9]`:         "which is in no sector",
		`"teleport": 3`:              "is not a list of 2 to 4 numbers",
		`"tag": ["a"]`:               "write text",
		`"edges": [{"block": true}]`: "needs two corners",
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
	l, ms := live(shared)
	for _, y := range []float64{0, 1.6} {
		is.True(l.Blocked(Vec{X: 5, Y: y, Z: 5}, Vec{X: 20, Y: y, Z: 5}))
		is.Equal(l.Cast(Vec{X: 5, Y: y, Z: 5}, Vec{X: 1}, 15), 7.0)
	}
	ms.Approach(l, Vec{X: 10, Z: 5}, 6, 0)
	for tick, open := range map[float64]bool{0: false, 15: false, 17: true, 90: true} {
		ms.SetTick(l, tick)
		is.Equal(l.Blocked(Vec{X: 5, Y: 1.6, Z: 5}, Vec{X: 20, Y: 1.6, Z: 5}), !open)
		is.Equal(l.Cast(Vec{X: 5, Y: 1.6, Z: 5}, Vec{X: 1}, 15) == 15, open)
	}
	ms.SetTick(l, 200)
	is.Equal(len(ms.Append(l, nil)), 0)                                         // shut again, and forgotten
	is.True(!l.Blocked(Vec{X: 18, Y: 1, Z: 5}, Vec{X: 18, Y: 1, Z: 12}))        // a blocking edge hides nothing
	is.True(!shared.Blocked(Vec{X: 5, Y: 1.6, Z: 5}, Vec{X: 20, Y: 1.6, Z: 5})) // the shared level is untouched
}

func TestALiftsTrip(t *testing.T) {
	is := is.New(t)
	for _, feet := range []Vec{{X: 26, Z: 5}, {X: 29, Y: 4, Z: 5}} { // a rider, and a caller above
		l, ms := live(works(t))
		ms.Approach(l, Vec{X: 23, Z: 5}, 6, 0)
		is.Equal(len(slices.Collect(l.Moved())), 0) // it waits for someone beside it
		ms.Approach(l, feet, 6, 0)
		for tick, want := range map[float64]float64{30: 0, 70: 2, 110: 4, 170: 4, 210: 2, 250: 0} {
			floor, _ := l.AtTick(tick).Heights(hoist)
			is.Equal(floor, want)
		}
	}
}

func TestAGameMovesAndLocks(t *testing.T) {
	is := is.New(t)
	l, ms := live(works(t))
	is.NoErr(ms.Lock(l, "gate", true))
	ms.Approach(l, Vec{X: 11, Z: 5}, 6, 0)
	for tick := 0.0; tick < 200; tick++ { // Saying it again changes nothing.
		ms.SetTick(l, tick)
		is.NoErr(ms.Move(l, "cage", 1, 3, 1))
		floor, ceil := l.Heights(cage)
		want := max(0, min((tick-30)/60, 1))
		is.True(math.Abs(floor-want) < 1e-9 && math.Abs(ceil-4+want) < 1e-9)
		_, ceil = l.Heights(gate)
		is.Equal(ceil, 0.0)
	}
	is.NoErr(ms.Lock(l, "gate", false))
	is.NoErr(ms.Lock(l, "cage", false))
	ms.SetTick(l, 400)
	is.Equal(len(ms.Append(l, nil)), 0)

	is.True(ms.Lock(l, "nothing", true) != nil)
	is.True(ms.Move(l, "cage", 3, 1, 1) != nil)
	is.True(ms.Move(l, "cage", 1, 3, math.NaN()) != nil)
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
	l, ms := live(l)
	ms.Approach(l, Vec{X: 8, Z: 1}, 6, 0)
	_, ceil := l.AtTick(30).Heights(2)
	is.Equal(ceil, 3.0)
}

func FuzzMovers(f *testing.F) {
	host, ms := live(works(f))
	ms.SetTick(host, 70000)
	ms.Approach(host, Vec{X: 11, Z: 5}, 6, 69990)
	ms.Approach(host, Vec{X: 26, Z: 5}, 6, 70003)
	is.New(f).NoErr(ms.Move(host, "cage", 0.1, 2.7, 0.3))
	state := ms.Append(host, nil)
	f.Add(state)
	f.Add(state[:len(state)-1])
	f.Fuzz(func(t *testing.T, data []byte) {
		is := is.New(t)
		l, ms := live(host)
		if ms.Read(l, data, 0) != nil {
			is.True(!bytes.Equal(data, state))
			is.Equal(*ms, Movers{})
		}
		for sector := range l.Moved() {
			floor, ceil := l.AtTick(40).Heights(sector)
			is.True(math.Abs(floor) <= MaxCoordinate && math.Abs(ceil) <= MaxCoordinate)
			if wantFloor, wantCeil := host.AtTick(70040).Heights(sector); bytes.Equal(data, state) {
				is.Equal([]float64{floor, ceil}, []float64{wantFloor, wantCeil})
			}
		}
	})
}

func FuzzMotion(f *testing.F) {
	l := Hall()
	f.Add(l.AppendMotion(nil, l.Motion().Frozen()))
	f.Fuzz(func(t *testing.T, changes []byte) {
		is := is.New(t)
		m, err := l.ReadMotion(changes)
		is.NoErr(m.Check())
		is.True(err == nil || m == l.Motion())
	})
}
