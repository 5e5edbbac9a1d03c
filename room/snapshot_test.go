package room_test

import (
	"fmt"
	"log/slog"
	"math"
	"testing"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/roomtest"
)

// seatAll makes a room, and has a client send each join. They get ids in order.
func seatAll(t *testing.T, hooks room.Hooks, joins ...proto.Join) (r *room.Room, conns []*roomtest.Conn) {
	r, err := room.New(room.Config{StockRate: true, Hooks: hooks, Logger: slog.New(slog.DiscardHandler)})
	is.New(t).NoErr(err)
	for _, j := range joins {
		c := roomtest.Connect(r, room.PeerInfo{})
		c.Say(j)
		conns = append(conns, c)
	}
	return r, conns
}

func nextSnapshot(r *room.Room) {
	r.Tick()
	r.Tick()
}

func listed(c *roomtest.Conn) string {
	var ids []int
	for _, p := range c.Snapshot().Players {
		ids = append(ids, p.ID)
	}
	return fmt.Sprint(ids)
}

func TestBothFramesInOneRoom(t *testing.T) {
	is := is.New(t)
	r, c := seatAll(t, room.Hooks{}, proto.Join{}, proto.Join{Version: proto.Version}, proto.Join{Version: proto.Version, Watch: true})
	c[1].Input(proto.Forward|proto.Jump, 1, 0.3)
	nextSnapshot(r)
	is.True(!c[0].Snapshot().Compact && c[1].Snapshot().Compact && c[2].Snapshot().Compact)
	is.Equal(listed(c[0])+listed(c[1])+listed(c[2]), "[0 1][1 0][0 1]")
	is.Equal(c[1].Self(), c[0].Snapshot().Players[1]) // the viewer's own block is the stock entry, to the bit
}

func TestSnapshotsCarryEveryStep(t *testing.T) {
	is := is.New(t)
	var hooked []level.Vec
	hooks := room.Hooks{Tick: func(w *room.World) { hooked = w.Player(0).AppendSteps(hooked) }}
	r, c := seatAll(t, hooks, proto.Join{}, proto.Join{Version: proto.Version})
	// run takes steps east, and returns the x of each that the other is told of.
	run := func(steps int) (told []float64) {
		hooked = nil
		for range steps {
			c[0].Input(proto.Forward, 3*math.Pi/2, 0)
		}
		nextSnapshot(r)
		s := c[1].Snapshot()
		for _, v := range s.Via {
			told = append(told, math.Round(v.X*10)/10)
		}
		is.Equal(len(hooked), min(steps, 8))
		return append(told, math.Round(s.Players[1].X*10)/10)
	}
	is.Equal(run(10), []float64{4.3, 4.4, 4.5, 4.6, 4.7, 4.8, 4.9, 5})
	is.Equal(run(0), []float64{5})
	is.Equal(run(1), []float64{5.1})
	is.Equal(run(3), []float64{5.2, 5.3, 5.4})

	c[0].Input(proto.Forward, 0, 0)
	is.NoErr(r.Post(func(w *room.World) { is.NoErr(w.Teleport(w.Player(0), level.Spawn{X: 10, Z: 8})) }))
	is.Equal(run(1), []float64{10.1}) // and nothing from before the teleport
}

func TestVisibleBindsEveryClient(t *testing.T) {
	is := is.New(t)
	hooks := room.Hooks{Visible: func(_ *room.World, viewer, target *room.Player) bool {
		is.True(viewer != target)
		return viewer == nil && target.ID() == 1 || viewer != nil && target.ID() == (viewer.ID()+1)%3
	}}
	r, c := seatAll(t, hooks, proto.Join{}, proto.Join{}, proto.Join{Version: proto.Version},
		proto.Join{Watch: true}, proto.Join{Watch: true, Version: proto.Version})
	tick(r, delayTicks)
	nextSnapshot(r)
	for i, want := range []string{"[0 1]", "[1 2]", "[2 0]", "[1]", "[1]"} {
		is.Equal(listed(c[i]), want)
	}
}

func TestHiddenPlayerLeavesNoTraceInFrames(t *testing.T) {
	is := is.New(t)
	frames := func(hideout level.Spawn) []room.Frame {
		hooks := room.Hooks{Visible: func(_ *room.World, _, target *room.Player) bool { return target.ID() != 2 }}
		r, c := seatAll(t, hooks, proto.Join{Version: proto.Version}, proto.Join{}, proto.Join{})
		is.NoErr(r.Post(func(w *room.World) { is.NoErr(w.Teleport(w.Player(2), hideout)) }))
		nextSnapshot(r)
		return c[0].Frames()[1:] // after its token
	}
	is.Equal(frames(level.Spawn{X: 1, Z: 1}), frames(level.Spawn{X: 35, Z: 25, Yaw: 2}))
}

func TestARespawnDoesNotNameItsSpawn(t *testing.T) {
	is := is.New(t)
	hooks := room.Hooks{Visible: func(*room.World, *room.Player, *room.Player) bool { return false }}
	r, c := seatAll(t, hooks, proto.Join{Version: proto.Version}, proto.Join{Version: proto.Version})
	is.NoErr(r.Post(func(w *room.World) { is.NoErr(w.Teleport(w.Player(0), level.Spawn{X: 10, Z: 8, Yaw: 2})) }))
	is.Equal(roomtest.Texts[proto.Respawn](c[0]), []proto.Respawn{{ID: 0, Yaw: 2}})
	is.Equal(roomtest.Texts[proto.Respawn](c[1]), []proto.Respawn{{ID: 0}})
}

func TestPanicInVisibleShowsNobody(t *testing.T) {
	is := is.New(t)
	r, c := seatAll(t, room.Hooks{Visible: func(*room.World, *room.Player, *room.Player) bool { panic("oops") }}, proto.Join{}, proto.Join{})
	nextSnapshot(r)
	is.Equal(listed(c[0])+listed(c[1]), "[][]")
	is.Equal(c[0].Err(), proto.Internal)
}
