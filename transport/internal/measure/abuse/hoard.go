//go:build linux

package main

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tinyfps/tinyfps/proto"
)

// These give the address of the nth connection of an abuse.
func oneAddress(int) string   { return "192.0.2.1" }
func oneNetwork(n int) string { return fmt.Sprintf("2001:db8:1:%x::1", n%1000) }
func strangers(n int) string  { return fmt.Sprintf("%d.%d.0.1", 11+n/256%100, n%256) }

// A hoard is connections that take all that they can get, and keep it.
type hoard struct {
	from    func(n int) string
	perRoom int
	most    int
	watch   bool // otherwise they ask for seats, and stand in line
}

// hoarders is how many connections a hoard makes at once.
const hoarders = 64

// abuse replaces each connection that is refused or closed.
func (h hoard) abuse(ctx context.Context, at endpoint) string {
	var held, peak, refused, closed atomic.Int64
	wanted := make(chan int, h.most)
	for n := range h.most {
		wanted <- n
	}
	take := func(n int) {
		at := at
		at.from = h.from(n)
		c, err := at.ask(ctx, fmt.Sprint("room", n/h.perRoom), 0, proto.Join{Watch: h.watch, Version: proto.Version})
		if err != nil {
			refused.Add(1)
			time.AfterFunc(time.Second, func() { wanted <- n })
			return
		}
		peak.Store(max(peak.Load(), held.Add(1)))
		go func() {
			c.answerPings()
			c.Close()
			held.Add(-1)
			closed.Add(1)
			wanted <- n
		}()
	}
	var taking sync.WaitGroup
	for range hoarders {
		taking.Go(func() {
			for {
				select {
				case n := <-wanted:
					take(n)
				case <-ctx.Done():
					return
				}
			}
		})
	}
	taking.Wait()
	return fmt.Sprintf("%d connections held at most, %d refused, %d closed", peak.Load(), refused.Load(), closed.Load())
}
