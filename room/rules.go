package room

import (
	"cmp"
	"runtime/debug"
	"slices"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
)

// rules is a room as one goroutine sees it: seats, inputs, snapshots and hooks,
// with no queue and no clock. [Room] is the shell that lets one call at a time in.
type rules struct {
	cfg    Config
	census census

	peers      []*Peer
	players    []*Player // in the order that their connections opened
	opened     uint64    // connections so far
	nextSpawn  int
	tick       uint64
	movers     *level.Movers // cfg.Level shows them
	levels     int           // changes of level so far
	levelSince uint64        // the tick of the last
	pace       pace
	timed      bool // a timer is running, so ticks will come by themselves
	game       game
	changed    bool          // someone came or went during this call
	closedFor  *proto.Reason // set once the room has begun to shut
	over       bool          // and it has

	turnstile   turnstile
	rosterStale bool     // some clients have not been told of a leave
	recolored   bool     // or of a new colour
	line        []*place // those who wait for a seat, in order
	newcomers   []*Peer  // seated, and not yet sent their first roster
	published   publications
	hasEntities bool // the slots have an owner
	delayed     delayedView

	// Scratch space, so that inputs and snapshots allocate nothing.
	input     proto.Input
	near      []proto.Body
	snapshots snapshots
	buf       []byte
}

func (r *rules) attach(p *Peer) {
	if r.closedFor != nil {
		r.detach(p, *r.closedFor)
		return
	}
	if !p.info.Observer {
		r.opened++
	}
	p.order = r.opened
	r.peers = append(r.peers, p)
}

func (r *rules) receive(p *Peer, f Frame) {
	switch data := f.Data; {
	case p.gone:
	case !f.Text:
		if in := (proto.Input{}); p.player != nil && p.loading == 0 && in.Decode(data) == nil {
			r.hear(p.player, in)
			r.offer(p.player, in)
		}
	case p.player == nil || p.loading > 0 || r.cfg.Hooks.Message != nil:
		text, _ := proto.DecodeText(data)
		r.receiveText(p, text)
	}
}

func (r *rules) receiveText(p *Peer, text proto.Text) {
	switch m := text.(type) {
	case proto.Join:
		if p.player == nil {
			m.Watch = m.Watch || p.info.Observer
			r.arrive(p, m)
		}
	case proto.Load:
		p.loading = max(p.loading-1, 0)
	case proto.Message:
		if p.player != nil && r.cfg.Hooks.Message != nil {
			p.player.idleness.ticks = 0
			r.offerMessage(p.player, m)
		}
	}
}

func (r *rules) disconnect(p *Peer, reason proto.Reason) {
	if p.gone {
		return
	}
	player := p.player
	if player != nil {
		r.clearParked(player)
	}
	r.holdPlace(p, reason)
	r.detach(p, reason)
	if player == nil || r.hold(player, r.holdTime(p, reason), reason) {
		return
	}
	if reason.Is(proto.Away) {
		reason = proto.Normal
	}
	r.unseat(player, reason)
}

func (r *rules) kick(p *Peer, reason proto.Reason) {
	if i := slices.IndexFunc(r.players, func(player *Player) bool { return player.owner == p }); i >= 0 {
		r.expel(r.players[i], reason)
	} else if !p.gone {
		r.detach(p, reason)
	}
}

// detach ends a connection, and leaves its seat, if any, to the caller.
func (r *rules) detach(p *Peer, reason proto.Reason) {
	r.peers = slices.DeleteFunc(r.peers, func(q *Peer) bool { return q == p })
	r.stopWaiting(p)
	if p.player != nil {
		p.player.peer = nil
	} else {
		p.setStatus(PeerStatus{Role: Gone})
	}
	p.player, p.watching, p.delayed, p.gone, r.changed = nil, false, nil, true, true
	p.conn.Close(reason)
}

// sendText encodes a message for one peer.
func (r *rules) sendText(p *Peer, m proto.Text) {
	r.buf = m.Append(r.buf[:0])
	p.conn.Send(Frame{Data: r.buf, Text: true})
}

// guard turns a panic in the user's code into the end of this room alone.
func (r *rules) guard(what string, f func()) {
	defer func() {
		if v := recover(); v != nil {
			r.game.failed = true
			r.cfg.Logger.Error("panic closed the room", "in", what, "panic", v, "stack", string(debug.Stack()))
		}
	}()
	f()
}

// abort fails the room after the user's code has ended its goroutine, and tidies
// what that left half done.
func (r *rules) abort() {
	if p := r.game.joiner; p != nil {
		r.remove(p)
	}
	first := !r.game.failed
	r.game = game{world: r.game.world, failed: true}
	if first {
		r.cfg.Logger.Error("runtime.Goexit closed the room", "stack", string(debug.Stack()))
	}
}

// unsettled reports whether the call that has just run left something to do.
func (r *rules) unsettled() bool {
	return r.changed || len(r.game.kicks) > 0 || r.game.failed && !r.over
}

func (r *rules) count() Stats {
	s := Stats{Players: len(r.players)}
	for _, p := range r.players {
		if p.Bot() {
			s.Bots++
		} else if p.Held() {
			s.Held++
		}
	}
	for _, p := range r.peers {
		if p.watching && !p.info.Observer {
			s.Spectators++
		}
	}
	return s
}

func (r *rules) recount() {
	r.postStatuses()
	r.census.write(r.count())
}

// deserted reports whether the room should close, having had people and lost them.
func (r *rules) deserted() bool {
	return r.cfg.CloseWhenEmpty && r.opened > 0 &&
		!slices.ContainsFunc(r.peers, func(p *Peer) bool { return !p.info.Bot && !p.info.Observer }) &&
		!slices.ContainsFunc(r.players, func(p *Player) bool { return p.Held() && !p.Bot() })
}

// shut ends the game. If it is cut short, the next call takes up where it stopped.
func (r *rules) shut(reason proto.Reason) {
	r.closedFor = cmp.Or(r.closedFor, &reason)
	reason = *r.closedFor
	for len(r.peers) > 0 {
		r.guard("Conn.Close", func() { r.detach(r.peers[0], reason) })
	}
	for len(r.players) > 0 {
		r.unseat(r.players[0], reason)
	}
	if h := r.cfg.Hooks.Close; h != nil {
		r.cfg.Hooks.Close = nil
		r.hook("Close", func() { h(&r.game.world, reason) })
	}
	r.over = true
	r.recount()
}
