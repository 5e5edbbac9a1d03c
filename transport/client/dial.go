package client

import (
	"cmp"
	"context"
	"crypto/tls"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/lxzan/gws"

	"github.com/tinyfps/tinyfps/transport/internal/ws"
)

const (
	dialTimeout = 10 * time.Second
	maxReceive  = 16 << 20 // twice the largest map file
)

// A RefusedError is a server's HTTP response that rejects the handshake. A reconnecting client retries after
// 429 and 5xx, and ends after any other status.
type RefusedError struct {
	Status int    // the HTTP status
	Text   string // the start of the body: the server's explanation

	retryAfter time.Duration
}

func (e *RefusedError) Error() string {
	return fmt.Sprintf("client: the server refused with HTTP %d %s: %q", e.Status, http.StatusText(e.Status), e.Text)
}

// dial opens a WebSocket. gws's own dialer takes no context, and writes into
// the caller's TLS config. Errors name only the host, since the rest of a URL
// may be a secret.
func dial(ctx context.Context, u *url.URL, cfg Config) (*socket, error) {
	ctx, cancel := context.WithTimeout(ctx, dialTimeout)
	defer cancel()
	if carried := ws.Carry(ctx, u); carried != nil {
		return open(ctx, u, cfg, "WebTransport", carried, func() (net.Conn, error) { return carried, nil })
	}
	raw, proxy, err := firstHop(ctx, u, cfg)
	if err != nil {
		return nil, fmt.Errorf("client: %w", err)
	}
	return open(ctx, u, cfg, "WebSocket", raw, func() (net.Conn, error) { return reach(raw, proxy, u, cfg.TLS) })
}

// open makes the handshake on raw, once rest has taken that the rest of the way.
func open(ctx context.Context, u *url.URL, cfg Config, transport string, raw net.Conn, rest func() (net.Conn, error)) (_ *socket, err error) {
	s := &socket{raw: raw, transport: transport, wire: wire{budget: maxHandshake}}
	keep := context.AfterFunc(ctx, func() { raw.Close() })
	if s.wire.Conn, err = rest(); err == nil {
		err = s.handshake(u, cfg.Header)
	}
	if !keep() {
		err = fmt.Errorf("client: handshake with %s: %w", u.Host, ctx.Err())
	}
	if err != nil {
		raw.Close()
		return nil, err
	}
	s.start()
	return s, nil
}

// firstHop connects to the room's host, or to the proxy that it returns.
func firstHop(ctx context.Context, room *url.URL, cfg Config) (conn net.Conn, proxy *url.URL, err error) {
	connect := cfg.DialContext
	if connect == nil {
		connect = new(net.Dialer).DialContext
		if proxy, err = proxyFor(room); err != nil {
			return nil, nil, err
		}
	}
	conn, err = connect(ctx, "tcp", hostPort(cmp.Or(proxy, room)))
	if err != nil && proxy != nil {
		err = fmt.Errorf("proxy %s: %w", proxy.Host, err)
	}
	return conn, proxy, err
}

// reach takes a connection through the proxy, if any, and for wss under TLS.
func reach(conn net.Conn, proxy, room *url.URL, trust *tls.Config) (_ net.Conn, err error) {
	if proxy != nil {
		if conn, err = tunnel(conn, proxy, hostPort(room), trust); err != nil {
			return nil, fmt.Errorf("client: proxy %s: %w", proxy.Host, err)
		}
	}
	if room.Scheme != "wss" {
		return conn, nil
	}
	config := cmp.Or(trust.Clone(), &tls.Config{})
	config.ServerName = cmp.Or(config.ServerName, room.Hostname())
	config.NextProtos = []string{"http/1.1"} // there is no upgrade over HTTP/2
	return tls.Client(conn, config), nil
}

func (s *socket) handshake(u *url.URL, header http.Header) error {
	addr := *u
	addr.User = nil // gws would not send it, but might quote it in an error.
	parser, resp, err := gws.NewClientFromConn(handler{socket: s}, &gws.ClientOption{
		Addr:               addr.String(),
		RequestHeader:      ws.WithCredentials(header, u.User),
		HandshakeTimeout:   2 * dialTimeout, // ours comes first: gws's can leak a goroutine
		ReadMaxPayloadSize: maxReceive,
		CheckUtf8Enabled:   true,
	}, &s.wire)
	if resp != nil && resp.StatusCode != http.StatusSwitchingProtocols {
		_ = s.raw.SetDeadline(time.Now().Add(linger))
		defer resp.Body.Close()
		body, _ := io.ReadAll(io.LimitReader(resp.Body, 200))
		seconds, _ := strconv.Atoi(resp.Header.Get("Retry-After"))
		return &RefusedError{resp.StatusCode, strings.TrimSpace(string(body)), time.Duration(max(0, min(seconds, 60))) * time.Second}
	}
	if err != nil {
		return fmt.Errorf("client: handshake with %s: %w", u.Host, err)
	}
	s.parser = parser
	return nil
}
