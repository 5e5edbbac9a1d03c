package transport

import (
	"sync"
	"time"
)

// A wakeWatch follows one room's wake-ups from its timer to its ticks. A room that is
// busy only queues a wake-up, and skips those that follow until it has run that one.
type wakeWatch struct {
	totals *wakeStats

	mu                    sync.Mutex
	pending               bool // the room has yet to begin a wake-up
	firedAt               time.Time
	period, late, starved time.Duration // of that one, as its timer saw it
	queuedAt              time.Time     // when the timer left it to the room; zero before
	worked                time.Duration // since takeWork
}

// restart forgets the wake-ups of a timer that has stopped.
func (w *wakeWatch) restart() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.pending = false
}

// fired notes that the timer has a wake-up for the room.
func (w *wakeWatch) fired(now time.Time, period, late, starved time.Duration) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.pending {
		w.totals.woke(period, late+min(now.Sub(w.firedAt), period), starved)
		return
	}
	w.pending, w.firedAt, w.queuedAt = true, now, time.Time{}
	w.period, w.late, w.starved = period, late, starved
}

// began notes that the room has begun its wake-up.
func (w *wakeWatch) began(now time.Time) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if !w.pending {
		return
	}
	w.pending = false
	w.totals.woke(w.period, w.late+now.Sub(w.firedAt), w.starved)
	if !w.queuedAt.IsZero() { // The room was at work all that time, on another goroutine.
		w.work(now.Sub(w.queuedAt))
	}
}

// returned notes that the timer's goroutine is done with what it began at a time.
func (w *wakeWatch) returned(from, now time.Time) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.work(now.Sub(from))
	if w.pending && w.queuedAt.IsZero() {
		w.queuedAt = now
	}
}

func (w *wakeWatch) work(d time.Duration) {
	w.worked += d
	w.totals.worked.Add(int64(d))
}

// takeWork returns how long the room has been at work since the last call.
func (w *wakeWatch) takeWork() time.Duration {
	w.mu.Lock()
	defer w.mu.Unlock()
	worked := w.worked
	w.worked = 0
	return worked
}
