package socket

import (
	"errors"
	"slices"
	"sync"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport/internal/ws"
)

const (
	pacedBuffer = 2 << 10
	pacedReads  = 8 // at most, of one socket in one wake-up
)

// A Group is the sockets of one room, and serves those on the paced path. Nobody
// sees an input before the next snapshot, so a seated player's socket leaves Go's
// poller and is read once and written once per snapshot, by the goroutine of the
// room's timer. That saves a wake-up and two system calls on every input. The
// zero value is ready.
type Group struct {
	spare    parserSlot
	pressure pressure

	mu       sync.Mutex
	arrivals []*Socket // newly paced

	pumping sync.Mutex
	paced   []*Socket
	scratch []byte
}

// Pump reads the paced sockets, calls wake, and writes what all that produced. It
// does nothing while an earlier call is still inside a slow hook.
func (g *Group) Pump(wake func()) {
	if !g.pumping.TryLock() {
		return
	}
	defer g.pumping.Unlock()
	g.mu.Lock()
	g.paced, g.arrivals = append(g.paced, g.arrivals...), nil
	g.mu.Unlock()
	if g.scratch == nil && len(g.paced) > 0 {
		g.scratch = make([]byte, pacedBuffer)
	}
	g.paced = slices.DeleteFunc(g.paced, func(s *Socket) bool { return !s.drain(g.scratch) })
	g.pressure.relieve()
	wake()
	for _, s := range g.paced {
		s.uncork()
	}
}

// Close frees what the group holds, once its room has closed.
func (g *Group) Close() { g.spare.close() }

func (g *Group) berthOf(peer *room.Peer) *berth { return &berth{peer, &g.spare, &g.pressure, g.adopt} }

func (g *Group) adopt(s *Socket) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.arrivals = append(g.arrivals, s)
}

// drain takes what has arrived, and reports whether the socket is still paced.
func (s *Socket) drain(buf []byte) bool {
	s.wire.Wake(pacedReads)
	for range pacedReads {
		n, err := s.readPaced(buf)
		if n > 0 {
			s.received(buf[:n])
		}
		switch {
		case errors.Is(err, ws.ErrNotReady):
			return true
		case err != nil:
			s.End(proto.Dropped)
			return false
		}
	}
	return true
}

var errNotPaced = errors.New("the socket is closing")

// readPaced fills buf or fails. What the room sends from now on waits for uncork.
func (s *Socket) readPaced(buf []byte) (n int, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.state != paced {
		return 0, errNotPaced
	}
	s.corked = true
	for n < len(buf) && err == nil {
		var more int
		more, err = s.conn.Read(buf[n:])
		n += more
	}
	return n, err
}

func (s *Socket) uncork() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.corked = false
	s.flush()
}
