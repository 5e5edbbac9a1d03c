package transport

import (
	"cmp"
	"time"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
)

// Room returns the running room with the given name, or nil. Use it to post to a game or to close a room.
func (h *Hub) Room(name string) *room.Room {
	h.mu.Lock()
	defer h.mu.Unlock()
	if m := h.rooms[name]; m != nil {
		return m.room
	}
	return nil
}

// timerOf returns a room's timer, which serves its paced sockets too.
func (h *Hub) timerOf(m *entry) room.Every {
	return func(period time.Duration, wake func(time.Time)) (stop func()) {
		m.wakes.restart()
		var last time.Time
		stopClock := h.clock.start(period, m.index, func(now time.Time, late, starved time.Duration) {
			if !m.leased() {
				return
			}
			firedAt := h.clock.now()
			m.wakes.fired(firedAt, period, late, starved)
			pump := func() { m.sockets.Pump(func() { wake(now) }) }
			if m.checkpointer != nil {
				m.checkpointer.wake(now.Sub(cmp.Or(last, now.Add(-period))), pump)
				last = now
			} else {
				pump()
			}
			m.wakes.returned(firedAt, h.clock.now())
		})
		return func() {
			if stopClock(); m.checkpointer != nil {
				m.checkpointer.rest()
			}
		}
	}
}

// awaitClose frees the name once the room has closed.
func (h *Hub) awaitClose(m *entry) {
	select {
	case <-m.room.Done():
	case <-m.eviction.Done():
		m.room.Close(evictedFull)
	case <-h.life.Done():
		if !m.saves() || m.checkpointer.suspend() != nil {
			m.room.Close(proto.GoingAway)
		}
	}
	<-m.room.Done()
	if m.checkpointer != nil {
		m.unsaved = m.checkpointer.finish(m.lease.Held != nil && !m.lease.Held())
	}
	h.removeEntry(m)
}

func (h *Hub) removeEntry(m *entry) {
	m.sockets.Close()
	if m.checkpointer != nil {
		m.checkpointer.roomStore.release()
	}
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
			p.remove(m)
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
