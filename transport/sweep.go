package transport

import (
	"runtime"
	"time"

	"github.com/tinyfps/tinyfps/transport/internal/gate"
	"github.com/tinyfps/tinyfps/transport/internal/share"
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
			h.pacer.rest()
		}
	})
}

func (h *Hub) load() load {
	l, cores := h.wakeStats.load(), time.Duration(runtime.GOMAXPROCS(0))
	l.covered, l.worked = l.covered/cores, l.worked/cores
	if h.cfg.Every == nil { // CPU time says nothing against a clock of the caller's.
		l.busy = cpuTime() / cores
	}
	return l
}

// takeVerdict acts on how the host fared in a window of some length.
func (h *Hub) takeVerdict(overloaded bool, w window, length time.Duration) {
	h.pacer.review(w)
	h.mu.Lock()
	defer h.mu.Unlock()
	h.allCores = w.cores(runtime.GOMAXPROCS(0))
	for _, m := range h.rooms {
		m.cores = float64(m.wakes.takeWork()) / float64(length)
	}
	overloaded = overloaded && len(h.sockets) > 0 // The sweep may just have stopped.
	switch was := h.gate.Overloaded(); {
	case overloaded && !was:
		h.gate.Log.Warn("the server is short of CPU, so it refuses new rooms")
	case was && !overloaded:
		h.gate.Log.Info("the server is no longer overloaded")
	}
	h.gate.SetOverloaded(overloaded)
	if overloaded && w.hurts() && !h.settling() {
		h.shed()
	}
}

// refillRations counts from the last sweep, even if the timer has stopped since.
func (h *Hub) refillRations(now time.Time) {
	h.mu.Lock()
	elapsed := max(now.Sub(h.sweptAt), 0)
	h.sweptAt = now
	h.mu.Unlock()
	if !h.ration.InUse() {
		return
	}
	var seated [][]string
	for _, m := range h.allMembers() {
		if m.use() == share.Playing {
			seated = append(seated, m.groups)
		}
	}
	h.ration.Refill(elapsed, seated)
}

// forgetOutdated drops what is kept only until the next sweep.
func (h *Hub) forgetOutdated() {
	h.gate.Sweep()
	h.mu.Lock()
	defer h.mu.Unlock()
	h.roomSurveys.Expire()
	h.cpuSurveys.Expire()
	h.swaps.others, h.swaps.majority = 0, 0
	for _, p := range h.pools {
		p.list = nil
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
		h.uptime.Add(int64(elapsed))
		h.forgetOutdated()
		if length := judge.review(h.load(), elapsed); length > 0 {
			h.takeVerdict(judge.overloaded, judge.last, length)
		}
		h.refillRations(now)
		for _, s := range h.allSockets() {
			s.Sweep(elapsed)
		}
	})
}
