package webtransport

import (
	"context"
	"net"
	"net/http"
	"net/url"
	"time"
)

// Carry moves a request for a room to a session, for the hub's tests.
func (l *Listener) Carry(ctx context.Context, room *url.URL, header http.Header) (net.Conn, error) {
	return (&dialer{header: header}).connect(ctx, l.offer(), room, time.Minute)
}

func init() {
	clientWindow = startWindow // so that a client that stops reading is soon felt
	offerWait = time.Minute    // for a loaded machine
}
