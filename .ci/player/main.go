// Player checks that the room at the URL in its argument is playable: one client
// runs, and another sees it move.
package main

import (
	"context"
	"log"
	"math"
	"os"
	"time"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/transport/client"
)

func main() {
	runner, witness := dial(os.Args[1]), dial(os.Args[1])
	first := math.NaN()
	for start := time.Now(); time.Since(start) < time.Minute; time.Sleep(proto.TickDuration) {
		update(runner, proto.Forward)
		for _, other := range update(witness, 0).Others {
			if math.IsNaN(first) {
				first = other.X
			} else if math.Abs(other.X-first) > 1 {
				runner.Close()
				witness.Close()
				return
			}
		}
	}
	log.Fatal("the runner was never seen to move")
}

func dial(url string) *client.Client {
	c, err := connect(context.Background(), url, client.Config{})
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
	if view.Transport != transport {
		log.Fatalf("playing over %q, not %s", view.Transport, transport)
	}
	return view
}
