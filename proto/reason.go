package proto

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// This file's JavaScript twin is transport/web/client/net/proto/reason.js.

// A Reason says why a connection ended, with a WebSocket close code and a short text. Programs should use
// the code. The text is for people, and may change.
type Reason struct {
	Code uint16
	Text string
}

// GameCode is the first close code that games may use. The last is 4999. A client does not reconnect by
// itself after such a code.
const GameCode = 4200

// Reasons after which a client should reconnect.
var (
	GoingAway = Reason{1001, "the server is shutting down"}
	// Dropped stands for a connection that ended without a close frame. It is never sent. The seat is
	// held.
	Dropped  = Reason{1006, "the connection dropped"}
	Internal = Reason{1011, "the room failed"}
	// Suspended means that the server has saved the room, for another process to restore.
	Suspended = Reason{1012, "the server is restarting"}
	// TryLater means that the server is short of some resource. The seat is not held.
	TryLater = Reason{1013, "the server is full"}
	// Reconnect, from either end, ends the connection but keeps the seat.
	Reconnect = Reason{4000, "reconnect"}
	// Away comes from a page that is being reloaded or closed, and cannot tell which. The seat is held for
	// at most 5 s.
	Away = Reason{4001, "the page was closed or reloaded"}
)

// Reasons after which a client should not reconnect.
var (
	Normal    = Reason{1000, "goodbye"}
	Malformed = Reason{1002, "malformed frame"}
	BadText   = Reason{1007, "text is not UTF-8"}
	Policy    = Reason{1008, "a limit was exceeded"}
	TooBig    = Reason{1009, "message too big"}
	Replaced  = Reason{4100, "the seat was resumed elsewhere"}
	Kicked    = Reason{4101, "removed from the room"}
	Inactive  = Reason{4102, "you were idle, and someone else needed the seat"}
	// WrongVersion refuses a native client whose [Version] differs from the server's.
	WrongVersion = Reason{4103, "the server speaks another version of the protocol"}
)

func (r Reason) Error() string { return fmt.Sprintf("%s (%d)", r.Text, r.Code) }

// Is makes [errors.Is] compare reasons by code alone.
func (r Reason) Is(target error) bool {
	t, ok := target.(Reason)
	return ok && t.Code == r.Code
}

// Retry reports whether a client should reconnect after a close with this reason.
func (r Reason) Retry() bool {
	c := r.Code
	return c == 1001 || c == 1005 || c == 1006 || c >= 1011 && c <= 1015 || c >= 4000 && c < 4100
}

// Append appends the payload of a close frame to dst. The text is cut to 123 bytes, at a character
// boundary. A code that WebSocket forbids on the wire is replaced by the code of [Reconnect] if
// [Reason.Retry] is true, and of [Kicked] otherwise.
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
