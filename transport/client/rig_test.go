package client_test

import (
	"context"
	"errors"
	"log/slog"
	"math/rand/v2"
	"net"
	"net/http"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/client"
)

const frame = time.Second / 60

// A network serves HTTP over pipes, so that a test can run inside synctest.
type network struct {
	t      *testing.T
	accept chan net.Conn
	closed chan struct{}
	delay  time.Duration // each way
	jitter time.Duration // the mean of a random delay on top of that
	rate   int           // bytes a second each way; 0 is no limit

	mu      sync.Mutex
	handler http.Handler
	links   []*link
	dials   []time.Time
}

// A link is one connection.
type link struct {
	ends   [4]net.Conn
	silent chan struct{} // once closed, nothing gets through, not even the end
}

func newNetwork(t *testing.T, h http.Handler) *network {
	n := &network{t: t, accept: make(chan net.Conn), closed: make(chan struct{}), delay: 20 * time.Millisecond, handler: h}
	server := &http.Server{Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		n.mu.Lock()
		h := n.handler
		n.mu.Unlock()
		h.ServeHTTP(w, r)
	})}
	go func() { _ = server.Serve(n) }()
	t.Cleanup(func() {
		server.Close()
		n.cut()
		time.Sleep(time.Minute) // for what is still on its way
	})
	return n
}

func (n *network) Accept() (net.Conn, error) {
	select {
	case c := <-n.accept:
		return c, nil
	case <-n.closed:
		return nil, net.ErrClosed
	}
}

func (n *network) Close() error   { close(n.closed); return nil }
func (n *network) Addr() net.Addr { return &net.TCPAddr{} }

func (n *network) serve(h http.Handler) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.handler = h
}

func (n *network) open(context.Context, string, string) (net.Conn, error) {
	l := &link{silent: make(chan struct{})}
	l.ends[0], l.ends[1] = net.Pipe()
	l.ends[2], l.ends[3] = net.Pipe()
	n.mu.Lock()
	n.links, n.dials = append(n.links, l), append(n.dials, time.Now())
	seed := uint64(len(n.dials))
	n.mu.Unlock()
	go n.carry(l, l.ends[1], l.ends[2], rand.New(rand.NewPCG(seed, 1)))
	go n.carry(l, l.ends[2], l.ends[1], rand.New(rand.NewPCG(seed, 2)))
	n.accept <- l.ends[3]
	return l.ends[0], nil
}

// carry delays bytes, and keeps their order.
func (n *network) carry(l *link, from, to net.Conn, rng *rand.Rand) {
	type packet struct {
		due  time.Time
		data []byte // nil is the end
	}
	packets := make(chan packet, 1024)
	go func() {
		defer close(packets)
		buf := make([]byte, 32<<10)
		if n.rate > 0 {
			buf = buf[:1400]
		}
		// One moment has one delay, since the scheduler decides how many writes its bytes come in.
		var moment, due time.Time
		for {
			size, err := from.Read(buf)
			if n.rate > 0 {
				time.Sleep(time.Duration(size) * time.Second / time.Duration(n.rate))
			}
			if now := time.Now(); !now.Equal(moment) {
				moment, due = now, now.Add(n.delay+time.Duration(rng.ExpFloat64()*float64(n.jitter)))
			}
			p := packet{due: due}
			if err != nil {
				packets <- p
				return
			}
			p.data = append([]byte{}, buf[:size]...)
			packets <- p
		}
	}()
	for p := range packets {
		time.Sleep(time.Until(p.due))
		select {
		case <-l.silent:
		default:
			if p.data == nil {
				to.Close()
			}
			_, _ = to.Write(p.data)
		}
	}
}

// cut breaks every connection, with no close frame.
func (n *network) cut() {
	n.mu.Lock()
	defer n.mu.Unlock()
	for _, l := range n.links {
		for _, end := range l.ends {
			end.Close()
		}
	}
}

// silence makes the newest connection swallow everything.
func (n *network) silence() {
	n.mu.Lock()
	defer n.mu.Unlock()
	close(n.links[len(n.links)-1].silent)
}

func (n *network) dialled() []time.Time {
	n.mu.Lock()
	defer n.mu.Unlock()
	return slices.Clone(n.dials)
}

func (n *network) try(cfg client.Config) (*client.Client, error) {
	cfg.DialContext = n.open
	c, err := client.Dial(n.t.Context(), "ws://game.test/lobby", cfg)
	if err == nil {
		n.t.Cleanup(c.Close)
	}
	return c, err
}

func (n *network) dial(cfg client.Config) *client.Client {
	n.t.Helper()
	c, err := n.try(cfg)
	is.New(n.t).NoErr(err)
	return c
}

func newHub(t *testing.T, cfg room.Config) *transport.Hub {
	hub, err := transport.NewHub(transport.Config{
		NewRoom: func(string) (room.Config, error) { return cfg, nil },
		Logger:  slog.New(slog.DiscardHandler),
	})
	is.New(t).NoErr(err)
	t.Cleanup(func() { _ = hub.Shutdown(context.Background()) })
	return hub
}

// play runs frames for a while. It returns the last view, with all the events.
func play(c *client.Client, keys proto.Keys, d time.Duration) (v client.View, err error) {
	var events []proto.Text
	for end := time.Now().Add(d); err == nil && time.Now().Before(end); {
		time.Sleep(frame)
		v, err = c.Update(keys)
		events = append(events, v.Events...)
	}
	v.Events = events
	return v, err
}

func mustPlay(t *testing.T, c *client.Client, keys proto.Keys, d time.Duration) client.View {
	t.Helper()
	v, err := play(c, keys, d)
	is.New(t).NoErr(err)
	return v
}

func eventsOf[T proto.Text](v client.View) (found []T) {
	for _, e := range v.Events {
		if e, ok := e.(T); ok {
			found = append(found, e)
		}
	}
	return found
}

func status(err error) int {
	if refused, ok := errors.AsType[*client.RefusedError](err); ok {
		return refused.Status
	}
	return 0
}
