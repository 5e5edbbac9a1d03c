package proto

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// This file's JavaScript twin is transport/web/client/net/proto/reason.js.

// A Reason says why a connection ended: a WebSocket close code and a short
// text. Programs go by the code; the text is for people and may change.
type Reason struct {
	Code uint16
	Text string
}

// GameCode is the first of the close codes left to games, which end at 4999.
// A client that gets one does not come back by itself.
const GameCode = 4200

// Reasons after which a client should come back.
var (
	GoingAway = Reason{1001, "the host is going away"}
	// Dropped stands for a connection that ended with no close frame, and never
	// goes on the wire. The seat is held.
	Dropped  = Reason{1006, "the connection dropped"}
	Internal = Reason{1011, "the room failed"}
	// Suspended means that the server has saved the room, for another process to restore.
	Suspended = Reason{1012, "the host is restarting"}
	// TryLater is from a host that is short of something. The seat is not held.
	TryLater = Reason{1013, "the host is full"}
	// Reconnect, from either end, gives up the connection but not the seat.
	Reconnect = Reason{4000, "reconnect"}
	// Away is from a page that is being reloaded or closed, and cannot tell which.
	// Its seat is held for a moment only.
	Away = Reason{4001, "the page has gone"}
)

// Reasons after which a client should stay away.
var (
	Normal    = Reason{1000, "goodbye"}
	Malformed = Reason{1002, "malformed frame"}
	BadText   = Reason{1007, "text is not UTF-8"}
	Policy    = Reason{1008, "a limit was passed"}
	TooBig    = Reason{1009, "message too big"}
	Replaced  = Reason{4100, "the seat was resumed elsewhere"}
	Kicked    = Reason{4101, "removed from the room"}
	Inactive  = Reason{4102, "you were idle, and someone else needed the seat"}
	// WrongVersion refuses a native client whose [Version] is not the host's.
	WrongVersion = Reason{4103, "the host speaks another version of the protocol"}
)

func (r Reason) Error() string { return fmt.Sprintf("%s (%d)", r.Text, r.Code) }

// Is makes [errors.Is] compare reasons by code alone.
func (r Reason) Is(target error) bool {
	t, ok := target.(Reason)
	return ok && t.Code == r.Code
}

// Retry reports whether a client closed for this reason should come back.
func (r Reason) Retry() bool {
	c := r.Code
	return c == 1001 || c == 1005 || c == 1006 || c >= 1011 && c <= 1015 || c >= 4000 && c < 4100
}

// Append appends the payload of a close frame to dst. The text is cut between
// characters to the 123 bytes that fit. A code that WebSocket forbids on the
// wire goes out as [Reconnect]'s or [Kicked]'s, whichever keeps its meaning.
func (r Reason) Append(dst []byte) []byte {
	c := r.Code
	switch {
	case c >= 1000 && c <= 1003, c >= 1007 && c <= 1013, c >= 3000 && c <= 4999:
	case r.Retry():
		c = Reconnect.Code
	default:
		c = Kicked.Code
	}
	text := strings.ToValidUTF8(r.Text, "\uFFFD")
	end := min(len(text), 123)
	for end < len(text) && !utf8.RuneStart(text[end]) {
		end--
	}
	return append(append(dst, byte(c>>8), byte(c)), text[:end]...)
}
