package link

import (
	"slices"
	"sync"
)

// This file's JavaScript twin is transport/web/client/net/webtransport/pairing.js.

const (
	// A link scores one for each stamp that acknowledges exactly two inputs, and loses
	// irregularCost for any other stamp. Inputs are paired from steadyScore on. One late
	// frame, which makes two stamps irregular, leaves a link with the top score paired. A
	// link that loses 5% of its packets is rarely paired.
	steadyScore, topScore, irregularCost = 30, 55, 12
	// After every probeStamps stamps, both inputs of one pair are sent at once.
	probeStamps = 15

	maxUnacknowledged = 1000
)

// A pairing decides which inputs can wait for the next input's datagram.
//
// A room reads inputs once for each snapshot, usually two at a time, so the first of the
// two waits at the server for the second. On a steady link it can wait at the client
// instead, at no cost in latency. That halves the server's incoming packets, and lets
// QUIC's acknowledgements ride on the snapshots.
//
// Loss and jitter show as stamps that acknowledge more or fewer than two inputs, and end
// the pairing. If clock drift would let a held input make an earlier snapshot, the next
// probe does make it, which shifts the pairs by one input.
type pairing struct {
	mu     sync.Mutex
	ends   []uint32 // the offset after each input that is not acknowledged
	score  int
	stamps int // since the last probe
}

// hold records an input that ends at an offset, and reports whether it can wait.
func (p *pairing) hold(end uint32) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.ends) == maxUnacknowledged { // The server is sending no stamps.
		p.ends, p.score = p.ends[:0], 0
	}
	p.ends = append(p.ends, end)
	return p.score >= steadyScore && p.stamps != 0 && len(p.ends)%2 == 1
}

// acknowledge records a stamp.
func (p *pairing) acknowledge(taken uint32) {
	p.mu.Lock()
	defer p.mu.Unlock()
	before := len(p.ends)
	p.ends = slices.DeleteFunc(p.ends, func(end uint32) bool { return int32(taken-end) >= 0 })
	if before-len(p.ends) == 2 {
		p.score = min(p.score+1, topScore)
	} else {
		p.score = max(p.score-irregularCost, 0)
	}
	p.stamps = (p.stamps + 1) % probeStamps
}
