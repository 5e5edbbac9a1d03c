package transport

import (
	"context"
	"slices"
	"sync/atomic"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport/internal/gate"
	"github.com/tinyfps/tinyfps/transport/internal/share"
	"github.com/tinyfps/tinyfps/transport/internal/socket"
)

// A connection ties one socket to the hub: to its pass, its room and the counters. It is its room's
// [room.Conn], the socket's [socket.Owner] and the pass's [gate.Holder].
type connection struct {
	*arrival
	// socket is the arrival's, one cache miss nearer for each frame.
	socket *socket.Socket
	hub    *Hub
	pass   *gate.Pass
	// giveUp ends any wait for a turn or a room.
	giveUp context.CancelFunc
	// member changes only if quick play tries another room.
	member atomic.Pointer[member]
	// refusedBy lists the rooms that it has tried. Only the room that has the connection,
	// or between rooms the goroutine that looks for one, may use it.
	refusedBy []string
	// releases counts which of the socket and the room are done with the connection.
	releases atomic.Int32
}

// Send notes the answer to the connection's join on its way to the socket.
func (g *connection) Send(f room.Frame) {
	if f.Kind == room.Roster {
		if m := g.member.Load(); !m.answered.Swap(true) && m.seated() {
			g.hub.skipInQuickPlay(g.refusedBy)
		}
	}
	g.socket.Send(f)
}

// Close is the room's last word, which it also gives in answer to a disconnect.
func (g *connection) Close(reason proto.Reason) {
	m := g.member.Load()
	if peer := m.peer.Load(); peer != nil && !m.answered.Load() && g.hub.mayTryAnother(m) {
		if join, refused := peer.Refused(); refused {
			g.refusedBy = append(g.refusedBy, m.roomName)
			go g.tryAnother(join, reason)
			return
		}
	}
	g.end(reason)
}

func (g *connection) end(reason proto.Reason) {
	g.socket.Close(reason)
	g.member.Load().end()
	g.release()
}

// tryAnother moves a quick play client, which a game has refused, to the pool's next room. The client only
// receives the new room's name.
func (g *connection) tryAnother(join proto.Join, refusal proto.Reason) {
	defer func() { // No server's goroutine stands between the user's NewRoom and the process.
		if v := recover(); v != nil {
			g.hub.gate.Log.Error("panic while opening a room", "panic", v)
			g.end(proto.Internal)
		}
	}()
	next := &member{arrival: g.arrival}
	last := g.member.Swap(next)
	last.end()
	entry, peer, err := g.hub.connect(g.hub.life, destination{pool: poolOf(last.roomName), except: g.refusedBy}, g, next)
	switch {
	case err != nil:
		g.end(refusal)
	case g.socket.Move(peer, &entry.sockets):
		peer.Receive(room.Frame{Data: join.Append(nil), Text: true})
	default:
		peer.Disconnect(proto.Dropped)
	}
}

// release gives the pass back once both the socket and the room are done with the connection. Otherwise a
// client could queue any amount of work for a busy room.
func (g *connection) release() {
	if g.releases.Add(1) != 2 {
		return
	}
	heldIn := ""
	if m := g.member.Load(); m.seated() {
		heldIn = m.roomName
	}
	g.pass.Leave(heldIn)
}

func (g *connection) Use() share.Use { return g.member.Load().use() }

func (g *connection) Evict(abrupt bool) {
	g.giveUp()
	g.member.Load().evict()
	if abrupt {
		g.socket.Cut()
	}
}

func (g *connection) Closing(peer *room.Peer, reason, label proto.Reason) {
	h := g.hub
	h.mu.Lock()
	h.closes[label]++
	shuttingDown, roomName := h.closed, g.member.Load().roomName
	h.mu.Unlock()
	if slices.Contains(socket.Faults, label) {
		h.gate.Log.Info("closed a connection: "+label.Text, "room", roomName)
	}
	if !shuttingDown { // Otherwise the room is about to close, with the right reason.
		peer.Disconnect(reason)
	}
}

func (g *connection) Closed() {
	g.release()
	g.hub.unregister(g.socket)
}

// abandon undoes an upgrade that failed.
func (g *connection) abandon() {
	if peer := g.member.Load().peer.Load(); peer != nil {
		peer.Disconnect(proto.Dropped)
	} else {
		g.end(proto.Dropped)
	}
	g.Closed()
}
