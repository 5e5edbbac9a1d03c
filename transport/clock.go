package transport

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport/internal/gate"
	"github.com/tinyfps/tinyfps/transport/internal/phase"
)

// A clock runs a hub's timers.
type clock struct {
	every room.Every // nil for real time
	epoch time.Time
	// latest is the last time that every has given to any timer.
	latest atomic.Pointer[time.Time]

	mu      gate.Monitor
	running int // goroutines of real timers
}

func (c *clock) now() time.Time {
	if c.every == nil {
		return time.Now()
	}
	if latest := c.latest.Load(); latest != nil {
		return *latest
	}
	return time.Time{}
}

// start starts a timer; index picks its phase. wake also learns how late it is,
// and for how much of that it starved: its last call had returned, and no CPU was free.
func (c *clock) start(period time.Duration, index int, wake func(now time.Time, late, starved time.Duration)) (stop func()) {
	if c.every != nil {
		var last time.Time
		return c.every(period, func(now time.Time) {
			var late time.Duration
			if !last.IsZero() {
				late = max(now.Sub(last)-period, 0)
			}
			last = now
			c.latest.Store(&now)
			wake(now, late, late)
		})
	}
	stopped := make(chan struct{})
	c.mu.Change(func() { c.running++ })
	go func() {
		defer c.mu.Change(func() { c.running-- })
		start := c.epoch.Add(time.Duration(index%phase.Count) * phase.Length)
		runTimer(start, period, stopped, wake)
	}()
	return func() { close(stopped) }
}

// wait returns when every timer's goroutine has ended.
func (c *clock) wait(ctx context.Context) error {
	return c.mu.Wait(ctx, func() bool { return c.running == 0 })
}

// runTimer wakes a whole number of periods after start. The time that it reports
// is off from that by whole ticks only: a room whose first wake-up came half a
// tick late would otherwise round each later one up or down by chance.
func runTimer(start time.Time, period time.Duration, stopped <-chan struct{}, wake func(now time.Time, late, starved time.Duration)) {
	due := start.Add(time.Since(start).Truncate(period) + period)
	t := time.NewTimer(time.Until(due))
	defer t.Stop()
	for {
		idleFrom := time.Now()
		select {
		case <-t.C:
		case <-stopped:
			return
		}
		late := max(time.Since(due), 0)
		wake(due.Add(late.Round(proto.TickDuration)), late, min(late, time.Since(idleFrom)))
		due = due.Add(late.Truncate(period) + period)
		t.Reset(time.Until(due))
	}
}
