package transport_test

import (
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"slices"
	"testing"
	"time"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport"
)

// fromQuery lets a test say where a client comes from, and who it is.
func fromQuery(cfg transport.Config) transport.Config {
	cfg.Admit = func(r *http.Request, a *transport.Admission) (err error) {
		a.Identity.ID = r.URL.Query().Get("id")
		a.Addr, err = netip.ParseAddr(r.URL.Query().Get("from"))
		return err
	}
	return cfg
}

func limited(t *testing.T, limits transport.Limits) *rig {
	t.Parallel()
	g := newRig(t, paced)
	g.start(fromQuery(transport.Config{Limits: limits}))
	return g
}

// stranger is the nth of many addresses that have no network in common.
func stranger(n int) string { return fmt.Sprintf("from=%d.%d.0.1", 11+n/256, n%256) }

const school = "from=198.51.100.7"

// lost returns the indices of the clients that the host has closed.
func (g *rig) lost(clients []*wsClient, want int) (indices []int) {
	g.t.Helper()
	g.until("the connections end", func() bool {
		indices = nil
		for i, c := range clients {
			if c.inbox().ended {
				indices = append(indices, i)
			}
		}
		return len(indices) >= want
	})
	for i, c := range clients {
		if !slices.Contains(indices, i) {
			g.settle(c) // It still answers.
		}
	}
	return indices
}

func TestNobodyHoldsAWholeHost(t *testing.T) {
	hogs := map[string]func(i int) string{
		"an address":  func(int) string { return "from=192.0.2.1" },
		"a /48":       func(i int) string { return fmt.Sprintf("from=2001:db8:1:%x00::1", i) },
		"an identity": func(i int) string { return "id=hog&" + stranger(100+i) },
	}
	for what, limits := range map[string]transport.Limits{"rooms": {Rooms: 9}, "connections": {Conns: 9}} {
		for who, hog := range hogs {
			t.Run(what+" by "+who, func(t *testing.T) {
				g := limited(t, limits)
				clients := []*wsClient{g.join("/honest?"+school, "")}
				for i := range 8 {
					clients = append(clients, g.joinWith(fmt.Sprintf("/%d?%s", i, hog(i)), proto.Join{Version: proto.Version}))
				}
				g.Equal(g.ask("/more?"+hog(8)).status, http.StatusServiceUnavailable) // never for one of its own
				for i := range 4 {
					g.join(fmt.Sprintf("/new%d?%s", i, stranger(i)), "")
				}
				g.Equal(g.lost(clients, 4), []int{5, 6, 7, 8}) // the newest
				g.Equal(g.closed(clients[8]).Code, proto.TryLater.Code)
				g.untilPlayers(9)                                                          // No seat is held for them.
				g.Equal(g.ask("/last?"+stranger(4)).status, http.StatusServiceUnavailable) // It is down to under half.
			})
		}
	}
}

func TestANetworkThatDisplacesItselfKeepsNoStrangerFromAnOverloadedHost(t *testing.T) {
	g := limited(t, transport.Limits{Rooms: 12})
	var clients []*wsClient
	for i := range 9 { // One /56 of the /48 has over half by itself.
		clients = append(clients, g.join(fmt.Sprintf("/%d?from=2001:db8:1:%x::1", i, i), ""))
	}
	for range 14 {
		g.clock.Stall(125 * time.Millisecond)
		g.clock.Advance(0)
	}
	g.True(g.hub.Stats().Overloaded)
	g.dial("/neighbour?from=2001:db8:1:100::1")
	g.Equal(g.ask("/another?from=2001:db8:1:200::1").status, http.StatusServiceUnavailable)
	g.join("/new?"+stranger(0), "")
	g.Equal(g.lost(clients, 2), []int{7, 8})
}

func TestHeldSeatsHoldNoHostEither(t *testing.T) {
	for what, limits := range map[string]transport.Limits{"rooms": {Rooms: 4}, "connections": {Conns: 4}} {
		t.Run(what, func(t *testing.T) {
			g := limited(t, limits)
			for i := range 4 {
				g.joinWith(fmt.Sprintf("/%d?from=192.0.2.1", i), proto.Join{Version: proto.Version}).Close()
			}
			g.until("all have dropped", func() bool { s := g.hub.Stats(); return s.Held == 4 && s.Conns == 0 })
			g.join("/new?from=192.0.2.2", "") // a neighbour
			g.until("one seat has gone", func() bool { return g.hub.Stats().Held == 3 })
		})
	}
}

func TestWhatNobodyPlaysOnGoesFirst(t *testing.T) {
	g := limited(t, transport.Limits{Conns: 9})
	var pupils []*wsClient
	for range 5 { // over half
		pupils = append(pupils, g.join("/class?"+school, ""))
	}
	others := []*wsClient{
		g.joinWith("/r?from=192.0.2.1", proto.Join{Watch: true}),
		g.dial("/r?from=192.0.2.1"),
		g.joinWith("/r?from=203.0.113.1", proto.Join{Watch: true}),
		g.joinWith("/r?from=192.0.2.1", proto.Join{Watch: true}),
	}
	g.pass(3*time.Second, slices.Concat(pupils, others)...)
	for i, want := range [][]int{{1}, {1, 3}, {1, 2, 3}, {0, 1, 2, 3}} {
		g.join("/new?"+stranger(i), "")
		if i == 2 {
			want = g.lost(others, 3) // The two that are left are equals.
		}
		g.Equal(g.lost(others, i+1), want)
	}
	g.Equal(g.lost(pupils, 0), nil)
}

func TestAnIdlePlayerGivesWayToAFullHost(t *testing.T) {
	g := limited(t, transport.Limits{Rooms: 2})
	idler, player := g.join("/a?"+stranger(0), ""), g.join("/b?"+stranger(1), "")
	g.Equal(g.ask("/c?"+stranger(2)).status, http.StatusServiceUnavailable)
	for seq := range 61 {
		player.send(inputFrame(seq))
		g.pass(time.Second, idler, player)
	}
	g.join("/c?"+stranger(2), "")
	g.Equal(g.closed(idler).Code, proto.Inactive.Code)
	g.settle(player)
}

func TestOneClientCannotPushOutAllWhoWait(t *testing.T) {
	g := limited(t, transport.Limits{Conns: 12})
	var watchers []*wsClient
	for i := range 12 {
		watchers = append(watchers, g.joinWith("/r?"+stranger(i), proto.Join{Watch: true}))
	}
	for range 12 {
		g.ask("/r?from=192.0.2.1")
	}
	g.Equal(len(g.lost(watchers, 2)), 2)
}

func TestASchoolKeepsItsSeatsInAFloodOfStrangers(t *testing.T) {
	g := limited(t, transport.Limits{Conns: 620})
	var pupils []*wsClient
	for i := range 300 {
		pupils = append(pupils, g.joinWith(fmt.Sprintf("/class%d?%s", i/15, school), proto.Join{Version: proto.Version}))
	}
	seat, _ := latest[proto.Seat](pupils[0])
	pupils[0].Close()
	g.until("one pupil has dropped", func() bool { return g.hub.Stats().Conns == 299 })
	admitted := 0
	for i := range 500 {
		c, a := g.request(handshake(g.host(), fmt.Sprintf("/room%d?%s", i/16, stranger(i))))
		if a.status == http.StatusSwitchingProtocols {
			c.send(textFrame(proto.Join{}))
			admitted++
		}
	}
	g.Equal(admitted, 320)
	back := g.joinWith("/class0?from=203.0.113.9", proto.Join{Version: proto.Version, Token: seat.Token})
	g.Equal(back.roster().You, 0)
	g.Equal(g.lost(pupils[1:], 0), nil)
}

func TestOneAddressCannotKeepOthersFromWatching(t *testing.T) {
	g := limited(t, transport.Limits{})
	var watchers []*wsClient
	for i := range 16 {
		watchers = append(watchers, g.joinWith(fmt.Sprintf("/r?from=2001:db8:1:%x00::1", i), proto.Join{Watch: true}))
	}
	g.joinWith("/r?from=2001:db8:2::1", proto.Join{Watch: true})
	g.Equal(g.lost(watchers, 1), []int{15})
}

func TestMapBytesAreRationedByAddress(t *testing.T) {
	t.Parallel()
	g := newRig(t, paced)
	large := largeLevel(g)
	g.start(fromQuery(withRoom(room.Config{Level: large})))
	watch := proto.Join{Watch: true, Version: proto.Version}
	player := g.joinWith("/r?from=192.0.2.1", proto.Join{Version: proto.Version})
	const burst = 32 << 20
	for range burst/len(large.GzipMessage()) - 1 {
		g.joinWith("/r?from=192.0.2.1", watch).Close()
	}
	var greedy []*wsClient
	for range 3 {
		greedy = append(greedy, g.dial("/r?from=192.0.2.1"))
		greedy[len(greedy)-1].send(textFrame(watch))
	}
	g.until("the ration is spent", func() bool { return g.hub.Stats().BytesOut >= burst })
	g.joinWith("/r?from=192.0.2.2", watch) // Even a neighbour has its own.
	g.settle(greedy...)
	g.True(slices.ContainsFunc(greedy, func(c *wsClient) bool { return !has[proto.Map](c) }))

	g.pass(2*time.Second, append(greedy, player)...)
	for _, c := range greedy {
		g.until("the map comes in the end", func() bool { return has[proto.Map](c) })
	}
}

func TestQuickPlayGoesOnToARoomThatWillHaveTheClient(t *testing.T) {
	onEachPath(t, func(g *rig) {
		cfg := withPool(room.Config{})
		asked := make(chan string, 100)
		cfg.NewRoom = func(name string) (room.Config, error) {
			return room.Config{Hooks: room.Hooks{Join: func(w *room.World, p *room.Player) error {
				if asked <- name; p.Name() == "banned" || p.ID() >= 2 {
					return proto.Reason{Code: proto.GameCode, Text: "not now"}
				}
				return nil
			}}}, nil
		}
		g.start(cfg)
		_, started := g.play("/?pool=quick")
		banned := g.dial("/?pool=quick")
		banned.send(textFrame(proto.Join{Name: "banned"}))
		g.Equal(g.closed(banned).Code, uint16(proto.GameCode)) // in a room of its own too
		_, got := g.play("/?pool=quick")
		g.Equal(got, started) // which turned nobody away from the first

		late, next := g.play("/?pool=quick")
		g.True(next != started)
		late.send(inputFrame(0))
		g.settle(late)
		g.snapshot(next, late)
		g.Equal(late.self().Ack, uint16(0))
		before := len(asked)
		g.Equal(len(g.join("/?pool=quick", "stock").roster().Players), 2)
		g.Equal(len(asked), before+1) // The first room was not asked again.

		named := g.dial("/" + started)
		named.send(textFrame(proto.Join{}))
		g.True(errors.Is(g.closed(named), proto.Reason{Code: proto.GameCode})) // It chose that room.
	})
}

func TestClientsAreListedAndKicked(t *testing.T) {
	g := limited(t, transport.Limits{})
	ann := g.joinWith("/a?id=ann&from=192.0.2.1", proto.Join{Name: "Ann", Version: proto.Version})
	g.joinWith("/a?from=192.0.2.2", proto.Join{Name: "Bob", Version: proto.Version}).Close()
	g.joinWith("/b?from=192.0.2.3", proto.Join{Watch: true})
	g.until("Bob has dropped", func() bool { return g.hub.Stats().Held == 1 })
	var got []string
	for _, c := range g.hub.Clients() {
		got = append(got, fmt.Sprintln(c.Room, c.Name, c.Identity.ID, c.Addr, c.Role))
		g.True(g.hub.Kick(c.ID, proto.Kicked))
	}
	g.Equal(got, []string{"a Ann ann 192.0.2.1 playing\n", "a Bob  192.0.2.2 held\n", "b   192.0.2.3 watching\n"})
	g.Equal(g.closed(ann), proto.Kicked)
	g.untilEmpty()
	g.True(!g.hub.Kick(1, proto.Kicked))
}

func TestAWakeUpThatABusyRoomOnlyQueuesIsLate(t *testing.T) {
	t.Parallel()
	g := newRig(t, paced)
	g.start(withRoom(room.Config{StockRate: true}))
	g.join("/r", "")
	entered, leave, left := make(chan bool), make(chan bool), make(chan error)
	go func() { left <- g.hub.Room("r").Post(func(*room.World) { entered <- true; <-leave }) }()
	<-entered
	before := g.hub.Stats()
	g.clock.Advance(20 * proto.TickDuration)
	close(leave)
	g.NoErr(<-left)
	g.advance(time.Nanosecond)
	after := g.hub.Stats()
	g.Equal([]uint64{after.Wakes - before.Wakes, after.LateWakes - before.LateWakes}, []uint64{10, 10})
}

func TestAGameHearsOfADrainOnce(t *testing.T) {
	t.Parallel()
	g := newRig(t, paced)
	heard := 0
	g.start(withRoom(room.Config{Hooks: room.Hooks{Drain: func(w *room.World) {
		heard++
		w.Room().Drain()
		w.Room().Close(proto.GoingAway)
	}}}))
	c := g.join("/r", "")
	g.NoErr(g.hub.Drain(t.Context()))
	g.Equal(g.closed(c), proto.GoingAway)
	g.Equal(heard, 1)
}
