package steer_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/level/wad"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/internal/nav"
)

var (
	all    = flag.Bool("all", false, "run all the maps of FreeDM, and not a sample")
	maps   = flag.String("maps", "", "a `pattern` of map files to run instead of FreeDM")
	radius = flag.Float64("radius", physics.Radius, "of the monsters on those maps")
	flies  = flag.Bool("flies", false, "make them fliers")
)

func freeDM(t testing.TB) *wad.File {
	const path = "/usr/share/games/doom/freedm.wad"
	if _, err := os.Stat(path); err != nil {
		t.Skipf("%s is missing: install the package freedm", path)
	}
	file, err := wad.Open(path)
	is.New(t).NoErr(err)
	return file
}

// TestFreeDM has a hundred monsters come for a player from all over each map. With -v and -all it
// prints the figures of docs/guides/monsters.md.
func TestFreeDM(t *testing.T) {
	is := is.New(t)
	var total tally
	paths, err := filepath.Glob(*maps)
	is.NoErr(err)
	for _, path := range paths {
		m, err := wad.Load(path, "")
		is.NoErr(err)
		total.hunt(t, filepath.Base(path), m.Level)
	}
	if len(paths) == 0 {
		file := freeDM(t)
		for i, name := range file.Maps() {
			if i%16 == 0 || *all {
				m, err := file.Map(name, nil)
				is.NoErr(err)
				total.hunt(t, name, m.Level)
			}
		}
	}
	t.Logf("of %d monsters, %d have a way and %d of those arrive", total.monsters, total.ways, total.arrivals)
	is.True(100*total.arrivals >= 95*total.ways)
	is.True(2*total.ways > total.monsters)
}

type tally struct{ monsters, ways, arrivals int }

// hunt gives the monsters 120 s, and removes each that arrives. One has a way if a bot's search,
// without leaps, finds one.
func (total *tally) hunt(t *testing.T, name string, l *level.Level) {
	var atlas nav.Atlas
	atlas.Follow(l, 0)
	cfg := room.ActorConfig{Shape: proto.NewShape(*radius, physics.Height, physics.EyeHeight), Motion: l.Motion(), Flies: *flies}
	cfg.Motion.Run = 4
	ways, places := atlas.Graph(nav.ClassOf(cfg.Shape, cfg.Motion, cfg.Flies)), scatter(l, 100, cfg.Shape)
	// Some spawns are perches, so the player takes the lowest.
	spawn := slices.MinFunc(l.Spawns(), func(a, b level.Spawn) int { return int(100 * (l.Stand(a).Floor - l.Stand(b).Floor)) })
	r, goal := open(t, l, spawn), level.Vec{X: spawn.X, Y: l.Stand(spawn).Floor, Z: spawn.Z}
	expected := map[*room.Actor]bool{}
	for _, cfg.At = range places {
		route, _, _ := ways.Route(nil, nav.Query{From: cfg.At, To: goal, Limit: 1e6})
		if a, end := r.spawn(cfg), route[len(route)-1]; end.At(end.Y).Distance(goal) < 0.5 {
			expected[a] = true
		}
	}
	count, outside := len(expected), 0
	r.order = func(w *room.World, a *room.Actor) {
		if b := a.Body(); l.SectorAt(b.X, b.Z) < 0 {
			outside++
		}
		if r.Chase(w, a, r.player) {
			delete(expected, a)
			a.Remove()
		}
	}
	r.run(120, func() bool { return len(expected) == 0 })
	lost := ""
	for a := range expected {
		if len(lost) < 100 {
			lost += fmt.Sprintf(" %.1f", physics.Feet(a.Body()))
		}
	}
	t.Logf("%s: %d of %d%s", name, count-len(expected), count, lost)
	r.Equal(outside, 0)
	total.monsters, total.ways, total.arrivals = total.monsters+len(places), total.ways+count, total.arrivals+count-len(expected)
}

// scatter picks places at random, evenly over the floor where a body can stand.
func scatter(l *level.Level, count int, shape proto.Shape) (places []level.Vec) {
	rng := rand.New(rand.NewPCG(1, 1))
	low, high := level.Vec{X: 1e9, Z: 1e9}, level.Vec{X: -1e9, Z: -1e9}
	for _, e := range l.Edges() {
		low.X, low.Z, high.X, high.Z = min(low.X, e.AX), min(low.Z, e.AZ), max(high.X, e.AX), max(high.Z, e.AZ)
	}
	for len(places) < count {
		at := level.Vec{X: low.X + rng.Float64()*(high.X-low.X), Z: low.Z + rng.Float64()*(high.Z-low.Z)}
		space := l.Locate(at)
		if at.Y = space.Floor; space.Sector < 0 || space.Ceil-space.Floor < shape.Height() || l.Moves(space.Sector) || l.HazardAt(at).Kills {
			continue
		}
		s, _ := physics.Move(l, physics.State{Body: proto.Body{X: at.X, Y: at.Y, Z: at.Z, Ground: true, Shape: shape}, Motion: l.Motion()}, proto.Input{}, nil)
		if s.Ground && physics.Feet(s.Body).Distance(at) < 0.01 {
			places = append(places, at)
		}
	}
	return places
}

// BenchmarkChase reports the time of a whole tick in which monsters
// chase a player who is put at another spawn every five seconds.
func BenchmarkChase(b *testing.B) {
	m, err := freeDM(b).Map("MAP12", nil)
	is.New(b).NoErr(err)
	spawns := m.Level.Spawns()
	for _, count := range []int{100, 1000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			r, motion := open(b, m.Level, spawns[0]), m.Level.Motion()
			motion.Run = 4
			for _, at := range scatter(m.Level, count, proto.Shape{}) {
				r.spawn(room.ActorConfig{At: at, Motion: motion})
			}
			ticks := 0
			move := func(w *room.World) { r.NoErr(w.Teleport(r.player, spawns[ticks/(5*second)%len(spawns)])) }
			tick := func() {
				if ticks++; ticks%(5*second) == 0 {
					r.do(move)
				}
				r.room.Tick()
			}
			for range 20 * second {
				tick()
			}
			b.ReportAllocs()
			for b.Loop() {
				tick()
			}
		})
	}
}
