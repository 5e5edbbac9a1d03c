package transport

import (
	"net/http"
	"slices"

	"github.com/tinyfps/tinyfps/room"
)

// register counts a socket against the limits, until unregister.
func (h *Hub) register(s *socket) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	switch limits := &h.cfg.Limits; {
	case h.closed:
		return errShutDown
	case len(h.sockets) >= limits.Conns:
		return Refusal{http.StatusServiceUnavailable, "too many connections"}
	case limits.ConnsPerKey > 0 && s.key != "" && h.keyIsSpent(s.key):
		return Refusal{http.StatusTooManyRequests, "too many connections from this client"}
	}
	h.sockets[s] = struct{}{}
	h.perKey[s.key]++
	if h.stopSweep == nil {
		h.stopSweep = h.startSweep()
	}
	return nil
}

func (h *Hub) unregister(s *socket) {
	h.shrink(func() {
		delete(h.sockets, s)
		if h.perKey[s.key]--; h.perKey[s.key] == 0 {
			delete(h.perKey, s.key)
		}
		if h.cfg.Limits.ConnsPerKey > 0 && s.key != "" && s.peer != nil && s.peer.Seated() {
			h.held[s.key] = append(h.held[s.key], s.peer)
		}
		if len(h.sockets) == 0 {
			h.stopSweep()
			h.stopSweep = nil
		}
	})
}

// keyIsSpent counts a key's held seats too, or one connection at a time could
// fill any number of seats and rooms. They have an allowance of their own, so
// that a key at its cap can still resume. The caller holds h.mu.
func (h *Hub) keyIsSpent(key string) bool {
	live, limit := h.perKey[key], h.cfg.Limits.ConnsPerKey
	return live >= limit || live+h.heldSeats(key) >= 2*limit
}

// heldSeats also forgets the key's seats that were resumed or have expired.
func (h *Hub) heldSeats(key string) int {
	peers := slices.DeleteFunc(h.held[key], func(p *room.Peer) bool { return !p.Seated() })
	if h.held[key] = peers; len(peers) == 0 {
		delete(h.held, key)
	}
	return len(peers)
}

func (h *Hub) forgetFreedSeats() {
	h.mu.Lock()
	defer h.mu.Unlock()
	for key := range h.held {
		h.heldSeats(key)
	}
}
