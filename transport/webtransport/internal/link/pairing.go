package link

import (
	"slices"
	"sync"
)

// This file's JavaScript twin is transport/web/client/net/webtransport/pairing.js.

const (
	// steadyStamps is how many stamps in a row must each acknowledge two inputs before
	// inputs are paired. A link that loses 5% of its packets rarely gets that far.
	steadyStamps = 30
	// After every probeStamps stamps, both inputs of one pair are sent at once.
	probeStamps       = 15
	maxUnacknowledged = 1000
)

// A pairing decides which inputs can wait for the next input's datagram.
//
// A room reads inputs once for each snapshot, usually two at a time, so the first of the
// two waits at the server for the second. On a steady link it can wait at the client
// instead, at no cost in latency. That halves the server's incoming packets, and lets
// QUIC's acknowledgements ride on the snapshots.
//
// Loss, jitter or clock drift shows as a stamp that acknowledges more or fewer than two
// inputs, and ends the pairing. The probes show drift that would let a held input make an
// earlier snapshot.
type pairing struct {
	mu     sync.Mutex
	ends   []uint32 // the offset after each input that is not acknowledged
	steady int      // stamps in a row that have acknowledged two inputs
}

// hold records an input that ends at an offset, and reports whether it can wait.
func (p *pairing) hold(end uint32) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.ends) == maxUnacknowledged { // The server is sending no stamps.
		p.ends, p.steady = p.ends[:0], 0
	}
	p.ends = append(p.ends, end)
	return p.steady >= steadyStamps && p.steady%probeStamps != 0 && len(p.ends)%2 == 1
}

// acknowledge records a stamp.
func (p *pairing) acknowledge(taken uint32) {
	p.mu.Lock()
	defer p.mu.Unlock()
	before := len(p.ends)
	p.ends = slices.DeleteFunc(p.ends, func(end uint32) bool { return int32(taken-end) >= 0 })
	if before-len(p.ends) == 2 {
		p.steady++
	} else {
		p.steady = 0
	}
}
