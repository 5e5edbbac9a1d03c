package room

import (
	"net/netip"

	"github.com/tinyfps/tinyfps/proto"
)

// A Conn carries frames from a room to one client. The room makes one call at a time, and no call after
// Close. Neither method may block.
type Conn interface {
	Send(Frame)
	// Close ends the connection. Frames that were sent earlier should still be delivered. The room calls
	// Close exactly once, even after [Peer.Disconnect].
	Close(proto.Reason)
}

// A Frame is one WebSocket message.
type Frame struct {
	// Data is valid only during the call, unless Shared is set.
	Data []byte
	Text bool
	// Kind, unless it is Reliable, allows the frame to replace an unsent frame of the same kind. A
	// snapshot must not overtake any earlier frame. A roster should stay ahead of later messages, which
	// may refer to its players.
	Kind Kind
	// Topic, if not empty, marks a Reliable frame as a state from [World.Publish]. The frame may replace
	// an unsent frame of the same topic.
	Topic string
	// Shared means that Data never changes, and may be kept without a copy.
	Shared bool
}

// Kind says which frames supersede earlier frames. A [Conn] may treat any kind as Reliable. Only a
// Snapshot may be lost, and the newest Roster must arrive.
type Kind uint8

// The kinds of frame.
const (
	Reliable Kind = iota
	Snapshot
	Roster
)

// Identity is the account that the server has authenticated a client as. It is plain data, so that a
// cluster can pass it between nodes. It is never sent to clients.
type Identity struct {
	// ID names the account. An account has one seat in a room, which its newest connection takes over. A
	// seat can be resumed only with the same ID.
	ID string
	// Data is anything else that the game should know. Treat it as read-only.
	Data map[string]string
}

// PeerInfo is what the server knows about a connection.
type PeerInfo struct {
	// Name, if not empty, replaces the name that the client asks for.
	Name     string
	Identity Identity
	// Addr is the client's address, if the server knows it.
	Addr netip.Addr
	// Groups names what the client may share with other clients, such as its address, network and account.
	// The room divides its spectator slots fairly among groups. A hub fills Groups in.
	Groups []string
	// MessageBytes, unless zero, is the size of the largest message that the connection accepts. The room
	// passes it on to native clients, which then refuse to send a larger message.
	MessageBytes int
	// ResumeOnly closes the connection unless its join has the resume token of a seat.
	ResumeOnly bool
	// Bot marks a player who is evicted when a person joins a full room, and who does not keep the room
	// open.
	Bot bool
	// Observer marks a spectator that is part of the server, such as a recorder. An observer sees every
	// player without delay, regardless of [Hooks.Visible]. It receives every map, even Hall. Messages from
	// [Hooks.Welcome] reach it with their type as the [Frame.Topic]. It does not count in [Stats] or
	// toward MaxSpectators, cannot take a seat, and does not keep the room open.
	Observer bool
}
