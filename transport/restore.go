package transport

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
	"time"
)

// This file is how a hub restores saved rooms that no client has asked for yet.

const (
	// watchPeriod is the time between two looks at the store.
	watchPeriod = 2 * time.Second
	// restorers is how many rooms are restored at once.
	restorers = 16
)

// Restore restores the rooms in [Config.Store] that no other hub is running, and deletes the saved rooms that
// have expired. Call it once the server is listening. Until the hub drains, it then keeps restoring the rooms
// that other hubs release. A room that a client asks for is restored even without a call to Restore.
//
// Restore returns an error if the store cannot list its rooms, or if ctx ends. A failure to restore one room
// is only logged.
func (h *Hub) Restore(ctx context.Context) error {
	if h.storage == nil {
		return nil
	}
	defer h.watchStore()
	if err := h.restoring.take(ctx); err != nil {
		return err
	}
	defer h.restoring.free()
	return h.restoreAll(ctx)
}

// watchStore starts the timer that looks at the store, unless that runs or is no longer needed.
func (h *Hub) watchStore() {
	if h.storage == nil {
		return
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.stopWatch != nil || h.draining {
		return
	}
	h.stopWatch = h.clock.start(watchPeriod, 0, func(time.Time, time.Duration, time.Duration) {
		select {
		case h.restoring <- struct{}{}:
			go func() {
				defer h.restoring.free()
				_ = h.restoreAll(h.life) // It has been logged.
			}()
		default:
		}
	})
}

func (h *Hub) restoreAll(ctx context.Context) error {
	defer h.storage.tidy()
	var names []string
	if err := callStore(storeTime, func(ctx context.Context) (err error) {
		names, err = h.storage.store.Names(ctx)
		return err
	}, h.listing); err != nil {
		h.storage.fail("cannot list the saved rooms", "err", err)
		return fmt.Errorf("transport: cannot list the saved rooms: %w", err)
	}
	queue := make(chan string, len(names))
	h.mu.Lock()
	// In a fixed order, the same rooms would be under the crash guard whenever the process was killed at the same moment.
	for _, i := range rand.Perm(len(names)) {
		if name := names[i]; h.rooms[name] == nil {
			h.toRestore[name] = true
			queue <- name
		}
	}
	h.mu.Unlock()
	close(queue)
	var workers sync.WaitGroup
	for range min(restorers, len(queue)) {
		workers.Go(func() {
			for name := range queue {
				if ctx.Err() == nil {
					h.restoreUnasked(ctx, name)
				}
				h.mu.Lock()
				delete(h.toRestore, name)
				h.mu.Unlock()
			}
		})
	}
	workers.Wait()
	return ctx.Err()
}

func (h *Hub) restoreUnasked(ctx context.Context, name string) {
	defer func() { // No server's goroutine stands between the user's NewRoom and the process.
		if v := recover(); v != nil {
			h.gate.Log.Error("panic while opening a room", "panic", v)
		}
	}()
	err := h.restore(ctx, name)
	if refusal, ok := errors.AsType[Refusal](err); err != nil && (!ok || refusal.Status != errStore.Status) {
		h.storage.faults.Info("a saved room has not been restored", "room", name, "err", clip(err.Error(), 500))
	}
}

// restore returns with no error once the room of that name runs here, or is known not to be saved.
// It takes no other room's place.
func (h *Hub) restore(ctx context.Context, name string) error {
	h.mu.Lock()
	m, fresh, err := h.rooms[name], false, error(nil)
	if m == nil && len(h.rooms)-h.evicted >= h.gate.Limits.Rooms {
		err = errRooms
	} else if fresh = m == nil; fresh {
		m, err = h.newEntry(name, destination{room: name}, nil)
	}
	h.mu.Unlock()
	switch {
	case err != nil:
		return err
	case fresh:
		if err := h.open(ctx, m, opener{onlySaved: true}); !errors.Is(err, errNotSaved) {
			return err
		}
	case !await(ctx, m.ready) || m.room == nil:
		return errGaveUp
	}
	return nil
}
