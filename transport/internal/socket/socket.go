// Package socket manages one client's WebSocket: its send queue, its rate limits, its timeouts and its
// closing. It sees the room as a [room.Peer], and does not depend on the hub.
//
// A socket is served in one of two ways. On the portable path, one goroutine blocks in Read and another in
// Write. On the paced path the socket has no goroutine, and its room's [Group] reads and writes it once for
// each snapshot.
package socket

import (
	"errors"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport/internal/ws"
)

// A state is where a socket is in its life. It only ever moves down this list.
type state uint8

const (
	opening   state = iota // the room has it, but net/http still has the connection
	stillborn              // it ended while opening, and will be closing once started
	portable
	paced
	closing // the close frame is queued, and it is back on the portable path
)

// A berth is the room that a socket belongs to.
type berth struct {
	peer     *room.Peer
	spare    *parserSlot // the room's
	pressure *pressure   // the room's
	adopt    func(*Socket)
}

// A Socket is one client's WebSocket, and its room's [room.Conn]. Its methods are
// safe for concurrent use. Nothing blocks or calls the room while it holds mu.
type Socket struct {
	env    *Env
	ration func(bytes int) bool
	midway parserSlot
	loops  sync.WaitGroup // the portable path's goroutines

	// Start sets these.
	conn   net.Conn
	wire   ws.Detachable // at the bottom of conn, or nil if the socket cannot be paced
	berth  atomic.Pointer[berth]
	seeOut func(from state) // runs on a goroutine of its own, once closing

	mu       sync.Mutex
	state    state
	writable sync.Cond // wakes the portable path's writer
	corked   bool      // the group is about to flush
	out      outbox
	chunk    []byte // taken from out and not yet written
	writeErr error
	behind   bool // and counted in pressure
	inPlay   bool // it has a seat, and has had all that came with it
	meter    meter
	throttle throttle
	watch    watch
	reason   proto.Reason // why it ended
	label    proto.Reason // what the reason is counted as
}

// New returns a socket that queues outgoing frames until [Socket.Start]. The socket calls ration before it
// sends each chunk of a map. ration reports whether the chunk may be sent, and if so charges for it.
func New(env *Env, ration func(bytes int) bool) *Socket {
	s := &Socket{env: env, ration: ration, meter: newMeter(env.Limits)}
	s.writable.L = &s.mu
	return s
}

// Send queues a frame from the room.
func (s *Socket) Send(f room.Frame) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if f.Text {
		s.watch.sent(f)
	}
	if !s.takesMore(f.Kind) {
		return
	}
	if s.out.push(f) && f.Kind == room.Snapshot {
		s.env.SkippedSnapshots.Add(1)
	}
	s.queued()
}

// sendControl queues a ping or a pong. The caller holds s.mu, as for all the
// unexported methods in this file.
func (s *Socket) sendControl(op ws.Opcode, payload []byte) {
	if s.takesMore(room.Reliable) {
		s.out.pushControl(op, payload)
		s.queued()
	}
}

// takesMore drops a client that is far past its limit and about to get more. Asking
// before a frame is queued lets a single large one through.
func (s *Socket) takesMore(kind room.Kind) bool {
	if kind == room.Reliable && s.out.unsent()/burstFactor > s.env.Limits.UnsentBytes {
		s.end(tooSlow, tooSlow)
	}
	return !s.ended() && s.writeErr == nil
}

func (s *Socket) queued() {
	if !s.corked || s.out.unsent() > chunkSize {
		s.flush()
	}
	s.notePressure()
}

// notePressure tells the room's senders whether this reader is worth waiting for.
func (s *Socket) notePressure() {
	open := s.state == portable || s.state == paced
	behind := open && s.out.unsent() > chunkSize && s.watch.stalled.elapsed < stallTime
	if behind && !s.behind {
		s.berth.Load().pressure.behind.Add(1)
	} else if s.behind && !behind {
		s.berth.Load().pressure.behind.Add(-1)
	}
	s.behind = behind
}

// flush wakes the writer or, on the paced path, writes as much as the kernel takes.
func (s *Socket) flush() {
	if s.state != paced {
		s.writable.Signal()
		return
	}
	err := s.wire.Flush()
	for ; err == nil && s.refill(); err = s.wire.Flush() {
		// TLS writes record after record, which the wire would take for a clog.
		s.wrote(s.conn.Write(s.chunk[:min(len(s.chunk), maxUnsent/2)]))
	}
	if err != nil && !errors.Is(err, ws.ErrNotReady) {
		s.wrote(0, err)
	}
}

// refill reports whether s.chunk has something to write. The caller is the only
// writer.
func (s *Socket) refill() bool {
	if len(s.chunk) == 0 && s.writeErr == nil && !s.out.empty() {
		var frames int
		s.chunk, frames = s.out.take(s.chunk, s.mayTakeMap)
		s.env.FramesOut.Add(uint64(frames))
	}
	return len(s.chunk) > 0
}

// mayTakeMap rations every map but those that a game changes to while the client
// plays, for which the client did not ask.
func (s *Socket) mayTakeMap() bool { return s.inPlay || s.ration(chunkSize) }

// wrote takes the result of writing s.chunk. An error only stops the writing. The
// reader ends the socket, once it has seen whether the client said goodbye first.
func (s *Socket) wrote(n int, err error) {
	s.env.BytesOut.Add(uint64(n))
	s.chunk = trim(s.chunk, n)
	if err != nil {
		s.writeErr, s.chunk = err, nil
	}
	s.watch.stalled = stopwatch{}
	s.notePressure()
}

// Close ends the socket at the room's request.
func (s *Socket) Close(reason proto.Reason) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.end(reason, ByRoom(reason.Code))
}

// End ends the socket for one of the server's own reasons. It does not block. If the socket has already ended,
// the earlier reason is kept.
func (s *Socket) End(reason proto.Reason) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.end(reason, reason)
}

func (s *Socket) end(reason, label proto.Reason) {
	if s.ended() {
		return
	}
	s.reason, s.label = reason, label
	s.out.finish(reason)
	s.meter.close()
	if s.state == opening {
		s.state = stillborn
		return
	}
	go s.seeOut(s.state)
	s.state = closing
	s.notePressure()
	s.writable.Signal()
}

func (s *Socket) ended() bool { return s.state == stillborn || s.state == closing }

// Cut unblocks every call on a closing socket. It closes the connection beneath TLS, because closing TLS can
// block for seconds.
func (s *Socket) Cut() {
	s.mu.Lock()
	isClosing := s.state == closing
	s.mu.Unlock()
	if isClosing {
		ws.Innermost(s.conn).Close()
	}
}

// Sweep advances the socket's clock. All timeouts, pings and rate limits run on that clock, so no read or
// write needs a deadline.
func (s *Socket) Sweep(elapsed time.Duration) {
	s.mu.Lock()
	overdue := s.state == closing && s.watch.closing.advance(min(elapsed, lingerStep)) >= linger
	if s.state == portable || s.state == paced {
		s.sweepOpen(elapsed)
	}
	s.mu.Unlock()
	if overdue {
		s.Cut()
	}
}

func (s *Socket) sweepOpen(elapsed time.Duration) {
	s.meter.refill(elapsed)
	s.throttle.refill(elapsed, s.env.Limits)
	if s.out.allowance.sweep() {
		s.queued()
	}
	if s.out.empty() {
		s.watch.stalled = stopwatch{}
		s.inPlay = s.inPlay || s.watch.joined && s.berth.Load().peer.Seated()
	} else {
		s.writable.Signal() // A map may be waiting for its ration.
	}
	switch timeout, ping := s.watch.advance(elapsed, s.out.unsent(), s.env.Limits); {
	case timeout != nil:
		s.end(*timeout, *timeout)
	case ping != nil:
		s.sendControl(ws.Ping, ping)
	}
	s.notePressure()
}
