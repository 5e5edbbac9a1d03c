package transport

import (
	"maps"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
)

// Stats describes a hub. The ints say how things stand, and the rest count from
// the hub's start.
type Stats struct {
	// Stats is summed over the rooms; its DroppedInputs covers closed ones too.
	room.Stats
	Rooms int
	// Conns counts all connections, and PacedConns those of them that are on
	// the paced path rather than the portable one.
	Conns, PacedConns int
	Draining          bool

	FramesIn, FramesOut uint64
	BytesIn, BytesOut   uint64
	// SkippedSnapshots were replaced by a newer one before a slow client took them.
	SkippedSnapshots uint64

	// Wakes counts the rooms' wake-ups, LateWakes those that came more than a
	// tick late, and Lateness is the sum of how late each one came.
	Wakes, LateWakes uint64
	Lateness         time.Duration

	// Closes counts ended connections. The texts are the hub's own, never a
	// client's or a game's, and may be reworded: go by the code.
	Closes map[proto.Reason]uint64
	// Refusals counts refused requests by HTTP status.
	Refusals map[int]uint64
}

// RoomInfo describes one running room.
type RoomInfo struct {
	Name string // chosen by a client, and a secret if it is all that guards the room
	room.Stats
}

// counters are updated on the hot path, with no lock.
type counters struct {
	framesIn, framesOut atomic.Uint64
	bytesIn, bytesOut   atomic.Uint64
	skippedSnapshots    atomic.Uint64
	wakes, lateWakes    atomic.Uint64
	lateness, paced     atomic.Int64
}

func (c *counters) woke(late time.Duration) {
	c.wakes.Add(1)
	c.lateness.Add(int64(late))
	if late > proto.TickDuration {
		c.lateWakes.Add(1)
	}
}

// history is what rooms and sockets leave behind. It is guarded by the hub's mu.
type history struct {
	droppedInputs uint64
	closes        map[proto.Reason]uint64
	refusals      map[int]uint64
}

// Rooms lists the running rooms by name.
func (h *Hub) Rooms() []RoomInfo {
	h.mu.Lock()
	list := h.roomInfos()
	h.mu.Unlock()
	slices.SortFunc(list, func(a, b RoomInfo) int { return strings.Compare(a.Name, b.Name) })
	return list
}

func (h *Hub) roomInfos() []RoomInfo {
	list := make([]RoomInfo, 0, len(h.rooms))
	for name, m := range h.rooms {
		if m.room != nil {
			list = append(list, RoomInfo{name, m.room.Stats()})
		}
	}
	return list
}

// Stats returns the hub's counters.
func (h *Hub) Stats() Stats {
	h.mu.Lock()
	defer h.mu.Unlock()
	c := &h.counters
	s := Stats{
		Stats:            room.Stats{DroppedInputs: h.past.droppedInputs},
		Conns:            len(h.sockets),
		PacedConns:       int(c.paced.Load()),
		Draining:         h.draining,
		FramesIn:         c.framesIn.Load(),
		FramesOut:        c.framesOut.Load(),
		BytesIn:          c.bytesIn.Load(),
		BytesOut:         c.bytesOut.Load(),
		SkippedSnapshots: c.skippedSnapshots.Load(),
		Wakes:            c.wakes.Load(),
		LateWakes:        c.lateWakes.Load(),
		Lateness:         time.Duration(c.lateness.Load()),
		Closes:           maps.Clone(h.past.closes),
		Refusals:         maps.Clone(h.past.refusals),
	}
	for _, r := range h.roomInfos() {
		s.Rooms++
		s.Players += r.Players
		s.Bots += r.Bots
		s.Held += r.Held
		s.Spectators += r.Spectators
		s.DroppedInputs += r.DroppedInputs
	}
	return s
}
