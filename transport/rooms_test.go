package transport_test

import (
	"errors"
	"net"
	"net/http"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport"
)

func roomNames(g *rig) (names []string) {
	for _, r := range g.hub.Rooms() {
		names = append(names, r.Name)
	}
	return names
}

func TestPathsAreRooms(t *testing.T) {
	onEachPath(t, func(g *rig) {
		g.wrap = func(h http.Handler) http.Handler { return http.StripPrefix("/any/prefix", h) }
		g.start(transport.Config{})
		g.Equal(g.clock.Timers(), 0) // an idle hub does not wake
		long := strings.Repeat("é", 64)
		var clients []*wsClient
		for _, path := range []string{"/a", "/a?x=1", "/%61", "/b/c", "/", "", "/default", "/" + long + "1", "/" + long + "2", "/%ff"} {
			clients = append(clients, g.join("/any/prefix"+path, ""))
		}
		g.Equal(roomNames(g), []string{"a", "b/c", "default", long, "\uFFFD"})
		g.Equal(clients[2].roster().You, 2)
		g.Equal(len(clients[3].roster().Players), 1)

		for i, c := range clients {
			if i%2 == 0 {
				c.Close()
			} else {
				c.send(frame(fin|opClose, []byte{1014 >> 8, 1014 & 0xff})) // as good a goodbye as any
				g.Equal(g.closed(c), proto.Normal)
			}
		}
		g.untilEmpty()
		g.Equal(g.clock.Timers(), 0)
		g.Equal(g.hub.Stats().Closes, map[proto.Reason]uint64{proto.Normal: 5, proto.Dropped: 5})
	})
}

func TestPlayAndItsCounters(t *testing.T) {
	onEachPath(t, func(g *rig) {
		g.start(transport.Config{})
		ann, bob := g.join("/r", "Ann"), g.join("/r", "Bob")
		watcher := g.joinWith("/r", proto.Join{Watch: true})
		want := 0
		if (g.path == paced || g.path == pacedTLS) && runtime.GOOS == "linux" || g.path == carried {
			want = 2 // not the spectator, whose room may have no timer
		}
		g.until("the sockets are on their path", func() bool { return g.hub.Stats().PacedConns == want })
		g.True(g.goroutines() > 0) // as the rig's check for leftovers must see
		before := g.hub.Stats()
		for seq := range 40 {
			ann.send(inputFrame(seq))
		}
		g.settle(ann)
		g.snapshot("r", ann, bob, watcher)
		g.Equal(ann.self().Ack, uint16(10)) // the bank, and the tick that came next
		g.Equal(bob.inbox().snapshot, ann.inbox().snapshot)
		g.True(watcher.inbox().snapshot.Players[0].Z < 3.5)

		g.clock.Stall(100 * time.Millisecond)
		g.snapshot("r", ann)
		s := g.hub.Stats()
		g.Equal(s.Stats, room.Stats{Players: 2, Spectators: 1, DroppedInputs: 29})
		// Over WebTransport a piece that comes twice is charged as an empty frame.
		repeats := s.FramesIn - before.FramesIn - 42
		g.True(repeats == 0 || g.path == carried && repeats <= 2*42)
		g.Equal(s.BytesIn-before.BytesIn, 40*14+(2+repeats)*6)
		g.True(s.FramesOut > before.FramesOut && s.BytesOut > before.BytesOut)
		g.True(s.LateWakes == 1 && s.Lateness > 80*time.Millisecond)
	})
}

type wrappedConn struct{ net.Conn }

type wrappingListener struct{ net.Listener }

func (l wrappingListener) Accept() (net.Conn, error) {
	c, err := l.Listener.Accept()
	return wrappedConn{c}, err
}

func TestAWrappedListenerTakesThePortablePath(t *testing.T) {
	g := newRig(t, paced)
	g.start(transport.Config{})
	l, err := net.Listen("tcp", "127.0.0.1:0")
	g.NoErr(err)
	defer l.Close()
	go func() { _ = http.Serve(wrappingListener{l}, g.hub) }()
	conn, err := net.Dial("tcp", l.Addr().String())
	g.NoErr(err)
	defer conn.Close()
	c, _, err := upgrade(conn, append(handshake("x", "/r"), textFrame(proto.Join{})...))
	g.NoErr(err)
	go c.listen()
	g.untilPlayers(1)
	g.snapshot("r", c)
	g.Equal(g.hub.Stats().PacedConns, 0)

	conn, err = net.Dial("tcp", l.Addr().String())
	g.NoErr(err)
	defer conn.Close()
	_, _, err = upgrade(conn, handshake("x", "/r"))
	g.NoErr(err)
	g.Equal(strings.Count(g.log.String(), "wrappedConn, which needs a method NetConn"), 1) // or its send buffer goes uncapped
}

func TestTheLastLeavesAsAnotherJoins(t *testing.T) {
	onEachPath(t, func(g *rig) {
		g.start(withRoom(room.Config{}))
		rounds := 300
		if g.path.secure() || g.path == carried {
			rounds = 30 // Its handshakes are slow, and end before the race begins.
		}
		last := g.join("/r", "")
		for range rounds {
			var leaving sync.WaitGroup
			leaving.Go(func() { last.goodbye(); g.clock.Advance(proto.TickDuration) })
			next := g.dial("/r")
			next.send(textFrame(proto.Join{}))
			leaving.Wait()
			g.until("the joiner is seated", func() bool { return has[proto.Roster](next) })
			g.snapshot("r", next)
			g.Equal(g.closed(last), proto.Normal)
			last.Close()
			last = next
		}
		last.goodbye()
		g.untilEmpty()
		g.until("no goroutine is left", func() bool { return g.goroutines() == 0 })
	})
}

func TestFortyJoinAtOnce(t *testing.T) {
	onEachPath(t, func(g *rig) {
		var waiting sync.WaitGroup
		var made atomic.Int32
		waiting.Add(40)
		g.start(transport.Config{
			// Authentication holds everyone until all have arrived.
			Admit:   func(*http.Request, *transport.Admission) error { waiting.Done(); waiting.Wait(); return nil },
			NewRoom: func(string) (room.Config, error) { made.Add(1); return room.Config{}, nil },
		})
		clients := make(chan *wsClient)
		for range 40 {
			go func() {
				c := g.dial("/r")
				c.send(textFrame(proto.Join{}))
				clients <- c
			}()
		}
		ids, full := map[int]bool{}, 0
		for range 40 {
			c := <-clients
			g.until("an answer comes", func() bool { return len(c.inbox().texts) > 0 })
			if has[proto.Full](c) {
				full++
			} else {
				ids[c.roster().You] = true
			}
		}
		g.Equal([]int{len(ids), full, int(made.Load())}, []int{16, 24, 1})
	})
}

func TestAPanicCostsOneRoom(t *testing.T) {
	onEachPath(t, func(g *rig) {
		g.start(transport.Config{NewRoom: func(name string) (room.Config, error) {
			if name == "unmakeable" {
				panic(http.ErrAbortHandler)
			}
			return room.Config{Hooks: room.Hooks{Message: func(*room.World, *room.Player, proto.Message) { panic("oops") }}}, nil
		}})
		victim, other := g.join("/bad", ""), g.join("/good", "")
		g.snapshot("good", other)
		tick := other.inbox().snapshot.Tick
		victim.send(frame(fin|opText, []byte(`{"t":"boom"}`)))
		g.Equal(g.closed(victim), proto.Internal)
		g.True(strings.Contains(g.log.String(), "oops") && strings.Contains(g.log.String(), "rooms_test.go"))
		g.snapshot("good", other)
		g.Equal(other.inbox().snapshot.Tick, tick+2)
		g.snapshot("bad", g.join("/bad", ""))

		conn, err := g.connect()
		g.NoErr(err)
		defer conn.Close()
		_, _, err = upgrade(conn, handshake(g.host(), "/unmakeable"))
		g.True(err != nil) // and the rig checks that it left nothing behind
	})
}

func TestABlockedHookDelaysNoOtherRoom(t *testing.T) {
	onEachPath(t, func(g *rig) {
		g.realTime = true
		entered, release := make(chan struct{}, 1), make(chan struct{})
		defer close(release)
		g.start(withRoom(room.Config{Hooks: room.Hooks{
			Message: func(*room.World, *room.Player, proto.Message) { entered <- struct{}{}; <-release },
		}}))
		// All rooms open before any ticks, since a busy machine could then refuse them as overloaded.
		c, stuck := g.dial("/free"), make([]*wsClient, 2*runtime.GOMAXPROCS(0))
		for i := range stuck {
			stuck[i] = g.dial("/stuck" + strings.Repeat("x", i))
		}
		for _, s := range stuck {
			g.seat(s, proto.Join{}).send(frame(fin|opText, []byte(`{"t":"block"}`)))
			<-entered
		}
		g.seat(c, proto.Join{})
		c.send(inputFrame(7))
		g.until("the other room plays", func() bool { return c.self().Ack == 7 && c.inbox().snapshots >= 3 })
	})
}

func TestKicksBroadcastsAndDisconnectsRace(t *testing.T) {
	onEachPath(t, func(g *rig) {
		g.realTime = true
		var joins, leaves atomic.Int32
		g.start(withRoom(room.Config{Hooks: room.Hooks{
			Join:  func(w *room.World, _ *room.Player) error { joins.Add(1); w.Broadcast("in", nil); return nil },
			Leave: func(w *room.World, _ *room.Player, _ proto.Reason) { leaves.Add(1); w.Broadcast("out", nil) },
			Message: func(w *room.World, _ *room.Player, _ proto.Message) {
				for p := range w.Players() {
					w.Kick(p, proto.Kicked)
				}
			},
		}}))
		keeper := g.dial("/r") // It keeps the room open, which a busy machine might not open again.
		keeper.send(textFrame(proto.Join{Watch: true}))
		var wg sync.WaitGroup
		for range 6 {
			wg.Go(func() {
				for i := range 12 {
					c := g.dial("/r")
					c.send(append(textFrame(proto.Join{}), frame(fin|opText, []byte(`{"t":"kick"}`))[:i%2*18]...))
					if i%3 == 0 {
						c.goodbye()
						<-c.done
					}
					c.Close()
				}
			})
		}
		wg.Wait()
		keeper.Close()
		g.untilEmpty()
		g.True(joins.Load() >= 24)
		g.Equal(joins.Load(), leaves.Load())
	})
}

func TestALostLeaseClosesTheRoomBeforeItsNextTick(t *testing.T) {
	onEachPath(t, func(g *rig) {
		var lost atomic.Bool
		var out, ticks atomic.Int32
		cfg := withRoom(room.Config{Hooks: room.Hooks{Tick: func(*room.World) { ticks.Add(1) }}})
		cfg.Lease = func(name string) (transport.Lease, error) {
			if name == "taken" {
				return transport.Lease{}, errors.New("taken")
			}
			out.Add(1)
			return transport.Lease{Held: func() bool { return !lost.Load() }, Release: func() { out.Add(-1) }}, nil
		}
		g.start(cfg)
		c := g.join("/r", "")
		g.snapshot("r", c)
		before := ticks.Load()
		lost.Store(true)
		g.clock.Advance(100 * time.Millisecond)
		g.Equal(g.closed(c), proto.GoingAway)
		g.Equal(ticks.Load(), before)
		g.Equal(g.ask("/r").status, http.StatusServiceUnavailable)
		g.Equal(g.ask("/taken").status, http.StatusForbidden)
		g.untilEmpty()
		g.Equal(out.Load(), int32(0))
	})
}

func TestAWrongVersionIsAmongTheCloseReasons(t *testing.T) {
	t.Parallel()
	g := newRig(t, paced)
	g.start(transport.Config{})
	c := g.dial("/r")
	c.send(textFrame(proto.Join{Version: proto.Version + 1}))
	g.Equal(g.closed(c).Code, proto.WrongVersion.Code)
	g.untilEmpty()
	g.Equal(len(g.hub.Stats().Closes), 1)
	for reason := range g.hub.Stats().Closes {
		g.True(slices.Contains(transport.CloseReasons(), reason))
	}
}
