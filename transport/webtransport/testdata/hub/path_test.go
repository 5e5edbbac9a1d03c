// This file has the tests of package transport run over WebTransport. That package's
// module does not depend on QUIC, so the file joins them by an overlay:
//
//	go -C transport/webtransport test -overlay testdata/hub/overlay.json -vet=off github.com/tinyfps/tinyfps/transport

package transport_test

import (
	"bufio"
	"bytes"
	"context"
	"net"
	"net/http"
	"net/http/httptest"
	"time"

	"github.com/tinyfps/tinyfps/transport/webtransport"
)

func init() {
	paths, soakPaths = []path{carried}, []path{carried}
	carry = func(g *rig) func() net.Conn {
		l, err := webtransport.Listen("127.0.0.1:0", webtransport.Config{})
		g.NoErr(err)
		g.t.Cleanup(func() { l.Close() })
		offering := httptest.NewServer(l.Offer(g.server.Config.Handler))
		g.t.Cleanup(offering.Close)
		return func() net.Conn { return &session{listener: l, host: offering.Listener.Addr().String()} }
	}
}

// A session is opened by its first write, which is the handshake.
type session struct {
	net.Conn
	listener *webtransport.Listener
	host     string // where requests go
	deadline time.Time
}

func (s *session) SetDeadline(t time.Time) error {
	s.deadline = t
	return nil
}

func (s *session) Write(b []byte) (int, error) {
	if s.Conn == nil {
		r, err := http.ReadRequest(bufio.NewReader(bytes.NewReader(b)))
		if err != nil {
			return 0, err
		}
		r.URL.Scheme, r.URL.Host = "ws", s.host
		r.Header.Set("Host", r.Host)
		if s.Conn, err = s.listener.Carry(context.Background(), r.URL, r.Header); err != nil {
			return 0, err
		}
		_ = s.Conn.SetDeadline(s.deadline)
	}
	return s.Conn.Write(b)
}
