package bot_test

import (
	"flag"
	"os"
	"testing"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/level/wad"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/bot"
)

var all = flag.Bool("all", false, "run all the maps of FreeDM, and not a sample")

// TestFreeDM sends a bot from each spawn to the next. With -v and -all it prints
// the figure of docs/bots.md.
func TestFreeDM(t *testing.T) {
	const path = "/usr/share/games/doom/freedm.wad"
	if _, err := os.Stat(path); err != nil {
		t.Skipf("%s is missing: install the package freedm", path)
	}
	is := is.New(t)
	file, err := wad.Open(path)
	is.NoErr(err)
	trips, arrivals := 0, 0
	for i, name := range file.Maps() {
		if i%4 != 0 && !*all {
			continue
		}
		m, err := file.Map(name, nil)
		is.NoErr(err)
		spawns := m.Level.Spawns()
		for i, from := range spawns {
			to := spawns[(i+1)%len(spawns)]
			if end, arrived := travel(t, m.Level, from, to); arrived {
				arrivals++
			} else {
				t.Logf("%s: from (%.1f, %.1f) to (%.1f, %.1f) ends at (%.1f, %.1f)", name, from.X, from.Z, to.X, to.Z, end.X, end.Z)
			}
			trips++
		}
	}
	t.Logf("%d of %d trips arrive", arrivals, trips)
	is.True(10*arrivals >= 9*trips)
}

// travel gives a bot 90 s to come within a metre of a place, on its floor.
func travel(t *testing.T, l *level.Level, from, to level.Spawn) (end proto.Body, arrived bool) {
	r := open(t, l, room.Hooks{
		Join: func(w *room.World, p *room.Player) error {
			if !p.Bot() {
				return nil
			}
			return w.Teleport(p, from)
		},
	}, bot.Config{Count: 1, Seed: 1, Steer: func(w *room.World, p *room.Player) bot.Order {
		end = p.Body()
		floor, _ := w.Level().Heights(l.SectorAt(to.X, to.Z))
		arrived = arrived || apart(end, proto.Body{X: to.X, Z: to.Z}) < 1 && end.Y > floor-1 && end.Y < floor+1
		return bot.Order{Goto: &level.Vec{X: to.X, Z: to.Z}}
	}})
	for ticks := 0; ticks < 90*second && !arrived; ticks++ {
		r.Tick()
	}
	return end, arrived
}
