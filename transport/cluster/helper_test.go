package cluster

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/cluster/internal/nodetest"
	"github.com/tinyfps/tinyfps/transport/internal/gate"
)

// shortLease is for a node that is meant to lose it.
const shortLease = 3 * time.Second

var (
	stock     = proto.Join{Name: "Ann"}
	resumable = proto.Join{Name: "Bob", Version: proto.Version}
)

// A testNode is a node behind an HTTP server.
type testNode struct {
	*Node
	url string
	out *nodetest.Log
}

func newNATS(t *testing.T) string { return nodetest.NATS(t, t.TempDir()).ClientURL() }

func start(t *testing.T, cfg Config) testNode {
	t.Helper()
	out := new(nodetest.Log)
	cfg.Hub.Logger = slog.New(slog.NewTextHandler(out, nil))
	if cfg.Hub.Every == nil {
		cfg.Hub.Every = ownTime
		t.Cleanup(func() {
			if strings.Contains(out.String(), "short of CPU") {
				t.Error("the node has made its rooms late")
			}
		})
	}
	cfg.Hub.Limits.JoinTimeout = nodetest.Patience
	cfg.Hub.Limits.PongTimeout = cmp.Or(cfg.Hub.Limits.PongTimeout, nodetest.Patience)
	n, err := New(t.Context(), cfg)
	if err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(n)
	t.Cleanup(func() {
		ctx, cancel := context.WithTimeout(context.Background(), nodetest.Patience)
		defer cancel()
		if err := n.Shutdown(ctx); err != nil {
			t.Error("shutdown:", err)
		}
		server.Close()
		if t.Failed() {
			t.Logf("log of %s:\n%s", n.cfg.Name, out)
		}
	})
	return testNode{n, server.URL, out}
}

// ownTime is a clock that counts a node's own delays, and not the machine's. A wake-up
// that overruns makes the next one late, but a wait for a CPU takes no time.
func ownTime(period time.Duration, wake func(time.Time)) (stop func()) {
	ctx, stop := context.WithCancel(context.Background())
	go func() {
		ticker := time.NewTicker(period)
		defer ticker.Stop()
		for now := time.Now(); ; {
			select {
			case <-ticker.C:
				began := time.Now()
				wake(now)
				now = now.Add(max(period, time.Since(began)))
			case <-ctx.Done():
				return
			}
		}
	}()
	return stop
}

// pair starts two nodes, "a" and "b", on a NATS server of their own.
func pair(t *testing.T, hub transport.Config) (a, b testNode) {
	t.Helper()
	url := newNATS(t)
	return start(t, Config{NATS: url, Name: "a", Hub: hub}), start(t, Config{NATS: url, Name: "b", Hub: hub})
}

// refusal dials, and expects to be refused.
func refusal(t *testing.T, url string) (gate.Refusal, http.Header) {
	t.Helper()
	p, err := nodetest.Dial(t, url, nil)
	r, ok := errors.AsType[transport.Refusal](err)
	if !ok {
		t.Fatalf("got %v, want a refusal", err)
	}
	return gate.Refusal(r), p.Header
}

// knows waits until n has seen the other's record.
func (n testNode) knows(t *testing.T, other testNode) (p peer) {
	t.Helper()
	nodetest.Until(t, "one node has seen the other", func() (ok bool) {
		p, ok = n.peers.cached(other.lease.term.Load().id)
		return ok
	})
	return p
}

// holds reports whether the bucket has just so many keys with a value.
func (n testNode) holds(prefix string, want int) bool {
	ctx := context.Background()
	keys, err := n.store.list(ctx, prefix)
	for _, key := range keys {
		_, revision, err := n.store.get(ctx, prefix+key)
		if err != nil {
			return false
		}
		if revision != 0 {
			want--
		}
	}
	return err == nil && want == 0
}

func (n testNode) owner(t *testing.T, room string) string {
	t.Helper()
	var owner string
	nodetest.Until(t, "NATS answers", func() bool {
		var err error
		owner, err = n.Owner(t.Context(), room)
		return err == nil
	})
	return owner
}
