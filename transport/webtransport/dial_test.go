package webtransport

import (
	"context"
	"errors"
	"math"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	wt "github.com/quic-go/webtransport-go"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/client"
	"github.com/tinyfps/tinyfps/transport/internal/ws"
	"github.com/tinyfps/tinyfps/transport/webtransport/internal/link"
)

func TestBothKindsOfPlayerShareARoom(t *testing.T) {
	t.Parallel()
	g := newRig(t).start(transport.Config{NewRoom: func(string) (room.Config, error) {
		return room.Config{Hooks: room.Hooks{Message: func(w *room.World, _ *room.Player, m proto.Message) { w.Broadcast(m.Type, nil) }}}, nil
	}}, Config{})
	ann := g.dial("/r", client.Config{Name: "Ann"})
	bob, err := client.Dial(t.Context(), g.url("/r"), client.Config{Name: "Bob"})
	g.NoErr(err)
	defer bob.Close()

	start := g.see(ann, 0, "Ann plays", playing)
	g.Equal(start.Transport, "WebTransport")
	seen := g.see(bob, 0, "Bob sees her move", func(v client.View) bool {
		_, _ = ann.Update(proto.Forward)
		return len(v.Others) == 1 && math.Hypot(v.Others[0].X-start.Self.X, v.Others[0].Z-start.Self.Z) > 0.5
	})
	g.Equal(seen.Transport, "WebSocket")
	g.NoErr(ann.Send("wave", nil))
	g.see(ann, 0, "she hears herself", func(v client.View) bool {
		return slices.ContainsFunc(v.Events, func(e proto.Text) bool { m, ok := e.(proto.Message); return ok && m.Type == "wave" })
	})
	g.Equal(g.admitted.Load(), int32(2))

	ann.Close()
	g.until("her seat is free", func() bool { return g.hub.Stats().Players == 1 })
	g.Equal(g.hub.Stats().Closes, map[proto.Reason]uint64{proto.Normal: 1})
}

func TestARealCertificateIsCheckedAsForWSS(t *testing.T) {
	t.Parallel()
	g := newRig(t)
	g.secure = true
	g.start(transport.Config{}, Config{})
	trust := g.server.Client().Transport.(*http.Transport).TLSClientConfig
	g.Equal(g.see(g.dial("/r", client.Config{TLS: trust}), 0, "it plays", playing).Transport, "WebTransport")

	o := g.listener.offer()
	g.Equal(o.Hash, nil)
	_, err := new(dialer).dial(t.Context(), o, &url.URL{Host: "127.0.0.1"}, time.Minute)
	g.True(err != nil) // with the system's roots
}

func TestACertificateOtherThanTheOfferedIsRefused(t *testing.T) {
	t.Parallel()
	g := newRig(t).start(transport.Config{}, Config{})
	o := g.listener.offer()
	o.Hash[0]++
	_, err := new(dialer).dial(t.Context(), o, &url.URL{Host: "127.0.0.1"}, time.Minute)
	g.True(err != nil)
}

func TestWithUDPBlockedTheClientUsesWebSocket(t *testing.T) {
	defer func(was func(time.Duration) time.Duration) { patience = was }(patience)
	patience = usualPatience
	g := newRig(t)
	g.True(patience(time.Hour) < time.Second)
	g.behindFirewall(transport.Config{}).shut.Store(true)
	g.Equal(g.see(g.dial("/r", client.Config{}), 0, "it plays", playing).Transport, "WebSocket")
	g.Equal(g.admitted.Load(), int32(1))
}

func TestAHostWithNoOfferIsReachedOverWebSocket(t *testing.T) {
	t.Parallel()
	g := newRig(t).start(transport.Config{}, Config{})
	g.listener.Close()
	g.Equal(g.see(g.dial("/r", client.Config{}), 0, "it plays", playing).Transport, "WebSocket")
}

func TestWhenUDPDiesTheSeatIsResumedOnWebSocket(t *testing.T) {
	t.Parallel()
	g := newRig(t)
	joins := make(chan string, 2)
	wall := g.behindFirewall(transport.Config{NewRoom: func(string) (room.Config, error) {
		return room.Config{HoldSeat: time.Hour, Hooks: room.Hooks{Join: func(_ *room.World, p *room.Player) error { joins <- p.Name(); return nil }}}, nil
	}})
	c := g.dial("/r", client.Config{})
	g.Equal(g.see(c, 0, "it plays", playing).Transport, "WebTransport")
	wall.shut.Store(true)
	g.see(c, proto.Forward, "it is back", func(v client.View) bool { return v.Playing && v.Transport == "WebSocket" })
	g.Equal(len(joins), 1)
}

func TestAfterTheHostsOwnCloseTheClientComesBackOverWebTransport(t *testing.T) {
	t.Parallel()
	g := newRig(t).start(transport.Config{}, Config{})
	c := g.dial("/r", client.Config{})
	g.hub.Room("r").Close(proto.GoingAway)
	g.Equal(g.see(c, 0, "it is back", func(v client.View) bool { return g.admitted.Load() == 2 && playing(v) }).Transport, "WebTransport")
}

func TestARefusalIsOneAttempt(t *testing.T) {
	t.Parallel()
	g := newRig(t).start(transport.Config{Admit: func(r *http.Request, _ *transport.Admission) error {
		return transport.Refusal{Status: http.StatusUnauthorized, Text: r.Header.Get("Via") + ": bad ticket"}
	}}, Config{})
	_, err := Dial(t.Context(), g.url("/r"), client.Config{})
	refused, ok := errors.AsType[*client.RefusedError](err)
	g.True(ok)
	g.Equal([]any{refused.Status, refused.Text, g.admitted.Load()}, []any{401, "3 webtransport: bad ticket", int32(1)})
}

func TestASessionThatIsGivenUpIsNeverAdmitted(t *testing.T) {
	t.Parallel()
	g := newRig(t).start(transport.Config{}, Config{})
	conn, err := new(dialer).connect(t.Context(), g.listener.offer(), g.parse("/r"), time.Minute)
	g.NoErr(err)
	g.Equal(g.listener.strangers.count(), 1)
	conn.Close()
	g.until("it has gone", func() bool { return g.listener.strangers.count() == 0 })
	g.Equal(g.admitted.Load(), int32(0))
}

func TestBehindABalancerTheSessionGoesToTheNodeThatHasTheRequest(t *testing.T) {
	t.Parallel()
	g, other := newRig(t).start(transport.Config{}, Config{}), newRig(t).start(transport.Config{}, Config{})
	balancer := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		node := other
		if ws.Wanted(r) {
			node = g
		}
		node.server.Config.Handler.ServeHTTP(w, r)
	}))
	defer balancer.Close()
	g.front = balancer.URL
	g.Equal(g.see(g.dial("/r", client.Config{}), 0, "it plays", playing).Transport, "WebTransport")
	g.Equal([]int32{g.admitted.Load(), other.admitted.Load()}, []int32{1, 0})
}

// each is the size of one message that is larger than a packet.
const each = 2000

var words = map[string]string{"words": strings.Repeat("a", each)}

// talk has a client say so many bytes to a game that says them back.
func (g *rig) talk(c *client.Client, bytes int) {
	g.t.Helper()
	for range bytes / each {
		g.NoErr(c.Send("say", words))
		g.Equal(g.see(c, 0, "it hears itself", func(v client.View) bool {
			return slices.ContainsFunc(v.Events, func(e proto.Text) bool { m, ok := e.(proto.Message); return ok && len(m.JSON) > each })
		}).Transport, "WebTransport")
	}
}

var echoing = transport.Config{Limits: transport.Limits{ByteRate: 1 << 30}, NewRoom: func(string) (room.Config, error) {
	return room.Config{Hooks: room.Hooks{Message: func(w *room.World, _ *room.Player, m proto.Message) {
		w.Broadcast(m.Type, words)
	}}}, nil
}}

func TestASessionWorksThroughAnMTUOf1280(t *testing.T) {
	t.Parallel()
	g := newRig(t)
	g.behindFirewall(echoing)
	g.talk(g.dial("/r", client.Config{}), 10_000)
}

func TestTheLargestDatagramsFitAnMTUOf1280(t *testing.T) {
	t.Parallel()
	g := newRig(t)
	g.behindFirewall(transport.Config{})
	p, arrival := g.listener.passes.give(netip.Addr{})
	near := g.session()
	_, err := near.Stream.Write(append(p[:], make([]byte, 16)...))
	g.NoErr(err)
	far := <-arrival
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	for _, ends := range [][2]session{{near, far}, {far, near}} {
		g.NoErr(ends[0].SendDatagram(make([]byte, link.MaxDatagram)))
		got, err := ends[1].ReceiveDatagram(ctx)
		g.NoErr(err)
		g.Equal(len(got), link.MaxDatagram)
	}
}

func TestFlowControlDoesNotStallALongSession(t *testing.T) {
	defer func() { clientLimits = nil }()
	clientLimits = &wt.Config{MaxIncomingStreams: 1, MaxIncomingUniStreams: 1, MaxIncomingData: 4 << 10}
	g := newRig(t).start(echoing, Config{})
	g.talk(g.dial("/r", client.Config{}), 4*startWindow) // past every window, each way
}

func TestCredentialsInTheURLGetAClientPastAProxy(t *testing.T) {
	t.Parallel()
	g := newRig(t).start(transport.Config{}, Config{})
	g.behindProxy(func(r *http.Request) bool {
		user, password, _ := r.BasicAuth()
		return user == "ann" && password == "sesame"
	})
	g.front = strings.Replace(g.front, "://", "://ann:sesame@", 1)
	g.Equal(g.see(g.dial("/r", client.Config{}), 0, "it plays", playing).Transport, "WebTransport")
}
