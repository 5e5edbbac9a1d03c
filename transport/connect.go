package transport

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"time"

	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport/internal/gate"
)

// A destination is the room that a connection is to enter.
type destination struct {
	room   string
	public bool // as in Admission
	// pool, if not empty, has quick play choose the room, but none of except.
	pool   string
	except []string
}

// connect joins conn to its room, which it opens if need be. If that room is just
// closing, it waits and opens the next.
func (h *Hub) connect(ctx context.Context, to destination, conn room.Conn, who *member) (*entry, *room.Peer, error) {
	info := room.PeerInfo{
		Name: who.Name, Identity: who.Identity, Addr: who.Addr, Groups: who.groups,
		MessageBytes: h.gate.Limits.MessageBytes, ResumeOnly: who.Expired != "",
	}
	for ctx.Err() == nil {
		m, fresh, err := h.reserve(ctx, to, who)
		if err == nil && fresh {
			err = h.open(ctx, m, opener{groups: who.groups})
		}
		if err != nil {
			return nil, nil, err
		}
		if !fresh && !await(ctx, m.ready) {
			break
		}
		if m.room != nil && m.leased() {
			if peer, err := m.room.Connect(conn, info); err == nil {
				who.peer.Store(peer)
				return m, peer, nil
			}
		} else if fresh {
			return nil, nil, Refusal{http.StatusServiceUnavailable, "the server has no lease on the room"}
		}
		await(ctx, m.gone)
	}
	return nil, nil, errGaveUp
}

// errGaveUp has a status after which a client that is still there tries again.
var errGaveUp = Refusal{http.StatusServiceUnavailable, "the server could not accept the connection in time"}

func await(ctx context.Context, c <-chan struct{}) bool {
	select {
	case <-c:
		return true
	case <-ctx.Done():
		return false
	}
}

// reserve returns the entry that a destination leads to, and makes who a member of it. If the
// entry is fresh, the caller must open it.
func (h *Hub) reserve(ctx context.Context, to destination, who *member) (m *entry, fresh bool, err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	name := cmp.Or(to.room, defaultRoom)
	if to.pool != "" {
		if name, err = h.quickPlay(ctx, to); err != nil {
			return nil, false, err
		}
	}
	if h.closed {
		return nil, false, gate.ErrShutDown
	}
	if m, fresh = h.rooms[name], h.rooms[name] == nil; fresh {
		m, err = h.newEntry(name, to, who.groups)
	} else {
		err = h.mayGrow(m, who.groups)
	}
	if err != nil {
		return nil, false, err
	}
	who.roomName = name
	m.members.add(who)
	return m, fresh, nil
}

// quickPlay names the room for a pool's next arrival. The caller holds h.mu, which
// it lets go of to wait for a room that is opening: until then nobody knows how
// many seats that has.
func (h *Hub) quickPlay(ctx context.Context, to destination) (string, error) {
	p := h.pools[to.pool]
	if p == nil {
		return "", errNoPool
	}
	for !h.draining { // Strangers would keep a room running for ever.
		m, opening := p.fullest(time.Duration(h.uptime.Load()), to.except)
		if m == nil {
			if name := p.newRoomName(); h.rooms[name] == nil {
				return name, nil
			}
			continue
		}
		if !opening {
			return m.name, nil
		}
		h.mu.Unlock()
		opened := await(ctx, m.ready)
		h.mu.Lock()
		if !opened {
			return "", errGaveUp
		}
	}
	return "", errDraining
}

var errDraining = Refusal{http.StatusServiceUnavailable, "the server is about to stop, and opens no new rooms"}

// newEntry takes a name that is free. The caller holds h.mu.
func (h *Hub) newEntry(name string, to destination, groups []string) (*entry, error) {
	if h.draining {
		return nil, errDraining
	}
	if err := h.findRoomFor(groups); err != nil {
		return nil, err
	}
	h.opened++
	m := &entry{name: name, index: h.opened, ready: make(chan struct{}), gone: make(chan struct{}), queued: to.pool == ""}
	m.wakes.totals = &h.wakeStats
	m.eviction, m.evict = context.WithCancel(context.Background())
	h.rooms[name] = m
	if p := h.pools[poolOf(name)]; p != nil && (to.pool != "" || to.public) {
		m.public = true
		p.rooms = append(p.rooms, m)
	}
	return m, nil
}

// seats reports whether an identity has a seat in a room.
func (h *Hub) seats(name, identity string) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	m := h.rooms[name]
	return m != nil && slices.ContainsFunc(m.members, func(who *member) bool { return who.Identity.ID == identity && who.seated() })
}

// mayTryAnother reports whether a member came by quick play to a room where people
// play. A room with nobody in it shows that the game will not have this client at all.
func (h *Hub) mayTryAnother(who *member) bool {
	if who.Pool == "" && !who.Public {
		return false
	}
	r := h.Room(who.roomName)
	return r != nil && r.Public() && r.Stats().Players > r.Stats().Bots
}

// skipTime is how long quick play passes over a room that has refused someone.
const skipTime = 5 * time.Second

// skipInQuickPlay is for the rooms that refused a client whom another has since seated. Until
// then the fault might be the client's, who could so turn everyone away from them.
func (h *Hub) skipInQuickPlay(names []string) {
	if len(names) == 0 {
		return
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, name := range names {
		if m := h.rooms[name]; m != nil {
			m.skippedUntil = time.Duration(h.uptime.Load()) + skipTime
		}
	}
}
