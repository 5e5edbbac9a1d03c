package webtransport

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"crypto/tls"
	"errors"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/quic-go/quic-go"
	"github.com/quic-go/quic-go/http3"
	wt "github.com/quic-go/webtransport-go"

	"github.com/tinyfps/tinyfps/transport/client"
	"github.com/tinyfps/tinyfps/transport/internal/ws"
	"github.com/tinyfps/tinyfps/transport/webtransport/internal/link"
)

// The browser client has the same figures.
const (
	// QUIC gets time for its round trips, and leastWait more to repeat a lost packet.
	leastWait = 350 * time.Millisecond
	mostWait  = 800 * time.Millisecond
	// shunTime is how long WebSocket is used after WebTransport has failed.
	shunTime = time.Minute
)

// Dial is like [client.Dial], but connects over WebTransport if the server offers it and UDP is not blocked.
// Otherwise Dial uses WebSocket. If a WebTransport session fails later, the client resumes its seat over
// WebSocket. After any such failure, the client does not try WebTransport for a minute.
// [client.View.Transport] reports which transport is in use.
//
// roomURL is the room's ws or wss URL. A client that has a proxy or a cfg.DialContext always uses WebSocket,
// because UDP can use neither.
func Dial(ctx context.Context, roomURL string, cfg client.Config) (*client.Client, error) {
	if cfg.DialContext == nil {
		d := &dialer{trust: cfg.TLS, header: cfg.Header.Clone()}
		ctx = ws.WithCarrier(ctx, d.carry)
	}
	return client.Dial(ctx, roomURL, cfg)
}

// A dialer is one client's [ws.Carrier].
type dialer struct {
	trust  *tls.Config
	header http.Header

	busy   sync.Mutex // A dial beside one that hangs takes WebSocket.
	failed time.Time
	// unfinished says that the server has not ended the last session. By the time of the
	// next connection, that means it died.
	unfinished *atomic.Bool
}

func (d *dialer) carry(ctx context.Context, room *url.URL) net.Conn {
	if !d.busy.TryLock() {
		return nil
	}
	defer d.busy.Unlock()
	if d.unfinished != nil && d.unfinished.Load() {
		d.failed, d.unfinished = time.Now(), nil
	}
	if time.Since(d.failed) < shunTime {
		return nil
	}
	start := time.Now()
	o := d.askForOffer(ctx, room)
	if o.Port == 0 {
		return nil
	}
	conn, err := d.connect(ctx, o, room, patience(time.Since(start)))
	if err != nil {
		d.failed = time.Now()
		return nil
	}
	return conn
}

// connect gets a pass over TCP while it opens a session, which may take so long. The
// server's handler learns nothing of either until the connection is written to.
func (d *dialer) connect(ctx context.Context, o offer, room *url.URL, wait time.Duration) (net.Conn, error) {
	answer := make(chan offer, 1)
	go func() { answer <- d.askForPass(ctx, room) }()
	s, err := d.dial(ctx, o, room, wait)
	if err != nil {
		return nil, err
	}
	passed := <-answer
	if passed.Pass == nil {
		s.Cut()
		return nil, errNoPass
	}
	if !passed.sameListener(o) { // A balancer chose another node.
		s.Cut()
		if s, err = d.dial(ctx, passed, room, wait); err != nil {
			return nil, err
		}
	}
	_, _ = s.Stream.Write(passed.Pass) // The link meets any error again.
	unfinished := new(atomic.Bool)
	unfinished.Store(true)
	d.unfinished = unfinished
	return link.Client(s.life, s.Session, func() { unfinished.Store(false) }), nil
}

// patience goes by the offer, which takes two round trips or more. It is a variable
// so that tests can hold on a loaded machine.
var patience = func(offerTook time.Duration) time.Duration { return min(leastWait+2*offerTook, mostWait) }

// dial opens a session, or gives up after so long.
func (d *dialer) dial(ctx context.Context, o offer, room *url.URL, wait time.Duration) (session, error) {
	ctx, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	trust := cmp.Or(d.trust.Clone(), &tls.Config{})
	trust.NextProtos = []string{http3.NextProtoH3}
	if o.Hash != nil {
		trust.InsecureSkipVerify, trust.VerifyConnection = true, o.checkHash
	}
	address := net.JoinHostPort(cmp.Or(o.Host, room.Hostname()), strconv.Itoa(int(o.Port)))
	conn, err := quic.DialAddr(ctx, address, trust, quicConfig(clientWindow))
	if err != nil {
		return session{}, err
	}
	keep := context.AfterFunc(ctx, func() { cut(conn) })
	opened, stream, err := openSession(ctx, conn, (&url.URL{Scheme: "https", Host: address, Path: "/", RawQuery: offerQuery}).String())
	if !keep() || err != nil {
		cut(conn)
		return session{}, cmp.Or(err, ctx.Err())
	}
	return session{Session: linkOver(conn, opened, stream), life: opened.Context()}, nil
}

// clientLimits are what a client announces for WebTransport's own flow control, which
// is off without any. Tests set them, as Safari does.
var clientLimits *wt.Config

func openSession(ctx context.Context, conn *quic.Conn, at string) (*wt.Session, *wt.Stream, error) {
	h3, err := (&wt.Transport{Config: clientLimits}).NewClientConn(conn)
	if err != nil {
		return nil, nil, err
	}
	_, session, err := h3.Dial(ctx, at, nil) // The body is the session.
	if err != nil {
		return nil, nil, err
	}
	stream, err := session.OpenStream()
	return session, stream, err
}

func (o offer) sameListener(other offer) bool {
	return o.Host == other.Host && o.Port == other.Port && bytes.Equal(o.Hash, other.Hash)
}

func (o offer) checkHash(state tls.ConnectionState) error {
	if hash := sha256.Sum256(state.PeerCertificates[0].Raw); !bytes.Equal(hash[:], o.Hash) {
		return errors.New("webtransport: the server's certificate does not match the hash in its offer")
	}
	return nil
}
