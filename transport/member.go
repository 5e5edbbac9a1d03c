package transport

import (
	"slices"
	"sync/atomic"
	"time"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport/internal/share"
	"github.com/tinyfps/tinyfps/transport/internal/socket"
)

// graceTime is how long a new connection has to join before it counts as silent.
const graceTime = 2 * time.Second

// An arrival is what the hub knows of a connection from its start. It does not change.
type arrival struct {
	Admission
	id     uint64
	groups []string
	socket *socket.Socket // nil for the absent player of a restored room
	since  time.Time
	// The hub's uptime, and what that was when the connection came.
	uptime *atomic.Int64
	came   int64
}

// A member is one connection's stay in a room: from the moment that the hub chooses
// the room, through its join, until it leaves or its held seat expires.
type member struct {
	*arrival
	roomName string      // set under the hub's mu, before peer
	answered atomic.Bool // it has a seat, is watching, or has ended
	ended    atomic.Bool
	peer     atomic.Pointer[room.Peer]
}

// claims reports whether quick play must count a seat for the member. It looks in
// this order because a seat is given before it is announced.
func (m *member) claims() bool { return !m.answered.Load() || m.seated() }

func (m *member) seated() bool {
	peer := m.peer.Load()
	return peer != nil && peer.Seated()
}

func (m *member) end() {
	m.answered.Store(true)
	m.ended.Store(true)
}

func (m *member) gone() bool { return m.ended.Load() && !m.seated() }

func (m *member) status() room.PeerStatus {
	if peer := m.peer.Load(); peer != nil {
		return peer.Status()
	}
	return room.PeerStatus{}
}

func (m *member) use() share.Use {
	switch s := m.status(); {
	case m.gone():
		return share.Gone
	case s.Idle:
		return share.Idle
	case m.ended.Load():
		return share.Held
	case m.seated():
		return share.Playing
	case s.Role == room.Waiting, s.Role == room.Watching:
		return share.Waiting
	case m.peer.Load() != nil && time.Duration(m.uptime.Load()-m.came) >= graceTime:
		return share.Silent
	}
	return share.Arriving
}

var (
	evictedFull = proto.Reason{Code: proto.TryLater.Code, Text: "the server is full, and another player needed the connection"}
	evictedIdle = proto.Reason{Code: proto.Inactive.Code, Text: "you were idle, and the server is full"}
)

// evict disconnects the member to make room for a new client. An idle client gets a close code that stops it
// from reconnecting, or it would return and evict another.
func (m *member) evict() {
	reason := evictedFull
	if m.status().Idle {
		reason = evictedIdle
	}
	if m.socket != nil {
		m.socket.End(reason)
	}
	m.freeSeat(reason)
}

// freeSeat keeps the member's seat from being held, or frees it if it already is.
func (m *member) freeSeat(reason proto.Reason) {
	if peer := m.peer.Load(); peer != nil && peer.Seated() {
		go peer.Kick(reason) // The room may run a slow hook.
	}
}

// members are those of one room.
type members []*member

func (ms *members) add(m *member) { *ms = append(slices.DeleteFunc(*ms, (*member).gone), m) }

func (ms members) claims() (n int) {
	for _, m := range ms {
		if m.claims() {
			n++
		}
	}
	return n
}

// use is the best that any of them makes of the room.
func (ms members) use() (best share.Use) {
	for _, m := range ms {
		best = max(best, m.use())
	}
	return best
}

// groups returns those that the room counts for: the ones common to all who have a
// seat or are about to, or without any such, to everyone in it. So a room in which
// strangers play together is nobody's, and nobody can claim a room by visiting it.
func (ms members) groups() []string {
	least := share.Silent
	if ms.use() >= share.Idle {
		least = share.Idle
	}
	var common []string
	first := true
	for _, m := range ms {
		switch {
		case m.use() < least:
		case first:
			common, first = slices.Clone(m.groups), false
		default:
			common = slices.DeleteFunc(common, func(g string) bool { return !slices.Contains(m.groups, g) })
		}
	}
	return common
}
