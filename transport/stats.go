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

// Stats describes a hub. Fields of type int and bool give its current state. The other fields are totals since
// the hub was created.
type Stats struct {
	// Stats is the sum over the running rooms. Its DroppedInputs also includes closed rooms.
	room.Stats
	Rooms int
	// Conns counts all connections. PacedConns counts the connections on the paced path: see
	// [Config.Portable].
	Conns, PacedConns int
	Draining          bool
	// Overloaded reports that the rooms use nearly all the CPU, or are persistently late for lack of CPU. An
	// overloaded hub opens a room only by evicting another, and should fail its readiness check.
	Overloaded bool

	FramesIn, FramesOut uint64
	BytesIn, BytesOut   uint64
	// SkippedSnapshots counts the snapshots that a newer snapshot replaced before a slow client read them.
	SkippedSnapshots uint64

	// Wakes counts the wake-ups of the rooms' timers. LateWakes counts the wake-ups that ran more than a tick
	// late or were merged into the next. Lateness is the total delay.
	Wakes, LateWakes uint64
	Lateness         time.Duration

	// Checkpoints counts the writes of rooms to [Config.Store], and StoreFailures counts the failures to save,
	// load or delete a room. Restored and SetAside count the saved rooms that could and could not be restored.
	Checkpoints, StoreFailures uint64
	Restored, SetAside         uint64

	// Closes counts closed connections by reason. The texts are the hub's own, never a client's or a game's.
	// They may change between releases, so rely on the codes.
	Closes map[proto.Reason]uint64
	// Refusals counts refused requests by HTTP status.
	Refusals map[int]uint64
}

// CloseReasons lists the possible keys of [Stats.Closes], except those with a game's own codes. It lets a
// metrics exporter start each series at 0.
func CloseReasons() []proto.Reason {
	reasons := append([]proto.Reason{proto.Normal, proto.GoingAway, proto.Dropped, proto.Reconnect, proto.Away, proto.Suspended, evictedFull, evictedIdle}, socket.Faults...)
	for _, r := range []proto.Reason{proto.Normal, proto.GoingAway, proto.Internal, proto.TryLater, proto.Replaced, proto.Kicked, proto.Inactive, proto.WrongVersion, proto.Suspended} {
		reasons = append(reasons, socket.ByRoom(r.Code))
	}
	return reasons
}

// RoomInfo describes one running room.
type RoomInfo struct {
	Name string // untrusted text, and a secret if nothing else protects the room
	room.Stats
}

// Rooms lists the running rooms, sorted by name.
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
