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

func TestAnOverloadedNodeIsNotReady(t *testing.T) {
	t.Parallel()
	is := is.New(t)
	n, err := cluster.New(t.Context(), cluster.Config{NATS: nodetest.NATS(t, t.TempDir()).ClientURL()})
	is.NoErr(err)
	defer func() { is.NoErr(n.Shutdown(t.Context())) }()
	ask := func(h http.Handler, path string) *httptest.ResponseRecorder {
		w := httptest.NewRecorder()
		h.ServeHTTP(w, httptest.NewRequest(http.MethodGet, path, nil))
		return w
	}
	for gauge, status := range []int{http.StatusOK, http.StatusServiceUnavailable} {
		gate.Of(n.Hub()).SetOverloaded(gauge == 1)
		is.Equal(ask(publicRoutes(n), "/readyz").Code, status)
		is.Equal(ask(publicRoutes(n), "/healthz").Code, http.StatusOK)
		is.True(strings.Contains(ask(adminRoutes(n), "/metrics").Body.String(), fmt.Sprintf("\ntinyfps_overloaded %d\n", gauge)))
	}
}
