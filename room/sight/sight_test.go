package sight_test

import (
	"fmt"
	"log"
	"log/slog"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/bot"
	"github.com/tinyfps/tinyfps/room/roomtest"
	"github.com/tinyfps/tinyfps/room/sight"
	"github.com/tinyfps/tinyfps/transport/web/test/testdata/rules"
)

func Example() {
	team := func(p *room.Player) int { return p.ID() % 2 }
	filter := &sight.Filter{Allies: func(viewer, target *room.Player) bool { return team(viewer) == team(target) }}
	r, err := room.New(room.Config{Hooks: room.Hooks{Visible: filter.Visible}})
	if err != nil {
		log.Fatal(err)
	}
	ann := roomtest.Join(r, "Ann")
	roomtest.Join(r, "her enemy")
	roomtest.Join(r, "her teammate")
	_ = r.Post(func(w *room.World) { // Both go up the stairs, two rooms away.
		_ = w.Teleport(w.Player(1), level.Spawn{X: 26, Z: 24})
		_ = w.Teleport(w.Player(2), level.Spawn{X: 28, Z: 24})
	})
	r.Tick()
	r.Tick()
	for _, p := range ann.Snapshot().Players {
		fmt.Println(ann.Roster().Players[p.ID].Name)
	}
	// Output:
	// Ann
	// her teammate
}

// shown reports whether a viewer at one place is told of a target at another.
func shown(t *testing.T, l *level.Level, filter *sight.Filter, viewer, target level.Spawn) bool {
	is := is.New(t)
	r, err := room.New(room.Config{Level: l, SpectatorDelay: -1, Hooks: room.Hooks{Visible: filter.Visible}})
	is.NoErr(err)
	c, spectator := roomtest.Join(r, "viewer"), roomtest.Connect(r, room.PeerInfo{})
	roomtest.Join(r, "target")
	spectator.Say(proto.Join{Watch: true, Version: proto.Version})
	r.Tick() // They start in sight of each other, which must not outlast a teleport.
	is.NoErr(r.Post(func(w *room.World) {
		is.NoErr(w.Teleport(w.Player(0), viewer))
		is.NoErr(w.Teleport(w.Player(1), target))
	}))
	r.Tick()
	is.Equal(len(spectator.Snapshot().Players), 2)
	return len(c.Snapshot().Players) == 2
}

func TestWallsAndCorners(t *testing.T) {
	is, hall := is.New(t), level.Hall()
	is.True(!shown(t, hall, new(sight.Filter), level.Spawn{X: 15.5, Z: 1}, level.Spawn{X: 20.5, Z: 1})) // near, with a wall between
	// These two could both step into the corridor's mouths.
	a, b := level.Spawn{X: 15, Z: 5}, level.Spawn{X: 21, Z: 5}
	is.True(shown(t, hall, new(sight.Filter), a, b))
	is.True(!shown(t, hall, &sight.Filter{LookAhead: 50 * time.Millisecond}, a, b))
	is.True(!shown(t, hall, &sight.Filter{LookAhead: -1}, a, b))
	is.True(shown(t, hall, &sight.Filter{LookAhead: -1}, a, level.Spawn{X: 21, Z: 11}))
}

func TestHeights(t *testing.T) {
	// Between two rooms stands a barrier with an opening.
	across := func(floor, ceil float64) bool {
		m := level.Map{Spawns: []level.Spawn{{X: 2, Z: 2}, {X: 5, Z: 2}}}
		for i, heights := range [][2]float64{{0, 9}, {floor, ceil}, {0, 9}} {
			x0, x1 := []float64{0, 10, 11}[i], []float64{10, 11, 21}[i]
			m.Sectors = append(m.Sectors, level.Sector{Pts: [][2]float64{{x0, 0}, {x1, 0}, {x1, 4}, {x0, 4}}, Floor: heights[0], Ceil: heights[1]})
		}
		l, err := level.Compile(m)
		is.New(t).NoErr(err)
		return shown(t, l, new(sight.Filter), level.Spawn{X: 4, Z: 2}, level.Spawn{X: 17, Z: 2})
	}
	is := is.New(t)
	is.True(across(2.7, 9))   // a jump sees over it
	is.True(!across(3.2, 9))  // but not over this
	is.True(across(1.3, 1.4)) // a slit
	is.True(!across(-2, -1))  // a drain
}

func TestDoorsAndTeleporters(t *testing.T) {
	is, m := is.New(t), load(t, "../../level/testdata/works.json").Map()
	across := func(viewer, target level.Spawn) bool {
		l, err := level.Compile(m)
		is.NoErr(err)
		return shown(t, l, new(sight.Filter), viewer, target)
	}
	far, near, beyond := level.Spawn{X: 5, Z: 5}, level.Spawn{X: 8, Z: 5}, level.Spawn{X: 19, Z: 5}
	is.True(!across(far, beyond)) // a shut door
	is.True(across(near, beyond)) // that the viewer's client may be opening by now
	m.Sectors[1].Door.Locked = true
	is.True(!across(near, beyond))

	entrance, farEnd := level.Spawn{X: 17, Z: 1}, level.Spawn{X: 42, Z: 2}
	is.True(across(entrance, farEnd))
	is.True(!across(farEnd, entrance))
	is.True(!across(beyond, farEnd))
}

func TestOneFilterServesOneRoom(t *testing.T) {
	cfg := room.Config{Hooks: room.Hooks{Visible: new(sight.Filter).Visible}, Logger: slog.New(slog.DiscardHandler)}
	for _, want := range []error{nil, proto.Internal} {
		r, err := room.New(cfg)
		is.New(t).NoErr(err)
		c := roomtest.Join(r, "Ann")
		roomtest.Join(r, "Bob")
		r.Tick()
		is.New(t).Equal(c.Err(), want)
	}
}

// With -v, TestShareLeftOut prints the figures of docs/guides/sight.md. Sampling can
// only miss lines of sight, so no sound filter leaves out more than it does.
func TestShareLeftOut(t *testing.T) {
	l := load(t, arenaFile)
	sectors := l.Map().Sectors
	for _, game := range []struct {
		name  string
		rules physics.AnyRules
		ahead time.Duration
		least float64
	}{
		{"no rules", nil, 300 * time.Millisecond, 0.3},
		{"no rules", nil, 200 * time.Millisecond, 0.3},
		{"the kit", kitRules, 300 * time.Millisecond, 0.03},
		{"the kit and a hook", rules.Rules, 300 * time.Millisecond, 0.001},
	} {
		var filter sight.Filter
		rng := rand.New(rand.NewPCG(4, 4))
		var pairs, hidden, sampled, unseen float64
		hooks := room.Hooks{Visible: func(w *room.World, viewer, target *room.Player) bool {
			if !viewer.Bot() || !target.Bot() {
				return true
			}
			if pairs++; !filter.Visible(w, viewer, target) {
				hidden++
			}
			if *longer > 1 && game.rules == nil && game.ahead == 300*time.Millisecond && rng.IntN(200**longer) == 0 {
				if sampled++; !couldSee(l, futures(l, viewer.Body(), 16, rng), futures(l, target.Body(), 16, rng)) {
					unseen++
				}
			}
			return true
		}}
		ticks := 1200 * *longer
		if game.rules != nil && *longer == 1 {
			ticks = 400
		}
		for seed := range uint64(min(*longer, 4)) {
			filter = sight.Filter{LookAhead: game.ahead}
			bots := bot.Config{Count: 16, Seed: seed + 1, Avoid: func(sector int) bool { return sectors[sector].FloorTexture == level.Lava }}
			newCrowd(t, 1, room.Config{Level: l, Rules: game.rules, MaxPlayers: 17, Hooks: bot.Fill(hooks, bots)}, 0).play(ticks)
		}
		t.Logf("with %s, looking %v ahead, %.1f%% of pairs are left out", game.name, game.ahead, 100*hidden/pairs)
		if sampled > 0 {
			t.Logf("of %.0f sampled pairs, %.1f%% could not come into sight", sampled, 100*unseen/sampled)
		}
		is.New(t).True(hidden/pairs > game.least)
	}
}

func TestATickAllocatesNothing(t *testing.T) {
	for _, version := range []int{0, proto.Version} {
		c := newCrowd(t, 16, room.Config{Level: load(t, arenaFile), Hooks: room.Hooks{Visible: new(sight.Filter).Visible}}, version)
		c.play(600)
		// Scratch space still grows now and then, which the mean rounds away.
		is.New(t).Equal(testing.AllocsPerRun(200, func() { c.play(2) }), 0.0)
	}
	starved := new(sight.Filter)
	starved.Starve()
	c := newCrowd(t, 16, room.Config{Level: load(t, arenaFile), Hooks: room.Hooks{Visible: starved.Visible}}, proto.Version)
	c.play(1500)
	is.New(t).Equal(testing.AllocsPerRun(200, func() { c.play(2) }), 0.0)
}

// BenchmarkSnapshot plays two ticks of a room on the arena's map.
func BenchmarkSnapshot(b *testing.B) {
	for _, players := range []int{16, 64, 255} {
		for _, kind := range []string{"stock", "compact", "sight", "rules"} {
			b.Run(fmt.Sprint(players, "/", kind), func(b *testing.B) {
				cfg, version := room.Config{Level: load(b, arenaFile), MaxPlayers: players}, proto.Version
				rng := rand.New(rand.NewPCG(5, 5))
				cfg.Hooks.Join = func(w *room.World, p *room.Player) error { scatter(w, p, rng); return nil }
				switch kind {
				case "stock":
					version = 0
				case "sight":
					cfg.Hooks.Visible = new(sight.Filter).Visible
				case "rules":
					cfg.Hooks.Visible, cfg.Rules = new(sight.Filter).Visible, kitRules
				}
				c := newCrowd(b, players, cfg, version)
				c.play(20)
				for b.Loop() {
					c.play(2)
				}
			})
		}
	}
}
