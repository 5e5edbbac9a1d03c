package cluster_test

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"os"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/client"
	"github.com/tinyfps/tinyfps/transport/cluster"
	"github.com/tinyfps/tinyfps/transport/cluster/internal/nodetest"
)

// Two players arrive at different nodes, and meet in one room.
func Example() {
	ctx := context.Background()
	natsURL, stop := startNATS()
	defer stop()

	var node *cluster.Node
	for _, name := range []string{"east", "west"} {
		var err error
		node, err = cluster.New(ctx, cluster.Config{NATS: natsURL, Name: name})
		check(err)
		defer node.Shutdown(ctx) // It fails only if ctx ends.
		site := httptest.NewServer(node)
		defer site.Close()

		player, err := client.Dial(ctx, "ws://"+site.Listener.Addr().String()+"/lobby", client.Config{})
		check(err)
		defer player.Close()
	}

	owner, err := node.Owner(ctx, "lobby")
	check(err)
	fmt.Println("the lobby is on", owner)
	fmt.Println("west forwards", node.Stats().Forwarded)
	// Output:
	// the lobby is on east
	// west forwards 1
}

// A node of a fleet, mounted on your own mux.
func ExampleNew() {
	ctx, mux := context.Background(), http.NewServeMux()

	node, err := cluster.New(ctx, cluster.Config{
		Hub:     transport.Config{}, // as for one hub
		NATS:    "nats://nats-1:4222,nats://nats-2:4222,nats://nats-3:4222",
		HopAddr: "10.0.0.7:7000", // for the other nodes
		Name:    "wss://node-7.example.com/rooms/",
	})
	if err != nil {
		log.Fatal(err)
	}
	mux.Handle("/rooms/", http.StripPrefix("/rooms", node))
}

func startNATS() (url string, stop func()) {
	dir, err := os.MkdirTemp("", "tinyfps-nats-")
	check(err)
	s, err := nodetest.StartNATS(&server.Options{StoreDir: dir})
	check(err)
	return s.ClientURL(), func() {
		s.Shutdown()
		os.RemoveAll(dir)
	}
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}
