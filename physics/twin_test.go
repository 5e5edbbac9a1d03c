package physics_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"math"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/level/leveltest"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/physics/internal/chaos"
)

var (
	record    = flag.String("record", "", "write the play of all the seeds to this file, for the browser client's move.test.js")
	firstSeed = flag.Uint64("first-seed", 0, "where the seeds of -record start")
)

// A beat is what the browser client is told of one tick of play. It works out the
// rest, and must come to the same sum.
type beat struct {
	Tick    int64    `json:"tick"`
	Movers  []int    `json:"movers,omitzero"`
	Changes []change `json:"changes,omitempty"`
	Sum     uint32   `json:"sum,omitempty"` // of every step before this tick
}

// A change is a player's new keys, push or motion.
type change struct {
	Player int       `json:"player"`
	Input  []float64 `json:"input,omitempty"`
	Push   []float64 `json:"push,omitempty"`
	Motion []int     `json:"motion,omitempty"`
}

func TestPlayIsAsRecordedForTheBrowser(t *testing.T) {
	is := is.New(t)
	if *record != "" {
		is.NoErr(os.WriteFile(*record, recordPlay(*firstSeed, *seeds), 0o644))
		return
	}
	recorded, err := os.ReadFile("testdata/play.jsonl")
	is.NoErr(err)
	// If the change is meant, run with -seeds 8 -record testdata/play.jsonl and mend the browser client.
	is.True(bytes.Equal(recorded, recordPlay(0, 8)))
}

// recordPlay writes a line for each game's map, and then its beats. The second half of
// the maps have slopes and slabs.
func recordPlay(first, games uint64) []byte {
	const ticks, sumEvery = 1200, 60
	var file bytes.Buffer
	lines := json.NewEncoder(&file)
	for n := range games {
		game := chaos.New(first+n, n >= games/2)
		_ = lines.Encode(map[string]any{"map": json.RawMessage(game.Level.Message()), "solid": game.Solid, "rays": rays(game.Level)})
		var sum uint32
		var last []chaos.Step
		for tick := range int64(ticks + 1) {
			b, steps := beat{Tick: tick}, game.Tick()
			if tick%sumEvery == 0 {
				b.Sum = sum
			}
			if game.Moved || b.Sum != 0 {
				b.Movers = numbers(game.Before)
			}
			last = append(last, make([]chaos.Step, len(steps)-len(last))...)
			for i, step := range steps {
				if c, ok := changeOf(game, last[i], step); ok {
					c.Player = i
					b.Changes = append(b.Changes, c)
				}
				last[i], sum = step, add(sum, step.To)
			}
			if b.Movers != nil || b.Changes != nil {
				_ = lines.Encode(b)
			}
		}
	}
	return file.Bytes()
}

// rays asks a level about some points and directions. Each row is the two, the floor and
// the ceiling there, whether sight is blocked on the way, and the length of a shot in µm.
func rays(l *level.Level) (rows [][]any) {
	r, edges := rand.New(rand.NewPCG(1, 1)), l.Edges()
	about := func(v, spread float64) float64 { return math.Round((v+leveltest.Below(r, 2*spread)-spread)*100) / 100 }
	for range 40 {
		e := &edges[r.IntN(len(edges))]
		from, way := level.Vec{X: about(e.AX, 1), Y: about(2.5, 2), Z: about(e.AZ, 1)}, level.Vec{X: about(0, 3), Y: about(0, 2), Z: about(0, 3)}
		space, shot := l.Locate(from), l.Cast(from, level.Vec{}.Toward(way), 50)
		rows = append(rows, []any{from, way, space.Floor, space.Ceil, l.Blocked(from, from.Add(way)), math.Round(shot * 1e6)})
	}
	return rows
}

func changeOf(game *chaos.Game, last, step chaos.Step) (c change, changed bool) {
	was, is := last.To, step.From
	if in := step.Input; in != last.Input {
		c.Input = []float64{float64(in.Keys), in.Yaw, in.Pitch}
	}
	if is.VX != was.VX || is.VY != was.VY || is.VZ != was.VZ {
		c.Push = []float64{is.VX, is.VY, is.VZ}
	}
	if is.Motion != was.Motion {
		c.Motion = numbers(game.Level.AppendMotion(nil, is.Motion))
	}
	return c, c.Input != nil || c.Push != nil || len(c.Motion) > 0
}

// add hashes every bit of a place and a velocity into a sum, but the sign of a zero.
func add(sum uint32, s physics.State) uint32 {
	for _, v := range []float64{s.X, s.Y, s.Z, s.VX, s.VY, s.VZ} {
		sum = sum*31 + math.Float32bits(float32(v+0))
	}
	return sum
}

func numbers(b []byte) []int {
	list := []int{}
	for _, v := range b {
		list = append(list, int(v))
	}
	return list
}
