package socket

import (
	"bytes"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tinyfps/tinyfps/transport/internal/gate"
)

// A game may relay what one player says to all the others, and a burst that is
// within the sender's limits can be more than their links carry. So while any
// reader in a room is behind, each sender's messages reach the room at a small
// share of its rate, and the rest wait here. Inputs never wait.

// slowShare is the part of its byte rate that a slowed sender keeps.
const slowShare = 1.0 / 8

// A pressure is what the sockets of one room know of each other.
type pressure struct {
	behind atomic.Int32 // readers that are working through a backlog

	mu sync.Mutex
	// slowed has a function for each sender whose messages wait. It delivers what
	// it may, and reports whether that was all.
	slowed []func() (done bool)
}

func (p *pressure) slow(release func() bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.slowed = append(p.slowed, release)
}

// relieve gives each slowed sender a turn.
func (p *pressure) relieve() {
	p.mu.Lock()
	slowed := p.slowed
	p.slowed = nil
	p.mu.Unlock()
	for _, release := range slowed {
		if !release() {
			p.slow(release)
		}
	}
}

// A throttle holds one sender's messages back.
type throttle struct {
	spent   float64  // bytes, which time pays off at the slow rate
	waiting [][]byte // the first stays until the room has it, so that none passes it
	size    int
}

func (t *throttle) refill(elapsed time.Duration, l *gate.Limits) {
	t.spent = max(t.spent-elapsed.Seconds()*float64(l.ByteRate)*slowShare, 0)
}

// allows reports whether a message may go to the room now, and if so charges for it.
func (t *throttle) allows(message []byte, p *pressure, l *gate.Limits) bool {
	spent, burst := t.spent+float64(len(message)), float64(l.MessageBytes)
	if spent > burst && p.behind.Load() > 0 {
		return false
	}
	t.spent = min(spent, burst)
	return true
}

func (t *throttle) hold(message []byte) {
	t.waiting, t.size = append(t.waiting, bytes.Clone(message)), t.size+len(message)+heldCost
}

func (t *throttle) dropFirst() {
	t.size -= len(t.waiting[0]) + heldCost
	t.waiting = slices.Delete(t.waiting, 0, 1)
}

// heldCost is counted for each message on top of its bytes, so that empty ones
// cannot pile up.
const heldCost = 6
