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
	pacedReads  = 8  // at most, of one socket in one wake-up
	batchSize   = 16 // sockets that are read before any is parsed
)

// A Group is the sockets of one room, and serves those that are on the paced path. An input has no visible
// effect before the next snapshot. So a seated player's socket leaves Go's poller, and the room's timer reads
// it once and writes it once per snapshot. That saves a wake-up and two system calls on every input. The zero
// value is ready to use.
type Group struct {
	spare    parserSlot
	pressure pressure

	mu       sync.Mutex
	arrivals []*Socket // newly paced

	pumping    sync.Mutex
	paced      []*Socket
	scratch    []byte
	footprints []footprint // of the sockets at the last wake-up
}

// Pump reads the paced sockets, calls wake, and then writes what the room has sent to them. Pump does nothing
// while an earlier call is still running, as in a slow hook.
func (g *Group) Pump(wake func()) {
	if !g.pumping.TryLock() {
		return
	}
	defer g.pumping.Unlock()
	g.mu.Lock()
	g.paced, g.arrivals = append(g.paced, g.arrivals...), nil
	g.mu.Unlock()
	for i := range g.footprints {
		g.footprints[i].prefetch()
	}
	g.readAll()
	g.pressure.relieve()
	wake()
	clear(g.footprints)
	g.footprints = slices.Grow(g.footprints[:0], len(g.paced))[:len(g.paced)]
	for i, s := range g.paced {
		s.uncork(&g.footprints[i])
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

// A firstRead is what one socket had when its room woke.
type firstRead struct {
	size int
	err  error
}

// readAll delivers what has arrived, and forgets the sockets that are no longer paced.
// It reads a batch of sockets before it parses any, since a system call between two
// inputs would evict the simulation from the processor's caches.
func (g *Group) readAll() {
	if g.scratch == nil && len(g.paced) > 0 {
		g.scratch = make([]byte, 2*pacedBuffer)
	}
	kept := g.paced[:0]
	for rest := g.paced; len(rest) > 0; {
		var reads [batchSize]firstRead
		count, used := 0, 0
		for ; count < min(len(rest), batchSize) && used < pacedBuffer; count++ {
			rest[count].wire.Wake(pacedReads)
			reads[count].size, reads[count].err = rest[count].readPaced(g.scratch[used : used+pacedBuffer])
			used += reads[count].size
		}
		data := g.scratch
		for i, s := range rest[:count] {
			if s.drain(data, reads[i]) {
				kept = append(kept, s)
			}
			data = data[reads[i].size:]
		}
		rest = rest[count:]
	}
	clear(g.paced[len(kept):])
	g.paced = kept
}

// drain delivers a first read, which is at the start of buf, and reports whether the socket is still
// paced. It reads more only if the first read was full, and then that ended its batch.
func (s *Socket) drain(buf []byte, read firstRead) bool {
	for reads := 1; ; reads++ {
		if read.size > 0 {
			s.received(buf[:read.size])
		}
		switch {
		case errors.Is(read.err, ws.ErrNotReady), read.err == nil && reads == pacedReads:
			return true
		case read.err != nil:
			s.End(proto.Dropped)
			return false
		}
		read.size, read.err = s.readPaced(buf[:pacedBuffer])
	}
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

func (s *Socket) uncork(used *footprint) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.corked = false
	s.flush()
	s.noteFootprint(used)
}
