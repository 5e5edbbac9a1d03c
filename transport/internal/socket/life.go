package socket

import (
	"errors"
	"net"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport/internal/ws"
)

const portableBuffer = 512

// An Owner hears how a started socket ends, on a goroutine of the socket's.
type Owner interface {
	// Closing gives the socket's last peer, the reason for its room, and a label to
	// count that holds no text of a client's or a game's.
	Closing(peer *room.Peer, reason, label proto.Reason)
	// Closed follows, once the connection and its goroutines are gone.
	Closed()
}

// An Upgrade is a connection that has just been taken from net/http.
type Upgrade struct {
	Conn  net.Conn
	Reply []byte // to its handshake, still to be written
	Early []byte // what was read behind the handshake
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

// Move gives a started socket to another room, in place of one that has let go of it
// without ever seating it. It reports false if the socket has ended.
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
