//go:build linux

package main

import (
	"context"
	"fmt"
	"time"
)

// retryAfter is how long our clients wait after a 503.
const retryAfter = 2 * time.Second

// newcomers has one stranger after another open a room of its own and stay there,
// until ctx ends, and says how long the slowest took to get a snapshot.
func newcomers(ctx context.Context, at endpoint) string {
	var slowest time.Duration
	n := 0
	for ; ctx.Err() == nil; n++ {
		at.from = fmt.Sprintf("203.%d.113.1", n%256)
		start := time.Now()
		c := sitDown(at, fmt.Sprint("new", n))
		for ; c == nil && ctx.Err() == nil; c = sitDown(at, fmt.Sprint("new", n)) {
			time.Sleep(retryAfter)
		}
		slowest = max(slowest, time.Since(start))
		if c != nil {
			defer c.Close()
			go c.answerPings()
		}
		time.Sleep(time.Second)
	}
	return fmt.Sprintf("the slowest of %d newcomers took %d ms", n, slowest.Milliseconds())
}

// sitDown returns a connection that has had a snapshot, or nil.
func sitDown(at endpoint, room string) *conn {
	c, err := at.join(context.Background(), room, 0)
	if err != nil {
		return nil
	}
	if c.awaitSnapshot() != nil {
		c.Close()
		return nil
	}
	return c
}
