package room

import (
	"crypto/rand"
	"crypto/subtle"
	"time"

	"github.com/tinyfps/tinyfps/proto"
)

// sendToken gives a player that can resume the secret for its seat. The secret
// stays the same for as long as the seat lasts, since a new one could be lost on
// the way.
func (r *rules) sendToken(p *Player) {
	if p.peer.can&proto.CanResume == 0 || r.cfg.HoldSeat < 0 {
		return
	}
	if p.token == "" {
		p.token = rand.Text()
	}
	r.sendText(p.peer, proto.Seat{Token: p.token})
}

// awayTime is long enough for a page to load again, and short enough that a tab
// which was closed leaves no ghost to speak of.
const awayTime = 2750 * time.Millisecond

// hold reports whether the seat of a player whose connection has ended is kept.
func (r *rules) hold(p *Player, reason proto.Reason) bool {
	wait := r.cfg.HoldSeat
	switch {
	case p.token == "":
		return false
	case reason.Is(proto.Dropped), reason.Is(proto.Reconnect):
		p.expiry = proto.Dropped
	case reason.Is(proto.Away):
		p.expiry, wait = proto.Normal, min(wait, awayTime)
	default:
		return false
	}
	p.heldUntil = r.tick + uint64(max(wait/proto.TickDuration, 1))
	if h := r.cfg.Hooks.Drop; h != nil && !p.left {
		r.hook("Drop", func() { h(&r.game.world, p) })
	}
	return true
}

// expireHolds frees the seats whose players did not come back in time.
func (r *rules) expireHolds() {
	for i := len(r.players) - 1; i >= 0; i-- {
		if p := r.players[i]; p.Held() && r.tick >= p.heldUntil {
			r.unseat(p, p.expiry)
		}
	}
}

// resume reports whether the token gave the peer a seat back. The seat's old
// connection may still look alive; it is closed, and its end changes nothing.
func (r *rules) resume(peer *Peer, token string) bool {
	if token == "" {
		return false
	}
	for _, p := range r.players {
		if subtle.ConstantTimeCompare([]byte(p.token), []byte(token)) == 0 || p.info.Identity.ID != peer.info.Identity.ID {
			continue
		}
		r.clearParked(p)
		if p.left { // One of its last messages had it kicked.
			return false
		}
		held := p.Held()
		if !held {
			r.detach(p.peer, proto.Replaced)
		}
		p.peer, p.info.Identity = peer, peer.info.Identity
		r.admit(peer, p)
		r.sendRoster(peer)
		r.noteVisit()
		if h := r.cfg.Hooks.Return; h != nil && held {
			r.hook("Return", func() { h(&r.game.world, p) })
		}
		r.welcome(peer)
		return true
	}
	return false
}
