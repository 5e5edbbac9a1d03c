package gate

import (
	"slices"
	"sync"

	"github.com/tinyfps/tinyfps/transport/internal/share"
)

// A Holder is a connection that has a pass.
type Holder interface {
	share.Holder
	// Evict closes the connection, or frees its held seat, to make room for a new client. It must not wait for
	// a room. abrupt says that there is no time for a close handshake.
	Evict(abrupt bool)
}

// A Door counts connections and held seats against a host's caps, and takes some
// back when they run short. Its methods are safe for concurrent use.
type Door struct {
	limits Limits

	mu      sync.Mutex
	entered uint64             // so far
	passes  map[*Pass]struct{} // those that are open or held
	open    int                // of those
	closing int
	perKey  map[string]int // open ones
	// These list the held ones, and some that were until lately.
	heldByKey, heldByRoom map[string][]*Pass
	surveys               share.Cache[*Pass]
}

func newDoor(limits Limits) *Door {
	return &Door{
		limits: limits, passes: map[*Pass]struct{}{}, perKey: map[string]int{},
		heldByKey: map[string][]*Pass{}, heldByRoom: map[string][]*Pass{},
	}
}

// A Pass is one connection's place under the caps.
type Pass struct {
	Holder
	door   *Door
	groups []string
	order  uint64
	state  passState // guarded by the door's mu
}

type passState uint8

const (
	void    passState = iota
	open              // it has a connection
	held              // its seat has outlived its connection
	closing           // it has been taken back, and its connection has yet to end
)

// key is what Limits.ConnsPerKey goes by.
func (p *Pass) key() string { return p.groups[0] }

// Enter counts a connection until its pass leaves. groups are from [share.Groups],
// and room is the one that it asks for, if it names one. The error is a [Refusal].
func (d *Door) Enter(h Holder, groups []string, room string) (*Pass, error) {
	p := &Pass{Holder: h, door: d, groups: groups}
	d.mu.Lock()
	taken, err := d.admit(p, room)
	abrupt := d.closing > d.mostClosing()/2
	d.mu.Unlock()
	for _, other := range taken {
		other.Evict(abrupt)
	}
	if err != nil {
		return nil, err
	}
	return p, nil
}

// Hold counts a seat that is held in a room for a client whom the door has never seen, as
// [Pass.Leave] does. It was admitted once, so no cap refuses it.
func (d *Door) Hold(h Holder, groups []string, room string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.entered++
	d.hold(&Pass{Holder: h, door: d, groups: groups, order: d.entered}, room)
}

func (d *Door) hold(p *Pass, room string) {
	d.move(p, held)
	d.heldByKey[p.key()] = append(d.heldByKey[p.key()], p)
	d.heldByRoom[room] = append(d.heldByRoom[room], p)
}

// mostClosing bounds the connections that have been taken back and have not ended,
// since each still has a descriptor, and may have work that waits for its room.
func (d *Door) mostClosing() int { return min(16+d.limits.Conns/8, 256) }

// admit returns the passes that it took back for p. The caller holds d.mu, as for
// the other unexported methods.
func (d *Door) admit(p *Pass, room string) (taken []*Pass, err error) {
	if d.keyIsSpent(p.key()) {
		return nil, errKey
	}
	for !d.fits(room, len(taken) > 0) {
		survey := d.surveys.Get(d.holdings)
		if d.fits(room, false) { // The survey found seats that were no longer held.
			break
		}
		if d.closing >= d.mostClosing() {
			return taken, errConns
		}
		other, ok := survey.Choose(p.groups)
		if !ok {
			return taken, errConns
		}
		switch other.state {
		case open:
			d.move(other, closing)
		case held:
			d.move(other, void)
		}
		taken = append(taken, other)
	}
	d.entered++
	p.order = d.entered
	d.move(p, open)
	return taken, nil
}

// fits reports whether one more connection does. A held seat keeps a place for its
// player, but who that is shows only once the room has heard it. So anyone bound
// for that room may use the place.
func (d *Door) fits(room string, inExchange bool) bool {
	most := d.limits.Conns
	return d.open < most && (len(d.passes) < most || inExchange || d.stillHeld(d.heldByRoom, room) > 0)
}

func (d *Door) holdings() []share.Holding[*Pass] {
	d.forgetFreedSeats()
	all := make([]share.Holding[*Pass], 0, len(d.passes))
	for p := range d.passes {
		all = append(all, share.Holding[*Pass]{Holder: p, Groups: p.groups, Size: 1 / float64(d.limits.Conns), Order: p.order})
	}
	return all
}

// move changes a pass's state, and the counts with it.
func (d *Door) move(p *Pass, to passState) {
	d.count(p, -1)
	p.state = to
	d.count(p, +1)
	if to == open || to == held {
		d.passes[p] = struct{}{}
	} else {
		delete(d.passes, p)
	}
}

func (d *Door) count(p *Pass, n int) {
	switch p.state {
	case closing:
		d.closing += n
	case open:
		d.open += n
		if d.perKey[p.key()] += n; d.perKey[p.key()] == 0 {
			delete(d.perKey, p.key())
		}
	}
}

// Leave says that the connection has ended. If a seat is held for it, room says
// where, and the pass counts for as long as that lasts. Only the first call counts.
func (p *Pass) Leave(room string) {
	d := p.door
	d.mu.Lock()
	defer d.mu.Unlock()
	switch {
	case p.state == open && room != "":
		d.hold(p, room)
	case p.state != held:
		d.move(p, void)
	}
}

// keyIsSpent counts a key's held seats too, or one connection at a time could
// fill any number of seats and rooms. They have an allowance of their own, so
// that a key at its cap can still resume.
func (d *Door) keyIsSpent(key string) bool {
	live, limit := d.perKey[key], d.limits.ConnsPerKey
	return limit > 0 && (live >= limit || live+d.stillHeld(d.heldByKey, key) >= 2*limit)
}

// stillHeld counts the passes of one list, and forgets those whose seats were
// resumed, have expired or were taken back.
func (d *Door) stillHeld(lists map[string][]*Pass, name string) int {
	list := slices.DeleteFunc(lists[name], func(p *Pass) bool {
		if p.state == held && p.Use() == share.Gone {
			d.move(p, void)
		}
		return p.state != held
	})
	if lists[name] = list; len(list) == 0 {
		delete(lists, name)
	}
	return len(list)
}

func (d *Door) forgetFreedSeats() {
	for _, lists := range []map[string][]*Pass{d.heldByRoom, d.heldByKey} {
		for name := range lists {
			d.stillHeld(lists, name)
		}
	}
}

// Sweep forgets what time has outdated. Call it now and then.
func (d *Door) Sweep() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.surveys.Expire()
	d.forgetFreedSeats()
}
