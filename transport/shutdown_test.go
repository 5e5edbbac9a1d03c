package transport_test

import (
	"context"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport"
)

func TestAKickEndsInGoodOrder(t *testing.T) {
	onEachPath(t, func(g *rig) {
		heard := make(chan string, 100)
		g.start(withRoom(room.Config{Hooks: room.Hooks{
			Message: func(w *room.World, p *room.Player, m proto.Message) {
				heard <- m.Type
				w.Send(p, "last words", padding)
				w.Kick(p, proto.Reason{Code: 1004, Text: strings.Repeat("é", 100)})
			},
		}}))
		c := g.join("/r", "")
		c.send(append(frame(fin|opText, []byte(`{"t":"first"}`)), frame(fin|opText, []byte(`{"t":"second"}`))...))
		g.Equal(g.closed(c), proto.Reason{Code: proto.Kicked.Code, Text: strings.Repeat("é", 61)})
		g.True(has[proto.Message](c))
		g.untilEmpty()
		g.Equal(len(heard), 1)
		g.Equal(g.hub.Stats().Closes, map[proto.Reason]uint64{{Code: 1004, Text: "closed by the room"}: 1})
	})
}

func TestDrain(t *testing.T) {
	onEachPath(t, func(g *rig) {
		g.start(transport.Config{})
		ann := g.joinWith("/r", proto.Join{Name: "Ann", Version: proto.Version})
		drained := make(chan error, 1)
		go func() { drained <- g.hub.Drain(context.Background()) }()
		g.until("it drains", func() bool { return g.hub.Stats().Draining })
		g.Equal(g.ask("/new").status, http.StatusServiceUnavailable)

		ann.Close()
		g.until("the seat is held", func() bool { return g.hub.Stats().Held == 1 })
		seat, _ := latest[proto.Seat](ann)
		back, bob := g.joinWith("/r", proto.Join{Version: proto.Version, Token: seat.Token}), g.join("/r", "Bob")
		g.Equal(bob.roster().Players[0].Name, "Ann")
		g.snapshot("r", back, bob)

		ctx, cancel := context.WithCancel(context.Background())
		cancel()
		g.Equal(g.hub.Drain(ctx), context.Canceled)
		g.Equal(len(drained), 0)
		back.goodbye()
		bob.goodbye()
		g.untilEmpty()
		g.NoErr(<-drained)
	})
}

func TestShutdownWithOneUnresponsivePlayer(t *testing.T) {
	onEachPath(t, func(g *rig) {
		closed := make(chan proto.Reason, 1)
		g.start(withRoom(room.Config{Hooks: room.Hooks{Close: func(_ *room.World, r proto.Reason) { closed <- r }}}))
		g.joinDeaf("/r", proto.Join{})
		g.clog("r", 0)
		clients := []*wsClient{g.dial("/r")}
		for range 15 {
			clients = append(clients, g.join("/r", ""))
		}
		done := make(chan error)
		for range 2 {
			go func() { done <- g.hub.Shutdown(context.Background()) }()
		}
		for _, c := range clients {
			g.Equal(g.closed(c), proto.GoingAway)
		}
		g.Equal(<-closed, proto.GoingAway)
		g.Equal(g.ask("/r").status, http.StatusServiceUnavailable)
		g.clock.Advance(1250 * time.Millisecond)
		g.NoErr(<-done)
		g.NoErr(<-done)
	})
}

func TestShutdownKeepsToItsContext(t *testing.T) {
	onEachPath(t, func(g *rig) {
		entered, release := make(chan struct{}), make(chan struct{})
		defer close(release)
		g.start(transport.Config{})
		g.joinDeaf("/r", proto.Join{})
		g.clog("r", 0)
		c := g.join("/r", "")
		go func() { _ = g.hub.Room("r").Post(func(*room.World) { close(entered); <-release }) }()
		<-entered

		ctx, cancel := context.WithCancel(context.Background())
		done := make(chan error)
		go func() { done <- g.hub.Shutdown(ctx) }()
		<-c.done
		g.Equal(g.closed(c), proto.GoingAway) // even from a room that is stuck
		cancel()
		g.Equal(<-done, context.Canceled)
		g.until("the stalled socket is cut, with no time gone by", func() bool { return g.hub.Stats().Conns == 0 })
	})
}
