// Player is a program of the first release's time, which is built both with that
// release and with today's library. One client runs and stops, and another must
// come to draw it where it draws itself. Then the link is cut, and the runner must
// get its seat back. It prints the number of the map's spawns.
package main

import (
	"context"
	"fmt"
	"log"
	"math"
	"net"
	"os"
	"time"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/transport/client"
)

func main() {
	links := make(chan net.Conn, 100)
	runner := dial(client.Config{Name: "Ann", DialContext: func(ctx context.Context, network, addr string) (net.Conn, error) {
		link, err := new(net.Dialer).DialContext(ctx, network, addr)
		if err == nil {
			links <- link
		}
		return link, err
	}})
	defer runner.Close()
	witness := dial(client.Config{Name: "Bob"})
	defer witness.Close()

	var ann, bob client.View
	until := func(what string, keys proto.Keys, done func() bool) {
		for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(proto.TickDuration) {
			if time.Now().After(deadline) {
				log.Fatal("gave up waiting for ", what)
			}
			ann, bob = update(runner, keys), update(witness, 0)
		}
	}
	agree := func() bool {
		return ann.Playing && ann.Reconnecting == nil && len(bob.Others) == 1 &&
			math.Hypot(bob.Others[0].X-ann.Self.X, bob.Others[0].Z-ann.Self.Z) < 0.01
	}
	run := func() {
		start := ann.Self
		until("a metre's run", proto.Forward, func() bool { return math.Hypot(ann.Self.X-start.X, ann.Self.Z-start.Z) > 1 })
		until("both to agree", 0, agree)
	}

	until("both to play", 0, agree)
	run()
	seat := ann.Roster.You
	_ = (<-links).Close()
	until("another link", 0, func() bool { return len(links) > 0 && agree() })
	runner.Turn(math.Pi, 0)
	run()
	if ann.Roster.You != seat || len(bob.Roster.Players) != 2 {
		log.Fatalf("Ann had seat %d, and the roster is now %+v", seat, ann.Roster)
	}
	fmt.Println(len(ann.Level.Map().Spawns))
}

func dial(cfg client.Config) *client.Client {
	c, err := client.Dial(context.Background(), os.Args[1], cfg)
	if err != nil {
		log.Fatal(err)
	}
	return c
}

func update(c *client.Client, keys proto.Keys) client.View {
	view, err := c.Update(keys)
	if err != nil {
		log.Fatal(err)
	}
	return view
}
