package transport

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/tinyfps/tinyfps/proto"
)

// This file is how a hub stops.

// Drain permanently stops the hub from opening rooms, and waits until the running rooms have closed or ctx is
// done. It calls each game's [room.Hooks.Drain]. Running rooms still accept joins and resumes, but quick play
// is refused.
//
// With a [Config.Store], the rooms that can be saved are suspended at once instead.
func (h *Hub) Drain(ctx context.Context) error {
	for _, m := range h.stopOpening() {
		go m.drain() // A room may be stuck in a hook.
	}
	return h.mu.Wait(ctx, func() bool { return len(h.rooms) == 0 })
}

// stopOpening returns the entries whose rooms are running. Those that are still opening drain by themselves.
func (h *Hub) stopOpening() []*entry {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.draining = true; h.stopWatch != nil {
		h.stopWatch()
		h.stopWatch = nil
	}
	return slices.DeleteFunc(slices.Collect(maps.Values(h.rooms)), func(m *entry) bool { return m.room == nil })
}

// SuspendRoom saves a running room to [Config.Store], and closes it with [proto.Suspended]. It returns once
// the room's claim and lease have been released. Any hub may then restore the room, including this one.
//
// A room that cannot be saved keeps running, and the error may then wrap [room.ErrNotSaved]. If the store
// fails, the room is closed all the same, and its previous checkpoint remains.
func (h *Hub) SuspendRoom(ctx context.Context, name string) error {
	h.mu.Lock()
	m := h.rooms[name]
	h.mu.Unlock()
	if m == nil || !await(ctx, m.ready) || m.room == nil {
		return ctx.Err()
	} else if m.checkpointer == nil {
		return errors.New("transport: a hub needs Config.Store to suspend a room")
	}
	result := make(chan error, 1)
	go func() { // The room may be stuck in a hook.
		err := m.checkpointer.suspend()
		if err == nil {
			<-m.gone
			err = m.unsaved
		}
		result <- err
	}()
	select {
	case err := <-result:
		if err != nil {
			return fmt.Errorf("transport: cannot suspend the room %q: %w", name, err)
		}
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Shutdown closes every connection with [proto.GoingAway], refuses new connections, and waits for the hub's
// rooms and goroutines to end. A client that does not answer the close frame is disconnected after a second.
// If ctx ends first, all clients are disconnected at once and Shutdown returns ctx's error. Shutdown may be
// called more than once.
//
// With a [Config.Store], the rooms that can be saved are suspended, and their connections are closed with
// [proto.Suspended].
func (h *Hub) Shutdown(ctx context.Context) error {
	var saved members
	h.stopOpening()
	h.mu.Lock()
	h.closed = true
	for _, m := range h.rooms {
		if m.saves() {
			saved = append(saved, m.members...)
		}
	}
	h.mu.Unlock()
	// Sockets are closed from here, since a room may be stuck in a hook.
	for _, m := range saved {
		if m.socket != nil {
			m.socket.End(proto.Suspended)
		}
	}
	for _, s := range h.allSockets() {
		s.End(proto.GoingAway)
	}
	h.quit()
	err := h.mu.Wait(ctx, func() bool { return len(h.rooms)+len(h.sockets) == 0 })
	if err == nil {
		err = h.clock.wait(ctx)
	}
	if err != nil {
		for _, s := range h.allSockets() {
			s.Cut()
		}
	}
	return err
}
