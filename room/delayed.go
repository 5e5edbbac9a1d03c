package room

import (
	"bytes"
	"cmp"
	"slices"
	"time"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room/internal/delay"
)

// This file is the delayed view. While a room has a delayed spectator, all that a
// live one would be sent is also recorded, once. As that falls due it goes to every
// delayed spectator, and is applied to a copy of the room's past, which is what a
// newcomer starts from. Nothing else that a room sends may reach them: see Peer.live.

const (
	defaultSpectatorDelay = 10 * time.Second
	maxSpectatorDelay     = 5 * time.Minute

	// delayedBytes bounds the buffer, for each second of delay and for ten at least.
	// The snapshots of 255 players take under a third of it, and states another third.
	delayedBytes      = 1536 << 10
	delayedStateBytes = 512 << 10

	// placeholderLevel numbers the Hall that stands in for a level that is still secret.
	placeholderLevel = -1
)

var viewOverflowed = proto.Reason{Code: proto.Reconnect.Code, Text: "the delayed view could not keep up with the game"}

// A delayedView is what a room keeps for its delayed spectators.
type delayedView struct {
	buffer   *delay.Buffer[event] // nil while there are none
	past     past
	open     bool    // the past is old enough to show
	audience []*Peer // scratch space
}

// A past is how the room stood before the oldest event in the buffer.
type past struct {
	level     *level.Level
	levels    int
	members   []byte
	published publications
}

// An event is a frame, or a change of level, or with neither only a mark in time.
type event struct {
	publication
	unless features // a spectator that lists this gets another frame instead
	to     *Peer    // nil for everyone
	level  *level.Level
	levels int
}

// A delayedSpectator is one peer's place in the delayed view.
type delayedSpectator struct {
	started  bool
	from     uint64 // the event at which it may start
	arriving bool   // the Welcome hook is running
	welcome  []proto.Message
}

// delays reports whether a peer that asks to watch gets the delayed view.
func (r *rules) delays(p *Peer) bool {
	if r.cfg.SpectatorDelay <= 0 || p.info.Observer {
		return false
	}
	live := false
	if h := r.cfg.Hooks.LiveView; h != nil {
		r.hook("LiveView", func() { live = h(&r.game.world, p.info.Identity) })
	}
	return !live
}

func (r *rules) delayTicks() int {
	return int((r.cfg.SpectatorDelay*proto.TickRate + time.Second - 1) / time.Second)
}

func (r *rules) delaySeconds() int { return (r.delayTicks() + proto.TickRate - 1) / proto.TickRate }

// watchDelayed makes a peer a delayed spectator. It starts at once if there is a past
// to show. But what Welcome says is of the present, and later messages may build on it,
// so a spectator to whom it says anything starts when the view has reached this moment.
func (r *rules) watchDelayed(p *Peer) {
	v, s := &r.delayed, new(delayedSpectator)
	if v.buffer == nil {
		r.startRecording()
	}
	p.delayed = s
	r.admit(p, nil)
	now := v.buffer.Mark()
	s.arriving = true
	r.runWelcome(p)
	s.arriving = false
	if len(s.welcome) > 0 {
		s.from = now
	}

	waits := !v.open || len(s.welcome) > 0
	r.tellDelay(p, waits)
	switch {
	case v.open:
		r.firstLevel(p, v.past.level, v.past.levels)
	case r.levels == 0 || r.tick >= r.levelSince+uint64(r.delayTicks()):
		r.firstLevel(p, r.cfg.Level, r.levels)
	default:
		r.firstLevel(p, level.Hall(), placeholderLevel)
	}
	if waits {
		// Hosts and clients all take an empty roster as an answer, after which silence is in order.
		r.sendMembers(p, encodeMembers(nil))
	} else {
		r.showPast(p)
	}
}

func (r *rules) startRecording() {
	r.delayed = delayedView{
		buffer: delay.New[event](delay.Limits{
			Ticks:      r.delayTicks(),
			Bytes:      delayedBytes * max(r.delaySeconds(), 10),
			StateRate:  delayedStateBytes / proto.TickRate,
			StateBurst: 2 * delayedStateBytes,
		}),
		past: past{r.cfg.Level, r.levels, encodeMembers(r.players), slices.Clone(r.published)},
	}
}

func (r *rules) tellDelay(p *Peer, buffering bool) {
	if p.can&canRoom != 0 {
		r.sendText(p, proto.Delay{Seconds: r.delaySeconds(), Buffering: buffering})
	}
}

// showPast starts a spectator that has the past's level.
func (r *rules) showPast(p *Peer) {
	r.sendMembers(p, r.delayed.past.members)
	r.delayed.past.published.sendTo(p)
	for _, m := range p.delayed.welcome {
		r.sendText(p, m)
	}
	*p.delayed = delayedSpectator{started: true}
}

// welcomeDelayed takes a message that the Welcome hook's send was given.
func (r *rules) welcomeDelayed(p *Peer, m proto.Message) {
	if s := p.delayed; s.arriving {
		s.welcome = append(s.welcome, m)
	} else { // The game has kept send for later.
		r.record(event{publication: publication{Frame: Frame{Data: m.JSON, Text: true}}, to: p})
	}
}

// goLive brings a spectator that has been given a seat to the present level. Its
// roster and its welcome do the rest.
func (r *rules) goLive(p *Peer) {
	if p.delayed != nil {
		p.delayed = nil
		r.changeLevel(p, r.cfg.Level, r.levels)
	}
}

func (r *rules) recording() bool { return r.delayed.buffer != nil }

// delayedViewWaits reports whether the view needs time to pass, even with no players.
func (r *rules) delayedViewWaits() bool {
	return r.recording() && (!r.delayed.buffer.Empty() || r.delayed.buffer.Overflowed())
}

// record keeps an event, and its bytes, for the delayed spectators if there are any.
func (r *rules) record(e event) {
	switch b := r.delayed.buffer; {
	case b == nil:
		return
	case e.level != nil:
		b.Push(e, len(e.level.GzipMessage()))
	case e.Topic != "":
		b.PushState(e.Topic, e, len(e.Data))
	default:
		b.Push(e, len(e.Data))
	}
	r.changed = r.changed || !r.timed && len(r.players) == 0 // which starts the timer
}

// recordSnapshot records each kind of frame, since any client may come to watch.
func (r *rules) recordSnapshot(shown []bool) {
	for _, kind := range [...]struct{ needs, unless features }{
		{needs: canCompact | canMove},
		{needs: canCompact, unless: canMove},
		{unless: canCompact},
	} {
		f := Frame{Data: bytes.Clone(r.frameFor(kind.needs, nil, shown)), Kind: Snapshot}
		r.record(event{publication: publication{Frame: f, needs: kind.needs}, unless: kind.unless})
	}
}

// advanceDelayedView lets some ticks pass for the view, and sends what is due.
func (r *rules) advanceDelayedView(ticks int) {
	v := &r.delayed
	if !r.recording() || r.game.failed {
		return
	}
	v.audience = v.audience[:0]
	for _, p := range r.peers {
		if p.delayed != nil {
			v.audience = append(v.audience, p)
		}
	}
	switch {
	case len(v.audience) == 0:
		*v = delayedView{}
	case v.buffer.Overflowed():
		r.restartDelayedView()
	default:
		for number, e := range v.buffer.Advance(ticks) {
			v.open = true
			for _, p := range v.audience {
				r.show(p, number, e)
			}
			v.past.apply(e)
		}
	}
}

// restartDelayedView has the spectators connect again, as it would a client too slow
// for the game's messages. They then start from a whole state, with no gap in it.
func (r *rules) restartDelayedView() {
	r.cfg.Logger.Warn("the game broadcasts more than the delayed view can hold, so its spectators must reconnect; use World.Publish for large states")
	audience := r.delayed.audience
	r.delayed = delayedView{}
	for _, p := range audience {
		r.holdPlace(p, viewOverflowed)
		r.detach(p, viewOverflowed)
	}
}

// show sends a spectator an event that has not yet been applied to the past.
func (r *rules) show(p *Peer, number uint64, e event) {
	if s := p.delayed; !s.started {
		if number < s.from {
			return
		}
		r.tellDelay(p, false)
		r.changeLevel(p, r.delayed.past.level, r.delayed.past.levels)
		r.showPast(p)
	}
	switch {
	case e.level != nil:
		r.changeLevel(p, e.level, e.levels)
	case e.Kind == Roster:
		r.sendMembers(p, e.Data)
	case e.Data != nil && cmp.Or(e.to, p) == p && p.can&e.unless == 0:
		e.sendTo(p)
	}
}

func (then *past) apply(e event) {
	switch {
	case e.level != nil:
		then.level, then.levels = e.level, e.levels
	case e.Kind == Roster:
		then.members = e.Data
	case e.Topic != "":
		then.published.set(e.publication)
	}
}
