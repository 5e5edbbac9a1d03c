package bot_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/bot"
)

const second = proto.TickRate

// deaf is a person who records nothing.
type deaf struct{}

func (deaf) Send(room.Frame)    {}
func (deaf) Close(proto.Reason) {}

func open(t testing.TB, l *level.Level, game room.Hooks, cfg bot.Config) *room.Room {
	return seat(t, room.Config{Level: l, Hooks: bot.Fill(game, cfg)})
}

// seat returns a room with one person in it.
func seat(t testing.TB, cfg room.Config) *room.Room {
	r, err := room.New(cfg)
	is.New(t).NoErr(err)
	peer, err := r.Connect(deaf{}, room.PeerInfo{})
	is.New(t).NoErr(err)
	peer.Receive(room.Frame{Data: proto.Join{Version: proto.Version}.Append(nil), Text: true})
	return r
}

// follow returns each bot's body at every tick. They start at the spawns in turn.
func follow(t testing.TB, l *level.Level, cfg bot.Config, seconds int) [][]proto.Body {
	paths := make([][]proto.Body, cfg.Count)
	r := open(t, l, room.Hooks{
		Join: func(w *room.World, p *room.Player) error {
			spawns := l.Spawns()
			return w.Teleport(p, spawns[max(p.ID()-1, 0)%len(spawns)])
		},
		Tick: func(w *room.World) {
			for p := range w.Players() {
				if p.Bot() {
					paths[p.ID()-1] = append(paths[p.ID()-1], p.Body())
				}
			}
		},
	}, cfg)
	for range seconds*second + 1 {
		r.Tick()
	}
	is.New(t).Equal(len(paths[cfg.Count-1]), seconds*second)
	return paths
}

func apart(a, b proto.Body) float64 { return math.Hypot(a.X-b.X, a.Z-b.Z) }

// longestStay is the most seconds spent within a metre of one place.
func longestStay(path []proto.Body) float64 {
	longest, since := 0, 0
	for i, b := range path {
		if apart(b, path[since]) > 1 {
			since = i
		}
		longest = max(longest, i-since)
	}
	return float64(longest) / second
}

func load(t testing.TB, path string) *level.Level {
	l, err := level.Load(path)
	is.New(t).NoErr(err)
	return l
}

func compile(t testing.TB, spawn level.Spawn, sectors ...level.Sector) *level.Level {
	l, err := level.Compile(level.Map{Sectors: sectors, Spawns: []level.Spawn{spawn}})
	is.New(t).NoErr(err)
	return l
}

func square(x, z, size, floor float64) level.Sector {
	return level.Sector{Pts: [][2]float64{{x, z}, {x + size, z}, {x + size, z + size}, {x, z + size}}, Floor: floor, Ceil: 8}
}

// field is a grid of tiles, some of them pillars, crates or pits.
func field(t testing.TB, side int, size float64) *level.Level {
	rng := rand.New(rand.NewPCG(1, 1))
	var tiles []level.Sector
	for i := range side * side {
		x, z, floor := i%side, i/side, 0.0
		if x%4 == 3 && z%4 == 3 {
			if floor = float64(rng.IntN(4) - 1); floor == 2 {
				continue
			}
		}
		tiles = append(tiles, square(float64(x)*size, float64(z)*size, size, floor))
	}
	middle := (float64(side/8*4) + 1.5) * size
	return compile(t, level.Spawn{X: middle, Z: middle}, tiles...)
}

func TestBotsRoamEveryMap(t *testing.T) {
	for _, c := range []struct {
		name    string
		level   *level.Level
		sectors int // the least that five bots see between them
	}{
		{"hall", level.Hall(), 11},
		{"quarry", load(t, "../../level/testdata/quarry.json"), 11},
		{"tiles", load(t, "../../level/testdata/tiles.json"), 14},
		{"arena", load(t, "../../examples/arena/arena.json"), 80},
		{"one sector", compile(t, level.Spawn{X: 5, Z: 5}, square(0, 0, 10, 0)), 1},
		{"tiles narrower than a player", field(t, 24, 0.5), 300},
	} {
		t.Run(c.name, func(t *testing.T) {
			is := is.New(t)
			seen := map[int]bool{}
			for _, path := range follow(t, c.level, bot.Config{Count: 5, Seed: 1}, 30) {
				run, turn := 0.0, 0.0
				for i, b := range path[1:] {
					seen[c.level.SectorAt(b.X, b.Z)] = true
					run += apart(b, path[i])
					turn = max(turn, math.Abs(math.Remainder(b.Yaw-path[i].Yaw, 2*math.Pi)))
				}
				t.Logf("ran %.0f m, stayed at most %.1f s", run, longestStay(path))
				is.True(run > 120)             // of the 180 m that the time allows
				is.True(longestStay(path) < 4) // never stuck for long
				is.True(turn < 0.17)           // the view never snaps
			}
			t.Logf("saw %d sectors", len(seen))
			is.True(!seen[-1])
			is.True(len(seen) >= c.sectors)
		})
	}
}

func TestBotsJumpOutOfPits(t *testing.T) {
	for _, depth := range []float64{0.6, 1, 1.7} {
		t.Run(fmt.Sprint(depth), func(t *testing.T) {
			l := compile(t, level.Spawn{X: 2, Z: 2}, square(0, 0, 4, -depth), square(4, 0, 4, 0))
			out := &level.Vec{X: 7, Z: 1}
			path := follow(t, l, bot.Config{Count: 1, Seed: 1, Steer: always(bot.Order{Goto: out})}, 3)[0]
			is.New(t).True(apart(path[len(path)-1], proto.Body{X: 7, Z: 1}) < 0.5)
		})
	}
}

func TestBotsKeepOutOfPitsWithNoWayOut(t *testing.T) {
	l := compile(t, level.Spawn{X: 2, Z: 2}, square(0, 0, 5, 0), square(5, 0, 5, 0), square(5, 5, 5, 0), square(0, 5, 5, -3))
	for _, path := range follow(t, l, bot.Config{Count: 4, Seed: 1}, 30) {
		is.New(t).True(path[len(path)-1].Y >= 0)
	}
}

func TestBotsAvoidWhatTheGameSays(t *testing.T) {
	l := load(t, "../../examples/arena/arena.json")
	sectors := l.Map().Sectors
	lava := func(sector int) bool { return sectors[sector].FloorTexture == level.Lava }
	burning := func(avoid func(int) bool) (ticks int) {
		for _, path := range follow(t, l, bot.Config{Count: 4, Seed: 1, Avoid: avoid}, 30) {
			for _, b := range path {
				if s := l.SectorAt(b.X, b.Z); lava(s) && b.Y < sectors[s].Floor+0.01 {
					ticks++
				}
			}
		}
		return ticks
	}
	careless, careful := burning(nil), burning(lava)
	t.Logf("ticks in lava: %d, and %d when avoiding it", careless, careful)
	is.New(t).True(careful*20 < careless)
}

func always(o bot.Order) func(*room.World, *room.Player) bot.Order {
	return func(*room.World, *room.Player) bot.Order { return o }
}

func TestGotoCrossesTheMap(t *testing.T) {
	for name, c := range map[string]struct {
		level   *level.Level
		to      level.Vec
		seconds int
	}{
		"up Hall's stairs":       {level.Hall(), level.Vec{X: 25, Z: 25}, 10},
		"to the arena's gallery": {load(t, "../../examples/arena/arena.json"), level.Vec{X: -5, Z: 20}, 20},
		"beyond one search":      {field(t, 60, 2), level.Vec{X: 1, Z: 1}, 20},
	} {
		t.Run(name, func(t *testing.T) {
			for _, path := range follow(t, c.level, bot.Config{Count: 6, Seed: 1, Steer: always(bot.Order{Goto: &c.to})}, c.seconds) {
				is.New(t).True(apart(path[len(path)-1], proto.Body{X: c.to.X, Z: c.to.Z}) < 0.5)
			}
		})
	}
}

// BenchmarkBot reports the time of a tick with ten bots. The two maps should
// cost about the same.
func BenchmarkBot(b *testing.B) {
	for _, side := range []int{12, 141} {
		l := field(b, side, 2)
		b.Run(fmt.Sprintf("%d tiles", side*side), func(b *testing.B) {
			r := open(b, l, room.Hooks{}, bot.Config{Count: 10, Seed: 1})
			b.ReportAllocs()
			for b.Loop() {
				r.Tick()
			}
		})
	}
}
