package webtransport

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/tinyfps/tinyfps/transport/internal/ws"
	"github.com/tinyfps/tinyfps/transport/webtransport/internal/link"
)

// A pass ties a session to a WebSocket request that came over TCP. It works once, and
// only while that request's connection is open, so a client can have no more requests
// waiting than the server lets it have connections.
type pass [16]byte

// asksToMove reports whether a request is a WebSocket handshake that asks for a pass.
func asksToMove(r *http.Request) bool {
	marked := r.URL.RawQuery == offerQuery || strings.HasSuffix(r.URL.RawQuery, "&"+offerQuery)
	return marked && ws.Check(http.Header{}, r) == nil
}

// move answers a handshake with a pass, and has next serve it on the session that
// shows that pass.
func (l *Listener) move(w http.ResponseWriter, r *http.Request, next http.Handler) {
	reply := ws.Reply(ws.Key(r), w.Header())
	tcp, _, err := http.NewResponseController(w).Hijack()
	if err != nil {
		http.Error(w, "the host cannot take over this connection", http.StatusInternalServerError)
		return
	}
	s, ok := l.awaitSession(tcp, reply)
	_, _ = tcp.Write(ws.AppendFrame(nil, ws.Close, nil)) // The client may have gone.
	ws.Innermost(tcp).Close()
	if !ok {
		return
	}
	// The request keeps its values, but now lasts as long as the session.
	ctx, cancel := context.WithCancel(context.WithoutCancel(r.Context()))
	defer cancel()
	defer context.AfterFunc(s.life, cancel)()
	answer := &answer{conn: link.Host(s.life, s.Session, closeCode), header: http.Header{}}
	defer answer.release() // also when next panics
	next.ServeHTTP(answer, moved(r.Clone(ctx), s))
	answer.finish()
}

// awaitSession reports false if the client hangs up or is late, or the listener closes.
func (l *Listener) awaitSession(tcp net.Conn, reply []byte) (session, bool) {
	var p pass
	_, _ = rand.Read(p[:]) // It never fails.
	arrival := make(chan session, 1)
	l.waiting.Store(p, arrival)

	o := l.offer()
	if o.Port != 0 {
		o.Pass = p[:]
	}
	message, _ := json.Marshal(o) // It is plain data.
	gone := make(chan struct{})
	go func() {
		defer close(gone)
		// The write and the read report a closed socket. All that a client has to say
		// here is goodbye.
		_ = tcp.SetDeadline(time.Now().Add(strangerTime))
		if _, err := tcp.Write(ws.AppendFrame(reply, ws.Text, message)); err == nil && o.Pass != nil {
			stop := context.AfterFunc(l.open, func() { _ = tcp.SetReadDeadline(time.Now()) })
			_, _ = tcp.Read(make([]byte, 128))
			stop()
		}
	}()
	select {
	case s := <-arrival:
		return s, true
	case <-gone:
	}
	if _, unused := l.waiting.LoadAndDelete(p); unused {
		return session{}, false
	}
	return <-arrival, true // A session has just shown it.
}

// moved changes a request into the one that its client would have made with no pass
// to ask for.
func moved(r *http.Request, s session) *http.Request {
	r.URL.RawQuery = strings.TrimSuffix(strings.TrimSuffix(r.URL.RawQuery, offerQuery), "&")
	if uri, ok := strings.CutSuffix(r.RequestURI, offerQuery); ok && uri != "" {
		r.RequestURI = uri[:len(uri)-1] // and the & or ? before it
	}
	r.Header.Set("Sec-WebSocket-Key", s.key)
	r.Header.Set("Via", "3 webtransport")
	return r
}
