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

// An Admission holds the server's decisions about one client. [Config.Admit] may change any field.
type Admission struct {
	// Room is the room to enter. It starts as the request's path, without the leading slash and cut to 64 code
	// points. Empty means "default".
	Room string
	// Pool, if not empty, names one of [Config.Pools]. Quick play then chooses the room, unless Room already
	// belongs to that pool. Pool starts as the request's "pool" parameter if the path names no room. It is
	// cleared if Admit changes Room and leaves Pool unchanged.
	//
	// Use a pool rather than choosing a room with a free seat in Admit. Concurrent arrivals would race for the
	// seat, and a reconnecting player could be sent to another room.
	Pool string
	// Public reports that quick play chose Room for an earlier connection of this client. If the room has to
	// be opened again, it is listed in its pool. Any other room that a client names is private, whatever its
	// name.
	Public bool
	// Name, if not empty, replaces the name that the client asks for.
	Name string
	// Identity is passed to the game. An Identity.ID has at most one seat in a room, and the seat's resume
	// token works only with the same ID.
	Identity room.Identity
	// Expired, if not empty, marks the client's credential as genuine but expired. The client may then only
	// resume the seat that Identity has in Room. If there is no such seat, the client is refused with status
	// 401 and this text.
	Expired string
	// Addr is the client's address, which the hub uses for its limits and for eviction. It starts as the
	// connection's remote address, so Admit should set it behind a proxy.
	Addr netip.Addr
	// Key identifies the client for [Limits.ConnsPerKey] and for eviction. If Key is empty, the hub uses
	// Identity.ID, or else Addr.
	Key string
}

// A Refusal is an error that rejects a request with an HTTP status from 400 to 599, and a text for the player.
// The statuses 429 and 503 are sent with a Retry-After header. The library's clients retry only after 429 and
// 5xx.
//
// Browsers hide a failed upgrade's response from the page, so the browser client asks the hub to send a
// refusal inside the WebSocket instead.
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
