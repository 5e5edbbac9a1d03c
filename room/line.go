package room

import (
	"cmp"
	"crypto/rand"
	"slices"
	"time"

	"github.com/tinyfps/tinyfps/proto"
)

const (
	// lingerTime is how much longer than a seat a dropped client's place is kept,
	// though no free seat waits for it then. Our clients give those who had seats a
	// head start, and so are that much later back.
	lingerTime = 10 * time.Second
	// maxHeldPlaces bounds what a client that comes and goes can leave in the line.
	maxHeldPlaces = 256
)

// A place is one client's turn in the line for a seat. Like a seat, it is held for
// a while after its connection has ended.
type place struct {
	peer     *Peer // nil while it is held
	name     string
	token    string // empty if the client cannot resume
	identity string

	// While it is held, these count down in ticks.
	reserves int // until a free seat no longer waits for it
	lasts    int // until it is forgotten
}

// stands reports whether the place has a claim on a free seat.
func (pl *place) stands() bool { return pl.peer != nil || pl.reserves > 0 }

// askForSeat seats a peer, unless the room is full or others have waited longer.
// Then one that can wait is put in line, or keeps the place that it has.
func (r *rules) askForSeat(p *Peer, j proto.Join) {
	name := cmp.Or(p.info.Name, j.Name)
	if r.ahead(p.place) < r.vacancies(p) {
		r.seat(p, name)
		return
	}
	r.sendText(p, proto.Full{})
	if p.can&canWait == 0 || p.info.Bot {
		return
	}
	if p.place == nil {
		p.place = &place{peer: p, identity: p.info.Identity.ID}
		r.line, r.changed = append(r.line, p.place), true
		if r.canResume(p) {
			p.place.token = rand.Text()
			r.sendText(p, proto.Seat{Token: p.place.token})
		}
	}
	p.place.name = name
	r.tellPlace(p)
}

func (r *rules) tellPlace(p *Peer) { r.sendText(p, proto.Wait{Place: 1 + r.ahead(p.place)}) }

// ahead counts the places that stand before one, or with nil all that stand.
func (r *rules) ahead(of *place) (n int) {
	for _, pl := range r.line {
		if pl == of {
			break
		}
		if pl.stands() {
			n++
		}
	}
	return n
}

// takePlaceBack gives a peer the place that its token names or, if it asks for a
// seat, the one that its identity has. It reports whether there was one.
func (r *rules) takePlaceBack(p *Peer, j proto.Join) bool {
	id := p.info.Identity.ID
	if p.place != nil || j.Token == "" && id == "" || p.can&canWait == 0 {
		return false
	}
	i := slices.IndexFunc(r.line, func(pl *place) bool {
		return pl.identity == id && (sameToken(pl.token, j.Token) || id != "" && !j.Watch)
	})
	if i < 0 {
		return false
	}
	pl := r.line[i]
	if old := pl.peer; old != nil {
		old.place = nil
		r.detach(old, proto.Replaced)
	}
	pl.peer, p.place, r.changed = p, pl, true
	if pl.token != "" && !sameToken(pl.token, j.Token) {
		r.sendText(p, proto.Seat{Token: pl.token})
	}
	return true
}

// holdPlace keeps the place of a peer whose connection is ending, if it may be back.
func (r *rules) holdPlace(p *Peer, reason proto.Reason) {
	pl, wait := p.place, r.holdTime(p, reason)
	if pl == nil || pl.token == "" || wait == 0 || r.heldPlaces() >= maxHeldPlaces {
		return
	}
	pl.peer, p.place = nil, nil
	pl.reserves = int(wait / proto.TickDuration)
	if pl.lasts = pl.reserves; !reason.Is(proto.Away) {
		pl.lasts += int(lingerTime / proto.TickDuration)
	}
}

func (r *rules) heldPlaces() (n int) {
	for _, pl := range r.line {
		if pl.peer == nil {
			n++
		}
	}
	return n
}

// agePlaces lets some ticks pass for the held places.
func (r *rules) agePlaces(ticks int) {
	r.line = slices.DeleteFunc(r.line, func(pl *place) bool {
		if pl.peer != nil {
			return false
		}
		stood := pl.stands()
		pl.reserves, pl.lasts = pl.reserves-ticks, pl.lasts-ticks
		r.changed = r.changed || stood != pl.stands() || pl.lasts <= 0
		return pl.lasts <= 0
	})
}

// nextInLine returns the first connected peer in line that there is a seat for, or nil.
func (r *rules) nextInLine() *Peer {
	i := slices.IndexFunc(r.line, func(pl *place) bool { return pl.peer != nil })
	if i < 0 || r.closedFor != nil || r.game.failed {
		return nil
	}
	if pl := r.line[i]; r.ahead(pl) < r.vacancies(pl.peer) {
		return pl.peer
	}
	return nil
}

// stopWaiting takes a peer out of the line, and from the turnstile.
func (r *rules) stopWaiting(p *Peer) {
	if p.place != nil {
		r.line = slices.DeleteFunc(r.line, func(pl *place) bool { return pl == p.place })
		p.place = nil
	}
	r.turnstile.waiting = slices.DeleteFunc(r.turnstile.waiting, func(q *Peer) bool { return q == p })
}
