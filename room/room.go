// Package room runs one game of tiny-fps, with no network, no HTTP and no
// goroutine but its timer. Players reach it through a [Conn], time reaches it
// through an [Every], and a game's rules plug in as [Hooks].
package room

import (
	"errors"
	"time"

	"github.com/tinyfps/tinyfps/proto"
)

var (
	// ErrClosed says that the room has closed, or is about to.
	ErrClosed = errors.New("room: closed")
	// ErrBusy says that too many posted functions are waiting to run.
	ErrBusy = errors.New("room: too many posts are waiting")
)

// A Room is one game. Its methods, and those of its peers, are safe to call
// from any goroutine, from hooks and from a [Conn], and none waits for another:
// a call that finds the room free runs at once on the caller's goroutine, and
// one that finds it busy is queued and runs, in order, on the goroutine that is
// in the room.
type Room struct {
	calls queue
	done  chan struct{}

	// These belong to the call that is running.
	rules rules
	timer timer
}

// New makes an empty room. Time stands still in it until [Room.Start] or
// [Room.Tick].
func New(cfg Config) (*Room, error) {
	cfg, err := cfg.withDefaults()
	if err != nil {
		return nil, err
	}
	r := &Room{rules: rules{cfg: cfg}, done: make(chan struct{})}
	r.rules.game.world = World{room: r, rules: &r.rules}
	return r, nil
}

// Connect adds a connection, which receives nothing until it joins. Give its
// frames to the returned peer. The only error is [ErrClosed].
func (r *Room) Connect(conn Conn, info PeerInfo) (*Peer, error) {
	p := &Peer{room: r, conn: conn, info: info}
	if err := r.run(call{peer: p, keepsOpen: true, do: func(r *Room, _ call) { r.rules.attach(p) }}); err != nil {
		return nil, err
	}
	return p, nil
}

// Tick advances the room by one tick and sends a snapshot if one is due. It is
// for tests and for hosts with a loop of their own, in place of [Room.Start].
func (r *Room) Tick() {
	_ = r.run(call{quota: &r.calls.ticks, cost: quotaSize / maxReplay, do: func(r *Room, _ call) { r.rules.advance(1) }})
}

// Start has the room tick by itself, on the given timer or, if that is nil, a
// real one. The timer runs only while a seat is filled.
func (r *Room) Start(every Every) {
	if every == nil {
		every = realTimer
	}
	_ = r.run(call{do: func(r *Room, _ call) {
		r.timer.halt()
		r.timer = timer{every: every, turn: r.timer.turn}
		r.retime()
	}})
}

// Post runs f as if it were a hook, whether or not the room is ticking. It is
// the way into a game from outside. f may run before or after Post returns; it
// never runs if the result is [ErrClosed] or [ErrBusy], or the room fails first.
func (r *Room) Post(f func(*World)) error {
	return r.run(call{quota: &r.calls.posts, cost: quotaSize / maxPosts, keepsOpen: true, do: func(r *Room, _ call) { r.rules.post(f) }})
}

// Close closes every connection for the given reason and ends the game. Only
// the first call counts.
func (r *Room) Close(reason proto.Reason) {
	_ = r.run(call{last: true, do: func(r *Room, _ call) { r.shut(reason) }})
}

// Done is closed once the room has closed and its last hook has returned.
func (r *Room) Done() <-chan struct{} { return r.done }

// Stats returns the counts as of the last finished call.
func (r *Room) Stats() Stats { return r.rules.census.read() }

// run has the caller do its call and then those that came meanwhile, or leaves
// the call to whoever is in the room.
func (r *Room) run(c call) error {
	if entered, err := r.calls.enter(c); !entered {
		return err
	}
	r.execute(c)
	for r.calls.next() {
		for _, c := range r.calls.running.calls {
			r.execute(c)
		}
	}
	return nil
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
	if r.rules.closedFor != nil {
		return
	}
	r.calls.close(true)
	r.rules.guard("a timer", r.timer.halt)
	r.rules.shut(reason)
	close(r.done)
}

// retime asks for one wake-up per snapshot, and for none in an empty room.
func (r *Room) retime() {
	var period time.Duration
	if len(r.rules.players) > 0 {
		period = time.Duration(r.rules.interval()) * proto.TickDuration
	}
	r.timer.set(period, r.onTimer)
	r.rules.timed = r.timer.running()
}

// onTimer queues one wake-up at most: the next accounts for all the time since.
func (r *Room) onTimer(now time.Time, turn int) {
	_ = r.run(call{now: now, turn: turn, quota: &r.calls.wakes, cost: quotaSize, do: (*Room).wake})
}

func (r *Room) wake(c call) {
	if c.turn != r.timer.turn {
		return
	}
	if ticks := r.timer.ticksUntil(c.now); ticks > 0 {
		r.rules.advance(min(ticks, maxReplay))
	}
	if r.rules.tick%2 == 0 || r.rules.interval() == 1 { // The stock rate keeps to even ticks.
		r.retime()
	}
}
