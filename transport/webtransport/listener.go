// Package webtransport lets players connect to a hub over WebTransport, where a lost packet delays neither
// inputs nor snapshots.
//
// [Listener.Offer] wraps the handler that serves the rooms. A client sends its usual WebSocket request over
// TCP, and the listener then moves the connection to UDP. So proxies, routes, middleware, the hub and a
// cluster treat both kinds of player alike, and the UDP port serves no requests of its own. A Go client
// connects with [Dial]. Clients fall back to WebSocket automatically.
//
// docs/guides/webtransport.md covers deployment. The documentation of package internal/link specifies the wire
// format.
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

// Config configures a [Listener]. The zero value works if clients can reach the UDP port under the same host
// name as the rooms.
type Config struct {
	// TLS holds a certificate that clients trust, and is not modified. Clients check the host name as they do
	// for wss. Use GetCertificate to renew the certificate.
	//
	// If TLS is nil, the listener makes a self-signed certificate and sends clients its hash in the offer.
	// Trust then rests on the connection that carried the offer, so a server behind an https proxy needs no
	// certificate of its own. The self-signed certificate is valid for 13 days, because browsers accept a hash
	// only for a validity of under 14. It is renewed after 7 days without disconnecting anyone, and its key
	// never leaves memory.
	TLS *tls.Config
	// Public is the "host:port" or ":port" that clients dial, for when UDP is forwarded. The default is the
	// listener's own port, at the host name of the room's URL.
	Public string
	// Secret is 32 random bytes that stay the same across restarts. After a crash, the new process uses them
	// for QUIC's stateless reset, which tells clients at once that their sessions are gone. If Secret is nil,
	// clients take 5 s to notice a crash.
	Secret []byte
}

// A Listener accepts WebTransport sessions for the handlers that [Listener.Offer] wraps. It implements
// [net.Listener] so that an [http.Server] can close it along with the server's other listeners.
//
// A WebSocket request and its session wait up to 10 s for each other. The hub's limits do not apply during
// that time, so the listener has its own limits. Clients that exceed them fall back to WebSocket.
//
//   - At most 1,024 requests wait. A further request evicts the oldest request of the network (an IPv4 /24
//     or an IPv6 /48) that has the most.
//   - At most 1,024 sessions wait. One IPv4 address or IPv6 /64 can hold at most half of those slots, and no
//     IPv4 /16 or IPv6 /32 can hold them all.
//   - While 128 or more sessions wait, each new client must pass QUIC's address validation, so that spoofed
//     addresses cannot use up another client's share.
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

// Listen listens on a UDP address, usually the same address as the TCP listener's.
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
		return nil, errors.New("webtransport: Config.TLS has no certificate; leave it nil to use a self-signed certificate")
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

// Accept blocks until Close is called, and returns [net.ErrClosed]. It never returns a connection, so an
// [http.Server] that serves the listener runs no handler for traffic that arrives over UDP.
func (l *Listener) Accept() (net.Conn, error) {
	<-l.open.Done()
	return nil, net.ErrClosed
}

// Close stops offering WebTransport and accepting sessions. As with a TCP listener, connected players
// continue, so that a hub can drain. The port is released when the last session has ended.
func (l *Listener) Close() error {
	l.close()
	return nil
}

// Addr returns the UDP address.
func (l *Listener) Addr() net.Addr { return l.udp.Conn.LocalAddr() }
