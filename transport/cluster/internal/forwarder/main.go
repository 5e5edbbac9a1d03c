//go:build linux

// Forwarder is a node on 127.0.0.1:$PORT that forwards every player, for the load
// tool to measure. The rooms and NATS run in a child process, whose CPU the tool
// does not count.
package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"log"
	"net/http"
	"os"
	"os/exec"
	"strings"

	"github.com/tinyfps/tinyfps/transport/cluster"
	"github.com/tinyfps/tinyfps/transport/cluster/internal/embedded"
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
	out, err := owner.StdoutPipe()
	if err != nil {
		return err
	}
	if err := owner.Start(); err != nil {
		return err
	}
	url, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		return fmt.Errorf("the owner did not start: %w", err)
	}
	node, err := cluster.New(context.Background(), cluster.Config{NATS: strings.TrimSpace(url)})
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
	natsURL, stop, err := embedded.StartTemp()
	if err != nil {
		return err
	}
	defer stop()
	if _, err := cluster.New(context.Background(), cluster.Config{NATS: natsURL}); err != nil {
		return err
	}
	fmt.Println(natsURL)
	_, err = io.Copy(io.Discard, os.Stdin)
	return err
}
