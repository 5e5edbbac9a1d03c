package transport

import (
	"cmp"
	"context"
	"net/http"
	"time"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport/internal/gate"
)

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
			err = h.open(m)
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
		return nil, false, gate.ErrShutDown
	case m != nil:
		return m, false, nil
	case h.draining:
		return nil, false, Refusal{http.StatusServiceUnavailable, "the host is draining and opens no new rooms"}
	case h.gate.Overloaded():
		return nil, false, Refusal{http.StatusServiceUnavailable, "the host is overloaded and opens no new rooms for now"}
	case len(h.rooms) >= h.gate.Limits.Rooms:
		return nil, false, Refusal{http.StatusServiceUnavailable, "too many rooms"}
	}
	h.opened++
	m = &home{name: name, index: h.opened, ready: make(chan struct{}), gone: make(chan struct{})}
	h.rooms[name] = m
	return m, true, nil
}

func (h *Hub) open(m *home) (err error) {
	defer func() { // also when the user's code panics
		if m.room == nil {
			h.vacate(m)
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
	cfg.Logger = cmp.Or(cfg.Logger, h.gate.Log).With("room", m.name)
	r, err := room.New(cfg)
	if err != nil {
		h.gate.Log.Error("Config.NewRoom gave a bad config", "room", m.name, "err", err)
		return Refusal{http.StatusInternalServerError, "the room is misconfigured"}
	}
	r.Start(h.timerOf(m))
	h.mu.Lock()
	m.room = r
	h.mu.Unlock()
	go h.outlive(m)
	return nil
}

// timerOf returns a room's timer, which serves its paced sockets too.
func (h *Hub) timerOf(m *home) room.Every {
	return func(period time.Duration, wake func(time.Time)) (stop func()) {
		return h.clock.start(period, m.index, func(now time.Time, late, starved time.Duration) {
			h.punctuality.woke(late, starved)
			if m.leased() {
				m.sockets.Pump(func() { wake(now) })
			}
		})
	}
}

// outlive frees the name once the room has closed.
func (h *Hub) outlive(m *home) {
	select {
	case <-m.room.Done():
	case <-h.quit:
		m.room.Close(proto.GoingAway)
		<-m.room.Done()
	}
	h.vacate(m)
}

func (h *Hub) vacate(m *home) {
	m.sockets.Close()
	if m.lease.Release != nil {
		m.lease.Release()
	}
	h.mu.Change(func() {
		delete(h.rooms, m.name)
		if m.room != nil {
			h.droppedInputs += m.room.Stats().DroppedInputs
		}
	})
	close(m.gone)
}
