// Package seat tracks who is in a room: the seats (player slots), their resume tokens and holds, the queue
// for a seat (Line), the rate limit on joins (Turnstile), and each player's input bank. It is plain data.
// It knows connections and bodies only by id, and measures time in the ticks that it is given.
package seat

import (
	"cmp"
	"time"

	"github.com/tinyfps/tinyfps/proto"
)

// A Client numbers a room's connections in the order that they opened, from 1.
type Client uint64

// A Seat is one player's part in a room, from its join to its leave.
type Seat struct {
	// ID is its number in rosters and snapshots, which a later seat may have again.
	ID int
	// Client is 0 while the seat is held. First is the one that took the seat.
	Client, First Client
	Bot           bool
	// Left says that its player has left, or is about to after a kick.
	Left bool

	Ack  uint16
	Bank Bank
	Idleness

	// Actor is the id of its body.
	Actor    uint64
	Name     string
	Color    string // empty unless the game has set one
	Identity string
	// Worth says which bot gives way to a person: the one with the least.
	Worth int

	// Token is none if the client cannot resume.
	Token    Token
	outToken Token // that of the client which another of the same identity replaced
	// While it is held, these say until which tick, and why it will then have left.
	heldUntil uint64
	Expiry    proto.Reason
	// Awaited says that it has no client only because its room has been restored. It is not held yet.
	Awaited bool
}

// Held reports whether the seat waits for its player to come back.
func (s *Seat) Held() bool { return s.Client == 0 && !s.Left && !s.Awaited }

// Member returns the seat's entry in a roster.
func (s *Seat) Member() proto.Member {
	return proto.Member{ID: s.ID, Name: s.Name, Color: cmp.Or(s.Color, color(s.ID))}
}

// Hold keeps the seat for a client that ended for a reason at a tick. It reports false
// if the seat is to be freed instead, and either way sets Expiry.
func (s *Seat) Hold(reason proto.Reason, longest time.Duration, tick uint64) bool {
	wait := holdTime(reason, longest)
	holds := s.Token.Exists() && wait > 0
	switch s.Expiry = reason; {
	case reason.Is(proto.Away):
		s.Expiry = proto.Normal
	case holds:
		s.Expiry = proto.Dropped
	}
	s.heldUntil = tick + uint64(max(wait/proto.TickDuration, 1))
	return holds
}

// Expired reports whether the seat was held, and its player has not come back in time.
func (s *Seat) Expired(tick uint64) bool { return s.Held() && tick >= s.heldUntil }

// Outdates reports whether a token is that of an older tab, whose link was down when a
// newer one took the seat over.
func (s *Seat) Outdates(token string) bool { return s.outToken.Matches(token) }

// Resume gives the seat to a client. Unless that has shown the seat's token, the token
// is void from now on.
func (s *Seat) Resume(c Client, token string) {
	if s.Client, s.Awaited = c, false; !s.Token.Accept(token) {
		s.Token, s.outToken = Token{}, s.Token
	}
}

// awayTime is long enough for a page to load again on a phone, and short enough that a tab
// which was closed leaves no ghost for long.
const awayTime = 5 * time.Second

// holdTime is how long a seat or a place waits for a client that ended for a reason.
func holdTime(reason proto.Reason, longest time.Duration) time.Duration {
	switch {
	case reason.Is(proto.Dropped), reason.Is(proto.Reconnect):
		return longest
	case reason.Is(proto.Away):
		return min(longest, awayTime)
	}
	return 0
}
