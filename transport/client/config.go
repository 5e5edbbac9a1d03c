package client

import (
	"context"
	"crypto/tls"
	"net"
	"net/http"

	"github.com/tinyfps/tinyfps/physics"
)

// Config describes a client. The zero value joins under a name of the host's
// choosing.
type Config struct {
	// Name is the name to ask for. The roster has the one given.
	Name string
	// Watch joins as a spectator; [Client.Join] takes a seat later. A stock host
	// has no spectators.
	Watch bool
	// Wait stands in line when the room is full. [Dial] then returns once there is
	// a seat, and a spectator gets one whenever its turn comes after [Client.Join].
	Wait bool
	// Rules are the game's, as its rooms have them. The client then predicts by them, and ends
	// with [ErrRules] in a room whose rules differ. Without them it predicts only running and
	// jumping.
	Rules physics.AnyRules
	// Header is sent with each handshake, say for Authorization.
	Header http.Header
	// TLS configures wss, and is not modified. Nil trusts the system's roots.
	TLS *tls.Config
	// DialContext opens the connection under the WebSocket and TLS. Nil is TCP,
	// through the proxy that [http.ProxyFromEnvironment] names: HTTP_PROXY for ws
	// and HTTPS_PROXY for wss, except to loopback and to the hosts in NO_PROXY.
	DialContext func(ctx context.Context, network, addr string) (net.Conn, error)
}
