package cluster

import (
	"fmt"
	"math"
	"net/http"
	"net/http/httptest"
	"runtime"
	"testing"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/cluster/internal/nodetest"
	"github.com/tinyfps/tinyfps/transport/internal/ws"
)

// A walk of the rooms shows as the list that it makes. The test is not parallel,
// since it counts what the whole process allocates.
func TestAConnectionCostsTheSameWithManyRooms(t *testing.T) {
	is := is.New(t)
	n := start(t, Config{NATS: newNATS(t), Hub: transport.Config{Admit: admitByQuery, Limits: transport.Limits{ConnsPerKey: 1}}})
	nodetest.Play(t, n.url+"?user=cy", stock)
	bytesToRefuse := func() uint64 {
		least := uint64(math.MaxUint64)
		for range 10 {
			w, r := httptest.NewRecorder(), httptest.NewRequest(http.MethodGet, "/?user=cy", nil)
			r.Header = ws.Request("dGhlIHNhbXBsZSBub25jZQ==")
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			n.ServeHTTP(w, r)
			runtime.ReadMemStats(&after)
			is.Equal(w.Code, http.StatusTooManyRequests)
			least = min(least, after.TotalAlloc-before.TotalAlloc)
		}
		return least
	}
	withOne := bytesToRefuse()
	for i := range 64 {
		_, err := nodetest.Dial(t, fmt.Sprint(n.url, "/", i, "?user=", i), nil)
		is.NoErr(err)
	}
	is.True(bytesToRefuse() < withOne+512)
}
