package client

import (
	"errors"
	"fmt"
	"net"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/lxzan/gws"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/transport/internal/ws"
)

const (
	pingEvery = 2 * time.Second // a spectator of an empty room would hear nothing else
	silence   = 5 * time.Second // with no byte read, or none written, the link is dead
	linger    = time.Second     // for a close frame to go out, and again for its answer
	maxSend   = 1<<16 - 1       // bytes in one message, and roughly in the queue

	opText   = ws.Text
	opBinary = ws.Binary
)

var errSilent = fmt.Errorf("the server has been silent for %v: %w", silence, proto.Dropped)

// A socket is one WebSocket. gws does the handshake and parses what arrives,
// but the socket does its own writing: gws's blocks without a deadline, and
// answers a broken link with close code 1000, which would give up the seat.
type socket struct {
	raw       net.Conn // under TLS, whose own Close can block
	transport string
	wire      wire
	parser    *gws.Conn
	pinging   atomic.Bool
	wake      chan struct{}
	drained   chan struct{} // closed when reading has ended
	closed    chan struct{} // closed after raw
	receive   func(frame []byte, text bool) error

	mu    sync.Mutex
	queue []byte // whole frames
	cause error  // why the socket is closing
}

func (s *socket) start() {
	s.wire.open = true
	s.wake, s.drained, s.closed = make(chan struct{}, 1), make(chan struct{}), make(chan struct{})
	go s.write()
}

// send queues a frame without waiting, and reports whether there was room.
func (s *socket) send(op ws.Opcode, payload []byte) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.cause != nil || len(s.queue) > maxSend {
		return false
	}
	s.enqueue(op, payload)
	return true
}

// close queues the last frame. Only the first call counts.
func (s *socket) close(tell proto.Reason, cause error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.cause == nil {
		s.cause = cause
		s.enqueue(ws.Close, tell.Append(nil))
		_ = s.raw.SetWriteDeadline(time.Now().Add(linger))
	}
}

func (s *socket) enqueue(op ws.Opcode, payload []byte) {
	s.queue = ws.AppendMasked(s.queue, op, payload)
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

// write sends the queue until the close frame or an error. Either way the
// reader then has a moment to find the host's close frame.
func (s *socket) write() {
	defer close(s.closed)
	defer s.raw.Close()
	ping := time.NewTicker(pingEvery)
	defer ping.Stop()
	var batch []byte
	for last := false; !last; {
		select {
		case <-ping.C:
			// Before the first roster, pongs would hide a host that never answers.
			if s.pinging.Load() {
				s.send(ws.Ping, nil)
			}
			continue
		case <-s.wake:
		}
		s.mu.Lock()
		batch, s.queue = s.queue, batch[:0]
		if last = s.cause != nil; !last {
			_ = s.raw.SetWriteDeadline(time.Now().Add(silence))
		}
		s.mu.Unlock()
		if len(batch) > 0 {
			if _, err := s.wire.Conn.Write(batch); err != nil {
				break
			}
		}
	}
	select {
	case <-s.drained:
	case <-time.After(linger):
	}
}

// read hands each message to receive until the connection ends, and says why it
// did. An error from receive closes the connection and gives up the seat.
func (s *socket) read(receive func(frame []byte, text bool) error) (cause error) {
	defer func() {
		// gws panics on a frame length with the top bit set.
		if v := recover(); v != nil {
			s.close(proto.Malformed, fmt.Errorf("client: reading from the server: %v: %w", v, proto.Malformed))
		}
		close(s.drained)
		s.mu.Lock()
		defer s.mu.Unlock()
		cause = s.cause
	}()
	s.receive = receive
	s.parser.ReadLoop()
	return
}

// A handler takes gws's callbacks, on the goroutine that reads.
type handler struct {
	gws.BuiltinEventHandler
	*socket
}

func (h handler) OnPing(_ *gws.Conn, payload []byte) { h.send(ws.Pong, payload) }

func (h handler) OnMessage(_ *gws.Conn, m *gws.Message) {
	defer m.Close()
	h.mu.Lock()
	closing := h.cause != nil
	h.mu.Unlock()
	if closing {
		return
	}
	if err := h.receive(m.Bytes(), m.Opcode == gws.OpcodeText); err != nil {
		h.close(proto.Normal, err)
	}
}

func (h handler) OnClose(_ *gws.Conn, err error) {
	var frame *gws.CloseError
	var status interface{ Uint16() uint16 } // gws keeps the type to itself
	reason := proto.Malformed
	switch {
	case errors.As(err, &frame):
		reason = proto.Reason{Code: frame.Code, Text: string(frame.Reason)}
		if frame.Code == 0 {
			reason = proto.Reason{Code: 1005, Text: "closed with no code"}
		}
	case errors.Is(err, gws.ErrTextEncoding):
		reason = proto.BadText
	case errors.As(err, &status):
		if status.Uint16() == proto.TooBig.Code {
			reason = proto.TooBig
		}
	case errors.Is(h.wire.err, os.ErrDeadlineExceeded):
		h.close(proto.Reconnect, errSilent)
		return
	case h.wire.err != nil:
		h.close(proto.Reconnect, proto.Dropped)
		return
	}
	h.close(proto.Reason{Code: reason.Code}, reason)
}

// A wire is the connection as gws sees it: once open, good only for reading.
type wire struct {
	net.Conn
	open   bool
	budget int   // bytes left for the handshake
	err    error // of the last read
}

func (w *wire) Read(p []byte) (n int, err error) {
	if w.open {
		_ = w.SetReadDeadline(time.Now().Add(silence))
	} else if w.budget <= 0 {
		return 0, errors.New("the handshake response is too long")
	}
	n, w.err = w.Conn.Read(p)
	if !w.open {
		w.budget -= n
	}
	return n, w.err
}

func (w *wire) Write(p []byte) (int, error) {
	if w.open {
		return len(p), nil
	}
	return w.Conn.Write(p)
}

func (w *wire) Close() error { return nil }
