package transport

import (
	"net"

	"github.com/tinyfps/tinyfps/transport/internal/socket"
)

// Listener lets a hub serve TLS connections on the paced path (see [Config.Portable]). It must wrap the TCP
// listener directly, and TLS must wrap it directly, as in server.ServeTLS(transport.Listener(l), cert, key).
// Connections that never reach a hub are not affected.
func Listener(l net.Listener) net.Listener { return socket.Listener{Listener: l} }
