// Package webtransport lets players reach a hub over WebTransport, where a lost
// packet holds up neither their inputs nor their snapshots.
//
// [Listener.Offer] wraps the handler that has the rooms. A client makes its WebSocket
// request over TCP as any other, and the listener then moves the connection to UDP.
// So proxies, routes, middleware, the hub and a cluster treat both kinds of player
// alike, and the UDP port takes no requests of its own. [Dial] is the Go client's way
// in. Clients fall back to WebSocket by themselves.
//
// docs/guides/webtransport.md covers certificates, ports, proxies and costs.
package webtransport

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/quic-go/quic-go"
	"github.com/quic-go/quic-go/http3"
	wt "github.com/quic-go/webtransport-go"

	"github.com/tinyfps/tinyfps/transport/internal/gate"
	"github.com/tinyfps/tinyfps/transport/webtransport/internal/udp"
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
	// Secret is 32 random bytes that the next process will have too. After a crash, that process can then tell
	// clients at once that their sessions are gone, by QUIC's stateless reset. With nil they take 5 s to notice.
	Secret []byte
}

// A Listener takes WebTransport sessions for the handlers that [Listener.Offer]
// wraps. It is a [net.Listener] so that a server can close it with its others.
type Listener struct {
	cfg    Config
	own    *ownCertificate // nil with Config.TLS
	udp    *quic.Transport
	quic   *quic.Listener
	server *wt.Server
	passes passes
	log    *slog.Logger

	open      context.Context // ends with Close
	close     context.CancelFunc
	conns     sync.WaitGroup
	strangers strangers
}

// Listen listens on a UDP address, which is best that of the TCP listener.
func Listen(addr string, cfg Config) (*Listener, error) {
	if cfg.Public != "" && !validAddress(cfg.Public) {
		return nil, fmt.Errorf(`webtransport: Config.Public is %q, want "host:port" or ":port"`, cfg.Public)
	}
	l := &Listener{cfg: cfg, log: gate.LimitLog(nil, 1)}
	secure := cfg.TLS.Clone()
	if secure == nil {
		l.own = new(ownCertificate)
		secure = &tls.Config{GetCertificate: func(*tls.ClientHelloInfo) (*tls.Certificate, error) { return l.own.at(time.Now()) }}
	} else if len(secure.Certificates) == 0 && secure.GetCertificate == nil && secure.GetConfigForClient == nil {
		return nil, errors.New("webtransport: Config.TLS has no certificate; leave it nil to have one made")
	}
	socket, err := udp.Listen(addr)
	if err != nil {
		return nil, fmt.Errorf("webtransport: %w", err)
	}
	l.udp = &quic.Transport{
		Conn:                socket,
		StatelessResetKey:   resetKey(cfg.Secret, socket.LocalAddr()),
		ConnContext:         l.meet,
		VerifySourceAddress: func(net.Addr) bool { return l.strangers.count() >= trustedStrangers },
	}
	if l.quic, err = l.udp.Listen(http3.ConfigureTLSConfig(secure), quicConfig(startWindow)); err != nil {
		socket.Close()
		return nil, fmt.Errorf("webtransport: %w", err)
	}
	l.server = &wt.Server{
		H3:          &http3.Server{Handler: http.HandlerFunc(l.serveSession), MaxHeaderBytes: maxRequest},
		CheckOrigin: func(*http.Request) bool { return true }, // The hub checks the request's, over TCP.
		// Safari opens no stream unless these limits are announced. They are too high
		// to be reached, since QUIC's own already bound what a client can send.
		Config: &wt.Config{MaxIncomingStreams: 1 << 60, MaxIncomingUniStreams: 1 << 60, MaxIncomingData: 1 << 60},
	}
	l.open, l.close = context.WithCancel(context.Background())
	go l.run()
	return l, nil
}

// resetKey differs between addresses, so that one listener cannot be made to reset another's sessions.
func resetKey(secret []byte, addr net.Addr) *quic.StatelessResetKey {
	if len(secret) == 0 {
		return nil
	}
	mac := hmac.New(sha256.New, secret)
	mac.Write([]byte(addr.String()))
	return (*quic.StatelessResetKey)(mac.Sum(nil))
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
		// Every path that carries QUIC takes 1,200 bytes, and our datagrams fit in that.
		// A larger size that probing found would be lost if the path narrowed later.
		InitialPacketSize:       1200,
		DisablePathMTUDiscovery: true,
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

// Accept waits for Close and returns [net.ErrClosed]. It never returns a connection,
// so a server that serves the listener runs no handler for what arrives over UDP.
func (l *Listener) Accept() (net.Conn, error) {
	<-l.open.Done()
	return nil, net.ErrClosed
}

// Close withdraws the offer and takes no more sessions. As on TCP, players who are
// in go on, so that a hub can drain. The port is free once they have ended.
func (l *Listener) Close() error {
	l.close()
	return nil
}

// Addr returns the UDP address.
func (l *Listener) Addr() net.Addr { return l.udp.Conn.LocalAddr() }
