package room

import (
	"cmp"
	"slices"

	"github.com/tinyfps/tinyfps/proto"
)

// askForSeat seats a peer, unless the room is full or others have waited longer.
// Then one that can wait is put in line, or keeps the place that it has.
func (r *rules) askForSeat(p *Peer, j proto.Join) {
	if len(r.line) == 0 && r.makeRoomFor(p) {
		r.seat(p, cmp.Or(p.info.Name, j.Name))
		return
	}
	r.sendText(p, proto.Full{})
	if p.can&proto.CanWait == 0 || p.info.Bot {
		return
	}
	if p.asked = j; !slices.Contains(r.line, p) {
		r.line = append(r.line, p)
	}
	r.sendText(p, proto.Wait{Place: 1 + slices.Index(r.line, p)})
}

// makeRoomFor reports whether a seat is free, after taking one from a bot if need be.
func (r *rules) makeRoomFor(p *Peer) bool {
	if len(r.players) < r.cfg.MaxPlayers {
		return true
	}
	for _, player := range slices.Backward(r.players) {
		if player.Bot() && !p.info.Bot {
			r.expel(player, proto.Reason{Code: proto.Kicked.Code, Text: "a person took the seat"})
			return true
		}
	}
	return false
}

// lineCanMove reports whether a seat is free for the first in line.
func (r *rules) lineCanMove() bool {
	return len(r.line) > 0 && len(r.players) < r.cfg.MaxPlayers && r.closedFor == nil && !r.game.failed
}

// seatFirstInLine is for when lineCanMove. The caller follows with introduce.
func (r *rules) seatFirstInLine() {
	p := r.line[0]
	r.stopWaiting(p)
	r.seat(p, cmp.Or(p.info.Name, p.asked.Name))
}

// stopWaiting takes a peer out of the line, and from the turnstile.
func (r *rules) stopWaiting(p *Peer) {
	same := func(q *Peer) bool { return q == p }
	r.line, r.turnstile.waiting = slices.DeleteFunc(r.line, same), slices.DeleteFunc(r.turnstile.waiting, same)
}
