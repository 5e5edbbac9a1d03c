package room

import (
	"cmp"
	"runtime/debug"
	"slices"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room/internal/sim"
)

// This file is how connections end, seats are held and freed, and the room shuts.

// disconnect ends a connection whose client may come back.
func (w *World) disconnect(peer *Peer, reason proto.Reason) {
	if peer.gone {
		return
	}
	p := peer.player
	if p != nil {
		if w.flushBank(p); p.seat.Left { // One of its last messages had it kicked, which ends it.
			return
		}
	}
	w.seats.Line.Hold(peer.id, reason, w.cfg.HoldSeat)
	w.detach(peer, reason)
	if p != nil {
		w.holdOrFree(p, reason)
	}
}

// holdOrFree deals with the seat of a player whose connection has ended.
func (w *World) holdOrFree(p *Player, reason proto.Reason) {
	p.actor.Mode = sim.Full
	switch h := w.cfg.Hooks.Drop; {
	case !p.seat.Hold(reason, w.cfg.HoldSeat, w.sim.Tick):
		w.unseat(p, p.seat.Expiry)
	case w.pause != nil:
		p.seat.Awaited = true
	case h != nil:
		w.hook("Drop", func() { h(w, p) })
	}
}

func (w *World) kickPeer(peer *Peer, reason proto.Reason) {
	if p := w.findPlayer(func(p *Player) bool { return p.owner == peer }); p != nil {
		w.expel(p, reason)
	} else if !peer.gone {
		w.detach(peer, reason)
	} else {
		w.seats.Line.Release(peer.id)
		w.changed = true
	}
}

// finishKicks removes the players that hooks have kicked. It waits for the hook
// to return so that Leave never runs inside another hook.
func (w *World) finishKicks() {
	for len(w.kicks) > 0 {
		k := w.kicks[0]
		if w.kicks = w.kicks[1:]; slices.Contains(w.players, k.player) {
			w.expel(k.player, k.reason)
		}
	}
}

// detach ends a connection, and leaves its seat, if any, to the caller.
func (w *World) detach(peer *Peer, reason proto.Reason) {
	w.peers = slices.DeleteFunc(w.peers, func(other *Peer) bool { return other == peer })
	w.seats.StopWaiting(peer.id)
	w.feed.Remove(&peer.viewer)
	if p := peer.player; p != nil {
		p.peer, p.seat.Client = nil, 0
	} else {
		peer.setStatus(PeerStatus{Role: Gone})
	}
	peer.player, peer.gone, w.changed = nil, true, true
	peer.conn.Close(reason)
}

// expel ends a player's connection, if it has one, and frees its seat.
func (w *World) expel(p *Player, reason proto.Reason) {
	if p.peer != nil {
		w.detach(p.peer, reason)
	}
	w.unseat(p, reason)
}

// unseat frees the seat of a player that has no connection. Everyone is told now, or
// when the turnstile next opens.
func (w *World) unseat(p *Player, reason proto.Reason) {
	w.remove(p)
	waits := w.crowded()
	if w.seats.Turnstile.Left(len(w.players), !waits); waits {
		w.rosterStale = true
	} else {
		w.tellRoster()
	}
	if h := w.cfg.Hooks.Leave; h != nil {
		w.hook("Leave", func() { h(w, p, reason) })
	}
	if h := w.cfg.Hooks.Observe; h != nil && len(w.players) == 0 {
		w.hook("Observe", func() { h(w) })
	}
}

// crowded reports whether joins and leaves must wait at the turnstile. They never do
// without a timer, since then nothing would end that.
func (w *World) crowded() bool { return w.timed && w.seats.Turnstile.Crowded(len(w.players)) }

// remove takes a player out of the world, and tells nobody.
func (w *World) remove(p *Player) {
	w.players = slices.DeleteFunc(w.players, func(other *Player) bool { return other == p })
	w.seats.Remove(&p.seat)
	w.sim.Remove(p.actor.ID)
	w.feed.Forget(p.ID())
	p.setOwner(nil)
	p.peer, w.changed = nil, true
}

// setOwner keeps [Peer.Seated] true of one peer at most.
func (p *Player) setOwner(peer *Peer) {
	if p.owner != nil {
		p.owner.seated.Store(false)
		p.owner.setStatus(PeerStatus{Role: Gone})
	}
	if p.owner = peer; peer != nil {
		peer.seated.Store(true)
	}
}

// abort fails the room after the user's code has ended its goroutine, and tidies
// what that left half done.
func (w *World) abort() {
	if w.joiner != nil {
		w.remove(w.joiner)
	}
	first := !w.failed
	w.failed, w.inHook, w.joiner, w.kicks = true, false, nil, nil
	if first {
		w.cfg.Logger.Error("runtime.Goexit closed the room", "stack", string(debug.Stack()))
	}
}

// shut ends the game. If it is cut short, the next call takes up where it stopped.
func (w *World) shut(reason proto.Reason) {
	w.closedFor = cmp.Or(w.closedFor, &reason)
	reason = *w.closedFor
	for len(w.peers) > 0 {
		w.guard("Conn.Close", func() { w.detach(w.peers[0], reason) })
	}
	for len(w.players) > 0 && !w.suspended {
		w.unseat(w.players[0], reason)
	}
	if h := w.cfg.Hooks.Close; h != nil {
		w.cfg.Hooks.Close = nil
		w.hook("Close", func() { h(w, reason) })
	}
	for len(w.players) > 0 {
		w.remove(w.players[0])
	}
	w.over = true
	w.recount()
}
