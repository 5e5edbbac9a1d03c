package bot_test

import (
	"flag"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/level/wad"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/bot"
)

var (
	all  = flag.Bool("all", false, "run all the maps of FreeDM, and not a sample")
	maps = flag.String("maps", "", "a `pattern` of map files for TestOtherMaps")
)

// TestFreeDM sends a bot from each spawn to the next. With -v and -all it prints
// the figure of docs/guides/monsters.md.
func TestFreeDM(t *testing.T) {
	const path = "/usr/share/games/doom/freedm.wad"
	if _, err := os.Stat(path); err != nil {
		t.Skipf("%s is missing: install the package freedm", path)
	}
	is := is.New(t)
	file, err := wad.Open(path)
	is.NoErr(err)
	var total tally
	for i, name := range file.Maps() {
		if i%4 == 0 || *all {
			m, err := file.Map(name, nil)
			is.NoErr(err)
			total.tour(t, name, m.Level)
		}
	}
	total.check(t)
}

// TestOtherMaps does the same on the maps that -maps names.
func TestOtherMaps(t *testing.T) {
	paths, err := filepath.Glob(*maps)
	is.New(t).NoErr(err)
	if len(paths) == 0 {
		t.Skip("-maps names no file")
	}
	var total tally
	for _, path := range paths {
		m, err := wad.Load(path, "")
		is.New(t).NoErr(err)
		total.tour(t, filepath.Base(path), m.Level)
	}
	total.check(t)
}

type tally struct{ trips, arrivals int }

func (total *tally) tour(t *testing.T, name string, l *level.Level) {
	spawns, arrivals := l.Spawns(), 0
	for i, from := range spawns {
		to := spawns[(i+1)%len(spawns)]
		goal := level.Vec{X: to.X, Y: l.Stand(to).Floor, Z: to.Z}
		if end, arrived := travel(t, l, from, goal); arrived {
			arrivals++
		} else {
			t.Logf("%s: from (%.1f, %.1f) to %.1f ends at {%.1f %.1f %.1f}", name, from.X, from.Z, goal, end.X, end.Y, end.Z)
		}
	}
	t.Logf("%s: %d of %d", name, arrivals, len(spawns))
	total.trips, total.arrivals = total.trips+len(spawns), total.arrivals+arrivals
}

func (total *tally) check(t *testing.T) {
	t.Logf("%d of %d trips arrive", total.arrivals, total.trips)
	is.New(t).True(10*total.arrivals >= 9*total.trips)
}

// travel gives a bot 90 s to come within a metre of a place, on its floor.
func travel(t *testing.T, l *level.Level, from level.Spawn, to level.Vec) (end proto.Body, arrived bool) {
	r := open(t, l, room.Hooks{
		Join: func(w *room.World, p *room.Player) error {
			if !p.Bot() {
				return nil
			}
			return w.Teleport(p, from)
		},
	}, bot.Config{Count: 1, Seed: 1, Steer: func(_ *room.World, p *room.Player) bot.Order {
		end = p.Body()
		arrived = arrived || apart(end, proto.Body{X: to.X, Z: to.Z}) < 1 && math.Abs(end.Y-to.Y) < 1
		return bot.Order{Goto: &to}
	}})
	for ticks := 0; ticks < 90*second && !arrived; ticks++ {
		r.Tick()
	}
	return end, arrived
}
