package transport

import (
	"io"

	"github.com/tinyfps/tinyfps/proto"
)

// The portable path: one goroutine blocks in Read and one in Write. Every socket
// starts and ends here, and stays unless it can be paced. Neither sets a
// deadline, because the sweep cuts a socket that is silent or stuck.

const portableBuffer = 512

// goPortable starts both goroutines on conn. early is what was read before. The
// caller holds s.mu.
func (s *socket) goPortable(conn io.ReadWriteCloser, early []byte) {
	s.conn = conn
	s.loops.Go(func() { s.readLoop(conn, early) })
	s.loops.Go(func() { s.writeLoop(conn) })
}

func (s *socket) readLoop(conn io.ReadWriteCloser, early []byte) {
	buf := make([]byte, portableBuffer)
	var err error
	for more := s.received(early); more && err == nil; {
		var n int
		n, err = conn.Read(buf)
		more = s.received(buf[:n])
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.fd.valid() {
		s.home.adopt(s) // only now, so that bytes are parsed in order
	} else if s.conn == conn {
		s.endLocked(proto.Dropped, proto.Dropped)
	}
}

func (s *socket) writeLoop(conn io.ReadWriteCloser) {
	tryPacing := !s.hub.cfg.Portable
	s.mu.Lock()
	for s.refill() || !s.closing {
		switch {
		case len(s.wire) > 0:
			wire := s.wire
			s.mu.Unlock()
			n, err := conn.Write(wire)
			s.mu.Lock()
			if s.wrote(n); err != nil {
				s.breakOff()
			}
		case tryPacing && s.peer.Seated():
			tryPacing = false
			if s.fd = detach(conn); s.fd.valid() {
				s.conn = nil
				s.hub.counters.paced.Add(1)
				s.mu.Unlock()
				conn.Close() // ends readLoop
				return
			}
		default:
			s.writable.Wait()
		}
	}
	s.mu.Unlock()
}
