package room

import (
	"net/netip"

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
	// kind. A snapshot must stay behind all that was sent before it, and a roster
	// should stay ahead of the messages after it, which may name its players.
	Kind Kind
	// Topic, if not empty, marks a Reliable frame as a state of [World.Publish],
	// which may replace an unsent one of the same topic.
	Topic string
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
	// ID names the account. It has one seat in a room, which its newest connection
	// takes over, and a seat can be resumed only under the same ID.
	ID string
	// Data is anything else that the game should know. Treat it as read-only.
	Data map[string]string
}

// PeerInfo is what the host knows about a connection.
type PeerInfo struct {
	// Name, if not empty, replaces the name that the client asks for.
	Name     string
	Identity Identity
	// Addr is the client's address, if the host knows it.
	Addr netip.Addr
	// Groups names what the client may have in common with others, such as its
	// address, its network and its account. No group can keep the others from
	// watching. A hub fills it in.
	Groups []string
	// MessageBytes, unless zero, is the largest message that the connection takes. Our
	// clients are told, so that they refuse to send one that would get them closed.
	MessageBytes int
	// ResumeOnly closes the connection unless its join has the token of a seat.
	ResumeOnly bool
	// Bot marks a player that gives its seat up to a person when the room is
	// full, and that does not keep the room alive.
	Bot bool
	// Observer marks a spectator that is the host's own, such as a recorder. It sees
	// every player live, whatever [Hooks.Visible] says, is sent even Hall as a map, and
	// gets what [Hooks.Welcome] sends with its type as the [Frame.Topic]. It is not counted
	// in [Stats] or against MaxSpectators, can take no seat, and keeps no room alive.
	Observer bool
}
