package webtransport

import (
	"context"
	"net"
	"net/http"
	"net/url"
)

// Carry opens a session with a listener, for the hub's tests.
func (l *Listener) Carry(ctx context.Context, room *url.URL, header http.Header) (net.Conn, error) {
	o := l.offerFor(new(http.Request))
	o.Host = "127.0.0.1"
	return (&dialer{header: header}).dial(ctx, o, room)
}

func init() { clientWindow = startWindow } // so that a client that stops reading is soon felt
