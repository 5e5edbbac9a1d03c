// Package nodetest is what the tests of the cluster and of its example share: a
// NATS server, a bare player, and waiting.
package nodetest

import (
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/tinyfps/tinyfps/transport/cluster/internal/embedded"
)

// Patience is how long any one wait may take. Leases run on real time, so it is
// far more than a loaded machine needs.
const Patience = time.Minute

// Until waits for a condition.
func Until(t testing.TB, what string, done func() bool) {
	t.Helper()
	for start := time.Now(); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Since(start) > Patience {
			t.Fatalf("timed out waiting until %s", what)
		}
	}
}

// NATS runs a lone server, with its data in dir, until the test ends.
func NATS(t testing.TB, dir string) *server.Server {
	t.Helper()
	return serve(t, &server.Options{StoreDir: dir})
}

// ConfiguredNATS runs a server with the text of a configuration file.
func ConfiguredNATS(t testing.TB, config string) *server.Server {
	t.Helper()
	opts := new(server.Options)
	if err := opts.ProcessConfigString(config); err != nil {
		t.Fatal(err)
	}
	opts.StoreDir = t.TempDir()
	return serve(t, opts)
}

func serve(t testing.TB, opts *server.Options) *server.Server {
	t.Helper()
	s, err := embedded.Start(opts)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		s.Shutdown()
		s.WaitForShutdown()
	})
	return s
}

// A Log collects text from any goroutine.
type Log struct {
	mu   sync.Mutex
	text strings.Builder
}

func (l *Log) Write(b []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(b)
}

func (l *Log) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}
