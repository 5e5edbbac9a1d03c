package transport

import (
	"fmt"
	"log/slog"
	"net/http"
	"strings"
	"time"

	"github.com/tinyfps/tinyfps/room"
)

// Config describes a hub. The zero value hosts the stock game and is safe to
// leave on the open internet.
type Config struct {
	// NewRoom configures a room that is about to open, and is the place to make
	// that room's game. An error vetoes the room, as Admit's refuses a client.
	// It runs on a goroutine of the client that opens the room, one call at a
	// time for a name. Nil gives every room a zero config.
	NewRoom func(name string) (room.Config, error)

	// Admit sees each WebSocket request before the upgrade, on that request's
	// goroutine, and may change a, which starts with the room that the path
	// names. A [Refusal] as its error is the answer; any other error is logged
	// and answered with 403. Nil admits everyone.
	Admit func(r *http.Request, a *Admission) error

	// Pools names the pools of quick play, in lower-case letters, digits and
	// hyphens. A client that asks for one is put in the fullest of its rooms that
	// has a seat for a person, or in a new one. Those rooms are public: anyone may
	// list them, without Admit. Their names are the pool's, a tilde and eight digits.
	// If a game's Join hook refuses such a client, it is taken to another room.
	Pools []string

	// Origins lists the web origins, such as "https://example.com", that may
	// connect besides the hub's own. "*" allows all. A request with no Origin
	// does not come from a browser, and is always allowed.
	Origins []string

	// Limits bound what clients can cost.
	Limits Limits

	// Portable keeps every connection on the path that works on any net.Conn.
	// Without it, the sockets of seated players on Linux are read and written in
	// step with their room's snapshots, which costs much less. Under TLS that
	// takes [Listener].
	Portable bool

	// Lease is for hubs that share their room names with other hubs. It is
	// called before NewRoom, and its error is handled in the same way.
	Lease func(name string) (Lease, error)

	// Store, if set, keeps rooms across restarts. The hub checkpoints each room every
	// four seconds and suspends it in [Hub.Drain] or [Hub.Shutdown], and the next hub
	// restores it: see [Hub.Restore]. If that fails, NewRoom is called again for a fresh room.
	Store Store

	// Every is the hub's only clock: rooms, timeouts and rate limits all run on
	// it. Nil is real time. Tests pass a fake.
	Every room.Every

	// Logger takes the events of the hub, and of rooms that have no logger of
	// their own, at most ten of a kind in a minute. Nil is [slog.Default].
	Logger *slog.Logger
}

// A Lease is a hub's right to run one room. Either function may be nil.
type Lease struct {
	// Held is asked before each of the room's wake-ups and must not block. Once
	// it says no, the room closes with [proto.GoingAway].
	Held func() bool
	// Release is called once, when the room has closed or has failed to open,
	// and before the hub asks for that name again.
	Release func()
}

// Limits bound what clients can cost. Zero stands for each field's default.
type Limits struct {
	// MessageBytes is the largest message from a client: 4 KiB, and at least
	// 256. Past it, the connection closes with 1009.
	MessageBytes int
	// FrameRate and FrameBurst limit a client's frames, pings and fragments
	// included: 240 a second, in bursts of 1,000. ByteRate and ByteBurst limit
	// its bytes: 32 KiB a second, in bursts of 128 KiB or two messages. Past
	// either, the connection closes with 1008.
	FrameRate, FrameBurst int
	ByteRate, ByteBurst   int
	// JoinTimeout is the time to send a join, restarted by each "full": 10 s.
	// Past it, the connection closes with 1008.
	JoinTimeout time.Duration
	// PingInterval is the time between pings, 5 s, and PongTimeout how long a
	// client may go without answering one, 15 s. Past it, the client is dropped.
	PingInterval, PongTimeout time.Duration
	// UnsentBytes is what may wait for a slow client besides the map and the
	// newest snapshot, roster and published states: 64 KiB, and while it downloads
	// a map, as much more as it has taken of that. Past it, a client is dropped
	// unless its backlog shrinks within 3 s, and at eight times as much, at once.
	UnsentBytes int
	// Rooms and Conns cap the hub: 1,000, and 10,000 or as many as the limit on
	// open files leaves room for. Held seats count as connections. Anyone may
	// use what is spare. At a cap the hub takes back what is not being played on, from
	// the largest address or network first, or what one of them has over half of the
	// hub. Failing that, the answer is 503.
	Rooms, Conns int
	// ConnsPerKey caps the connections of one [Admission.Key], identity or address
	// (in IPv6, one /64), whichever a client has first: no cap. With the seats held for
	// them, they may come to twice as many. Past either, the answer is 429.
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
