package transport_test

import (
	"bytes"
	"context"
	"crypto/tls"
	"log/slog"
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"runtime/pprof"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/roomtest"
	"github.com/tinyfps/tinyfps/transport"
)

// A path is one way for a socket to be served.
type path string

const (
	paced    path = "paced"
	portable path = "portable"
	overTLS  path = "tls" // and portable
	pacedTLS path = "paced-tls"
	carried  path = "webtransport"
)

// transport/webtransport/testdata/hub sets these, to run the tests on its own path.
var (
	paths     = []path{paced, portable, overTLS, pacedTLS}
	soakPaths = []path{portable, pacedTLS}
	carry     func(*rig) (connect func() net.Conn)
)

func (p path) secure() bool { return p == overTLS || p == pacedTLS }

// A rig is a hub on fake time behind a real server on loopback. When the test
// ends, it checks that nothing is left.
type rig struct {
	*is.I
	t      *testing.T
	path   path
	hub    *transport.Hub
	server *httptest.Server
	clock  roomtest.Clock
	log    lockedBuffer
	// wrap, set before start, is middleware.
	wrap     func(http.Handler) http.Handler
	realTime bool
	carried  func() net.Conn

	mu      sync.Mutex
	wakes   map[*func(time.Time)]bool
	clients []*wsClient
}

func onEachPath(t *testing.T, test func(g *rig)) {
	t.Parallel()
	for _, p := range paths {
		t.Run(string(p), func(t *testing.T) {
			t.Parallel()
			test(newRig(t, p))
		})
	}
}

// newRig labels the test's goroutine, and so all that it starts.
func newRig(t *testing.T, p path) *rig {
	pprof.SetGoroutineLabels(pprof.WithLabels(context.Background(), pprof.Labels("rig", t.Name())))
	return &rig{I: is.New(t), t: t, path: p, wakes: map[*func(time.Time)]bool{}}
}

func withRoom(cfg room.Config) transport.Config {
	return transport.Config{NewRoom: func(string) (room.Config, error) { return cfg, nil }}
}

func (g *rig) start(cfg transport.Config) {
	cfg.Portable, cfg.Logger = g.path == portable, slog.New(slog.NewTextHandler(&g.log, nil))
	if !g.realTime {
		cfg.Every = g.every
	}
	var err error
	g.hub, err = transport.NewHub(cfg)
	g.NoErr(err)
	handler := http.Handler(g.hub)
	if g.wrap != nil {
		handler = g.wrap(handler)
	}
	g.server = httptest.NewUnstartedServer(handler)
	g.server.Config.ErrorLog = slog.NewLogLogger(cfg.Logger.Handler(), slog.LevelError)
	if g.path == pacedTLS {
		g.server.Listener = transport.Listener(g.server.Listener)
	}
	if g.path.secure() {
		g.server.TLS = &tls.Config{NextProtos: []string{"http/1.1", "h2"}}
		g.server.EnableHTTP2 = true
		g.server.StartTLS()
	} else {
		g.server.Start()
	}
	if g.path == carried {
		g.carried = carry(g)
	}
	g.t.Cleanup(g.stop)
}

func (g *rig) stop() {
	for _, c := range g.clients {
		c.Close()
		g.NoErr(c.inbox().fault)
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	g.NoErr(g.hub.Shutdown(ctx))
	g.server.Close()
	s := g.hub.Stats()
	g.Equal([]int{s.Rooms, s.Conns, s.PacedConns, g.clock.Timers()}, []int{0, 0, 0, 0})
	g.until("no goroutine of the hub is left", func() bool { return g.goroutines() == 0 })
}

// goroutines counts those of this rig that are in the hub's code, other than to
// wait for a connection.
func (g *rig) goroutines() (n int) {
	var profile strings.Builder
	g.NoErr(pprof.Lookup("goroutine").WriteTo(&profile, 1))
	_, stacks, _ := strings.Cut(profile.String(), "\n")
	for stack := range strings.SplitSeq(stacks, "\n\n") {
		inHub := strings.Contains(stack, "tinyfps/transport.") || strings.Contains(stack, "tinyfps/transport/internal/")
		if inHub && strings.Contains(stack, strconv.Quote(g.t.Name())) && !strings.Contains(stack, "Listener.Accept") {
			alike, _, _ := strings.Cut(stack, " ")
			count, err := strconv.Atoi(alike)
			g.NoErr(err)
			n += count
		}
	}
	return n
}

func (g *rig) every(period time.Duration, wake func(time.Time)) func() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.wakes[&wake] = true
	stop := g.clock.Every(period, wake)
	return func() {
		g.mu.Lock()
		defer g.mu.Unlock()
		delete(g.wakes, &wake)
		stop()
	}
}

// patience bounds each wait for the kernel and the scheduler. No test passes by
// running it out.
const patience = 60 * time.Second

// until waits for real sockets while fake time stands still. It looks less and less
// often, since Go seldom polls the network while tests keep every core busy.
func (g *rig) until(what string, done func() bool) {
	g.t.Helper()
	pause := 50 * time.Microsecond
	for start := time.Now(); !done(); pause = min(2*pause, 10*time.Millisecond) {
		if time.Since(start) > patience {
			g.t.Fatalf("gave up waiting until %s\n%+v\n%s", what, g.hub.Stats(), g.log.String())
		}
		g.poke()
		time.Sleep(pause)
	}
}

// poke wakes the timers with no time gone by, which reads the paced sockets and
// starts the timeouts of new ones.
func (g *rig) poke() {
	g.mu.Lock()
	wakes := slices.Collect(maps.Keys(g.wakes))
	g.mu.Unlock()
	for _, wake := range wakes {
		(*wake)(g.clock.Now())
	}
}

// settle returns when the hub has handled all that the clients have sent, and
// they have read all that it had sent by then.
func (g *rig) settle(clients ...*wsClient) {
	g.t.Helper()
	for range 2 { // The second ping follows the answer to any ping of the hub's.
		want := make([]int, len(clients))
		for i, c := range clients {
			want[i] = len(c.inbox().pongs) + 1
			c.send(frame(fin|opPing, nil))
		}
		for i, c := range clients {
			g.until("a pong comes", func() bool { return len(c.inbox().pongs) >= want[i] })
		}
	}
	g.poke()
}

// pass lets fake time go by, a second at a time, while the clients keep up.
func (g *rig) pass(d time.Duration, clients ...*wsClient) {
	g.t.Helper()
	for ; d > 0; d -= time.Second {
		g.advance(min(d, time.Second))
		g.settle(clients...)
	}
}

// advance moves fake time no faster than the rooms follow. A room that is busy on
// another goroutine skips wake-ups, and makes up for only a third of a second.
func (g *rig) advance(d time.Duration) {
	const stride = time.Second / 4
	for ; d > 0; d -= stride {
		g.clock.Advance(min(d, stride))
		for _, info := range g.hub.Rooms() {
			r, reached := g.hub.Room(info.Name), make(chan struct{})
			if r == nil || r.Post(func(*room.World) { close(reached) }) != nil {
				continue // It has closed.
			}
			select {
			case <-reached:
			case <-r.Done():
			}
		}
	}
}

// snapshot lets two ticks go by, and waits until each client has their outcome.
func (g *rig) snapshot(name string, clients ...*wsClient) {
	g.t.Helper()
	g.clock.Advance(2 * proto.TickDuration)
	ticks := make(chan uint16, 1)
	g.NoErr(g.hub.Room(name).Post(func(w *room.World) { ticks <- uint16(w.Ticks()) }))
	tick := <-ticks
	for _, c := range clients {
		asked := time.Now()
		g.until("a snapshot comes", func() bool {
			if g.path == carried && time.Since(asked) > time.Second { // A datagram may be lost.
				g.clock.Advance(2 * proto.TickDuration)
				asked = time.Now()
			}
			in := c.inbox()
			return in.snapshots > 0 && proto.Diff(in.snapshot.Tick, tick) >= 0
		})
	}
}

func (g *rig) host() string { return g.server.Listener.Addr().String() }

// connect opens a connection with a small receive buffer, so that a client that
// stops reading is soon felt.
func (g *rig) connect() (net.Conn, error) {
	if g.path == carried {
		return g.carried(), nil
	}
	// Set after connecting, it would be less than the kernel had offered to take.
	dialer := net.Dialer{Control: func(_, _ string, c syscall.RawConn) error {
		return c.Control(func(fd uintptr) { setReadBuffer(syscall.SetsockoptInt, fd, 8<<10) })
	}}
	conn, err := dialer.Dial("tcp", g.host())
	if err != nil {
		return nil, err
	}
	if g.path.secure() {
		cfg := g.server.Client().Transport.(*http.Transport).TLSClientConfig.Clone()
		cfg.ServerName, cfg.NextProtos = "example.com", nil
		conn = tls.Client(conn, cfg)
	}
	return conn, nil
}

// setReadBuffer takes syscall.SetsockoptInt, whose type depends on the system.
func setReadBuffer[FD ~int | ~uintptr](set func(FD, int, int, int) error, fd uintptr, bytes int) {
	_ = set(FD(fd), syscall.SOL_SOCKET, syscall.SO_RCVBUF, bytes)
}

// request returns a client that is not reading yet.
func (g *rig) request(request []byte) (*wsClient, answer) {
	g.t.Helper()
	conn, err := g.connect()
	g.NoErr(err)
	c, a, err := upgrade(conn, request)
	g.NoErr(err)
	g.mu.Lock()
	defer g.mu.Unlock()
	g.clients = append(g.clients, c)
	return c, a
}

func (g *rig) ask(path string, header ...string) answer {
	g.t.Helper()
	_, a := g.request(handshake(g.host(), path, header...))
	return a
}

// deaf connects a client that reads nothing after the handshake.
func (g *rig) deaf(path string) *wsClient {
	g.t.Helper()
	c, a := g.request(handshake(g.host(), path))
	g.Equal(a.status, http.StatusSwitchingProtocols)
	return c
}

func (g *rig) dial(path string) *wsClient {
	g.t.Helper()
	c := g.deaf(path)
	go c.listen()
	return c
}

// join seats a stock client.
func (g *rig) join(path, name string) *wsClient {
	g.t.Helper()
	return g.joinWith(path, proto.Join{Name: name})
}

func (g *rig) joinWith(path string, j proto.Join) *wsClient {
	g.t.Helper()
	return g.seat(g.dial(path), j)
}

// seat sends a join, and waits for its answer.
func (g *rig) seat(c *wsClient, j proto.Join) *wsClient {
	g.t.Helper()
	c.send(textFrame(j))
	g.until("the roster comes", func() bool { return has[proto.Roster](c) })
	g.settle(c)
	return c
}

// closed waits for the end of a client's connection, and returns the reason.
func (g *rig) closed(c *wsClient) proto.Reason {
	g.t.Helper()
	g.until("the connection ends", func() bool { return c.inbox().ended })
	if r := c.inbox().close; r != nil {
		return *r
	}
	return proto.Dropped
}

func (g *rig) untilPlayers(n int) {
	g.t.Helper()
	g.until("the seats are as expected", func() bool { return g.hub.Stats().Players == n })
}

func (g *rig) untilEmpty() {
	g.t.Helper()
	g.until("the hub is empty", func() bool { s := g.hub.Stats(); return s.Rooms+s.Conns == 0 })
}

// closes counts the connections that the hub closed with that text.
func (g *rig) closes(text string) (n uint64) {
	for reason, count := range g.hub.Stats().Closes {
		if strings.Contains(reason.Text, text) {
			n += count
		}
	}
	return n
}

type lockedBuffer struct {
	mu sync.Mutex
	b  bytes.Buffer
}

func (l *lockedBuffer) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.b.Write(p)
}

func (l *lockedBuffer) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.b.String()
}
