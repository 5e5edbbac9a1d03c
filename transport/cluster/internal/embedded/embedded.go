// Package embedded runs a NATS server inside the process, on loopback, for the tests.
package embedded

import (
	"cmp"
	"errors"
	"time"

	"github.com/nats-io/nats-server/v2/server"
)

// Start runs a server and returns once it takes connections. It has JetStream unless
// it is a leaf. opts needs a StoreDir, and without a Port it gets a free one.
func Start(opts *server.Options) (*server.Server, error) {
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
