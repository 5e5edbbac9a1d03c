package socket

import (
	"bytes"
	"crypto/rand"
	"time"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport/internal/gate"
)

const (
	// linger is how long a closing socket may take to say goodbye.
	linger = time.Second
	// lingerStep is the most of it that one sweep counts, so that a pause of the server
	// does not cost the client its close frame.
	lingerStep = linger / 4
	// longestSweep is the most time that one sweep counts, so that a server that
	// was paused does not blame its clients for the silence.
	longestSweep = time.Second
	// A client that is past Limits.UnsentBytes is dropped once its backlog has not
	// shrunk for backlogPatience, or at once at burstFactor times the limit.
	backlogPatience = 3 * time.Second
	burstFactor     = 8
	// stallTime is how long a client may take nothing before senders stop
	// slowing down for it.
	stallTime = time.Second
)

// SweepPeriod returns how often [Socket.Sweep] must be called to enforce the limits.
func SweepPeriod(l *gate.Limits) time.Duration {
	refill := min(float64(l.FrameBurst)/float64(l.FrameRate), float64(l.ByteBurst)/float64(l.ByteRate), 1)
	shortest := min(time.Duration(refill*float64(time.Second)), l.JoinTimeout, l.PingInterval, l.PongTimeout-l.PingInterval)
	return max(shortest/4, 5*time.Millisecond)
}

// A stopwatch starts at the first sweep after it is reset, so that no timeout
// fires early.
type stopwatch struct {
	running bool
	elapsed time.Duration
}

func (s *stopwatch) advance(d time.Duration) time.Duration {
	if s.running {
		s.elapsed += d
	}
	s.running = true
	return s.elapsed
}

// A watch is one socket's timeouts.
type watch struct {
	joined                   bool
	joining, opened, closing stopwatch
	lastPing, lastPong       time.Duration // by opened
	// nonce is the payload of pings until one is answered. Nobody can guess it,
	// so a client that has stopped reading cannot go on answering.
	nonce []byte

	swamped stopwatch // since the backlog was within its limit, or shrank
	backlog int       // at the last sweep
	stalled stopwatch // since the last write
}

var (
	fullFrame = proto.Full{}.Append(nil)
	waitStart = bytes.TrimSuffix(proto.Wait{}.Append(nil), []byte("0}"))
)

// sent follows the room's answers to a join. A roster or a place in line ends the
// time to join, and "full" starts it again.
func (w *watch) sent(f room.Frame) {
	switch {
	case w.joined:
	case f.Kind == room.Roster, bytes.HasPrefix(f.Data, waitStart):
		w.joined = true
	case bytes.Equal(f.Data, fullFrame):
		w.joining = stopwatch{}
	}
}

func (w *watch) pong(payload []byte) {
	if w.nonce != nil && bytes.Equal(payload, w.nonce) {
		w.nonce, w.lastPong = nil, w.opened.elapsed
	}
}

// advance moves an open socket's time on. It returns the timeout that has run
// out, or else the payload of a ping that is due, or neither.
func (w *watch) advance(elapsed time.Duration, backlog int, limits *gate.Limits) (timeout *proto.Reason, ping []byte) {
	elapsed = min(elapsed, longestSweep)
	if backlog <= limits.UnsentBytes || backlog < w.backlog {
		w.swamped = stopwatch{}
	}
	w.backlog = backlog
	w.stalled.advance(elapsed)
	switch age := w.opened.advance(elapsed); {
	case w.swamped.advance(elapsed) >= backlogPatience:
		return &tooSlow, nil
	case !w.joined && w.joining.advance(elapsed) >= limits.JoinTimeout:
		return &noJoin, nil
	case age-w.lastPong >= limits.PongTimeout:
		return &noPong, nil
	case age-w.lastPing >= limits.PingInterval:
		if w.nonce == nil {
			w.nonce = make([]byte, 8)
			_, _ = rand.Read(w.nonce) // It never fails.
		}
		w.lastPing = age
		return nil, w.nonce
	}
	return nil, nil
}
