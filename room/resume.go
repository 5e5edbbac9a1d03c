package room

import (
	"crypto/rand"
	"crypto/subtle"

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

// hold reports whether the seat of a player whose connection has ended is kept.
func (r *rules) hold(p *Player, reason proto.Reason) bool {
	if p.token == "" || !reason.Is(proto.Dropped) && !reason.Is(proto.Reconnect) {
		return false
	}
	if !r.crowded() {
		r.door.debt += visitCost
	}
	p.heldUntil = r.tick + uint64(max(r.cfg.HoldSeat/proto.TickDuration, 1))
	return true
}

// expireHolds frees the seats whose players did not come back in time.
func (r *rules) expireHolds() {
	for i := len(r.players) - 1; i >= 0; i-- {
		if p := r.players[i]; p.Held() && r.tick >= p.heldUntil {
			r.unseat(p, proto.Dropped)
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
		if p.peer != nil {
			r.detach(p.peer, proto.Replaced)
		}
		p.peer, p.info.Identity = peer, peer.info.Identity
		r.admit(peer, p)
		r.sendRoster(peer)
		r.welcome(peer)
		return true
	}
	return false
}
