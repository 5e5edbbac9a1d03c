package transport

import (
	"slices"
	"sync/atomic"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport/internal/gate"
	"github.com/tinyfps/tinyfps/transport/internal/socket"
)

// A guest ties one socket to the hub: to its place under the caps, its room, and
// the counters. It is the socket's [socket.Owner].
type guest struct {
	*socket.Socket
	hub   *Hub
	pass  *gate.Pass
	home  *home // home and peer are set once a room has the guest
	peer  *room.Peer
	claim *claim
	// partings counts which of the socket and the room are done with the guest.
	partings atomic.Int32
}

// Send notes the answer to the guest's join on its way to the socket.
func (g *guest) Send(f room.Frame) {
	if f.Kind == room.Roster {
		g.claim.answered.Store(true)
	}
	g.Socket.Send(f)
}

// Close is the room's last word, which it also gives in answer to a disconnect.
func (g *guest) Close(reason proto.Reason) {
	g.Socket.Close(reason)
	g.claim.end()
	g.part()
}

// part gives the place under the caps back once the room too is done with the
// guest. Otherwise a client could queue any amount of work for a busy room.
func (g *guest) part() {
	if g.partings.Add(1) == 2 {
		g.pass.Leave(g.peer)
	}
}

func (g *guest) Closing(reason, label proto.Reason) {
	h := g.hub
	h.mu.Lock()
	h.closes[label]++
	shuttingDown := h.closed
	h.mu.Unlock()
	if slices.Contains(socket.Faults, label) {
		h.gate.Log.Info("closed a connection: "+label.Text, "room", g.home.name)
	}
	if !shuttingDown { // Otherwise the room is about to close, with the right reason.
		g.peer.Disconnect(reason)
	}
}

func (g *guest) Closed() {
	g.part()
	g.hub.unregister(g.Socket)
}

// abandon undoes an upgrade that failed.
func (g *guest) abandon() {
	if g.peer != nil {
		g.peer.Disconnect(proto.Dropped)
	} else {
		g.pass.Leave(nil)
		g.claim.end()
	}
	g.Closed()
}
