package level

import (
	"encoding/json"
	"math"
	"os"
)

// Compile checks a map and makes a level of it.
func Compile(m Map) (*Level, error) {
	l := &Level{plan: m.clone()}
	ids := map[[4]float64]int{}
	for i, s := range l.plan.Sectors {
		l.rooms = append(l.rooms, room{s.Floor, s.Ceil, int32(len(l.edges)), int32(len(l.edges) + len(s.Pts))})
		for j, a := range s.Pts {
			b := s.Pts[(j+1)%len(s.Pts)]
			e := Edge{a[0], a[1], b[0], b[1], i, -1, math.Inf(1), math.Inf(-1)}
			if k, ok := ids[[4]float64{b[0], b[1], a[0], a[1]}]; ok {
				o := &l.edges[k]
				e.Back, o.Back = o.Front, i
				e.Floor, e.Ceil = max(s.Floor, l.rooms[o.Front].floor), min(s.Ceil, l.rooms[o.Front].ceil)
				o.Floor, o.Ceil = e.Floor, e.Ceil
			}
			ids[[4]float64{a[0], a[1], b[0], b[1]}] = len(l.edges)
			l.edges = append(l.edges, e)
		}
	}
	l.index = newIndex(l.rooms, l.edges)
	l.message = l.plan.appendJSON([]byte(`{"t":"map",`))
	return l, nil
}

// Parse compiles a map file.
func Parse(data []byte) (*Level, error) {
	var f struct {
		Sectors []struct {
			Pts         [][2]float64
			Floor, Ceil float64
			Ft, Wt, Ct  Texture
			Light       *float64
		}
		Spawns [][3]float64
	}
	if err := json.Unmarshal(data, &f); err != nil {
		return nil, err
	}
	var m Map
	for _, s := range f.Sectors {
		m.Sectors = append(m.Sectors, Sector{s.Pts, s.Floor, s.Ceil, s.Ft, s.Wt, s.Ct, s.Light})
	}
	for _, s := range f.Spawns {
		m.Spawns = append(m.Spawns, Spawn{s[0], s[1], s[2]})
	}
	return Compile(m)
}

// Load compiles the map file at path.
func Load(path string) (*Level, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return Parse(data)
}
