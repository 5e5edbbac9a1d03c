package transport

import (
	"fmt"
	"log/slog"
	"net/http"
	"strings"
	"time"

	"github.com/tinyfps/tinyfps/room"
)

// Config configures a hub. The zero value serves the stock game, with limits that are safe on the open
// internet.
type Config struct {
	// NewRoom returns the config of a room that is about to open. Create the room's game here. An error
	// refuses the client, as an error from Admit does.
	//
	// NewRoom may be called concurrently, but never twice at once for the same name. If it is nil, every room
	// gets a zero config.
	NewRoom func(name string) (room.Config, error)

	// Admit authenticates a client. It is called for each WebSocket request, including reconnections, before
	// the upgrade and on the request's goroutine. It may change a. If it returns a [Refusal], the client
	// receives that status and text. Any other error is logged and answered with 403. If Admit is nil, every
	// client is admitted.
	Admit func(r *http.Request, a *Admission) error

	// Pools names the pools of public rooms for quick play. A name has up to 32 lower-case letters, digits and
	// hyphens.
	//
	// A client that asks for a pool is put in the pool's fullest room that has a seat for a person, or in a
	// new room. Held seats and joins in progress count as taken, and bots do not. A room's name is the pool's
	// name, a tilde and eight digits. Anyone may list a pool's rooms, and Admit is not called for that
	// request.
	//
	// If a game's Join hook refuses the client, the hub tries another room on the same connection. Once
	// another room has seated the client, quick play skips the first room for 5 s. A refusal by a room with no
	// people in it is final.
	Pools []string

	// Origins lists the web origins, such as "https://example.com", that may connect in addition to the hub's
	// own origin. "*" allows every origin. A request with no Origin header does not come from a browser, and
	// is always allowed.
	Origins []string

	// Limits bound the resources that clients can use.
	Limits Limits

	// Portable serves every connection on the portable path, which works on any net.Conn and uses two
	// goroutines for each. By default, seated players on Linux use the paced path, which reads and writes each
	// socket once per snapshot and needs much less CPU. Under TLS, the paced path requires [Listener].
	Portable bool

	// Lease is for a hub that shares its room names with other hubs. It is called before NewRoom, and its
	// error is handled in the same way.
	Lease func(name string) (Lease, error)

	// Store, if set, keeps rooms across restarts. The hub saves a checkpoint of each room every four seconds,
	// and suspends the rooms in [Hub.Drain] and [Hub.Shutdown]. The next hub restores them: see [Hub.Restore].
	// If a room cannot be restored, NewRoom is called again for a new room.
	Store Store

	// Every is the clock for rooms, timeouts and rate limits. Nil means real time. Tests pass a fake clock. A
	// hub with a clock of its own does not pace new rooms and connections.
	Every room.Every

	// Logger receives the log of the hub, and of rooms that have no logger of their own. Each message is
	// logged at most ten times a minute. Nil means [slog.Default].
	Logger *slog.Logger
}

// A Lease is a hub's exclusive right to run one room. Either function may be nil.
type Lease struct {
	// Held is called before each of the room's wake-ups, and must not block. When it returns false, the room
	// closes with [proto.GoingAway].
	Held func() bool
	// Release is called once, after the room has closed or has failed to open, and before the hub asks for a
	// lease on the same name again.
	Release func()
}

// Limits bound the resources that clients can use. A zero field selects the default. docs/reference/limits.md
// describes eviction.
type Limits struct {
	// MessageBytes is the size of the largest message from a client. The default is 4 KiB, and the minimum is
	// 256 bytes. A larger message closes the connection with code 1009.
	MessageBytes int
	// FrameRate and FrameBurst limit the frames from a client, including pings and fragments. The default is
	// 240 a second, in bursts of 1,000. ByteRate and ByteBurst limit the bytes from a client. The default is
	// 32 KiB a second, in bursts of 128 KiB or two messages, whichever is larger. Exceeding either limit
	// closes the connection with code 1008.
	FrameRate, FrameBurst int
	ByteRate, ByteBurst   int
	// JoinTimeout is the time that a client has to send a join, 10 s by default. It restarts each time the
	// room answers "full". On timeout, the connection closes with code 1008.
	//
	// Keep it above 8 s, which is how long the library's clients wait before they rejoin a queue after a
	// restart.
	JoinTimeout time.Duration
	// PingInterval is the time between pings, 5 s by default. PongTimeout is how long a client may go without
	// answering a ping before it is disconnected, 15 s by default. A pong must echo the ping's random payload,
	// so a client that has stopped reading cannot answer.
	PingInterval, PongTimeout time.Duration
	// UnsentBytes limits the data that waits to be sent to a slow client, 64 KiB by default. The map and the
	// newest snapshot, roster and published states do not count. While a client downloads a map, the limit
	// grows by the bytes that the client has downloaded.
	//
	// A client over the limit is disconnected unless its backlog shrinks within 3 s. At eight times the limit,
	// it is disconnected at once.
	UnsentBytes int
	// Rooms limits the hub's rooms, 1,000 by default. Conns limits its connections and held seats together.
	// Its default is 10,000, or fewer if the limit on open files requires it.
	//
	// At either limit, the hub evicts an unused room or connection, or one that belongs to an address or
	// network with over half of the hub. If nothing can be evicted, the new client is refused with 503.
	Rooms, Conns int
	// ConnsPerKey limits the connections of one client. The default is no limit. A client is identified by its
	// [Admission.Key], or else its identity, or else its address (a /64 in IPv6). Its connections and held
	// seats together may reach twice the limit. Beyond either number, the client is refused with 429.
	ConnsPerKey int
}

func (c Config) check() error {
	for _, o := range c.Origins {
		if _, ok := parseOrigin(o); !ok && o != "*" {
			return fmt.Errorf(`transport: Config.Origins has %q, want "*" or a scheme and host such as "https://example.com"`, o)
		}
	}
	for _, pool := range c.Pools {
		if pool == "" || len(pool) > 32 || strings.Trim(pool, "abcdefghijklmnopqrstuvwxyz0123456789-") != "" {
			return fmt.Errorf("transport: Config.Pools has %q, want 1 to 32 lower-case letters, digits and hyphens", pool)
		}
	}
	return nil
}
