package room

import (
	"crypto/rand"
	"crypto/subtle"
	"slices"
	"time"

	"github.com/tinyfps/tinyfps/proto"
)

// awayTime is long enough for a page to load again, and short enough that a tab
// which was closed leaves no ghost to speak of.
const awayTime = 2750 * time.Millisecond

func (r *rules) canResume(p *Peer) bool { return p.can&canResume != 0 && r.cfg.HoldSeat >= 0 }

func sameToken(known, given string) bool {
	return known != "" && subtle.ConstantTimeCompare([]byte(known), []byte(given)) == 1
}

// sendToken gives a player that can resume the secret for its seat. The secret
// stays the same for as long as that client has the seat, since a new one could be
// lost on the way.
func (r *rules) sendToken(p *Player) {
	if !r.canResume(p.peer) {
		return
	}
	if p.token == "" {
		p.token = rand.Text()
	}
	r.sendText(p.peer, proto.Seat{Token: p.token})
}

// holdTime is how long a seat or a place waits for a peer that ended for a reason.
func (r *rules) holdTime(p *Peer, reason proto.Reason) time.Duration {
	switch {
	case reason.Is(proto.Dropped), reason.Is(proto.Reconnect):
		return r.cfg.HoldSeat
	case reason.Is(proto.Away) && p.can&canRoom != 0: // A reload must know its room.
		return min(r.cfg.HoldSeat, awayTime)
	}
	return 0
}

// hold reports whether the seat of a player whose connection has ended is kept.
func (r *rules) hold(p *Player, wait time.Duration, reason proto.Reason) bool {
	if p.token == "" || wait == 0 {
		return false
	}
	if p.expiry = proto.Dropped; reason.Is(proto.Away) {
		p.expiry = proto.Normal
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

// resume reports whether a join has been answered with a seat that was there
// already: the one that its token names, or the one that its identity has. The
// seat's old connection may still look alive; it is closed, and its end changes
// nothing.
func (r *rules) resume(peer *Peer, token string) bool {
	id := peer.info.Identity.ID
	i := slices.IndexFunc(r.players, func(p *Player) bool {
		byIdentity := id != "" && !p.Bot() && !peer.info.Bot && !peer.info.ResumeOnly
		return p.info.Identity.ID == id && (byIdentity || sameToken(p.token, token))
	})
	if i < 0 {
		return false
	}
	p := r.players[i]
	if sameToken(p.outToken, token) { // An older tab, whose link was down when a newer one came.
		r.detach(peer, proto.Replaced)
		return true
	}
	r.clearParked(p)
	if p.left { // One of its last messages had it kicked.
		return false
	}
	if !sameToken(p.token, token) {
		p.token, p.outToken = "", p.token
	}
	held := p.Held()
	if !held {
		r.detach(p.peer, proto.Replaced)
	}
	p.peer = peer
	p.info.Identity, p.info.Addr = peer.info.Identity, peer.info.Addr
	r.admit(peer, p)
	r.sendRoster(peer)
	r.noteVisit()
	if p.idleness.warned > 0 {
		r.warn(p, max((warningTicks-p.idleness.warned)/proto.TickRate, 1))
	}
	if h := r.cfg.Hooks.Return; h != nil && held {
		r.hook("Return", func() { h(&r.game.world, p) })
	}
	r.welcome(peer)
	return true
}
