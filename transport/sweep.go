package transport

import (
	"time"

	"github.com/tinyfps/tinyfps/transport/internal/gate"
	"github.com/tinyfps/tinyfps/transport/internal/socket"
)

// register has a socket swept, and ended by Shutdown, until unregister.
func (h *Hub) register(s *socket.Socket) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.closed {
		return gate.ErrShutDown
	}
	h.sockets[s] = struct{}{}
	if h.stopSweep == nil {
		h.stopSweep = h.startSweep()
	}
	return nil
}

func (h *Hub) unregister(s *socket.Socket) {
	h.mu.Change(func() {
		delete(h.sockets, s)
		if len(h.sockets) == 0 && h.stopSweep != nil {
			h.stopSweep()
			h.stopSweep = nil
		}
	})
}

// startSweep starts the one timer behind every socket's timeouts, pings and
// rates. It runs only while there are sockets.
func (h *Hub) startSweep() (stop func()) {
	period := socket.SweepPeriod(&h.gate.Limits)
	var last time.Time
	return h.clock.start(period, 0, func(now time.Time, _ time.Duration) {
		elapsed := period
		if !last.IsZero() {
			elapsed = max(now.Sub(last), 0)
		}
		last = now
		h.gate.ForgetFreedSeats()
		for _, s := range h.allSockets() {
			s.Sweep(elapsed)
		}
	})
}
