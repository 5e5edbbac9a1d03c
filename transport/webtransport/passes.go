package webtransport

import (
	"context"
	"crypto/rand"
	"net/netip"
	"sync"

	"github.com/tinyfps/tinyfps/transport/internal/gate"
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
	mu      sync.Mutex
	waiting gate.Crowd[pass, chan session]
}

// give returns a new pass. arrival gets its session, or is closed if the pass is withdrawn.
func (ps *passes) give(client netip.Addr) (p pass, arrival <-chan session) {
	_, _ = rand.Read(p[:]) // It never fails.
	ps.mu.Lock()
	defer ps.mu.Unlock()
	if ps.waiting.Len() == maxPasses {
		close(ps.waiting.Evict())
	}
	arrives := make(chan session, 1)
	ps.waiting.Add(p, prefixesOf(client)[siteLevel], arrives)
	return p, arrives
}

// use hands a session to the request that has its pass, and reports whether there is one.
func (ps *passes) use(p pass, s session) bool {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	arrival, ok := ps.waiting.Remove(p)
	if ok {
		arrival <- s
	}
	return ok
}

// withdraw does nothing to a pass that has been used.
func (ps *passes) withdraw(p pass) {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	if arrival, ok := ps.waiting.Remove(p); ok {
		close(arrival)
	}
}
