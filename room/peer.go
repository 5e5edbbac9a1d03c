package room

import (
	"slices"
	"sync/atomic"

	"github.com/tinyfps/tinyfps/proto"
)

// A Conn carries frames from a room to one client. The room makes one call at a
// time, and nothing after Close. Neither method may block.
type Conn interface {
	Send(Frame)
	// Close ends the connection; what was sent before should still go out. The
	// room calls it exactly once, even in answer to [Peer.Disconnect].
	Close(proto.Reason)
}

// A Frame is one WebSocket message.
type Frame struct {
	// Data is borrowed for the length of the call, unless Shared.
	Data []byte
	Text bool
	// Kind, unless Reliable, lets the frame replace an unsent one of the same
	// kind. The replacement joins the back of the queue.
	Kind Kind
	// Shared says that Data never changes and may be kept without a copy.
	Shared bool
}

// Kind says which frames make an earlier one pointless. A [Conn] may treat any
// kind as Reliable. Only a Snapshot may be lost: the newest Roster must arrive.
type Kind uint8

// The kinds of frame.
const (
	Reliable Kind = iota
	Snapshot
	Roster
)

// Identity is who the host knows a client to be. It is plain data, so that it
// can cross nodes, and it is never sent to clients.
type Identity struct {
	// ID names the account. A seat can be resumed only under the same ID.
	ID string
	// Data is anything else that the game should know. Treat it as read-only.
	Data map[string]string
}

// PeerInfo is what the host knows about a connection.
type PeerInfo struct {
	// Name, if not empty, replaces the name that the client asks for.
	Name     string
	Identity Identity
	// Bot marks a player that gives its seat up to a person when the room is
	// full, and that does not keep the room alive.
	Bot bool
}

// A Peer carries frames from one client to its room.
type Peer struct {
	room   *Room
	conn   Conn
	info   PeerInfo
	quota  int // guarded by the room's queue
	seated atomic.Bool

	order    uint64
	can      proto.Features
	player   *Player // nil without a seat
	watching bool
	gone     bool
}

// Receive hands the room a frame from the client, and does not keep its bytes.
// A frame that means nothing is ignored, and so is whatever passes 64 KiB while
// the room is busy.
func (p *Peer) Receive(f Frame) {
	_ = p.room.run(call{peer: p, frame: f, quota: &p.quota, cost: frameCost + len(f.Data), do: (*Room).receive})
}

// Disconnect says that the connection has ended. After [proto.Dropped] or
// [proto.Reconnect], a client that can resume keeps its seat for a while; for
// any other reason it leaves at once. Only the first call counts.
func (p *Peer) Disconnect(reason proto.Reason) {
	_ = p.room.run(call{do: func(r *Room, _ call) { r.disconnect(p, reason) }})
}

// Seated reports whether the client has a seat, or has dropped and its seat is
// still held. While it does, a started room's timer runs, so its frames can wait
// for the next wake-up.
func (p *Peer) Seated() bool { return p.seated.Load() }

func (p *Peer) joined() bool { return p.player != nil || p.watching }

func (r *Room) attach(c call) {
	p := c.peer
	if r.closedFor != nil {
		r.detach(p, *r.closedFor)
		return
	}
	r.opened++
	p.order = r.opened
	r.peers = append(r.peers, p)
}

func (r *Room) receive(c call) {
	p, data := c.peer, c.frame.Data
	switch {
	case p.gone:
	case !c.frame.Text:
		if in := (proto.Input{}); p.player != nil && in.Decode(data) == nil {
			r.offer(p.player, in)
		}
	case p.player == nil:
		text, _ := proto.DecodeText(data)
		if j, ok := text.(proto.Join); ok {
			r.join(p, j)
		}
	case r.cfg.Hooks.Message != nil:
		text, _ := proto.DecodeText(data)
		if m, ok := text.(proto.Message); ok {
			r.offerMessage(p.player, m)
		}
	}
}

func (r *Room) disconnect(p *Peer, reason proto.Reason) {
	if p.gone {
		return
	}
	player := p.player
	if player != nil {
		r.clearParked(player)
	}
	r.detach(p, reason)
	if player != nil && !r.hold(player, reason) {
		r.unseat(player, reason)
	}
}

// detach ends a connection, and leaves its seat, if any, to the caller.
func (r *Room) detach(p *Peer, reason proto.Reason) {
	r.peers = slices.DeleteFunc(r.peers, func(q *Peer) bool { return q == p })
	if p.player != nil {
		p.player.peer = nil
	}
	p.player, p.watching, p.gone, r.changed = nil, false, true, true
	p.conn.Close(reason)
}

// sendText encodes a message for one peer.
func (r *Room) sendText(p *Peer, m proto.Text) {
	r.buf = m.Append(r.buf[:0])
	p.conn.Send(Frame{Data: r.buf, Text: true})
}
