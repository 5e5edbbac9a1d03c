package room

import (
	"slices"

	"github.com/tinyfps/tinyfps/proto"
)

// Each join and each leave costs everyone a roster, and whatever the game has to
// say about it. The turnstile keeps a client that comes and goes in a loop from
// spending the others' links on that. It counts about how many bytes comings and
// goings have cost one client. While that is over clientBurst, leaves share one
// roster, and joins wait to be let in together. A large room allows less, since
// the host must write that much to everyone. Filling a room costs nothing.
const (
	clientBurst = 128 << 10
	roomBurst   = 6 << 20  // for all players together
	debtRate    = 32 << 10 // a second
	memberCost  = 56       // of one entry in a roster
	visitCost   = 1 << 10  // of what a game says of one visit
	joinBatch   = 16       // joins that are let in together
)

type turnstile struct {
	debt    int
	vacated int     // seats that were left and have not been filled again
	waiting []*Peer // in order; each has its join in asked
}

// crowded is never true without a timer, since then nothing would end it. Only players
// keep one running for sure.
func (r *rules) crowded() bool {
	return r.timed && len(r.players) > 0 && (r.turnstile.debt > clientBurst || r.turnstile.debt*len(r.players) > roomBurst)
}

func (r *rules) rosterCost() int { return len(r.players) * memberCost }

// arrive answers a join at once, unless it must wait at the turnstile. A spectator costs
// the others nothing, and a bot is the game's own doing.
func (r *rules) arrive(p *Peer, j proto.Join) {
	switch {
	case !j.Watch && slices.Contains(r.turnstile.waiting, p):
		p.asked = j
	case !j.Watch && !p.info.Bot && (r.crowded() || len(r.turnstile.waiting) > 0):
		p.asked = j
		r.turnstile.waiting = append(r.turnstile.waiting, p)
	default:
		r.join(p, j)
		if len(r.newcomers) > 0 && r.turnstile.vacated > 0 {
			r.turnstile.vacated--
			r.turnstile.debt += r.rosterCost()
		}
		r.introduce()
	}
}

// noteVisit charges for what a game may say of a drop and the return after it.
func (r *rules) noteVisit() { r.turnstile.debt += visitCost }

// noteLeave tells everyone that a seat is free, now or when the turnstile next opens.
func (r *rules) noteLeave() {
	r.turnstile.vacated++
	if r.crowded() {
		r.rosterStale = true
		return
	}
	r.turnstile.debt += r.rosterCost() + visitCost
	r.tellRoster()
}

// tendTurnstile lets some ticks pay off the debt, and opens the turnstile if they have.
func (r *rules) tendTurnstile(ticks int) {
	if r.turnstile.debt -= ticks * debtRate / proto.TickRate; r.turnstile.debt < 0 {
		r.turnstile.debt, r.turnstile.vacated = 0, 0
	}
	if !r.crowded() {
		r.openTurnstile()
	}
}

func (r *rules) openTurnstile() {
	t := &r.turnstile
	for n := 0; n < joinBatch && !r.game.failed; n++ {
		if next := r.nextInLine(); next != nil {
			r.seat(next, next.place.name)
		} else if len(t.waiting) > 0 {
			p := t.waiting[0]
			t.waiting = slices.Delete(t.waiting, 0, 1)
			r.join(p, p.asked)
		} else {
			break
		}
	}
	t.debt += visitCost * len(r.newcomers)
	if r.rosterStale || len(r.newcomers) > 0 {
		t.debt += r.rosterCost()
		t.vacated = max(t.vacated-len(r.newcomers), 0)
	}
	r.introduce()
	if r.rosterStale {
		r.tellRoster()
	}
}

// settleTurnstile ends a call in which someone came or went. It gives the seats that are
// free to those in line, and in a room with no player, where no tick will come,
// it keeps nobody waiting.
func (r *rules) settleTurnstile() {
	for r.closedFor == nil && !r.game.failed {
		if len(r.players) == 0 && (r.rosterStale || len(r.turnstile.waiting) > 0 || r.nextInLine() != nil) {
			r.turnstile.debt = 0
		} else if r.crowded() || r.nextInLine() == nil {
			return
		}
		r.openTurnstile()
	}
}
