package transport

import (
	"net"

	"github.com/tinyfps/tinyfps/transport/internal/socket"
)

// Listener lets a hub put TLS connections on its paced path, where they cost
// little more than plain ones. It goes directly on the TCP listener, and TLS
// directly on it, as in server.ServeTLS(transport.Listener(l), cert, key).
// Connections that never reach a hub work as they would without it.
func Listener(l net.Listener) net.Listener { return socket.Listener{Listener: l} }
