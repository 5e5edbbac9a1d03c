// Package room runs one game of tiny-fps, with no network, no HTTP and no
// lasting goroutine but its timer. Players reach it through a [Conn], time reaches it
// through an [Every], and a game's rules plug in as [Hooks].
package room

import (
	"time"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room/internal/feed"
	"github.com/tinyfps/tinyfps/room/internal/mailbox"
	"github.com/tinyfps/tinyfps/room/internal/seat"
	"github.com/tinyfps/tinyfps/room/internal/sim"
)

var (
	// ErrClosed says that the room has closed, or is about to.
	ErrClosed = mailbox.ErrClosed
	// ErrBusy says that too many posted functions are waiting to run.
	ErrBusy = mailbox.ErrBusy
)

const maxPosts = 1024

// Every starts a timer that calls wake about once a period, one call at a time,
// until stop. All of a room's time comes from wake's argument. stop must not
// wait, and may be called from inside wake; a wake that comes after it is
// ignored.
type Every func(period time.Duration, wake func(now time.Time)) (stop func())

// New makes an empty room. Time stands still in it until [Room.Start] or
// [Room.Tick].
func New(cfg Config) (*Room, error) {
	cfg, err := cfg.withDefaults()
	if err != nil {
		return nil, err
	}
	r := &Room{done: make(chan struct{}), saves: cfg.Hooks.saves()}
	r.mailbox.Run, r.mailbox.Abort, r.timer.Wake = r.execute, calling(r.world.abort), r.onTimer
	r.world = World{room: r, cfg: cfg, sim: sim.New(cfg.Level), seats: seat.Table{Size: cfg.MaxPlayers, BankSize: cfg.InputBank}}
	r.world.feed = feed.New(feed.Config{
		Room: proto.Room{Name: cfg.Name, Public: cfg.Public}, Level: r.world.sim.Level(),
		Hides: cfg.Hooks.Visible != nil, Delay: cfg.SpectatorDelay, Logger: cfg.Logger,
	})
	if err := r.world.takeRules(); err != nil {
		return nil, err
	}
	return r, nil
}

// Connect adds a connection, which receives nothing until it joins. Give its
// frames to the returned peer. The only error is [ErrClosed].
func (r *Room) Connect(conn Conn, info PeerInfo) (*Peer, error) {
	p := &Peer{room: r, conn: conn, info: info}
	p.viewer = feed.Viewer{Sink: (*sink)(p), Observer: info.Observer, Bot: info.Bot}
	if err := p.send(letter{Message: calling(func() { r.world.attach(p) }), KeepsOpen: true}); err != nil {
		return nil, err
	}
	return p, nil
}

// Tick advances the room by one tick and sends a snapshot if one is due. It is
// for tests and for hosts with a loop of their own, in place of [Room.Start]. While
// the room is busy about 20 ticks can wait, and any more are dropped.
func (r *Room) Tick() {
	_ = r.send(letter{Message: call{do: tick}, From: &r.ticks, Cost: mailbox.Quota / seat.MaxReplay, Urgent: true})
}

func tick(r *Room, _ call, _ []byte) { r.world.elapse(1) }

// Start has the room tick by itself, on the given timer or, if that is nil, a
// real one. The timer runs only while a seat is filled, a place in line is held, or
// delayed spectators have something yet to see.
func (r *Room) Start(every Every) {
	if every == nil {
		every = mailbox.RealTimer
	}
	_ = r.send(letter{Message: calling(func() {
		r.timer.Set(0)
		r.timer.Every = every
		r.retime()
	})})
}

// Post runs f as if it were a hook, whether or not the room is ticking. It is
// the way into a game from outside. f may run before or after Post returns; it
// never runs if the result is [ErrClosed] or [ErrBusy], or the room fails first.
//
// Post may run f and other hooks on the caller's goroutine, so calling it while
// holding a lock that any of them takes is a deadlock. The same goes for every
// other call into a room.
func (r *Room) Post(f func(*World)) error {
	post := calling(func() {
		if w := &r.world; w.closedFor == nil {
			w.hook("Post", func() { f(w) })
		}
	})
	return r.send(letter{Message: post, From: &r.posts, Cost: mailbox.Quota / maxPosts, KeepsOpen: true})
}

// Drain tells the game, through [Hooks.Drain], that its host is about to stop. Only
// the first call counts. A hub calls it on all its rooms as it begins to drain.
func (r *Room) Drain() {
	_ = r.send(letter{Message: calling(func() {
		w := &r.world
		if h := w.cfg.Hooks.Drain; h != nil && w.closedFor == nil {
			w.cfg.Hooks.Drain = nil
			w.hook("Drain", func() { h(w) })
		}
	})})
}

// Close closes every connection for the given reason and ends the game. Only
// the first call counts.
func (r *Room) Close(reason proto.Reason) {
	_ = r.send(letter{Message: calling(func() { r.shut(reason) }), Last: true})
}

// Done is closed once the room has closed and its last hook has returned.
func (r *Room) Done() <-chan struct{} { return r.done }

// Stats returns the counts as of the last finished call.
func (r *Room) Stats() Stats { return r.world.census.read() }

// MaxPlayers returns the number of seats.
func (r *Room) MaxPlayers() int { return r.world.cfg.MaxPlayers }

// Public returns [Config.Public].
func (r *Room) Public() bool { return r.world.cfg.Public }

// Label returns what the game last gave [World.SetLabel].
func (r *Room) Label() string { return r.world.census.readLabel() }
