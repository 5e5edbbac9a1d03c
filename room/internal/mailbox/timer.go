package mailbox

import (
	"time"

	"github.com/tinyfps/tinyfps/proto"
)

// RealTimer is a [Timer.Every] on real time.
func RealTimer(period time.Duration, wake func(time.Time)) func() {
	stopped := make(chan struct{})
	go func() {
		ticker := time.NewTicker(period)
		defer ticker.Stop()
		for {
			select {
			case <-ticker.C:
				wake(time.Now())
			case <-stopped:
				return
			}
		}
	}()
	return func() { close(stopped) }
}

// A Timer turns wake-ups into ticks. It is for use inside a mailbox's calls.
type Timer struct {
	// Every is as room.Every. While it is nil, the timer does not run.
	Every func(period time.Duration, wake func(now time.Time)) (stop func())
	// Wake receives each wake-up, whose arguments are for [Timer.Ticks].
	Wake func(now time.Time, turn int)

	stop   func()
	period time.Duration
	turn   int       // tells this timer's wake-ups from those of stopped ones
	last   time.Time // of the last wake-up
	warm   bool      // last is set
	carry  time.Duration
}

// Running reports whether wake-ups will come.
func (t *Timer) Running() bool { return t.stop != nil }

// Halt stops the timer, and keeps its time.
func (t *Timer) Halt() {
	if stop := t.stop; stop != nil {
		t.stop, t.period = nil, 0
		t.turn++
		stop()
	}
}

// Set runs the timer at a period. Zero stops it, and forgets the time.
func (t *Timer) Set(period time.Duration) {
	if period == 0 {
		t.Halt()
		t.warm, t.carry = false, 0
	}
	if t.Every == nil || period == t.period {
		return
	}
	t.Halt()
	turn := t.turn
	t.period = period
	t.stop = t.Every(period, func(now time.Time) { t.Wake(now, turn) })
}

// Ticks counts those since the last wake-up, to the nearest. Rounding down would
// give a wake-up that is a hair early no snapshot, and the next one two ticks too
// many. It reports false for a wake-up of a timer that has stopped.
func (t *Timer) Ticks(now time.Time, turn int) (int, bool) {
	if turn != t.turn {
		return 0, false
	}
	elapsed := t.period
	if t.warm {
		elapsed = min(max(now.Sub(t.last), 0), time.Hour)
	}
	t.last, t.warm = now, true
	elapsed += t.carry
	ticks := (elapsed + proto.TickDuration/2) / proto.TickDuration
	t.carry = elapsed - ticks*proto.TickDuration
	return int(ticks), true
}
