// Package room runs one game of tiny-fps, with no network, no HTTP and no
// lasting goroutine but its timer. Players reach it through a [Conn], time reaches it
// through an [Every], and a game's rules plug in as [Hooks].
package room

import (
	"errors"

	"github.com/tinyfps/tinyfps/level"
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
// one that finds it busy is queued. The goroutine in the room runs the queue on
// its way out: all that its own hooks and connections called, and a millisecond's
// worth of the rest, after which a new goroutine takes over. Queued calls run in
// order, except that ticks and seated players' frames go ahead of other
// goroutines' joins, leaves and posts.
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
	r := &Room{rules: rules{cfg: cfg, movers: new(level.Movers)}, done: make(chan struct{})}
	r.rules.cfg.Level = cfg.Level.With(r.rules.movers)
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
	_ = r.run(call{quota: &r.calls.ticks, cost: quotaSize / maxReplay, urgent: true, do: func(r *Room, _ call) { r.rules.advance(1) }})
}

// Start has the room tick by itself, on the given timer or, if that is nil, a
// real one. The timer runs only while a seat is filled, a place in line is held, or
// delayed spectators have something yet to see.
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
//
// Post may run f and other hooks on the caller's goroutine, so calling it while
// holding a lock that any of them takes is a deadlock. The same goes for every
// other call into a room.
func (r *Room) Post(f func(*World)) error {
	return r.run(call{quota: &r.calls.posts, cost: quotaSize / maxPosts, keepsOpen: true, do: func(r *Room, _ call) { r.rules.post(f) }})
}

// Drain tells the game, through [Hooks.Drain], that its host is about to stop. Only
// the first call counts. A hub calls it on all its rooms as it begins to drain.
func (r *Room) Drain() {
	_ = r.run(call{do: func(r *Room, _ call) { r.rules.drain() }})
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

// MaxPlayers returns the number of seats.
func (r *Room) MaxPlayers() int { return r.rules.cfg.MaxPlayers }

// Public returns [Config.Public].
func (r *Room) Public() bool { return r.rules.cfg.Public }

// Label returns what the game last gave [World.SetLabel].
func (r *Room) Label() string { return r.rules.census.readLabel() }
