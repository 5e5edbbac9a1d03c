package transport

import (
	"bytes"
	"crypto/rand"
	"time"

	"github.com/lxzan/gws"
)

const (
	// linger is how long a closing socket may take to say goodbye.
	linger = time.Second
	// longestSweep is the most time that one sweep counts, so that a host that
	// was paused does not blame its clients for the silence.
	longestSweep = time.Second
)

// startSweep starts the one timer behind every socket's timeouts, pings and
// rates. It runs only while there are sockets. The caller holds h.mu.
func (h *Hub) startSweep() (stop func()) {
	l := &h.cfg.Limits
	refill := min(float64(l.FrameBurst)/float64(l.FrameRate), float64(l.ByteBurst)/float64(l.ByteRate), 1)
	shortest := min(time.Duration(refill*float64(time.Second)), l.JoinTimeout, l.PingInterval, l.PongTimeout-l.PingInterval)
	period := max(shortest/4, 5*time.Millisecond)
	var last time.Time
	return h.timer(period, 0, func(now time.Time, _ time.Duration) {
		elapsed := period
		if !last.IsZero() {
			elapsed = max(now.Sub(last), 0)
		}
		last = now
		h.forgetFreedSeats()
		for _, s := range h.allSockets() {
			if s.sweep(elapsed) {
				s.cut()
			}
		}
	})
}

// A watch is one socket's timeouts. Each starts at the next sweep after its
// cause, so that none fires early.
type watch struct {
	age                time.Duration // from the first sweep
	swept              bool
	joined             bool
	joinFrom           time.Duration
	joinRestarted      bool
	lastPing, lastPong time.Duration
	// nonce is the payload of pings until one is answered. Nobody can guess it,
	// so a client that has stopped reading cannot go on answering.
	nonce     [8]byte
	pinging   bool
	lingering bool
	lingered  time.Duration
}

func (w *watch) restartJoin() { w.joinRestarted = true }

func (w *watch) pong(payload []byte) {
	if w.pinging && bytes.Equal(payload, w.nonce[:]) {
		w.pinging, w.lastPong = false, w.age
	}
}

// sweep moves the socket's time on, and reports whether it must be cut.
func (s *socket) sweep(elapsed time.Duration) (cut bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	w, limits := &s.watch, &s.hub.cfg.Limits
	if !s.started {
		return false
	}
	if s.closing {
		if w.lingering {
			w.lingered += elapsed
		}
		w.lingering = true
		return w.lingered >= linger
	}
	s.meter.refill(elapsed)
	if w.swept {
		w.age += min(elapsed, longestSweep)
	}
	if w.joinRestarted {
		w.joinFrom = w.age
	}
	w.swept, w.joinRestarted = true, false
	switch {
	case !w.joined && w.age-w.joinFrom >= limits.JoinTimeout:
		s.endLocked(noJoin, noJoin)
	case w.age-w.lastPong >= limits.PongTimeout:
		s.endLocked(noPong, noPong)
	case w.age-w.lastPing >= limits.PingInterval:
		if !w.pinging {
			_, _ = rand.Read(w.nonce[:]) // It never fails.
		}
		w.pinging, w.lastPing = true, w.age
		s.sendControl(gws.OpcodePing, w.nonce[:])
	}
	return false
}
