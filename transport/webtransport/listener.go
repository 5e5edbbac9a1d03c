// Package webtransport lets players reach a hub over WebTransport, where a lost
// packet holds up neither their inputs nor their snapshots.
//
// A [Listener] is served by the same [net/http.Server] as the TCP listener, and
// hands it each session as a WebSocket request. So routes, middleware, the hub and
// a cluster treat both kinds of player alike. [Listener.Offer] tells clients of it,
// and [Dial] is the Go client's way in. Clients fall back to WebSocket by themselves.
//
// docs/webtransport.md covers certificates, ports, proxies and costs.
package webtransport

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/quic-go/quic-go"
	"github.com/quic-go/quic-go/http3"
	wt "github.com/quic-go/webtransport-go"
)

// Config describes a listener. The zero value works with no set-up, where clients
// can reach its port under the name by which they reach the rooms.
type Config struct {
	// TLS has a certificate that clients trust, and is not modified. With nil the
	// listener makes and renews one of its own, and offers clients its hash.
	TLS *tls.Config
	// Public is the "host:port" or ":port" at which clients reach the listener, if
	// that is not its own port on the rooms' host.
	Public string
	// IgnoreCookies makes the offer to pages that have cookies or HTTP credentials
	// too. A browser sends neither over WebTransport, so without it such a page
	// stays on WebSocket. Set it if admission does not depend on them.
	IgnoreCookies bool
}

// A stranger is a connection that has not made its request, and so is under none of
// the hub's caps. Clients that find no room among the strangers use WebSocket.
const (
	maxStrangers = 1024
	// Past this many, a client must first show that its address is its own.
	trustedStrangers = 128
	strangerTime     = 10 * time.Second
)

// A Listener is a [net.Listener] whose connections are WebTransport sessions. Each
// reads as one WebSocket request, with the header "Via: 3 webtransport".
type Listener struct {
	cfg      Config
	own      *ownCertificate // nil with Config.TLS
	udp      *quic.Transport
	quic     *quic.Listener
	server   *wt.Server
	arrivals chan net.Conn
	// pagePorts has as its keys the ports, as clients see them, that made the offer.
	pagePorts sync.Map

	open      context.Context // ends with Close
	close     context.CancelFunc
	conns     sync.WaitGroup
	strangers atomic.Int32
}

// Listen listens on a UDP address, which is best that of the TCP listener.
func Listen(addr string, cfg Config) (*Listener, error) {
	if cfg.Public != "" && !validAddress(cfg.Public) {
		return nil, fmt.Errorf(`webtransport: Config.Public is %q, want "host:port" or ":port"`, cfg.Public)
	}
	l := &Listener{cfg: cfg, arrivals: make(chan net.Conn)}
	secure := cfg.TLS.Clone()
	if secure == nil {
		l.own = new(ownCertificate)
		secure = &tls.Config{GetCertificate: func(*tls.ClientHelloInfo) (*tls.Certificate, error) { return l.own.at(time.Now()) }}
	} else if len(secure.Certificates) == 0 && secure.GetCertificate == nil && secure.GetConfigForClient == nil {
		return nil, errors.New("webtransport: Config.TLS has no certificate; leave it nil to have one made")
	}
	socket, err := net.ListenPacket("udp", addr)
	if err != nil {
		return nil, fmt.Errorf("webtransport: %w", err)
	}
	l.udp = &quic.Transport{
		Conn:                socket,
		ConnContext:         l.meet,
		VerifySourceAddress: func(net.Addr) bool { return l.strangers.Load() >= trustedStrangers },
	}
	if l.quic, err = l.udp.Listen(http3.ConfigureTLSConfig(secure), quicConfig(startWindow)); err != nil {
		socket.Close()
		return nil, fmt.Errorf("webtransport: %w", err)
	}
	l.server = &wt.Server{
		H3:          &http3.Server{Handler: http.HandlerFunc(l.serveSession), MaxHeaderBytes: maxRequest},
		CheckOrigin: func(*http.Request) bool { return true }, // The hub does that.
	}
	l.open, l.close = context.WithCancel(context.Background())
	go l.run()
	return l, nil
}

// The most that one end takes of the other's stream before reading it.
const startWindow = 32 << 10

// clientWindow is what that may grow to at a client, for maps. Tests lower it.
var clientWindow uint64 = 1 << 20

func quicConfig(window uint64) *quic.Config {
	return &quic.Config{
		EnableDatagrams:                  true,
		EnableStreamResetPartialDelivery: true,
		RequireStreamCreditRelease:       true,
		InitialStreamReceiveWindow:       startWindow,
		MaxStreamReceiveWindow:           window,
		InitialConnectionReceiveWindow:   2 * startWindow,
		MaxConnectionReceiveWindow:       2 * window,
		MaxIncomingStreams:               2, // the session's and the link's
		MaxIncomingUniStreams:            8, // HTTP/3 has three of its own
		// Pings may be rarer than QUIC's own timeout, if Limits.PingInterval says so.
		KeepAlivePeriod: 15 * time.Second,
	}
}

// run serves connections, and frees the port when the last has ended after Close.
func (l *Listener) run() {
	for {
		conn, err := l.quic.Accept(l.open)
		if err != nil {
			break
		}
		l.conns.Go(func() { l.serveConn(conn) })
	}
	l.close()
	l.quic.Close()
	l.conns.Wait()
	l.server.Close()
	l.udp.Close()
	l.udp.Conn.Close()
}

// Accept waits for a client to make its request.
func (l *Listener) Accept() (net.Conn, error) {
	select {
	case conn := <-l.arrivals:
		return conn, nil
	case <-l.open.Done():
		return nil, net.ErrClosed
	}
}

// Close withdraws the offer and takes no more sessions. As on TCP, those that were
// accepted go on, so that a hub can drain. The port is free once they have ended.
func (l *Listener) Close() error {
	l.close()
	return nil
}

// Addr returns the UDP address.
func (l *Listener) Addr() net.Addr { return l.udp.Conn.LocalAddr() }
