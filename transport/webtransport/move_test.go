package webtransport

import (
	"errors"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/netip"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/matryer/is"
	"github.com/quic-go/quic-go/http3"

	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/client"
	"github.com/tinyfps/tinyfps/transport/internal/ws"
)

// behindProxy puts a reverse proxy before a rig that has started. guard may change a
// request, and reports whether it passes.
func (g *rig) behindProxy(guard func(*http.Request) bool) {
	host, err := url.Parse(g.server.URL)
	g.NoErr(err)
	relay := httputil.NewSingleHostReverseProxy(host)
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if guard(r) {
			relay.ServeHTTP(w, r)
		} else {
			http.Error(w, "guarded", http.StatusForbidden)
		}
	}))
	g.t.Cleanup(proxy.Close)
	g.front = proxy.URL
}

// refusal dials, and expects to be refused.
func (g *rig) refusal(path string) (status int, text string) {
	g.t.Helper()
	_, err := Dial(g.t.Context(), g.url(path), client.Config{})
	refused, ok := errors.AsType[*client.RefusedError](err)
	g.True(ok)
	return refused.Status, refused.Text
}

func TestNothingThatArrivesOverUDPAloneReachesAHandler(t *testing.T) {
	t.Parallel()
	g := newRig(t)
	var ran atomic.Int32
	g.wrap = func(http.Handler) http.Handler {
		return http.HandlerFunc(func(http.ResponseWriter, *http.Request) { ran.Add(1) })
	}
	g.start(transport.Config{}, Config{})
	at := "https://" + g.listener.Addr().String() + "/admin"

	get, err := http.NewRequest(http.MethodGet, at, nil)
	g.NoErr(err)
	answer, err := new(http3.Transport).NewClientConn(g.quic()).RoundTrip(get)
	g.NoErr(err)
	defer answer.Body.Close()
	g.Equal(answer.StatusCode, http.StatusBadRequest)

	_, _, err = openSession(t.Context(), g.quic(), at)
	g.True(err != nil)

	s := g.session()
	_, err = s.Stream.Write(make([]byte, 32)) // a pass that was never given, and a key
	g.NoErr(err)
	said, _ := io.ReadAll(s.Stream) // It ends with the connection.
	g.Equal([]int{len(said), int(ran.Load())}, []int{0, 0})
}

func TestARoomThatTheProxyGuardsCannotBeReachedPastIt(t *testing.T) {
	t.Parallel()
	for name, guard := range map[string]func(*http.Request) bool{
		"by path":         func(r *http.Request) bool { return r.URL.Path != "/staff" },
		"by query":        func(r *http.Request) bool { return !r.URL.Query().Has("vip") },
		"only WebSockets": func(r *http.Request) bool { return !ws.Wanted(r) || r.URL.Path != "/staff" },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			g := newRig(t).start(transport.Config{}, Config{})
			g.behindProxy(guard)
			status, _ := g.refusal("/staff?vip")
			g.Equal([]int{status, int(g.admitted.Load())}, []int{http.StatusForbidden, 0})
			g.Equal(g.see(g.dial("/open", client.Config{}), 0, "it plays", playing).Transport, "WebTransport")
		})
	}
}

func TestTheHandlerSeesTheRequestAsTheProxyPassedIt(t *testing.T) {
	t.Parallel()
	seen := make(chan *http.Request, 1)
	g := newRig(t)
	g.wrap = func(hub http.Handler) http.Handler { return http.StripPrefix("/rooms", hub) }
	g.start(transport.Config{Admit: func(r *http.Request, _ *transport.Admission) error { seen <- r; return nil }}, Config{})
	g.behindProxy(func(r *http.Request) bool {
		r.Header.Del("X-Forwarded-For")
		r.Header.Set("X-User", "ann")
		return true
	})
	g.dial("/rooms/a%20b?ticket=x%26y", client.Config{Header: http.Header{
		"Cookie": {"id=7"}, "X-Forwarded-For": {"192.0.2.1"}, "X-User": {"root"},
	}})
	r := <-seen
	g.Equal([]string{r.URL.Path, r.URL.RawQuery, r.RequestURI}, []string{"/a b", "ticket=x%26y", "/rooms/a%20b?ticket=x%26y"})
	for name, want := range map[string]string{"Cookie": "id=7", "X-Forwarded-For": "127.0.0.1", "X-User": "ann", "Via": "3 webtransport"} {
		g.Equal(r.Header.Get(name), want)
	}
}

func TestMiddlewareGuardsTheHubAndSpendsATicketOnce(t *testing.T) {
	t.Parallel()
	g := newRig(t)
	var spent atomic.Bool
	g.wrap = func(hub http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Query().Get("ticket") != "good" || spent.Swap(true) {
				http.Error(w, "no ticket", http.StatusUnauthorized)
				return
			}
			hub.ServeHTTP(w, r)
		})
	}
	g.start(transport.Config{}, Config{})
	g.Equal(g.see(g.dial("/r?ticket=good", client.Config{}), 0, "it plays", playing).Transport, "WebTransport")
	for _, path := range []string{"/r", "/r?ticket=good"} {
		status, text := g.refusal(path)
		g.Equal([]any{status, text}, []any{http.StatusUnauthorized, "no ticket"})
	}
}

func TestMiddlewareThatHidesHijackIsLogged(t *testing.T) {
	t.Parallel()
	g := newRig(t).start(transport.Config{}, Config{})
	var log strings.Builder
	g.listener.log = slog.New(slog.NewTextHandler(&log, nil))
	r := httptest.NewRequest(http.MethodGet, "/r?"+offerQuery, nil)
	r.Header = ws.Request(ws.NewKey())
	w := httptest.NewRecorder()
	g.listener.Offer(g.hub).ServeHTTP(w, r)
	g.Equal(w.Code, http.StatusInternalServerError)
	g.True(strings.Contains(log.String(), "ResponseRecorder, which needs an Unwrap or a Hijack method"))
}

func TestAPageIsNeverSentOverUDP(t *testing.T) {
	t.Parallel()
	g := newRig(t)
	g.wrap = func(http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "a page") })
	}
	g.start(transport.Config{}, Config{})
	status, text := g.refusal("/page")
	g.Equal([]any{status, text}, []any{http.StatusNotFound, "there is no room at this URL"})
}

func TestAPassWorksOnce(t *testing.T) {
	t.Parallel()
	g := newRig(t).start(transport.Config{}, Config{})
	accepted := func(o offer) bool {
		s := g.session()
		_, err := s.Stream.Write(append(o.Pass, make([]byte, 16)...))
		g.NoErr(err)
		defer time.AfterFunc(time.Minute, s.Cut).Stop()
		status := make([]byte, len("HTTP/1.1 101"))
		_, _ = io.ReadFull(s.Stream, status) // A session that is cut leaves it empty.
		return string(status) == "HTTP/1.1 101"
	}
	o := new(dialer).askForPass(t.Context(), g.parse("/r"))
	g.True(accepted(o))
	g.True(!accepted(o))
}

func TestAFloodOfRequestsForPassesEndsOnlyItsOwn(t *testing.T) {
	is := is.New(t)
	var ps passes
	honest, _ := ps.give(netip.MustParseAddr("192.0.2.1"))
	_, first := ps.give(netip.MustParseAddr("2001:db8::1"))
	for i := range 2 * maxPasses {
		ps.give(netip.AddrFrom16([16]byte{0x20, 1, 0xd, 0xb8, 6: byte(i >> 8), byte(i)}))
	}
	is.Equal(ps.waiting.Len(), maxPasses)
	_, arrived := <-first
	is.True(!arrived)
	is.True(ps.use(honest, session{}))
}
