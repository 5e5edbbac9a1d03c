package rewind_test

import (
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/rewind"
	"github.com/tinyfps/tinyfps/room/roomtest"
)

const east = 3 * math.Pi / 2

// A scene has a shooter at (4, 4) who faces east, and a target that has run
// along x = 14 from z = 2 to z = 8, a tenth of a metre a tick.
type scene struct {
	room    *room.Room
	history *rewind.History
	start   uint16 // the tick at which the target was at z = 2
}

func newScene(limit time.Duration, firstTick int) scene {
	s := scene{history: &rewind.History{Limit: limit}, start: uint16(firstTick + 1)}
	var err error
	if s.room, err = room.New(room.Config{StockRate: true, Hooks: room.Hooks{Tick: s.history.Record}}); err != nil {
		log.Fatal(err)
	}
	roomtest.Join(s.room, "shooter")
	for range firstTick {
		s.room.Tick()
	}
	target := roomtest.Join(s.room, "target")
	s.do(func(w *room.World) { _ = w.Teleport(w.Player(1), level.Spawn{X: 14, Z: 2}) })
	s.room.Tick()
	for range 60 {
		target.Input(proto.Forward, math.Pi, 0)
		s.room.Tick()
	}
	return s
}

func (s scene) do(f func(*room.World)) { _ = s.room.Post(f) }

// seen claims a point between two ticks, counted from the start of the run.
func (s scene) seen(from, to int, frac float64) []proto.Seen {
	return []proto.Seen{{ID: 1, From: s.start + uint16(from), To: s.start + uint16(to), Frac: frac}}
}

// z is where the target is put, to the centimetre.
func (s scene) z(seen []proto.Seen) (z float64) {
	s.do(func(w *room.World) {
		z = math.Round(100*rewind.BodyOn(s.history, w.Level(), w.Player(1), seen).Z) / 100
	})
	return z
}

func (s scene) shoot(aim proto.Aim, solid func(*room.Player) bool) (shot rewind.Shot, err error) {
	s.do(func(w *room.World) { shot, err = s.history.Shoot(w, w.Player(0), aim, solid) })
	return shot, err
}

func Example() {
	s := newScene(0, 0)
	// The shooter aims at z = 6, where the target was a third of a second ago.
	aim := proto.Aim{Yaw: east - math.Atan2(2, 10), Seen: s.seen(39, 41, 0.5)}
	_ = s.room.Post(func(w *room.World) {
		if shot, err := s.history.Shoot(w, w.Player(0), aim, nil); err == nil && shot.Hit != nil {
			fmt.Printf("hit the %s, which is at z = %.0f by now\n", shot.Hit.Name(), shot.Hit.Body().Z)
		}
	})
	// Output: hit the target, which is at z = 8 by now
}

func TestClaimsAreKeptWithinTheLimit(t *testing.T) {
	for _, firstTick := range []int{0, 65530 - 45} {
		is, s := is.New(t), newScene(0, firstTick)
		is.Equal(s.z(s.seen(50, 52, 0.25)), 7.05)
		is.Equal(s.z(s.seen(50, 52, 2)), 7.4)  // an honest guess ahead
		is.Equal(s.z(s.seen(40, 60, 2)), 8.2)  // a greedy one
		is.Equal(s.z(s.seen(0, 2, 0)), 5.6)    // 400 ms at most
		is.Equal(s.z(s.seen(90, 92, 1)), 8.0)  // the future
		is.Equal(s.z(s.seen(52, 40, 1)), 8.0)  // backwards
		is.Equal(s.z(s.seen(50, 52, -9)), 8.0) // no fraction
		is.Equal(s.z(s.seen(50, 52, math.NaN())), 8.0)
		is.Equal(s.z(nil), 8.0)
	}
	s := newScene(100*time.Millisecond, 0)
	is.New(t).Equal(s.z(s.seen(0, 0, 0)), 7.4)
	s = newScene(-1, 0)
	is.New(t).Equal(s.z(s.seen(58, 60, 0)), 8.0)
}

func TestNoRewindAcrossARespawnOrAReusedID(t *testing.T) {
	is, s := is.New(t), newScene(0, 0)
	s.do(func(w *room.World) { w.Respawn(w.Player(1)) })
	is.Equal(s.z(s.seen(50, 52, 0)), 12.0)
	s.room.Tick()
	is.Equal(s.z(s.seen(50, 61, 0.5)), 12.0)

	s = newScene(0, 0)
	s.do(func(w *room.World) { w.Kick(w.Player(1), proto.Kicked) })
	roomtest.Join(s.room, "newcomer")
	is.Equal(s.z(s.seen(50, 52, 0)), 12.0)
}

func TestShoot(t *testing.T) {
	is, s := is.New(t), newScene(0, 0)
	aim := proto.Aim{Yaw: east - math.Atan2(2, 10)}
	shot, err := s.shoot(aim, nil)
	is.NoErr(err)
	is.True(shot.Hit == nil) // without the claim, the target has moved on

	aim.Seen = s.seen(40, 40, 0)
	shot, _ = s.shoot(aim, nil)
	is.True(shot.Hit != nil && math.Abs(math.Hypot(shot.To.X-14, shot.To.Z-6)-0.4) < 1e-3)
	shot, _ = s.shoot(aim, func(*room.Player) bool { return false })
	is.True(shot.Hit == nil && shot.To.X > 15)

	_, err = s.shoot(proto.Aim{Yaw: math.NaN()}, nil)
	is.True(err != nil)
	_, err = s.shoot(proto.Aim{Pitch: math.Inf(1)}, nil)
	is.True(err != nil)
}

func TestNoShotPassesAWall(t *testing.T) {
	is, s, rng := is.New(t), newScene(0, 0), rand.New(rand.NewPCG(6, 7))
	s.do(func(w *room.World) { _ = w.Teleport(w.Player(1), level.Spawn{X: 21, Z: 4}) })
	for range 2000 {
		aim := proto.Aim{Yaw: east + rng.NormFloat64()/20, Pitch: rng.NormFloat64() / 20, Seen: s.seen(rng.IntN(99), rng.IntN(99), 2*rng.Float64())}
		shot, err := s.shoot(aim, nil)
		is.NoErr(err)
		is.True(shot.Hit == nil)
	}
}

func TestRewindFollowsEveryStep(t *testing.T) {
	is := is.New(t)
	var history rewind.History
	r, err := room.New(room.Config{Hooks: room.Hooks{Tick: history.Record}})
	is.NoErr(err)
	target := roomtest.Join(r, "target") // at (4, 4)
	r.Tick()
	// Within one tick it runs four steps east and three back.
	for _, keys := range slices.Concat(slices.Repeat([]proto.Keys{proto.Forward}, 4), slices.Repeat([]proto.Keys{proto.Back}, 3)) {
		target.Input(keys, east, 0)
	}
	r.Tick()
	for back, want := range map[float64]float64{
		0: 4.05, 3: 4.4, 2.5: 4.35, 6: 4.1, // with no Back, the straight line
		-1: 4, math.Inf(-1): 3.9, math.Inf(1): 4, math.NaN(): 4.1,
	} {
		is.NoErr(r.Post(func(w *room.World) {
			got := rewind.BodyOn(&history, w.Level(), w.Player(0), []proto.Seen{{From: 1, To: 2, Frac: 0.5, Back: back}})
			is.Equal(math.Round(100*got.X)/100, want)
		}))
	}
}

func TestARiderOfASlabLiftIsHitWhereItIsDrawn(t *testing.T) {
	l, err := level.Parse([]byte(`{"spawns": [[1, 2]], "sectors": [{"pts": [[0,0], [20,0], [20,4], [0,4]], "floor": 0, "ceil": 20,
		"slabs": [{"top": 0.1, "pts": [[12,0], [16,0], [16,4], [12,4]], "lift": {"to": 8, "speed": 4}}]}]}`))
	is.New(t).NoErr(err)
	for _, keys := range []proto.Keys{0, proto.Jump} {
		is, history := is.New(t), new(rewind.History)
		r, err := room.New(room.Config{Level: l, Hooks: room.Hooks{Tick: history.Record}})
		is.NoErr(err)
		roomtest.Join(r, "shooter")
		rider := roomtest.Join(r, "rider")
		is.NoErr(r.Post(func(w *room.World) {
			is.NoErr(w.Teleport(w.Player(0), level.Spawn{X: 1, Z: 2}))
			is.NoErr(w.Teleport(w.Player(1), level.Spawn{X: 12.5, Y: 0.1, Z: 2}))
		}))
		const behind = 20 // ticks, in which the lift goes 1.3 m
		var gaps, tops []float64
		for range 200 {
			rider.Input(keys, 0, 0)
			r.Tick()
			is.NoErr(r.Post(func(w *room.World) {
				_, top := w.Level().SlabPlanes(0)
				if gaps, tops = append(gaps, w.Player(1).Body().Y-top.Height), append(tops, top.Height); len(gaps) <= behind {
					return
				}
				then, drawn := uint16(w.Ticks()-behind), top.Height+gaps[len(gaps)-1-behind]
				seen := []proto.Seen{{ID: 1, From: then, To: then}}
				is.True(math.Abs(rewind.BodyOn(history, w.Level(), w.Player(1), seen).Y-drawn) < 0.07) // within a tick's travel
				pitch := math.Atan2(drawn+1.6-physics.Eye(w.Player(0).Body()).Y, 11.1)
				shot, err := history.Shoot(w, w.Player(0), proto.Aim{Yaw: east, Pitch: pitch, Seen: seen}, nil)
				is.True(err == nil && shot.Hit != nil)
			}))
		}
		is.True(slices.Max(tops) > 7)
		is.Equal(slices.Max(gaps) > 0.2, keys == proto.Jump)
	}
}
