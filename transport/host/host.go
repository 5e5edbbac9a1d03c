// Package host is a complete game server around a hub. It provides flags, TLS, health checks, metrics, proxy
// support, recording, admin routes, and saving or draining on a signal. A game fills in a [Server] and calls
// [Server.Main].
//
// A program with its own mux can use the parts separately. [Health] and [DrainOnSignal] are in this package,
// and the other parts are in its subpackages. Importing them defines no flag and no route.
// docs/guides/hosting.md is the operator's guide.
package host

import (
	"crypto/tls"
	"io"
	"net/http"
	"time"

	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/host/metrics"
	"github.com/tinyfps/tinyfps/transport/host/proxy"
	"github.com/tinyfps/tinyfps/transport/host/record"
	"github.com/tinyfps/tinyfps/transport/web"
)

// A Server serves a hub and its page on one port. The zero value serves the stock game on port 8787.
//
// The fields from Addr onwards are the operator's settings, and [Server.Main] defines a flag for each.
//
// A connection has 10 s to send its request. When too many connections are open without having reached the
// hub, the server closes one from the IPv4 address or IPv6 /48 that has the most.
type Server struct {
	// Hub configures the hub that the server creates. The server sets the client's address before it calls
	// Hub.Admit, and checks bans afterwards. Hub.Logger is the logger of the whole server.
	Hub transport.Config
	// Page configures the page. The server sets its Replays and WebTransport fields.
	Page web.Config
	// Handler, if set, returns the handler for every request except the health checks. Use it to add
	// middleware or routes, or to replace the page. Nil means [Routes].
	Handler func(hub *transport.Hub, page http.Handler) http.Handler
	// Metrics, if set, adds the game's own metrics to each scrape. It runs outside any room, so it should read
	// only values that are safe for concurrent use.
	Metrics func(*metrics.Report)
	// WebTransport, if set, also serves the rooms over UDP, on the same port number.
	WebTransport WebTransport
	// Ready, if set, is called with the page's URL, which the server then does not print. The URL is one that
	// other machines can use, if there is one.
	Ready func(url string)

	// Addr is the TCP address to listen on. Empty means the port in $PORT, or else 443 with Domains and 8787
	// without.
	Addr string
	// Admin, if set, is a private address on which to serve the routes of package admin.
	Admin string
	// Domains, if set, are the server's public host names. The server then serves https and wss with
	// certificates from the ACME authority at ACMEURL, and accepts that authority's terms. An empty ACMEURL
	// means Let's Encrypt.
	Domains []string
	ACMEURL string
	// CertFile and KeyFile, if set, are the PEM files for serving https and wss. They are read again when they
	// change.
	CertFile, KeyFile string
	// State is the folder that keeps rooms, bans and ACME certificates across restarts. Empty means
	// $STATE_DIRECTORY. If both are empty, rooms are not saved, and bans and certificates go to a folder under
	// [os.UserConfigDir] that is named after the program's import path. If Hub.Store is set, rooms are saved
	// there instead.
	State string
	// Proxy configures which proxies are trusted to report clients' addresses.
	Proxy proxy.Trust
	// Record, if its Dir is set, records a replay of each room. With ServeReplays, the page lists the replays
	// of public rooms, and anyone who has a replay's link can watch it.
	Record       record.Config
	ServeReplays bool
	// Drain is how long rooms that are not saved may keep running when the server stops.
	Drain time.Duration
}

// WebTransport is implemented by the Config of package transport/webtransport. It is an interface so that
// programs which do not use WebTransport do not link QUIC.
type WebTransport interface {
	// ListenBeside listens on UDP at the same address as a TCP listener, until the Closer is closed. secure is
	// the TCP listener's TLS config, or nil. secret is random and stays the same across restarts, or is nil if
	// there is no state folder. The server serves the returned handler in place of rooms.
	ListenBeside(addr string, secure *tls.Config, secret []byte, rooms http.Handler) (http.Handler, io.Closer, error)
	// PagePolicy returns the Content-Security-Policy directives that the page needs to reach the UDP listener.
	PagePolicy() string
}
