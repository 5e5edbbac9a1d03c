package proto

import "math"

// This file's JavaScript twin is transport/web/client/net/proto/text.js.

// Text is a message that is sent as a JSON text frame: a [Join], [Roster], [Full], [Map], [Seat],
// [Respawn], [Room], [Wait], [Load], [Entity], [Kinds], [Idle], [Recording], [Delay], [Rules] or a game's
// [Message]. Later versions may add more, so a type switch should ignore unknown types.
type Text interface {
	// Append appends the message's frame to dst.
	Append(dst []byte) []byte
	text()
}

func (Join) text()    {}
func (Roster) text()  {}
func (Full) text()    {}
func (Map) text()     {}
func (Seat) text()    {}
func (Respawn) text() {}
func (Message) text() {}

// Version is the version of the native protocol. A server speaks only this version, and the stock protocol
// of tiny-fps 0.1.0.
const Version = 1

// Join asks the server for a seat (a player slot), or to be a spectator.
type Join struct {
	Name  string
	Watch bool // join as a spectator; a stock server ignores the whole message
	// Version is [Version] for the native protocol, and zero for the stock protocol.
	Version int
	Token   string // from an earlier Seat, to reclaim that seat or queue position
	// NoWait declines to wait in the queue: a full room answers only with [Full].
	NoWait bool
}

// Append appends the message's frame to dst.
func (j Join) Append(dst []byte) []byte {
	if j.Watch {
		dst = append(dst, `{"t":"watch"`...)
	} else {
		dst = appendString(append(dst, `{"t":"join","name":`...), j.Name)
	}
	if j.Version != 0 {
		dst = appendInt(append(dst, `,"version":`...), j.Version)
	}
	if j.Token != "" {
		dst = appendString(append(dst, `,"token":`...), j.Token)
	}
	if j.NoWait {
		dst = append(dst, `,"noWait":true`...)
	}
	return append(dst, '}')
}

// NoSeat is a spectator's [Roster.You].
const NoSeat = -1

// Roster lists a room's players by id. It follows every join and leave.
type Roster struct {
	You     int // the receiver's id, or NoSeat
	Players []Member
}

// A Member is one entry of a roster.
type Member struct {
	ID    int
	Name  string // a player's own text: never treat it as markup
	Color string // "#rrggbb"
}

// Append appends the message's frame to dst.
func (r Roster) Append(dst []byte) []byte {
	dst = appendInt(append(dst, `{"t":"roster","you":`...), r.You)
	dst = append(dst, `,"players":[`...)
	for _, m := range r.Players {
		dst = appendInt(append(appendComma(dst), `{"id":`...), m.ID)
		dst = appendString(append(dst, `,"name":`...), m.Name)
		dst = appendString(append(dst, `,"color":`...), m.Color)
		dst = append(dst, '}')
	}
	return append(dst, "]}"...)
}

// Full refuses a [Join]. The connection stays open and may ask again.
type Full struct{}

// Append appends the message's frame to dst.
func (Full) Append(dst []byte) []byte { return append(dst, `{"t":"full"}`...) }

// Map carries a level. It comes before the first roster, unless the level is Hall. A replay stores it as
// text, and a connection carries it compressed: see [DecodeGzipMap].
type Map struct {
	JSON []byte // the whole frame, which is also a map file
}

// Append appends the message's frame to dst.
func (m Map) Append(dst []byte) []byte { return append(dst, m.JSON...) }

// Seat gives a client its resume token: the secret with which it reclaims its seat or its queue position
// after a disconnect.
type Seat struct {
	Token string
}

// Append appends the message's frame to dst.
func (s Seat) Append(dst []byte) []byte {
	return append(appendString(append(dst, `{"t":"seat","token":`...), s.Token), '}')
}

// Respawn announces that a player has been teleported. The next snapshot is the first to show the new
// position, and the player's own camera should turn to Yaw. In a room with visibility filtering, other
// clients receive a Yaw of 0.
type Respawn struct {
	ID  int
	Yaw float64
}

// Append appends the message's frame to dst.
func (r Respawn) Append(dst []byte) []byte {
	if math.IsNaN(r.Yaw) || math.IsInf(r.Yaw, 0) {
		r.Yaw = 0
	}
	dst = appendInt(append(dst, `{"t":"respawn","id":`...), r.ID)
	return append(appendFloat(append(dst, `,"yaw":`...), r.Yaw), '}')
}
