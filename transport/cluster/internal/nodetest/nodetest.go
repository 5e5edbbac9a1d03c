// Package nodetest is what the tests of the cluster and of its example share: a
// NATS server, a bare player, and waiting.
package nodetest

import (
	"cmp"
	"errors"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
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
	s, err := StartNATS(opts)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		s.Shutdown()
		s.WaitForShutdown()
	})
	return s
}

// StartNATS runs a server inside the process, on loopback, and returns once it takes
// connections. It has JetStream unless it is a leaf. opts needs a StoreDir, and without
// a Port it gets a free one.
func StartNATS(opts *server.Options) (*server.Server, error) {
	opts.Host, opts.Port = "127.0.0.1", cmp.Or(opts.Port, server.RANDOM_PORT)
	opts.JetStream, opts.NoSigs, opts.NoLog = len(opts.LeafNode.Remotes) == 0, true, true
	s, err := server.NewServer(opts)
	if err != nil {
		return nil, err
	}
	s.Start()
	if !s.ReadyForConnections(20 * time.Second) {
		s.Shutdown()
		return nil, errors.New("the embedded NATS server did not start")
	}
	return s, nil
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
