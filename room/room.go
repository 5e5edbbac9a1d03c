// Package room runs one game of tiny-fps, with no network, no HTTP and no
// goroutine but its timer. Players reach it through a [Conn], time reaches it
// through an [Every], and a game's rules plug in as [Hooks].
package room

import (
	"errors"
	"sync"
	"sync/atomic"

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
	cfg   Config
	calls queue
	done  chan struct{}

	dropped atomic.Uint64
	statsMu sync.Mutex
	stats   Stats

	// The rest belongs to the call that is running.
	peers     []*Peer
	players   []*Player // in the order that their connections opened
	opened    uint64    // connections so far
	nextSpawn int
	tick      uint64
	timer     timer
	game      game
	changed   bool          // someone came or went during this call
	closedFor *proto.Reason // set once the room has shut

	// Scratch space, so that inputs and snapshots allocate nothing.
	input    proto.Input
	snapshot proto.Snapshot
	buf      []byte
}

// New makes an empty room. Time stands still in it until [Room.Start] or
// [Room.Tick].
func New(cfg Config) (*Room, error) {
	cfg, err := cfg.withDefaults()
	if err != nil {
		return nil, err
	}
	r := &Room{cfg: cfg, done: make(chan struct{})}
	r.game.world.room = r
	return r, nil
}

// Connect adds a connection, which receives nothing until it joins. Give its
// frames to the returned peer. The only error is [ErrClosed].
func (r *Room) Connect(conn Conn, info PeerInfo) (*Peer, error) {
	p := &Peer{room: r, conn: conn, info: info}
	if err := r.run(call{peer: p, keepsOpen: true, do: (*Room).attach}); err != nil {
		return nil, err
	}
	return p, nil
}

// Tick advances the room by one tick and sends a snapshot if one is due. It is
// for tests and for hosts with a loop of their own, in place of [Room.Start].
func (r *Room) Tick() {
	_ = r.run(call{quota: &r.calls.ticks, cost: quotaSize / maxReplay, do: func(r *Room, _ call) { r.advance(1) }})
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
	return r.run(call{quota: &r.calls.posts, cost: quotaSize / maxPosts, keepsOpen: true, do: func(r *Room, _ call) {
		if r.closedFor == nil {
			r.hook("Post", func() { f(&r.game.world) })
		}
	}})
}

// Close closes every connection for the given reason and ends the game. Only
// the first call counts.
func (r *Room) Close(reason proto.Reason) {
	_ = r.run(call{last: true, do: func(r *Room, _ call) { r.shut(reason) }})
}

// Done is closed once the room has closed and its last hook has returned.
func (r *Room) Done() <-chan struct{} { return r.done }

// Stats counts what is in a room.
type Stats struct {
	Players       int // filled seats, with bots and held ones
	Bots          int
	Held          int // seats that wait for their player to resume
	Spectators    int
	DroppedInputs uint64 // so far, for want of room in a bank
}

// Stats returns the counts as of the last finished call.
func (r *Room) Stats() Stats {
	r.statsMu.Lock()
	defer r.statsMu.Unlock()
	s := r.stats
	s.DroppedInputs = r.dropped.Load()
	return s
}

// settle ends each call, doing what had to wait until no hook was running.
func (r *Room) settle() {
	r.finishKicks()
	if r.game.failed {
		r.shut(proto.Internal)
	}
	if !r.changed {
		return
	}
	r.changed = false
	s, people := r.count()
	r.statsMu.Lock()
	r.stats = s
	r.statsMu.Unlock()
	if r.cfg.CloseWhenEmpty && r.opened > 0 && people == 0 && r.calls.close(false) {
		r.shut(proto.Normal)
	}
	// A change of rate waits for a wake-up. Restarting the timer now would put
	// that off, and a client that came and went could do so for ever.
	if len(r.players) == 0 || !r.timer.running() {
		r.retime()
	}
}

// count also gives the number of connections and held seats that keep the room
// alive.
func (r *Room) count() (s Stats, people int) {
	s.Players = len(r.players)
	for _, p := range r.players {
		if p.Bot() {
			s.Bots++
		} else if p.Held() {
			s.Held++
		}
	}
	for _, p := range r.peers {
		if p.watching {
			s.Spectators++
		}
		if !p.info.Bot {
			people++
		}
	}
	return s, people + s.Held
}

func (r *Room) shut(reason proto.Reason) {
	if r.closedFor != nil {
		return
	}
	r.closedFor = &reason
	r.calls.close(true)
	r.timer.halt()
	for len(r.peers) > 0 {
		r.guard("Conn.Close", func() { r.detach(r.peers[0], reason) })
	}
	for len(r.players) > 0 {
		r.unseat(r.players[0], reason)
	}
	if h := r.cfg.Hooks.Close; h != nil {
		r.hook("Close", func() { h(&r.game.world, reason) })
	}
	r.statsMu.Lock()
	r.stats = Stats{}
	r.statsMu.Unlock()
	close(r.done)
}
