package webtransport

import (
	"context"
	"crypto/rand"
	"net/netip"
	"sync"

	"github.com/tinyfps/tinyfps/transport/webtransport/internal/link"
)

const maxPasses = 1024

// A pass ties a session to a WebSocket request that came over TCP. It works once.
type pass [16]byte

// A session is one whose client has shown a pass.
type session struct {
	link.Session
	life context.Context
	key  string // of the handshake that the client expects an answer to
}

// passes are the requests that wait for a session. They are under none of the hub's
// caps, so when there are too many, the oldest of the network that has the most ends.
// Behind a proxy, where all are of one network, that is the oldest of all.
type passes struct {
	mu        sync.Mutex
	waiting   map[pass]*waiter
	byNetwork map[netip.Prefix]int
	given     uint64
}

type waiter struct {
	network netip.Prefix
	number  uint64
	arrival chan session
}

// give returns a new pass. arrival gets its session, or is closed if the pass is withdrawn.
func (ps *passes) give(client netip.Addr) (p pass, arrival <-chan session) {
	_, _ = rand.Read(p[:]) // It never fails.
	ps.mu.Lock()
	defer ps.mu.Unlock()
	if ps.waiting == nil {
		ps.waiting, ps.byNetwork = map[pass]*waiter{}, map[netip.Prefix]int{}
	}
	if len(ps.waiting) == maxPasses {
		close(ps.remove(ps.firstToGo()).arrival)
	}
	ps.given++
	w := &waiter{prefixesOf(client)[siteLevel], ps.given, make(chan session, 1)}
	ps.waiting[p] = w
	ps.byNetwork[w.network]++
	return p, w.arrival
}

// use hands a session to the request that has its pass, and reports whether there is one.
func (ps *passes) use(p pass, s session) bool {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	w := ps.remove(p)
	if w != nil {
		w.arrival <- s
	}
	return w != nil
}

// withdraw does nothing to a pass that has been used.
func (ps *passes) withdraw(p pass) {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	if w := ps.remove(p); w != nil {
		close(w.arrival)
	}
}

// remove needs ps.mu, as does firstToGo.
func (ps *passes) remove(p pass) *waiter {
	w := ps.waiting[p]
	if w != nil {
		delete(ps.waiting, p)
		if ps.byNetwork[w.network]--; ps.byNetwork[w.network] == 0 {
			delete(ps.byNetwork, w.network)
		}
	}
	return w
}

func (ps *passes) firstToGo() (first pass) {
	most, oldest := 0, uint64(0)
	for p, w := range ps.waiting {
		if n := ps.byNetwork[w.network]; n > most || n == most && w.number < oldest {
			first, most, oldest = p, n, w.number
		}
	}
	return first
}
