package transport

import (
	"net"

	"github.com/tinyfps/tinyfps/proto"
)

// Close ends the socket on the room's word. The text may be a player's own, so
// it stays out of the counters.
func (s *socket) Close(reason proto.Reason) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.endLocked(reason, proto.Reason{Code: reason.Code, Text: "closed by the room"})
}

// end closes the socket for one of the hub's own reasons. It does not block, and
// the first reason stands.
func (s *socket) end(reason proto.Reason) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.endLocked(reason, reason)
}

func (s *socket) endLocked(reason, label proto.Reason) {
	if s.closing {
		return
	}
	s.closing, s.reason, s.label = true, reason, label
	s.out.finish(reason)
	s.meter.close()
	if s.fd.valid() {
		s.goPortable(s.fd.attach(), nil)
		s.fd = rawFD{}
		s.hub.counters.paced.Add(-1)
	}
	s.writable.Signal()
	if s.started {
		go s.finish()
	}
}

// finish sees a closing socket out. The sweep cuts it if that takes too long.
func (s *socket) finish() {
	h := s.hub
	if s.label == noPong || s.label == tooSlow || s.label == proto.Dropped {
		s.cut()
	}
	h.mu.Lock()
	h.past.closes[s.label]++
	shuttingDown := h.closed
	h.mu.Unlock()
	switch s.label {
	case tooManyFrames, tooManyBytes, noJoin, noPong, tooSlow, proto.TooBig, proto.Malformed, proto.BadText:
		h.cfg.Logger.Info("closed a connection: "+s.label.Text, "room", s.home.name)
	}
	if !shuttingDown { // Otherwise the room is about to close, with the right reason.
		s.peer.Disconnect(s.reason)
	}
	s.loops.Wait()
	s.conn.Close()
	s.midway.close()
	h.unregister(s)
}

// cut unblocks everything that uses a closing socket. It goes under TLS, whose
// own Close can wait for seconds.
func (s *socket) cut() {
	s.mu.Lock()
	conn := s.conn
	s.mu.Unlock()
	if c, ok := conn.(net.Conn); ok {
		conn = innermost(c)
	}
	if conn != nil {
		conn.Close()
	}
}
