package transport

import (
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport/internal/socket"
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
	// Overloaded says that the rooms use nearly all the CPU, or are steadily late for
	// want of it. Until that ends the hub opens a room only in place of another, and
	// should not be called ready.
	Overloaded bool

	FramesIn, FramesOut uint64
	BytesIn, BytesOut   uint64
	// SkippedSnapshots were replaced by a newer one before a slow client took them.
	SkippedSnapshots uint64

	// Wakes counts the rooms' wake-ups, LateWakes those whose ticks ran more than a
	// tick late or were put off to the next, and Lateness is the sum of how late.
	Wakes, LateWakes uint64
	Lateness         time.Duration

	// Checkpoints counts the writes of rooms to [Config.Store], and StoreFailures the times that a room
	// could not be saved, loaded or deleted. SetAside counts saved rooms that could not be restored.
	Checkpoints, StoreFailures uint64
	Restored, SetAside         uint64

	// Closes counts ended connections. The texts are the hub's own, never a
	// client's or a game's, and may be reworded: go by the code.
	Closes map[proto.Reason]uint64
	// Refusals counts refused requests by HTTP status.
	Refusals map[int]uint64
}

// CloseReasons lists the keys that [Stats.Closes] can have, apart from a game's own
// codes, so that a metric can start each at 0.
func CloseReasons() []proto.Reason {
	reasons := append([]proto.Reason{proto.Normal, proto.GoingAway, proto.Dropped, proto.Reconnect, proto.Away, proto.Suspended, evictedFull, evictedIdle}, socket.Faults...)
	for _, r := range []proto.Reason{proto.Normal, proto.GoingAway, proto.Internal, proto.TryLater, proto.Replaced, proto.Kicked, proto.Inactive, proto.WrongVersion, proto.Suspended} {
		reasons = append(reasons, socket.ByRoom(r.Code))
	}
	return reasons
}

// RoomInfo describes one running room.
type RoomInfo struct {
	Name string // chosen by a client, and a secret if it is all that guards the room
	room.Stats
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
	s := Stats{
		Stats:            room.Stats{DroppedInputs: h.droppedInputs},
		Conns:            len(h.sockets),
		PacedConns:       int(h.env.Paced.Load()),
		Draining:         h.draining,
		Overloaded:       h.gate.Overloaded(),
		FramesIn:         h.env.FramesIn.Load(),
		FramesOut:        h.env.FramesOut.Load(),
		BytesIn:          h.env.BytesIn.Load(),
		BytesOut:         h.env.BytesOut.Load(),
		SkippedSnapshots: h.env.SkippedSnapshots.Load(),
		Wakes:            h.wakeStats.wakes.Load(),
		LateWakes:        h.wakeStats.lateWakes.Load(),
		Lateness:         time.Duration(h.wakeStats.lateness.Load()),
		Closes:           maps.Clone(h.closes),
		Refusals:         h.gate.Refusals(),
	}
	if v := h.storage; v != nil {
		s.Checkpoints, s.StoreFailures = v.checkpoints.Load(), v.failures.Load()
		s.Restored, s.SetAside = v.restored.Load(), v.setAsides.Load()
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
