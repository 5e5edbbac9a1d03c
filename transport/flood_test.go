package transport_test

import (
	"bytes"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport"
)

// relayChat is a Message hook that passes on what players say.
func relayChat(w *room.World, _ *room.Player, m proto.Message) {
	var said struct{ Text string }
	if m.Type == "say" && m.Decode(&said) == nil {
		w.Broadcast("said", said)
	}
}

// chatBurst is as much as one client may send at once.
var chatBurst = bytes.Repeat(frame(fin|opText, []byte(`{"t":"say","text":"`+strings.Repeat("<", 3979)+`"}`)), 31)

func count(c *wsClient, t string) (n int) {
	for _, text := range c.inbox().texts {
		if m, ok := text.(proto.Message); ok && m.Type == t {
			n++
		}
	}
	return n
}

// behind seats a client that has more waiting for it than the kernel takes.
func (g *rig) behind(name string) *wsClient {
	c := g.joinDeaf("/"+name, proto.Join{})
	g.clog(name, 0)
	return c
}

func TestABurstOfChatWaitsForTheSlowestReader(t *testing.T) {
	onEachPath(t, func(g *rig) {
		g.start(withRoom(room.Config{Hooks: room.Hooks{Message: relayChat}}))
		reader, rude, polite := g.behind("r"), g.join("/r", ""), g.join("/r", "")
		rude.send(chatBurst)
		g.settle(rude)
		polite.send(frame(fin|opText, []byte(`{"t":"say","text":"hi"}`)))
		g.settle(polite, rude)
		g.Equal(count(polite, "said"), 2) // one of the burst, and the one within its allowance

		go reader.listen()
		g.until("all is heard", func() bool { return count(reader, "said") == 32 && count(polite, "said") == 32 })
		last, _ := latest[proto.Message](reader)
		g.True(len(last.JSON) < 4010) // and did not grow on the way
		g.Equal(g.hub.Stats().Closes, map[proto.Reason]uint64{})
	})
}

func TestASenderWhoWillNotSlowDownIsClosed(t *testing.T) {
	onEachPath(t, func(g *rig) {
		g.start(withRoom(room.Config{Hooks: room.Hooks{Message: relayChat}}))
		g.behind("r")
		rude := g.join("/r", "")
		rude.send(chatBurst)
		g.settle(rude)
		g.pass(750*time.Millisecond, rude)
		rude.send(chatBurst[:6*len(chatBurst)/31])
		g.Equal(g.closed(rude), proto.Reason{Code: proto.Policy.Code, Text: "too many bytes"})
		g.untilPlayers(1)
	})
}

func TestAReaderWhoTakesNothingSlowsNobodyForLong(t *testing.T) {
	onEachPath(t, func(g *rig) {
		g.start(withRoom(room.Config{Hooks: room.Hooks{Message: relayChat}}))
		g.behind("r")
		talker := g.join("/r", "")
		talker.send(chatBurst)
		g.onceStalled("all is heard", 1500*time.Millisecond, talker, func() bool { return count(talker, "said") == 31 })
		g.onceStalled("its backlog drops it", 3500*time.Millisecond, talker, func() bool { return g.closes("unsent") == 1 })
	})
}

// onceStalled requires something to follow when the client besides reader has taken
// nothing for d of fake time. Its kernel may find room for more at any real moment, so
// d counts from the last bytes that the hub is seen to have written to it.
func (g *rig) onceStalled(what string, d time.Duration, reader *wsClient, done func() bool) {
	g.t.Helper()
	var written, taken int
	tookMore := func() bool {
		if now := int(g.hub.Stats().BytesOut); now > written+1000 { // more than the reader's pongs
			written = now
			g.settle(reader)
			if now -= reader.inbox().bytes; now > taken+1000 {
				taken = now
				return true
			}
		}
		return false
	}
	const step = 250 * time.Millisecond
	for idle := time.Duration(0); !done(); idle += step {
		if tookMore() {
			idle = 0
		} else if idle >= d {
			g.until(what, func() bool { return done() || tookMore() })
			idle = 0
		}
		g.pass(step, reader)
	}
}

func TestAReaderWhoKeepsUpOutlastsTheGamesBurst(t *testing.T) {
	onEachPath(t, func(g *rig) {
		g.start(transport.Config{})
		c := g.behind("r")
		g.NoErr(g.hub.Room("r").Post(func(w *room.World) {
			for range 50 {
				w.Broadcast("burst", padding)
			}
		}))
		g.clock.Advance(2 * time.Second)
		go c.listen()
		g.until("all arrives", func() bool { return count(c, "burst") == 50 })
		g.pass(5*time.Second, c)
	})
}

func TestASlowReaderSkipsToTheNewestState(t *testing.T) {
	onEachPath(t, func(g *rig) {
		g.start(transport.Config{})
		c := g.behind("r")
		state := func(i int) map[string]any { return map[string]any{"n": i, "pad": strings.Repeat("x", 20_000)} }
		g.NoErr(g.hub.Room("r").Post(func(w *room.World) {
			for i := range 200 {
				w.Publish("state", state(i))
			}
		}))
		go c.listen()
		g.until("a state arrives", func() bool { return count(c, "state") > 0 })
		g.snapshot("r", c)
		var got struct{ N int }
		last, _ := latest[proto.Message](c)
		g.NoErr(last.Decode(&got))
		g.Equal([]int{count(c, "state"), got.N}, []int{1, 199})
	})
}

func TestAMessageFollowsTheRosterThatNamesItsPlayer(t *testing.T) {
	onEachPath(t, func(g *rig) {
		g.start(withRoom(room.Config{Hooks: room.Hooks{
			Join: func(w *room.World, p *room.Player) error { w.Broadcast(p.Name(), nil); return nil },
			Tick: func(w *room.World) { // Three join in one wake-up, as bots do.
				for i := 0; w.Ticks() == 1 && i < 3; i++ {
					peer, _ := w.Room().Connect(nobody{}, room.PeerInfo{Bot: true})
					peer.Receive(room.Frame{Data: proto.Join{}.Append(nil), Text: true})
				}
			},
		}}))
		c := g.join("/r", "Ann")
		g.snapshot("r", c)
		g.until("the last is announced", func() bool { return count(c, "Player 3") == 1 })
		var roster proto.Roster
		for _, text := range c.inbox().texts {
			switch m := text.(type) {
			case proto.Roster:
				roster = m
			case proto.Message:
				g.True(slices.ContainsFunc(roster.Players, func(p proto.Member) bool { return p.Name == m.Type }))
			}
		}
	})
}

// nobody is a room.Conn that throws everything away.
type nobody struct{}

func (nobody) Send(room.Frame)    {}
func (nobody) Close(proto.Reason) {}

func TestAConnectionCountsUntilItsWorkHasRun(t *testing.T) {
	onEachPath(t, func(g *rig) {
		g.start(transport.Config{
			Limits: transport.Limits{ConnsPerKey: 2},
			Admit:  func(r *http.Request, a *transport.Admission) error { a.Key = r.URL.RawQuery; return nil },
		})
		g.joinWith("/r", proto.Join{Watch: true})
		entered, leave, left := make(chan bool), make(chan bool), make(chan error)
		go func() { left <- g.hub.Room("r").Post(func(*room.World) { entered <- true; <-leave }) }()
		<-entered
		for range 2 {
			c := g.deaf("/r?rude")
			c.send(textFrame(proto.Join{}))
			c.Close()
		}
		g.until("both sockets are gone", func() bool { return g.hub.Stats().Conns == 1 })
		g.Equal(g.ask("/r?rude").status, http.StatusTooManyRequests)
		close(leave)
		g.NoErr(<-left)
		g.until("the key is free", func() bool { return g.ask("/r?rude").status == http.StatusSwitchingProtocols })
	})
}

func TestASteadilyLateHostOpensNoRooms(t *testing.T) {
	g := newRig(t, paced)
	g.start(transport.Config{})
	c := g.join("/r", "")
	late := func(times int, by time.Duration) {
		for range times {
			g.clock.Stall(by)
			g.clock.Advance(0)
		}
	}
	late(1, 3*time.Second) // One pause is no overload.
	g.clock.Advance(time.Second)
	g.True(!g.hub.Stats().Overloaded)

	late(14, 125*time.Millisecond)
	g.True(g.hub.Stats().Overloaded)
	a := g.ask("/new")
	g.Equal(fmt.Sprint(a.status, " ", a.header.Get("Retry-After"), " ", a.body), "503 2 the server is overloaded, and opens no new rooms for now\n")
	g.join("/r", "") // A running room still takes players.

	g.pass(2*time.Second, c)
	g.True(!g.hub.Stats().Overloaded)
	g.join("/new", "")
}

func TestAMessageOfManyTLSRecordsGoesOutWhole(t *testing.T) {
	onEachPath(t, func(g *rig) {
		g.start(transport.Config{})
		c, long := g.join("/r", ""), strings.Repeat("x", 300<<10)
		g.NoErr(g.hub.Room("r").Post(func(w *room.World) { w.Broadcast("long", map[string]string{"pad": long}) }))
		g.until("it arrives", func() bool { return has[proto.Message](c) })
		m, _ := latest[proto.Message](c)
		g.True(strings.Contains(string(m.JSON), long))
	})
}
