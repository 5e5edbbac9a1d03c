package room

import (
	"sync/atomic"

	"github.com/tinyfps/tinyfps/proto"
)

// A Peer carries frames from one client to its room.
type Peer struct {
	room   *Room
	conn   Conn
	info   PeerInfo
	seated atomic.Bool
	status atomic.Pointer[PeerStatus]

	// These are guarded by the room's queue.
	quota  int
	inRest int // calls that wait there and are not urgent

	order    uint64
	can      features
	asked    proto.Join // its latest for a seat
	place    *place     // nil unless it is in line
	player   *Player    // nil without a seat
	levels   int        // the room's count as of the map that it has
	loading  int        // changes of level that it has not answered
	watching bool
	delayed  *delayedSpectator // nil unless it watches the delayed view
	refused  bool              // by the Join hook
	gone     bool
}

// Receive hands the room a frame from the client, and does not keep its bytes.
// A frame that means nothing is ignored, and so is whatever passes 256 KiB while
// the room is busy.
func (p *Peer) Receive(f Frame) {
	_ = p.room.run(call{peer: p, frame: f, quota: &p.quota, cost: frameCost + len(f.Data), urgent: p.Seated(), do: receive})
}

func receive(r *Room, c call) { r.rules.receive(c.peer, c.frame) }

// Disconnect says that the connection has ended. After [proto.Dropped] or
// [proto.Reconnect], a client that can resume keeps its seat for a while, and after
// [proto.Away] for a moment, if it lists [canRoom]; for any other reason it
// leaves at once. Only the first call counts.
func (p *Peer) Disconnect(reason proto.Reason) {
	_ = p.room.run(call{peer: p, do: func(r *Room, _ call) { r.rules.disconnect(p, reason) }})
}

// Kick closes the connection for a reason, and frees its seat at once, even one that
// is only held for it.
func (p *Peer) Kick(reason proto.Reason) {
	_ = p.room.run(call{peer: p, do: func(r *Room, _ call) { r.rules.kick(p, reason) }})
}

// Refused is for use inside [Conn.Close]. It reports whether [Hooks.Join] refused the
// client, and returns the join with which a host could try another room.
func (p *Peer) Refused() (proto.Join, bool) { return p.asked, p.refused }

// Seated reports whether the client has a seat, or has dropped and its seat is
// still held. While it does, a started room's timer runs, so its frames can wait
// for the next wake-up.
func (p *Peer) Seated() bool { return p.seated.Load() }

func (p *Peer) joined() bool { return p.player != nil || p.watching }

// live reports whether the peer may be told what happens, as it happens.
func (p *Peer) live() bool { return p.joined() && p.delayed == nil }
