package room

import (
	"time"

	"github.com/tinyfps/tinyfps/proto"
)

// budget is how long a caller goes on with the calls of other goroutines.
const budget = time.Millisecond

// run has the caller do its call, or leaves the call to whoever is in the room.
func (r *Room) run(c call) error {
	entered, err := r.calls.enter(c)
	if entered {
		r.work(c, true)
	}
	return err
}

// work runs a call and then those that wait, until it can leave the room. A caller
// has only its budget for those of other goroutines, and then leaves them to a
// new one.
func (r *Room) work(c call, isCaller bool) {
	returned := false
	defer func() {
		if !returned { // Only runtime.Goexit, as in t.Fatal, gets past a guard.
			r.work(call{do: func(r *Room, _ call) { r.rules.abort() }}, isCaller)
		}
	}()
	var deadline time.Time
	for more := true; more; {
		inside(func() { r.execute(c) })
		if c, more = r.calls.next(); !more || !isCaller {
			continue
		}
		if deadline.IsZero() && c.depth == 0 {
			deadline = time.Now().Add(budget)
		} else if !deadline.IsZero() && time.Now().After(deadline) {
			go r.work(c, false)
			break
		}
	}
	returned = true
}

func (r *Room) execute(c call) {
	r.rules.guard("a Conn or timer", func() { c.do(r, c) })
	if c.keepsOpen {
		r.calls.release()
		r.rules.changed = true
	}
	for r.rules.unsettled() {
		r.rules.guard("a Conn or timer", r.settle)
	}
}

// settle ends each call, doing what had to wait until no hook was running.
func (r *Room) settle() {
	r.rules.finishKicks()
	if r.rules.game.failed {
		r.shut(proto.Internal)
	}
	if !r.rules.changed {
		return
	}
	r.rules.settleTurnstile()
	if r.rules.recolored {
		r.rules.tellRoster()
	}
	r.rules.changed = false
	r.rules.recount()
	if r.rules.deserted() && r.calls.close(false) {
		r.shut(proto.Normal)
	}
	// A change of rate waits for a wake-up. Restarting the timer now would put
	// that off, and a client that came and went could do so for ever.
	if len(r.rules.players) == 0 || !r.timer.running() {
		r.retime()
	}
}

func (r *Room) shut(reason proto.Reason) {
	if r.rules.over {
		return
	}
	r.calls.close(true)
	r.rules.guard("a timer", r.timer.halt)
	r.rules.shut(reason)
	close(r.done)
}

// retime asks for one wake-up per snapshot, and for none in a room where nothing
// waits for time to pass.
func (r *Room) retime() {
	var period time.Duration
	if len(r.rules.players) > 0 || r.rules.heldPlaces() > 0 || r.rules.delayedViewWaits() {
		period = time.Duration(r.rules.interval()) * proto.TickDuration
	}
	r.timer.set(period, r.onTimer)
	r.rules.timed = r.timer.running()
}

// onTimer queues one wake-up at most: the next accounts for all the time since.
func (r *Room) onTimer(now time.Time, turn int) {
	_ = r.run(call{now: now, turn: turn, quota: &r.calls.wakes, cost: quotaSize, urgent: true, do: (*Room).wake})
}

func (r *Room) wake(c call) {
	if woke := r.rules.cfg.Woke; woke != nil {
		woke()
	}
	if c.turn != r.timer.turn {
		return
	}
	if ticks := r.timer.ticksUntil(c.now); ticks > 0 {
		r.rules.advance(min(ticks, maxReplay))
		r.rules.tendTurnstile(ticks)
	}
	if r.rules.tick%2 == 0 || r.rules.interval() == 1 || len(r.rules.players) == 0 { // The stock rate keeps to even ticks.
		r.retime()
	}
}
