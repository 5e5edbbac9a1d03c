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

// An entry is the hub's record of a room. It reserves the name from before the room opens until after the room
// has closed, so there are never two rooms with one name.
type entry struct {
	name         string
	index        int           // in order of opening; it spreads the rooms' timers
	public       bool          // it is one of a pool's
	ready        chan struct{} // closed when room is set, or never will be
	gone         chan struct{} // closed when the name is free again
	room         *room.Room    // set under the hub's mu
	lease        Lease
	checkpointer *checkpointer // nil without a store; set before room
	unsaved      error         // why the room was suspended and not stored; set before gone
	sockets      socket.Group
	wakes        wakeWatch
	// eviction is done once the hub has evicted the room.
	eviction context.Context
	evict    context.CancelFunc

	// These are under the hub's mu.
	members      members
	expected     int           // connections that may yet skip the pace, since the room was restored
	queued       bool          // it waits its turn to open, which may take seconds
	skippedUntil time.Duration // by the hub's uptime: until then quick play passes it over
	cores        float64       // that it kept busy in the last loadWindow
}

// leased closes the room unless the hub may still run it.
func (m *entry) leased() bool {
	if m.lease.Held == nil || m.lease.Held() {
		return true
	}
	m.room.Close(proto.GoingAway)
	return false
}

// saves reports whether the room runs, and can be saved. The caller holds the hub's mu, or has seen the room.
func (m *entry) saves() bool { return m.room != nil && m.checkpointer != nil && m.room.Saves() }

// drain suspends the room, or else tells its game that the host is about to stop.
func (m *entry) drain() {
	if !m.saves() || m.checkpointer.suspend() != nil {
		m.room.Drain()
	}
}

func (m *entry) evicted() bool { return m.eviction.Err() != nil }

// A surveyedRoom is a room, with the groups that it belonged to when a survey was made.
type surveyedRoom struct {
	*entry
	groups []string
}

// Use counts a room as gone once it is no longer the same groups'. The caller holds
// the hub's mu.
func (t surveyedRoom) Use() share.Use {
	if t.evicted() || !slices.Equal(t.groups, t.members.groups()) {
		return share.Gone
	}
	return t.members.use()
}
