package transport

import (
	"context"
	"slices"
	"time"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport/internal/share"
	"github.com/tinyfps/tinyfps/transport/internal/socket"
)

// A home is a room's place in the hub. It holds the name from before the room
// opens until after it has closed, so there are never two rooms of one name.
type home struct {
	name    string
	index   int           // in order of opening; it spreads the rooms' timers
	public  bool          // it is one of a pool's
	ready   chan struct{} // closed when room is set, or never will be
	gone    chan struct{} // closed when the name is free again
	room    *room.Room    // set under the hub's mu
	lease   Lease
	sockets socket.Group
	wakes   wakeWatch
	// tenancy ends when the hub takes the room back for a newcomer.
	tenancy context.Context
	evict   context.CancelFunc

	// These are under the hub's mu.
	members      members
	queued       bool          // it waits its turn to open, which may take seconds
	shunnedUntil time.Duration // by the hub's uptime: until then quick play passes it over
	cores        float64       // that it kept busy in the last loadWindow
}

// leased closes the room unless the hub may still run it.
func (m *home) leased() bool {
	if m.lease.Held == nil || m.lease.Held() {
		return true
	}
	m.room.Close(proto.GoingAway)
	return false
}

func (m *home) evicted() bool { return m.tenancy.Err() != nil }

// A tenant is a room as a survey found it.
type tenant struct {
	*home
	groups []string
}

// Use counts a room as gone once it is no longer the same groups'. The caller holds
// the hub's mu.
func (t tenant) Use() share.Use {
	if t.evicted() || !slices.Equal(t.groups, t.members.groups()) {
		return share.Gone
	}
	return t.members.use()
}
