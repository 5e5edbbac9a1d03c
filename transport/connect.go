package transport

import (
	"cmp"
	"context"
	"net/http"

	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport/internal/gate"
)

// connect joins conn to its room, which it opens if need be. If that room is just
// closing, it waits and opens the next.
func (h *Hub) connect(ctx context.Context, a Admission, conn room.Conn, c *claim) (*home, *room.Peer, error) {
	for ctx.Err() == nil {
		m, fresh, err := h.reserve(ctx, a, c)
		if err == nil && fresh {
			err = h.open(m)
		}
		if err != nil {
			return nil, nil, err
		}
		if !fresh && !await(ctx, m.ready) {
			break
		}
		if m.room != nil && m.leased() {
			if peer, err := m.room.Connect(conn, room.PeerInfo{Name: a.Name, Identity: a.Identity}); err == nil {
				c.peer.Store(peer)
				return m, peer, nil
			}
		} else if fresh {
			return nil, nil, Refusal{http.StatusServiceUnavailable, "the host has no lease on the room"}
		}
		await(ctx, m.gone)
	}
	return nil, nil, errGaveUp
}

var errGaveUp = Refusal{http.StatusRequestTimeout, "the request ended before the upgrade"}

func await(ctx context.Context, c <-chan struct{}) bool {
	select {
	case <-c:
		return true
	case <-ctx.Done():
		return false
	}
}

// reserve returns the home that an admission leads to, and in a pool lays the claim
// to a seat there. If the home is fresh, the caller must open it.
func (h *Hub) reserve(ctx context.Context, a Admission, c *claim) (m *home, fresh bool, err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	name := cmp.Or(a.Room, defaultRoom)
	if a.Pool != "" {
		if name, err = h.quickPlay(ctx, a.Pool); err != nil {
			return nil, false, err
		}
	}
	if h.closed {
		return nil, false, gate.ErrShutDown
	}
	if m = h.rooms[name]; m == nil {
		if m, err = h.newHome(name); err != nil {
			return nil, false, err
		}
		fresh = true
	}
	if h.pools[poolOf(name)] != nil {
		m.claims.add(c)
	}
	return m, fresh, nil
}

// quickPlay names the room for a pool's next arrival. The caller holds h.mu, which
// it lets go of to wait for a room that is opening: until then nobody knows how
// many seats that has.
func (h *Hub) quickPlay(ctx context.Context, poolName string) (string, error) {
	p := h.pools[poolName]
	if p == nil {
		return "", errNoPool
	}
	for !h.draining { // Strangers would keep a room running for ever.
		m, opening := p.fullest()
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

var errDraining = Refusal{http.StatusServiceUnavailable, "the host is draining and opens no new rooms"}

// newHome takes a name that is free. The caller holds h.mu.
func (h *Hub) newHome(name string) (*home, error) {
	switch {
	case h.draining:
		return nil, errDraining
	case h.gate.Overloaded():
		return nil, Refusal{http.StatusServiceUnavailable, "the host is overloaded and opens no new rooms for now"}
	case len(h.rooms) >= h.gate.Limits.Rooms:
		return nil, Refusal{http.StatusServiceUnavailable, "too many rooms"}
	}
	h.opened++
	m := &home{name: name, index: h.opened, ready: make(chan struct{}), gone: make(chan struct{})}
	h.rooms[name] = m
	if p := h.pools[poolOf(name)]; p != nil {
		p.rooms = append(p.rooms, m)
	}
	return m, nil
}
