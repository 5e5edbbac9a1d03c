// Package room runs one game. It has no network code, and no long-lived goroutine except its timer's.
// Clients reach a room through a [Conn], and time reaches it through an [Every]. A game plugs in through
// [Hooks] and [Config.Rules]. docs/guides/games.md is the guide.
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
	// ErrClosed means that the room has closed, or is closing.
	ErrClosed = mailbox.ErrClosed
	// ErrBusy means that 1,024 functions from [Room.Post] are already waiting to run.
	ErrBusy = mailbox.ErrBusy
)

const maxPosts = 1024

// Every starts a timer that calls wake about once per period, one call at a time, until stop is called. A
// room takes all of its time from the argument of wake. stop must not block, and may be called from inside
// wake. The room ignores any wake that arrives after stop.
type Every func(period time.Duration, wake func(now time.Time)) (stop func())

// New returns an empty room. No time passes in it until [Room.Start] or [Room.Tick] is called.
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

// Connect adds a connection, which receives nothing until it sends a join. Pass the client's frames to the
// returned peer. The only possible error is [ErrClosed].
func (r *Room) Connect(conn Conn, info PeerInfo) (*Peer, error) {
	p := &Peer{room: r, conn: conn, info: info}
	p.viewer = feed.Viewer{Sink: (*sink)(p), Observer: info.Observer, Bot: info.Bot}
	if err := p.send(letter{Message: calling(func() { r.world.attach(p) }), KeepsOpen: true}); err != nil {
		return nil, err
	}
	return p, nil
}

// Tick advances the room by one tick, and sends a snapshot if one is due. Tests, and servers with their
// own loop, use it instead of [Room.Start]. While the room is busy, about 20 ticks are queued and further
// ticks are dropped.
func (r *Room) Tick() {
	_ = r.send(letter{Message: call{do: tick}, From: &r.ticks, Cost: mailbox.Quota / seat.MaxReplay, Urgent: true})
}

func tick(r *Room, _ call, _ []byte) { r.world.elapse(1) }

// Start makes the room tick by itself on the given timer. Nil is a real timer. The timer runs only while
// the room has a player, a held queue position, or frames that are still due to delayed spectators.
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

// Post runs f as if it were a hook, whether or not the room is ticking. Use it to reach a game from
// another goroutine. f may run before or after Post returns. It never runs if Post returns [ErrClosed] or
// [ErrBusy], or if the room fails first.
//
// Post may run f and other hooks on the caller's goroutine. It therefore deadlocks if the caller holds a
// lock that any hook needs. The same is true of every other call into a room.
func (r *Room) Post(f func(*World)) error {
	post := calling(func() {
		if w := &r.world; w.closedFor == nil {
			w.hook("Post", func() { f(w) })
		}
	})
	return r.send(letter{Message: post, From: &r.posts, Cost: mailbox.Quota / maxPosts, KeepsOpen: true})
}

// Drain runs [Hooks.Drain], to tell the game that its server is about to stop. Later calls do nothing. A
// hub calls it on all its rooms when it starts to drain.
func (r *Room) Drain() {
	_ = r.send(letter{Message: calling(func() {
		w := &r.world
		if h := w.cfg.Hooks.Drain; h != nil && w.closedFor == nil {
			w.cfg.Hooks.Drain = nil
			w.hook("Drain", func() { h(w) })
		}
	})})
}

// Close closes every connection with the given reason, and ends the game. Later calls do nothing.
func (r *Room) Close(reason proto.Reason) {
	_ = r.send(letter{Message: calling(func() { r.shut(reason) }), Last: true})
}

// Done returns a channel that is closed after the room has closed and its last hook has returned.
func (r *Room) Done() <-chan struct{} { return r.done }

// Stats returns the counts as of the last finished call.
func (r *Room) Stats() Stats { return r.world.census.read() }

// MaxPlayers returns the number of seats.
func (r *Room) MaxPlayers() int { return r.world.cfg.MaxPlayers }

// Public returns [Config.Public].
func (r *Room) Public() bool { return r.world.cfg.Public }

// Label returns the label that the game last set with [World.SetLabel].
func (r *Room) Label() string { return r.world.census.readLabel() }
