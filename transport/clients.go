package transport

import (
	"cmp"
	"net/netip"
	"slices"
	"time"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
)

// ClientInfo describes one connection to a hub, or a seat that is held for one.
type ClientInfo struct {
	// ID is for [Hub.Kick]. A hub never uses one twice.
	ID   uint64
	Room string
	// Name is its player's own text, or without a seat the one that it was admitted with.
	Name     string
	Identity room.Identity
	Addr     netip.Addr
	Role     room.Role
	// Since is when it connected, or when its room was restored.
	Since time.Time
}

// Clients lists everyone in the hub's rooms, in the order of their arrival. Bots are
// not clients of the hub.
func (h *Hub) Clients() []ClientInfo {
	var list []ClientInfo
	for _, m := range h.allMembers() {
		list = append(list, infoOf(m))
	}
	slices.SortFunc(list, func(a, b ClientInfo) int { return cmp.Compare(a.ID, b.ID) })
	return list
}

// Kick closes a client's connection for a reason such as [proto.Kicked], and frees its
// seat, even a held one. It reports whether there was such a client.
func (h *Hub) Kick(id uint64, reason proto.Reason) bool {
	return h.KickIf(func(c ClientInfo) bool { return c.ID == id }, reason) > 0
}

// KickIf is [Hub.Kick] for every client that matches, in one pass. It returns their number.
func (h *Hub) KickIf(matches func(ClientInfo) bool, reason proto.Reason) (kicked int) {
	for _, m := range h.allMembers() {
		if matches(infoOf(m)) {
			if m.socket != nil {
				m.socket.Close(reason)
			}
			m.freeSeat(reason)
			kicked++
		}
	}
	return kicked
}

func infoOf(m *member) ClientInfo {
	s := m.status()
	return ClientInfo{m.id, m.roomName, cmp.Or(s.Name, m.Name), m.Identity, m.Addr, s.Role, m.since}
}

func (h *Hub) allMembers() (all []*member) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, entry := range h.rooms {
		all = append(all, entry.members...)
	}
	return slices.DeleteFunc(all, (*member).gone)
}
