package webtransport

import (
	"crypto/tls"
	"io"
	"net"
	"net/http"
	"strings"
)

// ListenBeside is for a Server of package transport/host, which takes a Config as its
// WebTransport. It listens on the UDP twin of the server's address, with the server's
// certificate and secret unless the Config has its own, and returns [Listener.Offer] of rooms.
func (c Config) ListenBeside(addr string, secure *tls.Config, secret []byte, rooms http.Handler) (http.Handler, io.Closer, error) {
	if c.TLS == nil {
		c.TLS = secure
	}
	if c.Secret == nil {
		c.Secret = secret
	}
	l, err := Listen(addr, c)
	if err != nil {
		return nil, nil, err
	}
	return l.Offer(rooms), l, nil
}

// PagePolicy returns what a page's Content-Security-Policy needs, as web.Config.Policy,
// to reach a Public address that is not the page's own.
func (c Config) PagePolicy() string {
	if !validAddress(c.Public) {
		return ""
	}
	host, port, _ := net.SplitHostPort(c.Public)
	if host == "" || strings.Contains(host, ":") { // A policy cannot name an IPv6 address.
		host = "*"
	}
	return "connect-src https://" + host + ":" + port
}
