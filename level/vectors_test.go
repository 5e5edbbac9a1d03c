package level_test

import (
	"encoding/json"
	"os"
	"testing"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/level"
)

func load(t testing.TB, name string) *level.Level {
	t.Helper()
	l, err := level.Load("testdata/" + name + ".json")
	is.New(t).NoErr(err)
	return l
}

func TestVectors(t *testing.T) {
	is := is.New(t)
	var vectors struct{ SectorAt, Blocked [][]any }
	data, err := os.ReadFile("testdata/sight.json")
	is.NoErr(err)
	is.NoErr(json.Unmarshal(data, &vectors))
	is.True(len(vectors.SectorAt) > 0 && len(vectors.Blocked) > 0)
	levels := map[any]*level.Level{"hall": level.Hall(), "quarry": load(t, "quarry"), "tiles": load(t, "tiles")}

	for _, v := range vectors.SectorAt {
		if got := levels[v[0]].SectorAt(v[1].(float64), v[2].(float64)); float64(got) != v[3] {
			t.Errorf("%v: got %d", v, got)
		}
	}
	vec := func(v any) level.Vec {
		p := v.([]any)
		return level.Vec{X: p[0].(float64), Y: p[1].(float64), Z: p[2].(float64)}
	}
	for _, v := range vectors.Blocked {
		if got := levels[v[0]].Blocked(vec(v[1]), vec(v[2])); got != v[3] {
			t.Errorf("%v: got %v", v, got)
		}
	}
}
