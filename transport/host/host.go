// Package host is a whole server around a hub: flags, TLS, health checks, metrics,
// clients' addresses behind a proxy, recording, an operator's routes, and saving or draining
// on a signal. A game fills in a [Server] and calls [Server.Main].
//
// A program with a mux of its own can take the parts one at a time: [Health] and
// [DrainOnSignal] are here, and the rest are the packages below this one. Importing
// them defines no flag and no route. docs/guides/hosting.md is the operator's manual.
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

// A Server serves a hub and its page on one port. The zero value hosts the stock
// game on port 8787.
type Server struct {
	// Hub configures the hub that the server makes. Its Admit finds the client's
	// address already set, and bans apply to the address and identity that it leaves.
	// Its Logger is the whole server's.
	Hub transport.Config
	// Page configures the page. The server adds its Replays and WebTransport.
	Page web.Config
	// Handler, if set, returns what serves all but the health checks. It is the place
	// for middleware, more routes, or another page. Nil is [Routes].
	Handler func(hub *transport.Hub, page http.Handler) http.Handler
	// Metrics, if set, adds the game's own metrics at each scrape. It runs outside
	// any room, so it should read counters that are safe for concurrent use.
	Metrics func(*metrics.Report)
	// WebTransport, if set, also serves the rooms on UDP, at the same port number.
	WebTransport WebTransport
	// Ready, if set, is called with the page's URL instead of printing it: one that
	// others can use, if there is one.
	Ready func(url string)

	// Each field below has a flag, whose default is what the field holds.

	// Addr is the TCP address to listen on. Empty is the port in $PORT, or else 443
	// with Domains and 8787 without.
	Addr string
	// Admin, if set, is the private address for the routes of package admin.
	Admin string
	// Domains, if set, are the host's public names. It serves https and wss with
	// certificates from the ACME authority at ACMEURL, and accepts that authority's
	// terms. An empty ACMEURL is Let's Encrypt.
	Domains []string
	ACMEURL string
	// CertFile and KeyFile, if set, are PEM files with which to serve https and wss.
	// They are read again when they change.
	CertFile, KeyFile string
	// State is the folder that keeps rooms, bans and ACME certificates across restarts.
	// Empty is $STATE_DIRECTORY. Without either, rooms are not saved, and the rest goes to a
	// folder for this program under [os.UserConfigDir]. A Hub.Store takes the rooms instead.
	State string
	// Proxy says which proxies to believe about clients' addresses.
	Proxy proxy.Trust
	// Record, if its Dir is set, keeps a replay of each room. With ServeReplays the
	// page lists those of public rooms, and plays any for whoever has its link.
	Record       record.Config
	ServeReplays bool
	// Drain is the most time that rooms which are not saved get to end when the server stops.
	Drain time.Duration
}

// WebTransport is what a [Server] needs of package transport/webtransport, whose
// Config implements it. That keeps QUIC out of programs that do not ask for it.
type WebTransport interface {
	// ListenBeside listens on the UDP twin of a TCP address, until the Closer is closed.
	// secure is the TCP listener's config, or nil if it has no TLS. secret is random and outlives
	// the process, or is nil without a state folder. The handler is to be served in place of
	// rooms, and moves the clients that ask for it to UDP.
	ListenBeside(addr string, secure *tls.Config, secret []byte, rooms http.Handler) (http.Handler, io.Closer, error)
	// PagePolicy returns what the page's Content-Security-Policy needs to reach the listener.
	PagePolicy() string
}
