package socket

import (
	"errors"
	"net"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport/internal/ws"
)

const portableBuffer = 512

// An Owner is notified when a started socket ends. Its methods run on one of the socket's goroutines.
type Owner interface {
	// Closing receives the socket's last peer, the reason to give the room, and a label for metrics. The label
	// contains no text from a client or a game.
	Closing(peer *room.Peer, reason, label proto.Reason)
	// Closed is called after Closing, once the connection and its goroutines have ended.
	Closed()
}

// An Upgrade is a connection that has just been hijacked from net/http.
type Upgrade struct {
	Conn  net.Conn
	Reply []byte // the response to the handshake, not yet written
	Early []byte // the bytes that were read after the handshake
}

// Start takes over a connection, and gives its frames to peer. Every socket starts
// and ends on the portable path.
func (s *Socket) Start(u Upgrade, peer *room.Peer, g *Group, owner Owner) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.conn, s.chunk = u.Conn, u.Reply
	s.berth.Store(g.berthOf(peer))
	if !s.env.Portable {
		s.conn, s.wire = detachable(u.Conn)
	}
	s.seeOut = func(from state) { s.finish(from, owner) }
	if s.state == stillborn {
		s.state = closing
		s.goPortable(u.Early, false)
		go s.seeOut(portable)
		return
	}
	s.state = portable
	s.goPortable(u.Early, s.wire != nil)
}

// Move transfers a started socket to another room, after the previous room has released the socket without
// ever seating it. Move reports false if the socket has ended.
func (s *Socket) Move(peer *room.Peer, g *Group) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.ended() {
		return false
	}
	if s.behind {
		s.behind = false
		s.berth.Load().pressure.behind.Add(-1)
	}
	s.berth.Store(g.berthOf(peer))
	return true
}

// goPortable starts the reader and the writer. With untilSeated, they hand the
// socket over to its group once the client has a seat.
func (s *Socket) goPortable(early []byte, untilSeated bool) {
	readerDone := make(chan struct{})
	s.loops.Go(func() {
		defer close(readerDone)
		s.readLoop(early)
	})
	s.loops.Go(func() {
		if untilSeated && s.writeLoop(true) && s.wire.Detach() {
			<-readerDone // so that bytes are parsed in order
			s.pace()
		} else {
			s.writeLoop(false)
		}
	})
}

func (s *Socket) readLoop(early []byte) {
	buf := make([]byte, portableBuffer)
	var err error
	for more := s.received(early); more && err == nil; {
		var n int
		n, err = s.conn.Read(buf)
		more = s.received(buf[:n])
	}
	if !errors.Is(err, ws.ErrNotReady) { // which says that the wire was detached
		s.End(proto.Dropped)
	}
}

// writeLoop writes until the socket is closing and has nothing left. With
// untilSeated, it also stops when a seated client's has nothing left, and then
// reports true.
func (s *Socket) writeLoop(untilSeated bool) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	for {
		switch {
		case s.refill():
			chunk := s.chunk
			s.mu.Unlock()
			n, err := s.conn.Write(chunk)
			s.mu.Lock()
			s.wrote(n, err)
		case s.state == closing:
			return false
		case untilSeated && s.berth.Load().peer.Seated():
			return true
		default:
			s.writable.Wait()
		}
	}
}

// pace gives a socket whose wire is detached to its group, unless it has just ended.
func (s *Socket) pace() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.state == closing {
		s.wire.Attach()
		s.goPortable(nil, false)
		return
	}
	s.state = paced
	s.env.Paced.Add(1)
	s.berth.Load().adopt(s)
	s.flush()
}

// finish sees a closing socket out. The sweep cuts it if that takes too long.
func (s *Socket) finish(from state, owner Owner) {
	if from == paced {
		s.env.Paced.Add(-1)
		s.wire.Attach()
		s.goPortable(nil, false)
	}
	if s.label == noPong || s.label == tooSlow || s.label == proto.Dropped {
		s.Cut()
	}
	owner.Closing(s.berth.Load().peer, s.reason, s.label)
	s.loops.Wait()
	s.conn.Close()
	s.midway.close()
	owner.Closed()
}
