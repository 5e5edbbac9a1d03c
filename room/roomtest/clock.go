// Package roomtest has fakes for testing a game without sockets or sleeps. A [Clock] moves only when the
// test advances it, and a [Conn] acts as a client and records what it receives.
package roomtest

import (
	"slices"
	"sync"
	"time"
)

// A Clock is fake time. Its Every method is a [room.Every], for a room's Start
// or a hub's config. The zero value is ready, and safe for concurrent use.
type Clock struct {
	mu      sync.Mutex
	elapsed time.Duration
	timers  []*timer
}

type timer struct {
	due, period time.Duration
	wake        func(time.Time)
}

// Now returns the fake time.
func (c *Clock) Now() time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	return time.Unix(0, 0).Add(c.elapsed)
}

// Every starts a timer that fires during [Clock.Advance].
func (c *Clock) Every(period time.Duration, wake func(now time.Time)) (stop func()) {
	if period <= 0 {
		panic("roomtest: a timer's period must be positive")
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	t := &timer{c.elapsed + period, period, wake}
	c.timers = append(c.timers, t)
	return func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.timers = slices.DeleteFunc(c.timers, func(u *timer) bool { return u == t })
	}
}

// Timers returns the number of timers that are running.
func (c *Clock) Timers() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return len(c.timers)
}

// Advance moves time forward, and runs every wake-up that falls due, in order, on the caller's goroutine.
// Call it from one goroutine at a time.
func (c *Clock) Advance(d time.Duration) {
	c.mu.Lock()
	end := c.elapsed + d
	c.mu.Unlock()
	for t := c.next(end); t != nil; t = c.next(end) {
		t.wake(c.Now())
	}
}

// Stall moves time forward without any wake-up, as if the process were suspended. Each overdue timer fires
// once during the next [Clock.Advance].
func (c *Clock) Stall(d time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.elapsed += d
}

// next moves to the first wake-up before end and returns its timer, or moves to
// end and returns nil.
func (c *Clock) next(end time.Duration) *timer {
	c.mu.Lock()
	defer c.mu.Unlock()
	var first *timer
	for _, t := range c.timers {
		if t.due <= end && (first == nil || t.due < first.due) {
			first = t
		}
	}
	if first == nil {
		c.elapsed = max(c.elapsed, end)
		return nil
	}
	c.elapsed = max(c.elapsed, first.due)
	first.due += ((c.elapsed-first.due)/first.period + 1) * first.period
	return first
}
