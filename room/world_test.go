package room_test

import (
	"math"
	"testing"
	"time"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/roomtest"
)

const facingEast = 3 * math.Pi / 2

func works(t *testing.T) *level.Level {
	l, err := level.Load("../level/testdata/works.json")
	is.New(t).NoErr(err)
	return l
}

// joinMoving joins as a client that predicts with physics.Move.
func joinMoving(r *room.Room) *roomtest.Conn {
	c := roomtest.Connect(r, room.PeerInfo{})
	c.Say(proto.Join{Version: proto.Version})
	return c
}

// toFirst does something to the room's first player.
func toFirst(t *testing.T, r *room.Room, f func(*room.World, *room.Player) error) {
	t.Helper()
	var err error
	is.New(t).NoErr(r.Post(func(w *room.World) { err = f(w, w.Player(0)) }))
	is.New(t).NoErr(err)
}

func TestASilentPlayerFallsIsPushedAndIsCarried(t *testing.T) {
	for name, join := range map[string]func(*room.Room) *roomtest.Conn{
		"moving": joinMoving,
		"stock":  func(r *room.Room) *roomtest.Conn { return joinStock(r, "Ann") },
	} {
		t.Run(name, func(t *testing.T) {
			is := is.New(t)
			r, clock := startRoom(t, room.Config{Level: works(t)})
			ann := join(r)
			ann.Hold(clock, proto.Jump, 1, 300*time.Millisecond)
			clock.Advance(time.Second)
			is.True(ann.Self().Y == 0 && math.Abs(ann.Self().Yaw-1) < 1e-3)

			toFirst(t, r, func(w *room.World, p *room.Player) error { return w.Push(p, level.Vec{X: 16}) })
			clock.Advance(time.Second)
			is.True(math.Abs(ann.Self().X-5) < 0.01)

			toFirst(t, r, func(w *room.World, p *room.Player) error { return w.Place(p, level.Vec{X: 26, Z: 5}) })
			clock.Advance(2500 * time.Millisecond)
			is.Equal(ann.Self().Y, 4.0) // on the lift
		})
	}
}

// A player who holds its inputs back and sends them in bursts must get no further than one
// who does not, nor stay in the air for longer than the grace of a sixth of a second.
func TestGoingQuietGainsNothing(t *testing.T) {
	field, err := level.Parse([]byte(`{"sectors":[{"pts":[[-9,-9],[999,-9],[999,9],[-9,9]],"floor":0,"ceil":9}],"spawns":[[0,0,0]]}`))
	is.New(t).NoErr(err)
	for _, quiet := range []int{1, 5, 9, 10, 11, 12, 20, 40, 100} {
		is, r := is.New(t), newRoom(t, room.Config{Level: field})
		ann, ticks := joinMoving(r), 0
		for ; ticks < 600; ticks += quiet {
			for range 2 * quiet {
				ann.Input(proto.Forward|proto.Jump, facingEast, 0)
			}
			tick(r, quiet)
		}
		is.True(ann.Self().X <= float64(ticks+10)*0.1+1e-2) // and the bank that it began with

		toFirst(t, r, func(w *room.World, p *room.Player) error { return w.Place(p, level.Vec{Y: 5}) })
		const fall = 43 // ticks
		for ticks = 1; ticks <= fall+21; ticks++ {
			if r.Tick(); ticks%quiet == 0 {
				ann.Input(0, 0, 0)
			}
		}
		is.True(ann.Self().Ground)
	}
}

func TestAStockClientKeepsTheStockStepUntilTheGameNeedsMore(t *testing.T) {
	is := is.New(t)
	r, clock := startRoom(t, room.Config{})
	ann := joinStock(r, "Ann")
	ann.Hold(clock, proto.Jump, 0, 300*time.Millisecond)
	clock.Advance(time.Second)
	is.True(!ann.Self().Ground) // as on the stock host
	toFirst(t, r, func(w *room.World, p *room.Player) error { return w.SetMotion(p, p.Motion().Frozen()) })
	ann.Hold(clock, proto.Forward, 0, time.Second)
	is.True(ann.Self().Ground && ann.Self().Z == 4)
}

func TestBadMovesAreErrorsAndChangeNothing(t *testing.T) {
	is, r := is.New(t), newRoom(t, room.Config{Level: works(t)})
	joinMoving(r)
	toFirst(t, r, func(w *room.World, p *room.Player) error {
		before := p.State()
		for _, err := range []error{
			w.SetMotion(p, level.Motion{Run: -1}),
			w.SetMotion(p, level.Motion{Run: 9, Jump: 9}),
			w.SetMotion(p, level.Motion{Gravity: math.NaN()}),
			w.Push(p, level.Vec{X: math.Inf(1)}),
			w.Place(p, level.Vec{X: -50}),
			w.Place(p, level.Vec{X: 3, Y: math.NaN(), Z: 3}),
			w.Place(p, level.Vec{X: 12.2, Z: 5}), // in a shut door
			w.RespawnAt(p, nil),
			w.SetColor(p, "red"),
			w.Lock("nowhere", true),
			w.MoveSector("gate", 3, 0, 1),
			w.MoveSector("gate", 0, 3, 0),
		} {
			is.True(err != nil)
		}
		is.Equal(p.State(), before)
		return nil
	})
}

func TestALevelChangeWaitsForTheClientAndKeepsItsMotion(t *testing.T) {
	is, next := is.New(t), works(t)
	r, clock := startRoom(t, room.Config{})
	ann, older, spectator := joinMoving(r), roomtest.Join(r, "Bob"), watch(r)
	toFirst(t, r, func(w *room.World, p *room.Player) error {
		m := p.Motion()
		m.Run = 2
		defer w.SetLevel(next)
		return w.SetMotion(p, m)
	})
	for _, c := range []*roomtest.Conn{ann, older, spectator} {
		is.Equal(c.Level().Message(), next.Message())
	}
	ann.Hold(clock, proto.Forward, facingEast, time.Second)
	is.Equal(ann.Self().X, 3.0) // Those keys were meant for the old map.
	ann.Say(proto.Load{})
	ann.Hold(clock, proto.Forward, facingEast, time.Second)
	is.True(math.Abs(ann.Self().X-5) < 0.05)

	older.Hold(clock, proto.Back, facingEast, time.Second) // It knows no "_load", and is not waited for.
	is.True(math.Abs(older.Self().X-14) < 0.15)
}
