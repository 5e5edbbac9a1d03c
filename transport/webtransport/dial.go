package webtransport

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"crypto/tls"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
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
	offerWait = 3 * time.Second
	// QUIC gets time for its round trips, and leastWait more to repeat a lost packet.
	leastWait = 350 * time.Millisecond
	mostWait  = 800 * time.Millisecond
	// shunTime is how long WebSocket is used after WebTransport has failed.
	shunTime = time.Minute
)

// Dial is [client.Dial] over WebTransport, if the host offers it and UDP gets
// through, and otherwise over WebSocket. If WebTransport dies, the client resumes
// its seat on WebSocket. [client.View.Transport] says which is in use.
//
// The URL is the room's ws or wss one. UDP takes neither a proxy nor
// cfg.DialContext, so with either of those the client stays on WebSocket.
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
	failed time.Time
	// unfinished says that the host has not ended the last session. By the time of the
	// next connection, that means it died.
	unfinished *atomic.Bool
}

func (d *dialer) carry(ctx context.Context, room *url.URL) net.Conn {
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
	ctx, cancel := context.WithTimeout(ctx, patience(time.Since(start)))
	defer cancel()
	conn, err := d.dial(ctx, o, room)
	if err != nil {
		d.failed = time.Now()
		return nil
	}
	return conn
}

// patience goes by the offer, which takes two round trips or more. It is a variable
// so that tests can hold on a loaded machine.
var patience = func(offerTook time.Duration) time.Duration { return min(leastWait+2*offerTook, mostWait) }

// askForOffer leaves the room's query out, since it may hold a ticket that works once.
func (d *dialer) askForOffer(ctx context.Context, room *url.URL) (o offer) {
	ctx, cancel := context.WithTimeout(ctx, offerWait)
	defer cancel()
	at := *room
	at.Scheme, at.RawQuery = strings.Replace(room.Scheme, "ws", "http", 1), offerQuery
	r, err := http.NewRequestWithContext(ctx, http.MethodGet, at.String(), nil)
	if err != nil {
		return offer{}
	}
	if proxy, _ := http.ProxyFromEnvironment(r); proxy != nil {
		return offer{}
	}
	for name, values := range d.header {
		r.Header[name] = values
	}
	r.Header.Set(keepsHeaders, "1")
	trust := cmp.Or(d.trust.Clone(), &tls.Config{})
	trust.NextProtos = nil
	answer, err := (&http.Transport{TLSClientConfig: trust, DisableKeepAlives: true}).RoundTrip(r)
	if err != nil {
		return offer{}
	}
	defer answer.Body.Close()
	if answer.StatusCode != http.StatusOK || json.NewDecoder(io.LimitReader(answer.Body, 1<<10)).Decode(&o) != nil {
		return offer{}
	}
	return o
}

// dial opens a session. The host's handler learns nothing of it until the connection
// is written to.
func (d *dialer) dial(ctx context.Context, o offer, room *url.URL) (net.Conn, error) {
	trust := cmp.Or(d.trust.Clone(), &tls.Config{})
	trust.NextProtos = []string{http3.NextProtoH3}
	if o.Hash != nil {
		trust.InsecureSkipVerify, trust.VerifyConnection = true, o.checkHash
	}
	address := net.JoinHostPort(cmp.Or(o.Host, room.Hostname()), strconv.Itoa(int(o.Port)))
	conn, err := quic.DialAddr(ctx, address, trust, quicConfig(clientWindow))
	if err != nil {
		return nil, err
	}
	keep := context.AfterFunc(ctx, func() { cut(conn) })
	at := url.URL{Scheme: "https", Host: room.Host, Path: cmp.Or(room.Path, "/"), RawPath: room.RawPath, RawQuery: room.RawQuery}
	session, stream, err := openSession(ctx, conn, at.String(), d.header)
	if !keep() || err != nil {
		cut(conn)
		return nil, cmp.Or(err, ctx.Err())
	}
	unfinished := new(atomic.Bool)
	unfinished.Store(true)
	d.unfinished = unfinished
	return link.Client(session.Context(), linkOver(conn, session, stream), func() { unfinished.Store(false) }), nil
}

func openSession(ctx context.Context, conn *quic.Conn, at string, header http.Header) (*wt.Session, *wt.Stream, error) {
	h3, err := new(wt.Transport).NewClientConn(conn)
	if err != nil {
		return nil, nil, err
	}
	_, session, err := h3.Dial(ctx, at, header) //nolint:bodyclose // The body is the session.
	if err != nil {
		return nil, nil, err
	}
	stream, err := session.OpenStream()
	return session, stream, err
}

func (o offer) checkHash(state tls.ConnectionState) error {
	if hash := sha256.Sum256(state.PeerCertificates[0].Raw); !bytes.Equal(hash[:], o.Hash) {
		return errors.New("webtransport: the certificate is not the one that was offered")
	}
	return nil
}
