package transport

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"time"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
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

// quickGroups stand in for a client's while quick play opens a room. All of a pool's
// arrivals wait for that room, so it must not queue behind any one group's.
var quickGroups = []string{"quick play"}

// awaitTurn returns when a home may open, for a client of the given groups.
func (h *Hub) awaitTurn(ctx context.Context, m *home, groups []string) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(m.tenancy, cancel)()
	lane := groups
	if !m.queued { // Only this goroutine changes it.
		lane = quickGroups
	}
	if !h.gate.Overloaded() { // Otherwise the room opens in place of another, or not at all.
		if err := h.pacer.awaitRoom(ctx, lane); err != nil {
			return err
		}
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if m.queued = false; m.evicted() {
		return errRooms
	}
	return h.findCPUFor(groups)
}

func (h *Hub) open(ctx context.Context, m *home, groups []string) (err error) {
	defer func() { // also when the user's code panics
		if m.room == nil {
			h.vacate(m)
		}
		close(m.ready)
	}()
	if err := h.awaitTurn(ctx, m, groups); err != nil {
		return err
	}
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
	cfg.Name, cfg.CloseWhenEmpty, cfg.Public = m.name, true, m.public
	cfg.Woke = func() { m.wakes.began(h.clock.now()) }
	cfg.Logger = cmp.Or(cfg.Logger, h.gate.Log).With("room", m.name)
	r, err := room.New(cfg)
	if err != nil {
		h.gate.Log.Error("Config.NewRoom gave a bad config", "room", m.name, "err", err)
		return Refusal{http.StatusInternalServerError, "the room is misconfigured"}
	}
	r.Start(h.timerOf(m))
	h.mu.Lock()
	m.room = r
	draining := h.draining
	h.mu.Unlock()
	if draining { // It began while the room was opening.
		r.Drain()
	}
	go h.outlive(m)
	return nil
}

// timerOf returns a room's timer, which serves its paced sockets too.
func (h *Hub) timerOf(m *home) room.Every {
	return func(period time.Duration, wake func(time.Time)) (stop func()) {
		m.wakes.restart()
		return h.clock.start(period, m.index, func(now time.Time, late, starved time.Duration) {
			if !m.leased() {
				return
			}
			firedAt := h.clock.now()
			m.wakes.fired(firedAt, period, late, starved)
			m.sockets.Pump(func() { wake(now) })
			m.wakes.returned(firedAt, h.clock.now())
		})
	}
}

// outlive frees the name once the room has closed.
func (h *Hub) outlive(m *home) {
	select {
	case <-m.room.Done():
	case <-m.tenancy.Done():
		m.room.Close(madeRoom)
	case <-h.life.Done():
		m.room.Close(proto.GoingAway)
	}
	<-m.room.Done()
	h.vacate(m)
}

func (h *Hub) vacate(m *home) {
	m.sockets.Close()
	if m.lease.Release != nil {
		m.lease.Release()
	}
	var wasLast bool
	h.mu.Change(func() {
		delete(h.rooms, m.name)
		wasLast = len(h.rooms) == 0
		if m.evicted() {
			h.evicted--
		}
		m.evict() // so that no survey chooses it
		if p := h.pools[poolOf(m.name)]; p != nil {
			p.rooms, p.list = slices.DeleteFunc(p.rooms, func(other *home) bool { return other == m }), nil
		}
		if m.room != nil {
			h.droppedInputs += m.room.Stats().DroppedInputs
		}
	})
	if wasLast { // No sweep may follow, and the passes of held seats would keep their rooms alive.
		h.forgetOutdated()
	}
	close(m.gone)
}
