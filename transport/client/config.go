package client

import (
	"context"
	"crypto/tls"
	"net"
	"net/http"

	"github.com/tinyfps/tinyfps/physics"
)

// Config configures a client. The zero value joins as a player, with a name that the server chooses.
type Config struct {
	// Name is the name to ask for. The roster has the name that the server assigned.
	Name string
	// Watch joins as a spectator, which can take a seat later with [Client.Join]. A stock server has no
	// spectators.
	Watch bool
	// Wait makes the client wait in the queue when the room is full. [Dial] then returns once the client has a
	// seat. A spectator enters the queue with [Client.Join].
	Wait bool
	// Rules are the game's rules, which the client uses for prediction. If the room has different rules, the
	// client ends with [ErrRules]. Without Rules, the client predicts only running and jumping.
	Rules physics.AnyRules
	// Header is sent with each handshake, for example to carry an Authorization.
	Header http.Header
	// TLS configures wss, and is not modified. Nil trusts the system's root certificates.
	TLS *tls.Config
	// DialContext opens the connection that carries TLS and the WebSocket. It must be safe for concurrent use,
	// because the client starts a second dial while an earlier dial hangs.
	//
	// Nil means TCP, through the http, https or socks5 proxy that [http.ProxyFromEnvironment] names. That is
	// HTTP_PROXY for ws and HTTPS_PROXY for wss, except for loopback and the hosts in NO_PROXY.
	DialContext func(ctx context.Context, network, addr string) (net.Conn, error)
}
