package webtransport

import (
	"cmp"
	"context"
	"log/slog"
	"math/rand/v2"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/client"
)

var usualPatience = patience

// A loaded machine must not look like a firewall.
func init() {
	patience = func(time.Duration) time.Duration { return time.Minute }
	offerWait = time.Minute
}

// A rig is a hub on loopback, over both transports.
type rig struct {
	*is.I
	t        *testing.T
	hub      *transport.Hub
	listener *Listener
	server   *httptest.Server
	admitted atomic.Int32 // calls of Admit
	front    string       // the URL of a proxy that clients go through, if any
	// These are set before start.
	wrap   func(http.Handler) http.Handler
	secure bool
}

func newRig(t *testing.T) *rig { return &rig{I: is.New(t), t: t} }

func (g *rig) start(hosting transport.Config, cfg Config) *rig {
	admit := hosting.Admit
	hosting.Logger = slog.New(slog.DiscardHandler)
	hosting.Admit = func(r *http.Request, a *transport.Admission) error {
		if g.admitted.Add(1); admit == nil {
			return nil
		}
		return admit(r, a)
	}
	var err error
	g.hub, err = transport.NewHub(hosting)
	g.NoErr(err)
	handler := http.Handler(g.hub)
	if g.wrap != nil {
		handler = g.wrap(handler)
	}
	var offering atomic.Value // The listener needs the server's certificate first.
	g.server = httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		offering.Load().(http.Handler).ServeHTTP(w, r)
	}))
	if g.secure {
		g.server.StartTLS()
		cfg.TLS = g.server.TLS
	} else {
		g.server.Start()
	}
	g.listener, err = Listen("127.0.0.1:0", cfg)
	g.NoErr(err)
	offering.Store(g.listener.Offer(handler))
	go func() { _ = g.server.Config.Serve(g.listener) }() // until the listener closes
	g.t.Cleanup(func() {
		g.NoErr(g.hub.Shutdown(context.Background()))
		g.listener.Close()
		g.server.Close()
	})
	return g
}

func (g *rig) url(path string) string {
	return "ws" + strings.TrimPrefix(cmp.Or(g.front, g.server.URL), "http") + path
}

func (g *rig) parse(path string) *url.URL {
	u, err := url.Parse(g.url(path))
	g.NoErr(err)
	return u
}

// session opens one, and shows no pass yet.
func (g *rig) session() session {
	s, err := new(dialer).dial(g.t.Context(), g.listener.offer(), g.parse(""), time.Minute)
	g.NoErr(err)
	g.t.Cleanup(s.Cut)
	return s
}

func (g *rig) dial(path string, cfg client.Config) *client.Client {
	g.t.Helper()
	c, err := Dial(g.t.Context(), g.url(path), cfg)
	g.NoErr(err)
	g.t.Cleanup(c.Close)
	return c
}

const pollTime = 5 * time.Millisecond

func (g *rig) until(what string, done func() bool) {
	g.t.Helper()
	for start := time.Now(); !done(); time.Sleep(pollTime) {
		if time.Since(start) > time.Minute {
			g.t.Fatal("gave up waiting until", what)
		}
	}
}

// see plays until a view is as wanted.
func (g *rig) see(c *client.Client, keys proto.Keys, what string, wanted func(client.View) bool) (v client.View) {
	g.t.Helper()
	g.until(what, func() bool {
		var err error
		v, err = c.Update(keys)
		g.NoErr(err)
		return wanted(v)
	})
	return v
}

func playing(v client.View) bool { return v.Playing && v.Transport != "" }

// A firewall passes the UDP of one client on to a rig, until it is shut. Like a tunnel
// with an MTU of 1,280, it drops in silence what IPv6 could not fit in that.
type firewall struct {
	net.PacketConn
	shut  atomic.Bool
	lossy atomic.Bool // It then loses one packet in twenty, at random.
	lost  atomic.Int32
}

const ipv6AndUDPHeaders = 48

// behindFirewall starts a rig whose offer names a firewall.
func (g *rig) behindFirewall(hosting transport.Config) *firewall {
	socket, err := net.ListenPacket("udp", "127.0.0.1:0")
	g.NoErr(err)
	g.t.Cleanup(func() { socket.Close() })
	f := &firewall{PacketConn: socket}
	host := g.start(hosting, Config{Public: socket.LocalAddr().String()}).listener.Addr()
	go func() {
		var client net.Addr
		rng := rand.New(rand.NewPCG(1, 1))
		for buf := make([]byte, 2048); ; {
			n, from, err := f.ReadFrom(buf)
			if err != nil {
				return
			}
			to := client
			if from.String() != host.String() {
				client, to = from, host
			}
			if f.lossy.Load() && rng.IntN(20) == 0 {
				f.lost.Add(1)
			} else if !f.shut.Load() && n <= 1280-ipv6AndUDPHeaders {
				_, _ = f.WriteTo(buf[:n], to)
			}
		}
	}()
	return f
}
