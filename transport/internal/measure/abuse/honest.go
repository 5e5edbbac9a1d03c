//go:build linux

package main

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/transport/internal/ws"
)

const honestRoom = "honest"

// A crowd is the honest players.
type crowd struct {
	conns   []*conn
	dropped atomic.Int64
	stop    context.CancelFunc

	mu      sync.Mutex
	heard   []time.Time // each one's last snapshot
	longest time.Duration
}

// seat has players join, read all that they are sent, and run.
func seat(at endpoint, players, seats int, link float64) (*crowd, error) {
	ctx, stop := context.WithCancel(context.Background())
	cr := &crowd{stop: stop, heard: make([]time.Time, players)}
	for i := range players {
		room := honestRoom
		if i >= seats {
			room += fmt.Sprint(i / seats)
		}
		c, err := at.join(ctx, room, link)
		if err != nil {
			return cr, err
		}
		cr.conns = append(cr.conns, c)
		go cr.listen(i, c)
	}
	go cr.run(ctx)
	return cr, nil
}

func (cr *crowd) run(ctx context.Context) {
	ticker := time.NewTicker(proto.TickDuration)
	defer ticker.Stop()
	for seq := 0; ctx.Err() == nil; seq++ {
		<-ticker.C
		for i, c := range cr.conns {
			in := proto.Input{Seq: uint16(seq), Keys: proto.Forward, Yaw: float64(i) + float64(seq)/50}
			_ = c.send(ws.Binary, in.Append(nil)) // Its reader notices a drop.
		}
	}
}

func (cr *crowd) listen(i int, c *conn) {
	for c.awaitSnapshot() == nil {
		cr.mu.Lock()
		now := time.Now()
		cr.longest, cr.heard[i] = max(cr.longest, now.Sub(cr.heard[i])), now
		cr.mu.Unlock()
	}
	cr.dropped.Add(1)
}

// longestWait returns the longest wait for a snapshot since the last call,
// with those that are not over yet.
func (cr *crowd) longestWait() time.Duration {
	cr.mu.Lock()
	defer cr.mu.Unlock()
	longest := cr.longest
	for _, heard := range cr.heard {
		longest = max(longest, time.Since(heard))
	}
	cr.longest = 0
	return longest
}

func (cr *crowd) close() {
	cr.stop()
	for _, c := range cr.conns {
		c.Close()
	}
}
