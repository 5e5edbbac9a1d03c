package webtransport

import (
	"crypto/tls"
	"io"
	"net"
	"net/http"
	"strings"
)

// ListenBeside lets a Config be the WebTransport field of a Server of package transport/host, which calls it.
// It listens on UDP at addr, and returns rooms wrapped by [Listener.Offer], and the listener. secure and
// secret are the defaults for the Config's TLS and Secret.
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

// PagePolicy returns the Content-Security-Policy directive that lets a page connect to the Public address, for
// use as web.Config.Policy. It returns an empty string if Public is empty or invalid.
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
