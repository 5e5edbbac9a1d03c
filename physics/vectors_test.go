package physics_test

import (
	"encoding/json"
	"math"
	"os"
	"testing"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

func testLevels(t testing.TB) map[string]*level.Level {
	levels := map[string]*level.Level{}
	for _, name := range []string{"hall", "quarry", "tiles"} {
		l, err := level.Load("../level/testdata/" + name + ".json")
		is.New(t).NoErr(err)
		levels[name] = l
	}
	arena, err := level.Load("../examples/arena/arena.json")
	is.New(t).NoErr(err)
	levels["arena"] = arena
	return levels
}

func state(v []float64) proto.Body {
	f := func(i int) float64 { return float64(float32(v[i])) }
	return proto.Body{X: f(0), Y: f(1), Z: f(2), VY: f(3), Ground: v[4] == 1}
}

func wire(keys, yaw, pitch float64) proto.Input {
	return proto.Input{Keys: proto.Keys(keys), Yaw: yaw * 2 * math.Pi / 65536, Pitch: pitch / 10000}.Rounded()
}

func TestVectors(t *testing.T) {
	is := is.New(t)
	var vectors struct {
		Steps []struct {
			Map       string
			From, To  []float64
			Keys, Yaw float64
		}
		Runs []struct {
			Map   string
			Spawn int
			Legs  [][]float64
		}
	}
	data, err := os.ReadFile("testdata/moves.json")
	is.NoErr(err)
	is.NoErr(json.Unmarshal(data, &vectors))
	is.True(len(vectors.Steps) > 0 && len(vectors.Runs) > 0)
	levels := testLevels(t)

	for i, s := range vectors.Steps {
		got := physics.Step(levels[s.Map], state(s.From), wire(s.Keys, s.Yaw, 0))
		if got.Yaw = 0; got != state(s.To) {
			t.Errorf("step %d: got %+v, want %+v", i, got, state(s.To))
		}
	}
	for i, r := range vectors.Runs {
		l := levels[r.Map]
		spawns := l.Spawns()
		b := physics.Spawn(l, spawns[(r.Spawn+len(spawns))%len(spawns)])
		for j, leg := range r.Legs {
			for range int(leg[0]) {
				b = physics.Step(l, b, wire(leg[1], leg[2], leg[3]))
			}
			if b.Yaw, b.Pitch = 0, 0; b != state(leg[4:]) {
				t.Fatalf("run %d, leg %d: got %+v, want %+v", i, j, b, state(leg[4:]))
			}
		}
	}
}
