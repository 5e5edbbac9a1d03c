package transport

import (
	"runtime"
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
			h.gate.SetOverloaded(false)
		}
	})
}

func (h *Hub) load() load {
	l := h.punctuality.load()
	if h.cfg.Every == nil { // CPU time says nothing against a clock of the caller's.
		l.busy = cpuTime() / time.Duration(runtime.GOMAXPROCS(0))
	}
	return l
}

func (h *Hub) setOverloaded(overloaded bool) {
	h.mu.Lock()
	h.gate.SetOverloaded(overloaded && len(h.sockets) > 0) // The sweep may just have stopped.
	h.mu.Unlock()
	if overloaded {
		h.gate.Log.Warn("the rooms are steadily late, so no new ones open")
	} else {
		h.gate.Log.Info("the rooms are on time again")
	}
}

// startSweep starts the one timer behind every socket's timeouts, pings and
// rates. It runs only while there are sockets.
func (h *Hub) startSweep() (stop func()) {
	period := socket.SweepPeriod(&h.gate.Limits)
	judge := loadJudge{start: h.load()}
	var last time.Time
	return h.clock.start(period, 0, func(now time.Time, _, _ time.Duration) {
		elapsed := period
		if !last.IsZero() {
			elapsed = max(now.Sub(last), 0)
		}
		last = now
		if judge.review(h.load(), elapsed) {
			h.setOverloaded(judge.overloaded)
		}
		h.forgetLists()
		h.gate.ForgetFreedSeats()
		for _, s := range h.allSockets() {
			s.Sweep(elapsed)
		}
	})
}
