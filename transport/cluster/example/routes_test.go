package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/transport/cluster"
	"github.com/tinyfps/tinyfps/transport/cluster/internal/nodetest"
	"github.com/tinyfps/tinyfps/transport/internal/gate"
)

func TestTheRoutesSayHowANodeStands(t *testing.T) {
	t.Parallel()
	is := is.New(t)
	n, err := cluster.New(t.Context(), cluster.Config{NATS: nodetest.NATS(t, t.TempDir()).ClientURL()})
	is.NoErr(err)
	defer func() { is.NoErr(n.Shutdown(t.Context())) }()
	ask := func(h http.Handler, path string) *httptest.ResponseRecorder {
		w := httptest.NewRecorder()
		r := httptest.NewRequest(http.MethodGet, path, nil)
		r.RemoteAddr = "10.0.0.8:1234"
		h.ServeHTTP(w, r)
		return w
	}
	for gauge, status := range []int{http.StatusOK, http.StatusServiceUnavailable} {
		gate.Of(n.Hub()).SetOverloaded(gauge == 1)
		is.Equal(ask(publicRoutes(n), "/readyz").Code, status)
		is.Equal(ask(publicRoutes(n), "/healthz").Code, http.StatusOK)
		is.True(strings.Contains(ask(adminRoutes(n, ""), "/metrics").Body.String(), fmt.Sprintf("\ntinyfps_overloaded %d\n", gauge)))
	}
	is.NoErr(n.Drain(t.Context()))
	is.True(strings.Contains(ask(adminRoutes(n, ""), "/metrics").Body.String(), "\ntinyfps_draining 1\n"))

	for url, status := range map[string]int{"http://10.0.0.7:9090": 200, "http://node-7.internal": 200, "http://rebound.example": 403} {
		is.Equal(ask(adminRoutes(n, "node-7.internal:9090"), url+"/rooms").Code, status)
	}
	fromOutside := httptest.NewRecorder()
	adminRoutes(n, "").ServeHTTP(fromOutside, httptest.NewRequest(http.MethodGet, "http://10.0.0.7/rooms", nil))
	is.Equal(fromOutside.Code, http.StatusForbidden) // The sender has a public address.
}
