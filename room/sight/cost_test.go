package sight_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/level/leveltest"
	"github.com/tinyfps/tinyfps/level/wad"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/bot"
	"github.com/tinyfps/tinyfps/room/sight"
)

var mapFile = flag.String("map", arenaFile, "the map of the benchmarks: a file, FILE.wad:MAP01, or shaped")

func benchmarkMap(b *testing.B) *level.Level {
	if *mapFile == "shaped" {
		return compile(b, leveltest.Shaped(rand.New(rand.NewPCG(1, 7)), 0))
	}
	m, err := wad.Load(*mapFile, "")
	is.New(b).NoErr(err)
	return m.Level
}

// A tally counts a filter's answers.
type tally struct {
	sight.Filter
	asked, hidden int
}

func (t *tally) count(shown bool) bool {
	if t.asked++; !shown {
		t.hidden++
	}
	return shown
}

func (t *tally) visible(w *room.World, viewer, target *room.Player) bool {
	return t.count(t.Visible(w, viewer, target))
}

func (t *tally) share() float64 { return float64(t.hidden) / float64(max(t.asked, 1)) }

// withAndWithout runs a benchmark with no filter, and then with one.
func withAndWithout(b *testing.B, name string, run func(*testing.B, room.Hooks)) {
	b.Run(name+"/plain", func(b *testing.B) { run(b, room.Hooks{}) })
	b.Run(name+"/sight", func(b *testing.B) {
		var t tally
		run(b, room.Hooks{Visible: t.visible})
		b.ReportMetric(100*t.share(), "%hidden")
	})
}

// BenchmarkRunners is a snapshot of 16 players who move as the load tool's do.
func BenchmarkRunners(b *testing.B) {
	l := benchmarkMap(b)
	withAndWithout(b, "16", func(b *testing.B, hooks room.Hooks) {
		c, rng := newCrowd(b, 16, room.Config{Level: l, Hooks: hooks}, proto.Version), rand.New(rand.NewPCG(5, 5))
		for b.Loop() {
			for range 2 {
				for i, p := range c.peers {
					in := proto.Input{Seq: c.seq, Keys: proto.Forward}
					if rng.IntN(90) == 0 {
						in.Keys |= proto.Jump
					}
					if c.yaws[i] += 0.0035; rng.IntN(60) == 0 {
						c.yaws[i] = 2 * math.Pi * rng.Float64()
					}
					in.Yaw = c.yaws[i]
					c.frame = in.Append(c.frame[:0])
					p.Receive(room.Frame{Data: c.frame})
				}
				c.seq++
				c.room.Tick()
			}
		}
	})
}

// BenchmarkBots is a snapshot of roaming bots.
func BenchmarkBots(b *testing.B) {
	l := benchmarkMap(b)
	for _, players := range []int{16, 64, 160, 255} {
		withAndWithout(b, fmt.Sprint(players), func(b *testing.B, hooks room.Hooks) {
			hooks = bot.Fill(hooks, bot.Config{Count: players - 1, Seed: 1})
			c := newCrowd(b, 1, room.Config{Level: l, MaxPlayers: players, Hooks: hooks}, proto.Version)
			for b.Loop() {
				c.play(2)
			}
		})
	}
}
