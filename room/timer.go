package room

import (
	"time"

	"github.com/tinyfps/tinyfps/proto"
)

// Every starts a timer that calls wake about once a period, one call at a time,
// until stop. All of a room's time comes from wake's argument. stop must not
// wait, and may be called from inside wake; a wake that comes after it is
// ignored.
type Every func(period time.Duration, wake func(now time.Time)) (stop func())

func realTimer(period time.Duration, wake func(time.Time)) func() {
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

// A timer turns wake-ups into ticks.
type timer struct {
	every  Every // nil before Start
	stop   func()
	period time.Duration
	turn   int       // tells this timer's wake-ups from those of stopped ones
	last   time.Time // of the last wake-up
	warm   bool      // last is set
	carry  time.Duration
}

func (t *timer) running() bool { return t.stop != nil }

func (t *timer) halt() {
	if stop := t.stop; stop != nil {
		t.stop, t.period = nil, 0
		t.turn++
		stop()
	}
}

// set runs the timer at a period, once Start has given it one to run on. Zero
// stops it, and forgets the time.
func (t *timer) set(period time.Duration, wake func(now time.Time, turn int)) {
	if period == 0 {
		t.halt()
		t.warm, t.carry = false, 0
	}
	if t.every == nil || period == t.period {
		return
	}
	t.halt()
	turn := t.turn
	t.period = period
	t.stop = t.every(period, func(now time.Time) { wake(now, turn) })
}

// ticksUntil counts the ticks since the last wake-up, to the nearest. Rounding
// down would give a wake-up that is a hair early no snapshot, and the next one
// two ticks too many.
func (t *timer) ticksUntil(now time.Time) int {
	elapsed := t.period
	if t.warm {
		elapsed = min(max(now.Sub(t.last), 0), time.Hour)
	}
	t.last, t.warm = now, true
	elapsed += t.carry
	ticks := (elapsed + proto.TickDuration/2) / proto.TickDuration
	t.carry = elapsed - ticks*proto.TickDuration
	return int(ticks)
}
