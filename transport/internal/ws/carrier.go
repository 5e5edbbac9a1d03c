package ws

import (
	"context"
	"net"
	"net/url"
)

// A Carrier is a way to a host other than TCP. It returns a connection that is
// already private and takes a WebSocket handshake, or nil to have TCP used.
type Carrier func(ctx context.Context, room *url.URL) net.Conn

type carrierKey struct{}

// WithCarrier has a client that is dialled with the context try c for each of its
// connections. It keeps the way in for package webtransport from becoming API.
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
