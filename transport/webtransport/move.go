package webtransport

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"time"

	"github.com/tinyfps/tinyfps/transport/internal/ws"
	"github.com/tinyfps/tinyfps/transport/webtransport/internal/link"
)

// Offer wraps the handler that serves the rooms, and handles two kinds of request.
//
// A GET whose whole query is "_webtransport" is answered with the offer: the listener's address, and the hash
// of its certificate if that is self-signed. Clients send this request without the room's query, so put Offer
// outside any middleware that requires a ticket.
//
// A WebSocket request whose query ends in "_webtransport" is held until its client has opened a session. The
// request then goes to next, without that suffix, with the header "Via: 3 webtransport", and with the session
// as its connection. Middleware outside Offer that wraps the [http.ResponseWriter] must give the wrapper an
// Unwrap or a Hijack method. Otherwise the request fails, and Offer logs the cause to [log/slog.Default].
//
// Every other request goes to next unchanged.
func (l *Listener) Offer(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if asksToMove(r) {
			l.move(w, r, next)
			return
		}
		if r.URL.RawQuery != offerQuery || r.Method != http.MethodGet {
			next.ServeHTTP(w, r)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("Cache-Control", "no-store")
		// It is no secret, and the hub checks the origin. A page asks with its cookies,
		// for which "*" will not do.
		w.Header().Set("Access-Control-Allow-Origin", cmp.Or(r.Header.Get("Origin"), "*"))
		w.Header().Set("Access-Control-Allow-Credentials", "true")
		_ = json.NewEncoder(w).Encode(l.offer()) // Only a reader that has left can fail it.
	})
}

func (l *Listener) offer() offer {
	if l.open.Err() != nil {
		return offer{}
	}
	o := offer{Port: portOf(cmp.Or(l.cfg.Public, l.Addr().String()))}
	o.Host, _, _ = net.SplitHostPort(l.cfg.Public)
	if l.own != nil {
		cert, err := l.own.at(time.Now())
		if err != nil {
			return offer{}
		}
		hash := sha256.Sum256(cert.Certificate[0])
		o.Hash = hash[:]
	}
	return o
}

// asksToMove reports whether a request is a WebSocket handshake that asks for a pass.
func asksToMove(r *http.Request) bool {
	marked := r.URL.RawQuery == offerQuery || strings.HasSuffix(r.URL.RawQuery, "&"+offerQuery)
	return marked && ws.Check(http.Header{}, r) == nil
}

// move answers a handshake with a pass, and has next serve it on the session that
// shows that pass.
func (l *Listener) move(w http.ResponseWriter, r *http.Request, next http.Handler) {
	reply := ws.Reply(ws.Key(r), w.Header())
	tcp, _, err := ws.TakeOver(w, l.log)
	if err != nil {
		http.Error(w, ws.ErrHijack.Text, ws.ErrHijack.Status)
		return
	}
	s, ok := l.awaitSession(tcp, reply, r.RemoteAddr)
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

// awaitSession sends a pass over tcp. It reports false if the pass is not used in time,
// or the listener closes.
func (l *Listener) awaitSession(tcp net.Conn, reply []byte, remoteAddr string) (session, bool) {
	client, _ := netip.ParseAddrPort(remoteAddr) // Clients with no address count as one.
	p, arrival := l.passes.give(client.Addr())
	inTime, cancel := context.WithTimeout(l.open, strangerTime)
	defer cancel()
	context.AfterFunc(inTime, func() { l.passes.withdraw(p) })

	o := l.offer()
	if o.Port != 0 {
		o.Pass = p[:]
	}
	message, _ := json.Marshal(o) // It is plain data.
	go sendPass(tcp, ws.AppendFrame(reply, ws.Text, message))
	s, ok := <-arrival
	return s, ok
}

// sendPass closes tcp within writeTime, so that a request that waits holds no file for
// long. It lets the client close first, since Firefox drops a message if the connection
// ends before the page has had it.
func sendPass(tcp net.Conn, answer []byte) {
	defer ws.Innermost(tcp).Close()
	// These fail only for a client that has gone or is slow, which needs no goodbye.
	_ = tcp.SetDeadline(time.Now().Add(writeTime))
	_, _ = tcp.Write(answer)
	ws.AwaitClose(tcp)
	_, _ = tcp.Write(ws.AppendFrame(nil, ws.Close, nil))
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
