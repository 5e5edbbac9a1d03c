package transport

import (
	"cmp"
	"net/netip"
	"strings"

	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport/internal/gate"
)

const (
	maxRoomName = 64 // code points taken from a path
	defaultRoom = "default"
)

// An Admission is the host's decision about one client. It is plain data.
type Admission struct {
	// Room is the room to enter. Empty is "default".
	Room string
	// Pool, if not empty, is one of [Config.Pools], and has quick play choose the
	// room instead, unless Room is already one of that pool's. It starts as the
	// request's "pool" parameter if the path names no room, and lapses if Admit
	// changes Room alone.
	Pool string
	// Public says that Room is one that quick play chose for an earlier connection.
	// If it has to be opened again, it is listed in its pool. Any other room that a
	// client names is private, whatever its name.
	Public bool
	// Name, if not empty, replaces the name that the client asks for.
	Name string
	// Identity is for the game to read. An ID has one seat in a room, and binds that
	// seat's resume token.
	Identity room.Identity
	// Expired, if not empty, says that the client's credential is genuine but out of
	// date. It may then only resume the seat that Identity has in Room, so that a drop
	// does not cost it the match. Otherwise it is refused with 401 and this text.
	Expired string
	// Addr is the client's address, by which the hub shares itself out. It starts
	// as that of the connection, so behind a proxy Admit should set it.
	Addr netip.Addr
	// Key names who is behind the connection, for [Limits.ConnsPerKey] and for
	// sharing the hub. Empty is Identity.ID or, without one, Addr.
	Key string
}

// A Refusal is an error that answers a request with an HTTP status from 400 to
// 599, and a text that our clients show. 429 and 503 carry Retry-After, and clients
// try again only after 429 and 5xx. A browser hides a response from its page, so
// ours asks to be refused inside the WebSocket instead.
type Refusal struct {
	Status int
	Text   string
}

func (r Refusal) Error() string { return gate.Refusal(r).Error() }

func roomName(path string) string {
	return cmp.Or(clip(strings.TrimPrefix(path, "/"), maxRoomName), defaultRoom)
}

// clip keeps the first n code points of s, as valid UTF-8.
func clip(s string, n int) string {
	kept := []rune(s[:min(len(s), 4*n)])
	return string(kept[:min(len(kept), n)])
}
