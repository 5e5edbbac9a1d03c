package transport

import (
	"context"
	"runtime"
	"sync/atomic"
	"time"
)

const (
	// guardedWakes is how many of a restored room's first wake-ups are guarded: a quarter of a second at most.
	guardedWakes = 8
	// guardDelay is the longest that such a wake-up waits for the store, before it runs and again after.
	guardDelay = 50 * time.Millisecond
)

// A crashGuard finds the saved room that kills the process, for example by overflowing its stack. The room's
// stored crash count is raised only while the room's own code runs, which is about a millisecond in all. So a
// crash with another cause seldom counts against the room, and the next clean run clears the count.
type crashGuard struct {
	roomStore *roomStore
	crashes   int          // in a row, before this process
	wakes     atomic.Int32 // still to be guarded
}

// run runs one step, and waits no longer than limit for the store. If the store is slower, the guard ends.
func (t *crashGuard) run(limit time.Duration, step func()) {
	l := t.roomStore
	count := func(crashes int, limit time.Duration) error {
		return l.use(l.reads, limit, func(ctx context.Context, c Claim) error { return c.SetCrashes(ctx, crashes) })
	}
	if t.crashes > 0 { // Rooms with a crash run one at a time, so that the next counts only against its cause.
		ctx, cancel := context.WithTimeout(context.Background(), limit)
		defer cancel()
		if l.suspect.take(ctx) != nil {
			step()
			return
		}
		defer l.suspect.free()
	}
	err := count(t.crashes+1, limit)
	defer func() { // also when the user's code panics
		if err != nil || count(0, limit) != nil {
			t.wakes.Store(0)
			go func() { _ = count(0, storeTime) }() // Failing that, the next checkpoint clears it.
		}
	}()
	step()
	runtime.Gosched() // A goroutine that the step has started may be about to panic.
}
