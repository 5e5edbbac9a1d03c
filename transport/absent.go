package transport

import (
	"time"

	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport/internal/share"
)

// This file is how the players of a restored room count before they are back: each as a
// member that has dropped, and whose seat is held.

// An absentee holds such a member's place under the caps.
type absentee struct{ *member }

func (a absentee) Use() share.Use { return a.use() }
func (a absentee) Evict(bool)     { a.evict() }

// absentMembers returns those of a room that has just been restored.
func (h *Hub) absentMembers(name string, r *room.Room) (absent members) {
	for _, peer := range r.Absent() {
		info := peer.Info()
		if len(info.Groups) == 0 { // The game connected it, and no hub.
			continue
		}
		m := &member{roomName: name, arrival: &arrival{
			Admission: Admission{Room: name, Name: info.Name, Identity: info.Identity, Addr: info.Addr},
			id:        h.arrivals.Add(1),
			groups:    info.Groups,
			since:     time.Now(),
			uptime:    &h.uptime,
		}}
		m.peer.Store(peer)
		m.end()
		h.gate.Hold(absentee{m}, m.groups, name)
		absent = append(absent, m)
	}
	return absent
}

// expects reports whether a connection to a room may be one of its players coming back, who
// need not wait their turn: the host carried them all a moment ago.
func (h *Hub) expects(name string) bool {
	if h.storage == nil {
		return false
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	m := h.rooms[name]
	if m == nil || m.room == nil {
		return h.toRestore[name]
	}
	m.expected--
	return m.expected >= 0
}
