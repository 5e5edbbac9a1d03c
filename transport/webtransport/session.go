package webtransport

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/quic-go/quic-go"
	"github.com/quic-go/quic-go/http3"
	wt "github.com/quic-go/webtransport-go"

	"github.com/tinyfps/tinyfps/transport/webtransport/internal/link"
)

const maxRequest = 16 << 10

// A visit is one QUIC connection, which has one session. It travels in the
// connection's context.
type visit struct {
	conn   *quic.Conn
	known  func() // ends its time as a stranger; later calls do nothing
	passed chan struct{}
	first  sync.Once
}

type visitKey struct{}

var errStrangers = errors.New("too many connections are waiting to present a pass")

// meet runs before the handshake of each connection.
func (l *Listener) meet(ctx context.Context, client *quic.ClientInfo) (context.Context, error) {
	leave, ok := l.strangers.enter(client.RemoteAddr.(*net.UDPAddr).AddrPort().Addr())
	if !ok {
		return nil, errStrangers
	}
	context.AfterFunc(ctx, leave)
	return context.WithValue(ctx, visitKey{}, &visit{known: leave, passed: make(chan struct{})}), nil
}

func (l *Listener) serveConn(conn *quic.Conn) {
	v := conn.Context().Value(visitKey{}).(*visit)
	v.conn = conn
	go func() {
		select {
		case <-v.passed:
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

// serveSession hands a session to the request that its pass was given for. Nothing of
// the session's own request is used, since no proxy has seen that. Until the client
// writes on the stream it may give up and use WebSocket, without Admit having run, or
// a ticket having been spent.
func (l *Listener) serveSession(w http.ResponseWriter, r *http.Request) {
	v, first := r.Context().Value(visitKey{}).(*visit), false
	if r.Method == http.MethodConnect && r.URL.RawQuery == offerQuery {
		v.first.Do(func() { first = true })
	}
	if !first {
		http.Error(w, "this port accepts only one WebTransport game session per connection", http.StatusBadRequest)
		return
	}
	opened, err := l.server.Upgrade(w, r)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	s, shown, err := awaitPass(v.conn, opened)
	if err != nil || !l.passes.use(shown, s) {
		cut(v.conn)
		return
	}
	close(v.passed)
}

// awaitPass reads the start of the client's stream.
func awaitPass(conn *quic.Conn, opened *wt.Session) (s session, shown pass, err error) {
	stream, err := opened.AcceptStream(conn.Context())
	if err != nil {
		return s, shown, err
	}
	if _, err := io.ReadFull(stream, shown[:]); err != nil {
		return s, shown, err
	}
	key, err := link.ReadKey(stream)
	return session{linkOver(conn, opened, stream), opened.Context(), key}, shown, err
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
