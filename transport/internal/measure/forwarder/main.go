//go:build linux

// Forwarder is a node on 127.0.0.1:$PORT that forwards every player, for the load
// tool to measure. The rooms and NATS run in a child process, whose CPU the tool
// does not count.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"os"
	"os/exec"
	"time"

	"github.com/nats-io/nats-server/v2/server"

	"github.com/tinyfps/tinyfps/transport/cluster"
	"github.com/tinyfps/tinyfps/transport/internal/measure/child"
)

func main() {
	run := forward
	if len(os.Args) > 1 && os.Args[1] == "owner" {
		run = own
	}
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func forward() error {
	owner := exec.Command("/proc/self/exe", "owner")
	lifeline, err := owner.StdinPipe()
	if err != nil {
		return err
	}
	defer lifeline.Close()
	url, err := child.FirstLine(owner)
	if err != nil {
		return fmt.Errorf("the owner did not start: %w", err)
	}
	node, err := cluster.New(context.Background(), cluster.Config{NATS: url})
	if err != nil {
		return err
	}
	// A draining node opens no rooms.
	if err := node.Drain(context.Background()); err != nil {
		return err
	}
	return http.ListenAndServe("127.0.0.1:"+os.Getenv("PORT"), node)
}

// own runs until the parent has gone.
func own() error {
	dir, err := os.MkdirTemp("", "tinyfps-nats-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	nats, err := server.NewServer(&server.Options{
		Host: "127.0.0.1", Port: server.RANDOM_PORT, JetStream: true, StoreDir: dir, NoSigs: true, NoLog: true,
	})
	if err != nil {
		return err
	}
	nats.Start()
	defer nats.Shutdown()
	if !nats.ReadyForConnections(20 * time.Second) {
		return errors.New("NATS did not start")
	}
	if _, err := cluster.New(context.Background(), cluster.Config{NATS: nats.ClientURL()}); err != nil {
		return err
	}
	fmt.Println(nats.ClientURL())
	_, err = io.Copy(io.Discard, os.Stdin)
	return err
}
