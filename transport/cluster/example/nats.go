package main

import (
	"errors"
	"time"

	"github.com/nats-io/nats-server/v2/server"
)

// startNATS runs a server with JetStream inside the process, on a free port of
// loopback and with its store in dir. That is enough for nodes on one machine.
func startNATS(dir string) (*server.Server, error) {
	s, err := server.NewServer(&server.Options{
		Host: "127.0.0.1", Port: server.RANDOM_PORT, JetStream: true, StoreDir: dir, NoSigs: true, NoLog: true,
	})
	if err != nil {
		return nil, err
	}
	if s.Start(); !s.ReadyForConnections(20 * time.Second) {
		s.Shutdown()
		return nil, errors.New("the embedded NATS server did not start")
	}
	return s, nil
}
