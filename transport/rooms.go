package transport

import (
	"cmp"
	"context"
	"net/http"
	"sync"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
)

// A home is a room's place in the hub. It holds the name from before the room
// opens until after it has closed, so there are never two rooms of one name.
type home struct {
	hub   *Hub
	name  string
	index int           // spreads the rooms' timers
	ready chan struct{} // closed when room is set, or never will be
	gone  chan struct{} // closed when the name is free again
	room  *room.Room    // set under hub.mu
	lease Lease
	spare parserSlot

	mu       sync.Mutex
	arrivals []*socket // newly paced

	pumping sync.Mutex
	paced   []*socket
	scratch []byte
}

// Room returns the running room of that name, or nil. Use it to post to a game
// or to close it.
func (h *Hub) Room(name string) *room.Room {
	h.mu.Lock()
	defer h.mu.Unlock()
	if m := h.rooms[name]; m != nil {
		return m.room
	}
	return nil
}

// connect joins conn to the named room, which it opens if need be. If that room
// is just closing, it waits and opens the next.
func (h *Hub) connect(ctx context.Context, name string, conn room.Conn, info room.PeerInfo) (*home, *room.Peer, error) {
	for ctx.Err() == nil {
		m, fresh, err := h.reserve(cmp.Or(name, defaultRoom))
		if err == nil && fresh {
			err = m.open()
		}
		if err != nil {
			return nil, nil, err
		}
		if !fresh && !await(ctx, m.ready) {
			break
		}
		if m.room != nil && m.leased() {
			if peer, err := m.room.Connect(conn, info); err == nil {
				return m, peer, nil
			}
		} else if fresh {
			return nil, nil, Refusal{http.StatusServiceUnavailable, "the host has no lease on the room"}
		}
		await(ctx, m.gone)
	}
	return nil, nil, Refusal{http.StatusRequestTimeout, "the request ended before the upgrade"}
}

func await(ctx context.Context, c <-chan struct{}) bool {
	select {
	case <-c:
		return true
	case <-ctx.Done():
		return false
	}
}

// reserve returns the home of a name. If it is fresh, the caller must open it.
func (h *Hub) reserve(name string) (m *home, fresh bool, err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	switch m = h.rooms[name]; {
	case h.closed:
		return nil, false, errShutDown
	case m != nil:
		return m, false, nil
	case h.draining:
		return nil, false, Refusal{http.StatusServiceUnavailable, "the host is draining and opens no new rooms"}
	case len(h.rooms) >= h.cfg.Limits.Rooms:
		return nil, false, Refusal{http.StatusServiceUnavailable, "too many rooms"}
	}
	h.opened++
	m = &home{hub: h, name: name, index: h.opened, ready: make(chan struct{}), gone: make(chan struct{})}
	h.rooms[name] = m
	return m, true, nil
}

func (m *home) open() (err error) {
	h := m.hub
	defer func() { // also when the user's code panics
		if m.room == nil {
			m.vacate()
		}
		close(m.ready)
	}()
	if h.cfg.Lease != nil {
		lease, err := h.cfg.Lease(m.name)
		if err != nil {
			return err
		}
		m.lease = lease
	}
	var cfg room.Config
	if h.cfg.NewRoom != nil {
		if cfg, err = h.cfg.NewRoom(m.name); err != nil {
			return err
		}
	}
	cfg.CloseWhenEmpty = true
	cfg.Logger = cmp.Or(cfg.Logger, h.cfg.Logger).With("room", m.name)
	r, err := room.New(cfg)
	if err != nil {
		h.cfg.Logger.Error("Config.NewRoom gave a bad config", "room", m.name, "err", err)
		return Refusal{http.StatusInternalServerError, "the room is misconfigured"}
	}
	r.Start(m.every)
	h.mu.Lock()
	m.room = r
	h.mu.Unlock()
	go m.outlive()
	return nil
}

// leased closes the room unless the hub may still run it.
func (m *home) leased() bool {
	if m.lease.Held == nil || m.lease.Held() {
		return true
	}
	m.room.Close(proto.GoingAway)
	return false
}

// outlive frees the name once the room has closed.
func (m *home) outlive() {
	select {
	case <-m.room.Done():
	case <-m.hub.quit:
		m.room.Close(proto.GoingAway)
		<-m.room.Done()
	}
	m.vacate()
}

func (m *home) vacate() {
	m.spare.close()
	if m.lease.Release != nil {
		m.lease.Release()
	}
	h := m.hub
	h.shrink(func() {
		delete(h.rooms, m.name)
		if m.room != nil {
			h.past.droppedInputs += m.room.Stats().DroppedInputs
		}
	})
	close(m.gone)
}
