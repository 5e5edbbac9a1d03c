package webtransport

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/quic-go/quic-go"
	"github.com/quic-go/quic-go/http3"
	wt "github.com/quic-go/webtransport-go"

	"github.com/tinyfps/tinyfps/transport/internal/ws"
	"github.com/tinyfps/tinyfps/transport/webtransport/internal/link"
)

const maxRequest = 16 << 10

// A visit is one QUIC connection, which has one session. It travels in the
// connection's context.
type visit struct {
	conn  *quic.Conn
	known func() // ends its time as a stranger; later calls do nothing
	asked chan struct{}
	first sync.Once
}

type visitKey struct{}

var errStrangers = errors.New("too many connections have made no request")

// meet runs before the handshake of each connection.
func (l *Listener) meet(ctx context.Context, _ *quic.ClientInfo) (context.Context, error) {
	v := &visit{known: sync.OnceFunc(func() { l.strangers.Add(-1) }), asked: make(chan struct{})}
	if l.strangers.Add(1) > maxStrangers {
		v.known()
		return nil, errStrangers
	}
	context.AfterFunc(ctx, v.known)
	return context.WithValue(ctx, visitKey{}, v), nil
}

func (l *Listener) serveConn(conn *quic.Conn) {
	v := conn.Context().Value(visitKey{}).(*visit)
	v.conn = conn
	go func() {
		select {
		case <-v.asked:
			v.known()
			return
		case <-conn.Context().Done():
		case <-l.open.Done():
		case <-time.After(strangerTime):
		}
		cut(conn)
	}()
	_ = l.server.ServeQUICConn(conn) // It fails only for a client that has gone.
	cut(conn)
}

func cut(conn *quic.Conn) {
	_ = conn.CloseWithError(quic.ApplicationErrorCode(http3.ErrCodeNoError), "")
}

// serveSession accepts any session, but makes its request only once the client has
// opened the stream. Until then the client may give up and use WebSocket, without
// Admit having run, or a ticket having been spent.
func (l *Listener) serveSession(w http.ResponseWriter, r *http.Request) {
	v, first := r.Context().Value(visitKey{}).(*visit), false
	if r.Method == http.MethodConnect {
		v.first.Do(func() { first = true })
	}
	if !first {
		http.Error(w, "this port takes one WebTransport session on each connection, and nothing else", http.StatusBadRequest)
		return
	}
	session, err := l.server.Upgrade(w, r)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	var key string
	stream, err := session.AcceptStream(v.conn.Context())
	if err == nil {
		key, err = link.ReadKey(stream)
	}
	if err != nil {
		cut(v.conn)
		return
	}
	conn := secured{link.Host(session.Context(), linkOver(v.conn, session, stream), l.request(r, key), closeCode), v.conn}
	select {
	case l.arrivals <- conn:
		close(v.asked)
	case <-v.conn.Context().Done():
		conn.Close()
	}
}

func linkOver(conn *quic.Conn, session *wt.Session, stream *wt.Stream) link.Session {
	return link.Session{Datagrams: session, Stream: stream, Cut: func() { cut(conn) }, Local: conn.LocalAddr(), Remote: conn.RemoteAddr()}
}

// closeCode is the WebSocket close code that a page ended its session with, or 0.
func closeCode(err error) uint16 {
	if closed, ok := errors.AsType[*wt.SessionError](err); ok && closed.Remote && closed.ErrorCode >= 1000 && closed.ErrorCode < 5000 {
		return uint16(closed.ErrorCode)
	}
	return 0
}

// secured has net/http fill in Request.TLS.
type secured struct {
	*link.Conn
	quic *quic.Conn
}

func (s secured) ConnectionState() tls.ConnectionState { return s.quic.ConnectionState().TLS }

// request returns the WebSocket handshake that a session stands for.
func (l *Listener) request(r *http.Request, key string) []byte {
	header := ws.Request(key)
	for name, values := range r.Header {
		if header[name] == nil && passesOn(name) {
			header[name] = values
		}
	}
	header.Set("Connection", "Upgrade, close") // after a refusal
	header.Set("Host", l.host(r))
	header.Set("Via", "3 webtransport")
	target := url.URL{Path: r.URL.Path, RawPath: r.URL.RawPath, RawQuery: strings.ReplaceAll(r.URL.RawQuery, " ", "%20")}
	var b bytes.Buffer
	fmt.Fprintf(&b, "GET %s HTTP/1.1\r\n", target.RequestURI())
	_ = header.Write(&b) // A Buffer takes everything.
	return append(b.Bytes(), "\r\n"...)
}

// passesOn leaves out the headers that would give the request a body, and those in
// which a proxy names the client: no proxy stands before this port to replace them.
func passesOn(header string) bool {
	switch header {
	case "Content-Length", "Transfer-Encoding", "Expect",
		"Forwarded", "X-Real-Ip", "True-Client-Ip", "Cf-Connecting-Ip", "Fly-Client-Ip":
		return false
	}
	return !strings.HasPrefix(header, "X-Forwarded-")
}

// host returns the request's Host. For a page of the rooms' own host it has the port
// that made the offer, so that the hub knows its own origin whatever the UDP port.
func (l *Listener) host(r *http.Request) string {
	page, err := url.Parse(r.Header.Get("Origin"))
	if err != nil || !strings.EqualFold(page.Hostname(), (&url.URL{Host: r.Host}).Hostname()) {
		return r.Host
	}
	if _, offered := l.pagePorts.Load(portOf(page.Host)); !offered {
		return r.Host
	}
	return page.Host
}
