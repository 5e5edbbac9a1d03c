package seat

import (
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

// A Place is one client's turn in the line for a seat. Like a seat, it is held for
// a while after its connection has ended.
type Place struct {
	Client   Client // 0 while it is held
	Name     string
	Token    Token // none if the client cannot resume
	Identity string

	heldFor Client // the one whose connection ended
	// While it is held, these count down in ticks.
	reserves int // until a free seat no longer waits for it
	lasts    int // until it is forgotten
}

// stands reports whether the place has a claim on a free seat.
func (p *Place) stands() bool { return p.Client != 0 || p.reserves > 0 }

// A Line is those who wait for a seat, in order.
type Line []*Place

func (l Line) find(fits func(*Place) bool) *Place {
	if i := slices.IndexFunc(l, fits); i >= 0 {
		return l[i]
	}
	return nil
}

// Of returns a client's place, or nil.
func (l Line) Of(c Client) *Place { return l.find(func(p *Place) bool { return p.Client == c }) }

// Claimed returns the place that a token names under an identity or, with byIdentity,
// the one that the identity has. It is nil if there is none.
func (l Line) Claimed(token, identity string, byIdentity bool) *Place {
	return l.find(func(p *Place) bool {
		return p.Identity == identity && (p.Token.Matches(token) || byIdentity && identity != "")
	})
}

// Ahead counts the places that stand before a client's, or all if it has none.
func (l Line) Ahead(of Client) (n int) {
	for _, p := range l {
		if p.Client == of {
			break
		}
		if p.stands() {
			n++
		}
	}
	return n
}

// Held counts the places that wait for their clients to come back.
func (l Line) Held() (n int) {
	for _, p := range l {
		if p.Client == 0 {
			n++
		}
	}
	return n
}

// Hold keeps the place of a client that is ending for a reason, if it may be back.
func (l Line) Hold(c Client, reason proto.Reason, longest time.Duration) {
	p, wait := l.Of(c), holdTime(reason, longest)
	if p == nil || !p.Token.Exists() || wait <= 0 || l.Held() >= maxHeldPlaces {
		return
	}
	p.Client, p.heldFor, p.reserves = 0, c, int(wait/proto.TickDuration)
	if p.lasts = p.reserves; !reason.Is(proto.Away) {
		p.lasts += int(lingerTime / proto.TickDuration)
	}
}

// Release forgets the place that is held for a client, if any.
func (l *Line) Release(c Client) {
	*l = slices.DeleteFunc(*l, func(p *Place) bool { return p.Client == 0 && p.heldFor == c })
}

// Age lets some ticks pass for the held places, and reports whether any has lost its
// claim or been forgotten.
func (l *Line) Age(ticks int) (changed bool) {
	*l = slices.DeleteFunc(*l, func(p *Place) bool {
		if p.Client != 0 {
			return false
		}
		stood := p.stands()
		p.reserves, p.lasts = p.reserves-ticks, p.lasts-ticks
		changed = changed || stood != p.stands() || p.lasts <= 0
		return p.lasts <= 0
	})
	return changed
}
