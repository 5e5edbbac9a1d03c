package ws

import (
	"context"
	"net"
	"net/url"
)

// A Carrier connects to a server by some means other than TCP. It returns a connection that is already
// encrypted and is ready for a WebSocket handshake, or nil if the client should use TCP.
type Carrier func(ctx context.Context, room *url.URL) net.Conn

type carrierKey struct{}

// WithCarrier returns a context that makes a client try c for each of its connections. This lets package
// webtransport plug into package client without adding to the public API.
func WithCarrier(ctx context.Context, c Carrier) context.Context {
	return context.WithValue(ctx, carrierKey{}, c)
}

// Carry tries the context's carrier, if it has one.
func Carry(ctx context.Context, room *url.URL) net.Conn {
	if c, ok := ctx.Value(carrierKey{}).(Carrier); ok {
		return c(ctx, room)
	}
	return nil
}
