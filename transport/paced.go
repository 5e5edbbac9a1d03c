package transport

import (
	"errors"
	"slices"
	"time"

	"github.com/tinyfps/tinyfps/proto"
)

// The paced path. Nobody sees an input before the next snapshot, so a seated
// player's socket leaves Go's poller and is read once and written once per
// snapshot, by the goroutine of its room's timer. That saves a wake-up and two
// system calls on every input.

const (
	pacedBuffer = 2 << 10
	pacedReads  = 8 // at most, of one socket in one wake-up
)

var errWouldBlock = errors.New("the socket is not ready")

// every is the room's timer.
func (m *home) every(period time.Duration, wake func(time.Time)) (stop func()) {
	h := m.hub
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.timer(period, m.index, func(now time.Time, late time.Duration) {
		h.counters.woke(late)
		// A stopped timer may still be inside a slow hook.
		if m.pumping.TryLock() {
			defer m.pumping.Unlock()
			m.pump(now, wake)
		}
	})
}

// pump drains the paced sockets, wakes the room, and writes what that produced.
func (m *home) pump(now time.Time, wake func(time.Time)) {
	if !m.leased() {
		return
	}
	m.mu.Lock()
	m.paced, m.arrivals = append(m.paced, m.arrivals...), nil
	m.mu.Unlock()
	if m.scratch == nil && len(m.paced) > 0 {
		m.scratch = make([]byte, pacedBuffer)
	}
	m.paced = slices.DeleteFunc(m.paced, func(s *socket) bool { return !s.drain(m.scratch) })
	wake(now)
	for _, s := range m.paced {
		s.mu.Lock()
		s.batching = false
		s.flush()
		s.mu.Unlock()
	}
}

// adopt has the room's timer read a socket from now on.
func (m *home) adopt(s *socket) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.arrivals = append(m.arrivals, s)
}

// drain reads what has arrived, and reports whether the socket is still paced.
func (s *socket) drain(buf []byte) bool {
	for range pacedReads {
		s.mu.Lock()
		if !s.fd.valid() {
			s.mu.Unlock()
			return false
		}
		s.batching = true
		n, err := s.fd.read(buf)
		s.mu.Unlock()
		if n > 0 {
			s.received(buf[:n])
		} else if !errors.Is(err, errWouldBlock) {
			s.end(proto.Dropped)
		}
		if n < len(buf) {
			break
		}
	}
	return true
}

// writePaced writes as much as the kernel takes; the rest waits for the next
// wake-up. The caller holds s.mu.
func (s *socket) writePaced() {
	for s.refill() {
		n, err := s.fd.write(s.wire)
		if err != nil && !errors.Is(err, errWouldBlock) {
			s.breakOff()
			return
		}
		s.wrote(n)
		if len(s.wire) > 0 {
			return
		}
	}
}
