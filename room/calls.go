package room

import (
	"time"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room/internal/mailbox"
	"github.com/tinyfps/tinyfps/room/internal/seat"
)

// This file is the room's side of its mailbox: how a call gets in, what follows each, and
// when the timer runs.

// A letter is a call, with what the mailbox must know of it.
type letter = mailbox.Call[call]

// The efforts of calls, which make the share that the comment of [Room] promises.
const (
	botEffort   = 1 // Hooks play the bots, so all of their calls are the caller's own doing.
	frameEffort = mailbox.Share / 1024
	callEffort  = mailbox.Share / 16
)

func calling(f func()) call { return call{do: func(*Room, call, []byte) { f() }} }

func (r *Room) send(l letter) error {
	l.Effort = callEffort
	return r.mailbox.Send(l)
}

func (p *Peer) send(l letter) error {
	switch l.From = &p.sender; {
	case p.viewer.Bot:
		l.Effort = botEffort
	case l.Urgent:
		l.Effort = frameEffort
	default:
		l.Effort = callEffort
	}
	return p.room.mailbox.Send(l)
}

func (r *Room) execute(l letter) {
	const users = "a Conn or timer"
	w := &r.world
	w.guard(users, func() {
		l.Message.do(r, l.Message, l.Data)
		w.changed = w.changed || !w.timed && w.feed.NeedsTime() // which starts the timer
	})
	if l.KeepsOpen {
		r.mailbox.Release()
		w.changed = true
	}
	for w.changed || len(w.kicks) > 0 || w.failed && !w.over {
		w.guard(users, r.settle)
	}
}

// settle ends each call, doing what had to wait until no hook was running.
func (r *Room) settle() {
	w := &r.world
	w.finishKicks()
	if w.failed {
		r.shut(proto.Internal)
	}
	if !w.changed {
		return
	}
	entrance{w}.settle()
	if w.pause != nil && !w.over && w.reviewPause() {
		r.timer.Set(0)
		w.finishKicks()
	}
	if w.recolored {
		w.tellRoster()
	}
	if len(w.players) == 0 && !w.over {
		w.tellEntitiesAlone()
	}
	w.changed = false
	w.recount()
	if w.deserted() && r.mailbox.Close(false) {
		r.shut(proto.Normal)
	}
	// A change of rate waits for a wake-up. Restarting the timer now would put
	// that off, and a client that came and went could do so for ever.
	if len(w.players) == 0 || !r.timer.Running() {
		r.retime()
	}
}

func (r *Room) shut(reason proto.Reason) {
	if r.world.over {
		return
	}
	r.mailbox.Close(true)
	r.world.guard("a timer", r.timer.Halt)
	r.world.shut(reason)
	close(r.done)
}

// retime asks for one wake-up per snapshot, and for none in a room where nothing
// waits for time to pass.
func (r *Room) retime() {
	w, period := &r.world, time.Duration(0)
	if !w.over && (len(w.players) > 0 || w.seats.Line.Held() > 0 || w.feed.NeedsTime()) {
		if period = time.Duration(w.interval()) * proto.TickDuration; w.pause != nil && !w.pause.someone {
			period = pausedInterval * proto.TickDuration
		}
	}
	r.timer.Set(period)
	w.timed = r.timer.Running()
}

// onTimer queues one wake-up at most: the next accounts for all the time since.
func (r *Room) onTimer(now time.Time, turn int) {
	_ = r.send(letter{Message: call{do: wake, now: now, turn: turn}, From: &r.wakes, Cost: mailbox.Quota, Urgent: true})
}

func wake(r *Room, c call, _ []byte) {
	w := &r.world
	if w.cfg.Woke != nil {
		w.cfg.Woke()
	}
	ticks, current := r.timer.Ticks(c.now, c.turn)
	if !current {
		return
	}
	if ticks > 0 {
		w.elapse(min(ticks, seat.MaxReplay))
		entrance{w}.age(ticks)
	}
	if w.sim.Tick%2 == 0 || w.interval() == 1 || len(w.players) == 0 { // The stock rate keeps to even ticks.
		r.retime()
	}
}
