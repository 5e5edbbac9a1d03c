package transport

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"time"

	"github.com/tinyfps/tinyfps/room"
)

// This file is how a room opens: from its saved state if it has one, and otherwise afresh.

var (
	errElsewhere = Refusal{http.StatusServiceUnavailable, "the room is moving to this server"}
	errStore     = Refusal{http.StatusServiceUnavailable, "the server cannot read its saved rooms at the moment"}
	errNotSaved  = errors.New("no such room is saved")
)

// An opener is whoever a room opens for.
type opener struct {
	groups []string
	// onlySaved says that the room is to be restored, or else not opened.
	onlySaved bool
}

// quickGroups stand in for a client's while quick play opens a room. All of a pool's
// arrivals wait for that room, so it must not queue behind any one group's.
var quickGroups = []string{"quick play"}

// awaitTurn returns when an entry may open, for a client of the given groups.
func (h *Hub) awaitTurn(ctx context.Context, m *entry, groups []string) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(m.eviction, cancel)()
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

func (h *Hub) open(ctx context.Context, m *entry, by opener) (err error) {
	defer func() { // also when the user's code panics
		if m.room == nil {
			h.removeEntry(m)
		}
		close(m.ready)
	}()
	if h.storage != nil { // A saved room waits for no turn, so the store comes first.
		if err := h.takeLease(m); err != nil {
			return err
		}
		if err := h.openSaved(m); err != nil || m.room != nil {
			return err
		}
	}
	if by.onlySaved {
		return errNotSaved
	}
	if err := h.awaitTurn(ctx, m, by.groups); err != nil {
		return err
	}
	if h.storage == nil {
		if err := h.takeLease(m); err != nil {
			return err
		}
	}
	cfg, err := h.configure(m, m.public)
	if err != nil {
		return err
	}
	r, err := room.New(cfg)
	if err != nil {
		h.gate.Log.Error("Config.NewRoom returned an invalid config", "room", m.name, "err", err)
		return Refusal{http.StatusInternalServerError, "the room is misconfigured"}
	}
	if h.storage != nil && !r.Saves() {
		h.gate.WarnOnce("a room's game has hooks but no Save and Restore, so the room will not survive a restart", "room", m.name)
	}
	h.startRoom(m, r, nil)
	return nil
}

func (h *Hub) takeLease(m *entry) error {
	if h.cfg.Lease == nil {
		return nil
	}
	lease, err := h.cfg.Lease(m.name)
	if err == nil {
		m.lease = lease
	}
	return err
}

func (h *Hub) configure(m *entry, public bool) (cfg room.Config, err error) {
	if h.cfg.NewRoom != nil {
		if cfg, err = h.cfg.NewRoom(m.name); err != nil {
			return cfg, err
		}
	}
	cfg.Name, cfg.CloseWhenEmpty, cfg.Public = m.name, true, public
	cfg.Woke = func() { m.wakes.began(h.clock.now()) }
	cfg.Logger = cmp.Or(cfg.Logger, h.gate.Log).With("room", m.name)
	return cfg, nil
}

// openSaved claims an entry's name in the store, and restores its room if there is one to restore.
func (h *Hub) openSaved(m *entry) error {
	l := h.storage.roomStore(m.name)
	k := newCheckpointer(l, m.index)
	m.checkpointer = k
	saved, crashes, err := l.load()
	if saved == nil {
		return h.storeRefusal(m, err)
	}
	cfg, err := h.configure(m, saved.public && h.pools[poolOf(m.name)] != nil)
	if err != nil {
		return err
	}
	var r *room.Room
	k.guard.crashes = crashes
	k.guard.run(storeTime, func() { r, err = room.Restore(cfg, saved.checkpoint, l.loadMap) })
	if errors.Is(err, room.ErrDamaged) || errors.Is(err, room.ErrDeclined) {
		err = l.setAside(err)
	}
	if r == nil {
		return h.storeRefusal(m, err)
	}
	k.played = saved.played
	k.stored.Store(true)
	k.guard.wakes.Store(guardedWakes)
	h.storage.restored.Add(1)
	h.startRoom(m, r, h.absentMembers(m.name, r))
	return nil
}

// storeRefusal returns what to tell a client after the store's error, if any. To open the room anyway
// might split it in two or lose its match, unless quick play has only just made its name up.
func (h *Hub) storeRefusal(m *entry, err error) error {
	if err == nil {
		return nil
	} else if errors.Is(err, ErrClaimed) {
		return errElsewhere
	}
	h.storage.fail("cannot load a room", "room", m.name, "err", err)
	if m.queued {
		return errStore
	}
	return nil
}

// startRoom starts an entry's room. One that has been restored comes with its absent members.
func (h *Hub) startRoom(m *entry, r *room.Room, absent members) {
	if m.checkpointer != nil {
		m.checkpointer.room = r
	}
	r.Start(h.timerOf(m))
	h.mu.Lock()
	m.room, m.queued, m.public = r, false, r.Public()
	if p := h.pools[poolOf(m.name)]; p != nil {
		if p.list = nil; !m.public {
			p.remove(m)
		} else if !slices.Contains(p.rooms, m) {
			p.rooms = append(p.rooms, m)
		}
	}
	if len(absent) > 0 {
		m.members, m.expected = append(absent, m.members...), 2*len(absent) // A first try may fail.
		h.settledAt = time.Duration(h.uptime.Load()) + settleTime
	}
	draining := h.draining
	h.mu.Unlock()
	if draining { // It began while the room was opening.
		m.drain()
	}
	go h.awaitClose(m)
}
