package transport

import (
	"cmp"
	"net/netip"
	"slices"
	"time"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
)

// ClientInfo describes one connection to a hub, or a seat that is held for a disconnected player.
type ClientInfo struct {
	// ID identifies the client to [Hub.Kick]. A hub never reuses an ID.
	ID   uint64
	Room string
	// Name is the player's name, which is untrusted text. For a client without a seat, it is [Admission.Name].
	Name     string
	Identity room.Identity
	Addr     netip.Addr
	Role     room.Role
	// Since is when the client connected, or when its room was restored.
	Since time.Time
}

// Clients lists the clients in the hub's rooms, in order of arrival. Bots are not included.
func (h *Hub) Clients() []ClientInfo {
	var list []ClientInfo
	for _, m := range h.allMembers() {
		list = append(list, infoOf(m))
	}
	slices.SortFunc(list, func(a, b ClientInfo) int { return cmp.Compare(a.ID, b.ID) })
	return list
}

// Kick closes a client's connection with a reason such as [proto.Kicked], and frees the client's seat, even if
// the seat is held. It reports whether the client was found.
func (h *Hub) Kick(id uint64, reason proto.Reason) bool {
	return h.KickIf(func(c ClientInfo) bool { return c.ID == id }, reason) > 0
}

// KickIf kicks every client that matches, as [Hub.Kick] does, and returns how many it kicked.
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
