package admin

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/host/ban"
	"github.com/tinyfps/tinyfps/transport/host/metrics"
)

func newRoutes(t *testing.T) (http.Handler, *ban.List) {
	hub, err := transport.NewHub(transport.Config{})
	is.New(t).NoErr(err)
	bans, err := ban.Open(t.TempDir(), nil)
	is.New(t).NoErr(err)
	return Handler(Config{Hub: hub, Bans: bans, Metrics: metrics.Handler(hub), Name: "admin.example"}), bans
}

// A sender is where a request comes from, and what its browser adds.
type sender struct{ addr, host, origin, site string }

var operator = sender{addr: "127.0.0.1:1", host: "localhost:9090"}

func (s sender) send(routes http.Handler, method, target string) *httptest.ResponseRecorder {
	r, w := httptest.NewRequest(method, target, nil), httptest.NewRecorder()
	r.RemoteAddr, r.Host = s.addr, s.host
	r.Header.Set("Origin", s.origin)
	r.Header.Set("Sec-Fetch-Site", s.site)
	routes.ServeHTTP(w, r)
	return w
}

func TestStrangersAndTheirPagesAreRefused(t *testing.T) {
	routes, bans := newRoutes(t)
	for name, s := range map[string]sender{
		"another site":               {"127.0.0.1:1", "localhost:9090", "https://other.example", "cross-site"},
		"its image":                  {"127.0.0.1:1", "localhost:9090", "", "cross-site"},
		"the game's page":            {"127.0.0.1:1", "localhost:9090", "http://localhost:8787", "same-site"},
		"a form over plain HTTP":     {"10.0.0.2:1", "10.0.0.1:9090", "http://other.example", ""},
		"a sandboxed frame":          {"10.0.0.2:1", "10.0.0.1:9090", "null", ""},
		"DNS rebinding":              {"127.0.0.1:1", "other.example:9090", "http://other.example:9090", ""},
		"a name like an address":     {"127.0.0.1:1", "127.0.0.1.other.example:9090", "", ""},
		"a name that starts as ours": {"127.0.0.1:1", "admin.example.other.example", "", ""},
		"the internet":               {"203.0.113.5:1", "localhost:9090", "", ""},
		"the internet, by IPv6":      {"[2001:db8::1]:1", "localhost:9090", "", ""},
	} {
		t.Run(name, func(t *testing.T) {
			for _, target := range []string{"/rooms", "/clients", "/kick?id=1", "/bans?identity=a&for=1h", "/debug/pprof/profile"} {
				for _, method := range []string{http.MethodGet, http.MethodPost, http.MethodDelete, http.MethodOptions} {
					is.New(t).Equal(s.send(routes, method, target).Code, http.StatusForbidden)
				}
			}
		})
	}
	is.New(t).Equal(len(bans.All()), 0)
}

func TestOperatorsAndPrometheusGetIn(t *testing.T) {
	is := is.New(t)
	routes, _ := newRoutes(t)
	for _, s := range []sender{
		operator,
		{"127.0.0.1:1", "127.0.0.1:9090", "", "none"}, // typed into a browser
		{"[::1]:1", "[::1]:9090", "", ""},
		{"172.17.0.1:1", "game:9090", "", ""},
		{"100.64.0.7:1", "Admin.Example:9090", "", ""},
		{"@", "localhost", "", ""}, // on a Unix socket
	} {
		is.Equal(s.send(routes, http.MethodPost, "/bans?identity=a&for=1h").Code, http.StatusOK)
	}
	is.Equal(sender{addr: "203.0.113.5:1", host: "game.example:9090"}.send(routes, http.MethodGet, "/metrics").Code, http.StatusOK)
}

func TestProfiles(t *testing.T) {
	routes, _ := newRoutes(t)
	const gzipped = "\x1f\x8b"
	for target, start := range map[string]string{
		"":                     "profile?seconds=30",
		"heap?gc=1":            gzipped,
		"goroutine?debug=1":    "goroutine profile:",
		"profile?seconds=0.01": gzipped,
		"trace?seconds=0.01":   "go 1.",
		"profile?seconds=x":    "seconds must be",
		"nothing":              "404",
	} {
		if body := operator.send(routes, http.MethodGet, "/debug/pprof/"+target).Body.Bytes(); !bytes.HasPrefix(body, []byte(start)) {
			t.Errorf("%s gave %.40q, want %q", target, body, start)
		}
	}
}
