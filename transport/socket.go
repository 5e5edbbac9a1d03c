package transport

import (
	"bytes"
	"io"
	"net"
	"sync"

	"github.com/lxzan/gws"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
)

// Why the hub itself ends a connection. Those with the code of [proto.Dropped]
// get no close frame, since the client is not reading.
var (
	tooManyFrames = proto.Reason{Code: proto.Policy.Code, Text: "too many frames"}
	tooManyBytes  = proto.Reason{Code: proto.Policy.Code, Text: "too many bytes"}
	noJoin        = proto.Reason{Code: proto.Policy.Code, Text: "no join in time"}
	noPong        = proto.Reason{Code: proto.Dropped.Code, Text: "no pong in time"}
	tooSlow       = proto.Reason{Code: proto.Dropped.Code, Text: "too much unsent data"}
)

var fullFrame = proto.Full{}.Append(nil)

// A socket is one client's WebSocket, and its room's [room.Conn]. Nothing blocks
// or calls the room while it holds mu.
type socket struct {
	hub    *Hub
	key    string
	home   *home // home and peer are set before start
	peer   *room.Peer
	midway parserSlot
	loops  sync.WaitGroup // readLoop and writeLoop

	mu       sync.Mutex
	writable sync.Cond          // wakes writeLoop
	conn     io.ReadWriteCloser // on the portable path
	fd       rawFD              // on the paced path
	batching bool               // the room's timer will flush soon
	out      outbox
	wire     []byte // taken from out and not yet written
	broken   bool   // a write failed
	meter    meter
	watch    watch
	started  bool
	closing  bool
	reason   proto.Reason
	label    proto.Reason // what the reason is counted as
}

func newSocket(h *Hub, key string) *socket {
	s := &socket{hub: h, key: key, meter: newMeter(&h.cfg.Limits)}
	s.writable.L = &s.mu
	return s
}

// start takes over conn, beginning with the handshake's reply.
func (s *socket) start(conn net.Conn, reply, early []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.started, s.wire = true, reply
	s.goPortable(conn, early)
	if s.closing {
		go s.finish()
	}
}

// Send queues a frame from the room.
func (s *socket) Send(f room.Frame) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if f.Kind == room.Roster && !s.watch.joined {
		// A client makes sense of nothing before its first roster.
		s.watch.joined, f.Kind = true, room.Reliable
	} else if f.Text && bytes.Equal(f.Data, fullFrame) {
		s.watch.restartJoin()
	}
	if !s.takesMore(f.Kind) {
		return
	}
	if s.out.push(f) && f.Kind == room.Snapshot {
		s.hub.counters.skippedSnapshots.Add(1)
	}
	s.queued()
}

// sendControl queues a ping or a pong. The caller holds s.mu.
func (s *socket) sendControl(opcode gws.Opcode, payload []byte) {
	if s.takesMore(room.Reliable) {
		s.out.pushControl(opcode, payload)
		s.queued()
	}
}

// takesMore drops a client that is past its limit and about to get more. Asking
// before a frame is queued lets a single large one through.
func (s *socket) takesMore(kind room.Kind) bool {
	if kind == room.Reliable && s.out.unsent() > s.hub.cfg.Limits.UnsentBytes {
		s.endLocked(tooSlow, tooSlow)
	}
	return !s.closing && !s.broken
}

func (s *socket) queued() {
	if !s.batching || s.out.unsent() > chunkSize {
		s.flush()
	}
}

func (s *socket) flush() {
	if s.fd.valid() {
		s.writePaced()
	} else {
		s.writable.Signal()
	}
}

// refill reports whether s.wire has something to write. The caller holds s.mu
// and is the only writer.
func (s *socket) refill() bool {
	if len(s.wire) == 0 && !s.broken && !s.out.empty() {
		var frames int
		s.wire, frames = s.out.take(s.wire)
		s.hub.counters.framesOut.Add(uint64(frames))
	}
	return len(s.wire) > 0
}

func (s *socket) wrote(n int) {
	s.hub.counters.bytesOut.Add(uint64(n))
	s.wire = trim(s.wire, n)
}

// breakOff stops writing after an error. The reader ends the socket, once it has
// seen whether the client said goodbye first.
func (s *socket) breakOff() { s.broken, s.wire = true, nil }
