package transport_test

import (
	"bytes"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"
	"time"
	"weak"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport"
)

// joinDeaf seats a client that never reads.
func (g *rig) joinDeaf(path string, j proto.Join) *wsClient {
	before := g.hub.Stats().Players
	c := g.deaf(path)
	c.send(textFrame(j))
	g.untilPlayers(before + 1)
	g.poke()
	return c
}

var padding = map[string]string{"pad": strings.Repeat("x", 8000)}

// clog sends a player game messages until the kernel takes no more, and leaves
// more than a chunk queued, but less than would drop it.
func (g *rig) clog(name string, id int) {
	before, sent := g.hub.Stats().BytesOut, uint64(0)
	for polls := 0; polls < 200; {
		g.NoErr(g.hub.Room(name).Post(func(w *room.World) { w.Send(w.Player(id), "pad", padding) }))
		sent, polls = sent+8000, 0
		// Later steps hold only if the kernel is full, so a wrong guess fails a test.
		g.until("the write ends or stays stuck", func() bool {
			polls++
			return g.hub.Stats().BytesOut+32_000 > before+sent || polls >= 200
		})
	}
}

func TestAnIdleConnectionIsKeptWarm(t *testing.T) {
	onEachPath(t, func(g *rig) {
		g.start(transport.Config{})
		c := g.joinWith("/empty", proto.Join{Watch: true})
		for want := 1; want <= 14; want++ {
			g.pass(5*time.Second, c)
			g.Equal(c.inbox().pings, want) // so no proxy sees a minute of silence
		}
		g.clock.Stall(time.Hour) // The host's own pause is not the client's fault.
		g.pass(time.Second, c)
	})
}

func TestAVanishedClientIsDroppedOnTime(t *testing.T) {
	onEachPath(t, func(g *rig) {
		g.start(transport.Config{})
		honest := g.join("/r", "")
		g.joinDeaf("/r", proto.Join{})
		g.joinDeaf("/r", proto.Join{Version: proto.Version})
		g.pass(14750*time.Millisecond, honest)
		g.Equal(g.hub.Stats().Stats, room.Stats{Players: 3})
		g.pass(500*time.Millisecond, honest)
		g.until("both are dropped", func() bool { s := g.hub.Stats(); return s.Stats == room.Stats{Players: 2, Held: 1} && s.Conns == 1 })
		g.Equal(g.closes("no pong"), uint64(2))
		g.pass(10100*time.Millisecond, honest)
		g.untilPlayers(1)
	})
}

func TestOneOfSixteenStopsReading(t *testing.T) {
	onEachPath(t, func(g *rig) {
		g.start(transport.Config{})
		stalled := g.joinDeaf("/r", proto.Join{})
		g.clog("r", 0)
		g.True(g.hub.Stats().BytesOut < 512<<10) // The kernel holds little.
		var others []*wsClient
		for range 15 {
			others = append(others, g.join("/r", ""))
		}
		g.snapshot("r", others...)
		before, goroutines := others[0].inbox().snapshots, g.goroutines()
		for i := range 14 * 30 {
			g.snapshot("r", others...)
			if i%30 == 0 {
				stalled.send(frame(fin|opPong, make([]byte, 8))) // a guess, which must not count
				g.settle(others...)
			}
		}
		g.Equal(others[0].inbox().snapshots-before, 14*30)
		s := g.hub.Stats()
		g.True(s.Players == 16 && s.SkippedSnapshots > 100) // replaced, not piled up
		g.True(g.goroutines() <= goroutines)
		g.pass(1250*time.Millisecond, others...)
		g.until("it is dropped, with a write still blocked", func() bool { s := g.hub.Stats(); return s.Players == 15 && s.Conns == 15 })
	})
}

func TestTooMuchUnsentDataDropsAClient(t *testing.T) {
	onEachPath(t, func(g *rig) {
		g.start(transport.Config{})
		g.joinDeaf("/r", proto.Join{})
		honest := g.join("/r", "")
		for sent := 0; g.closes("unsent") == 0; sent++ {
			g.True(sent < 100)
			g.NoErr(g.hub.Room("r").Post(func(w *room.World) { w.Broadcast("pad", padding) }))
			g.settle(honest)
		}
		g.until("it is gone", func() bool { s := g.hub.Stats(); return s.Players == 1 && s.Conns == 1 })
	})
}

func TestOneLargeMessageDropsNobody(t *testing.T) {
	onEachPath(t, func(g *rig) {
		g.start(transport.Config{})
		c := g.join("/r", "")
		g.NoErr(g.hub.Room("r").Post(func(w *room.World) { w.Broadcast("pad", map[string]string{"pad": strings.Repeat("x", 70<<10)}) }))
		g.until("it arrives", func() bool { return has[proto.Message](c) })
		g.snapshot("r", c)
	})
}

// largeLevel is of separate rooms with random corners, so that it is large even when compressed.
func largeLevel(g *rig) *level.Level {
	rng := rand.New(rand.NewPCG(1, 1))
	m := level.Map{Spawns: []level.Spawn{{X: 1, Z: 1}}}
	for i := range 8000 {
		x, z := float64(i%100*3), float64(i/100*3)
		var corners [][2]float64
		for _, c := range [][2]float64{{0, 0}, {2, 0}, {2, 2}, {0, 2}} {
			corners = append(corners, [2]float64{x + c[0] + rng.Float64()/4, z + c[1] + rng.Float64()/4})
		}
		m.Sectors = append(m.Sectors, level.Sector{Pts: corners, Ceil: 3})
	}
	l, err := level.Compile(m)
	g.NoErr(err)
	return l
}

func TestALargeMapReachesASlowClient(t *testing.T) {
	large := largeLevel(newRig(t, paced))
	onEachPath(t, func(g *rig) {
		g.start(withRoom(room.Config{Level: large}))
		c := g.joinDeaf("/r", proto.Join{Version: proto.Version})
		// The client takes a fragment every 300 ms, until well past the pong timeout.
		var message []byte
		start := g.clock.Now()
		for !has[proto.Roster](c) {
			first, payload, err := readFrame(c.in)
			g.NoErr(err)
			reply, err := c.got.take(first, payload, &message)
			g.NoErr(err)
			if reply != nil {
				before := g.hub.Stats().FramesIn
				c.send(reply)
				g.until("the pong arrives", func() bool { return g.hub.Stats().FramesIn > before })
			}
			if !has[proto.Map](c) { // The game goes on meanwhile.
				g.NoErr(g.hub.Room("r").Post(func(w *room.World) { w.Broadcast("pad", map[string]string{"pad": padding["pad"][:2000]}) }))
			}
			g.clock.Advance(300 * time.Millisecond)
		}
		got, _ := latest[proto.Map](c)
		g.True(bytes.Equal(got.JSON, large.Message()) && len(large.GzipMessage()) > 500<<10)
		g.True(g.clock.Now().Sub(start) > 20*time.Second && c.got.pings >= 2)
		g.Equal(g.hub.Stats().Closes, map[proto.Reason]uint64{})
	})
}

func TestResumeWhileTheOldSocketLooksAlive(t *testing.T) {
	onEachPath(t, func(g *rig) {
		g.start(withRoom(room.Config{MaxPlayers: 2}))
		other := g.join("/r", "Bob")
		old := g.joinWith("/r", proto.Join{Name: "Ann", Version: proto.Version})
		old.send(inputFrame(0))
		g.settle(old)
		g.snapshot("r", old, other)
		seat, _ := latest[proto.Seat](old)

		back := g.joinWith("/r", proto.Join{Version: proto.Version, Token: seat.Token})
		g.Equal(g.closed(old), proto.Replaced)
		g.until("the old socket is gone", func() bool { return g.hub.Stats().Conns == 2 })
		g.pass(11*time.Second, back, other)
		g.snapshot("r", back)
		g.Equal(back.roster(), old.roster())
		g.Equal(back.self(), old.self())

		back.send(frame(fin|opClose, proto.Reconnect.Append(nil)))
		g.until("a close with 4000 holds the seat", func() bool { return g.hub.Stats().Held == 1 })
	})
}

func TestAPauseOfTheHostDoesNotCostAClientItsCloseFrame(t *testing.T) {
	onEachPath(t, func(g *rig) {
		g.start(transport.Config{})
		c := g.behind("r")
		g.hub.Room("r").Close(proto.GoingAway)
		g.untilPlayers(0)
		g.poke()
		g.clock.Stall(time.Minute)
		g.clock.Advance(0)
		go c.listen()
		g.Equal(g.closed(c), proto.GoingAway)
	})
}

func TestAnEmptyHubKeepsNoRoomAlive(t *testing.T) {
	g := newRig(t, portable)
	g.start(withRoom(room.Config{HoldSeat: time.Second}))
	c := g.joinWith("/r", proto.Join{Version: proto.Version})
	r := weak.Make(g.hub.Room("r"))
	c.Close()
	g.until("only a held seat is left", func() bool { s := g.hub.Stats(); return s.Held == 1 && s.Conns == 0 && g.clock.Timers() == 1 })
	g.advance(2 * time.Second)
	g.untilEmpty()
	g.until("the room is collected", func() bool { runtime.GC(); return r.Value() == nil })
}
