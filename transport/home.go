package transport

import (
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport/internal/socket"
)

// A home is a room's place in the hub. It holds the name from before the room
// opens until after it has closed, so there are never two rooms of one name.
type home struct {
	name    string
	index   int           // spreads the rooms' timers
	ready   chan struct{} // closed when room is set, or never will be
	gone    chan struct{} // closed when the name is free again
	room    *room.Room    // set under the hub's mu
	lease   Lease
	sockets socket.Group
	claims  claims // only in a pool, and under the hub's mu
}

// leased closes the room unless the hub may still run it.
func (m *home) leased() bool {
	if m.lease.Held == nil || m.lease.Held() {
		return true
	}
	m.room.Close(proto.GoingAway)
	return false
}
