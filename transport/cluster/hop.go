package cluster

import (
	"bufio"
	"bytes"
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/gob"
	"errors"
	"io"
	"log"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/tinyfps/tinyfps/transport"
)

// A hop is one TCP connection to another node's own listener, where none of the
// user's middleware runs. That node speaks first, with a random challenge. Then
// comes one HTTP request, whose ticket is signed over the challenge with the
// secret in that node's record. So a ticket is good for one connection to one
// term, and no clock or list of used tickets is needed.
//
// A node that takes a hop serves it or declines it, and never forwards it.
const (
	challengeSize  = 16
	ticketHeader   = "Tinyfps-Ticket"
	declinedHeader = "Tinyfps-Declined"
	greetTimeout   = 2 * time.Second
)

var errDeclined = errors.New("the other node declined")

// A ticket says what a hop is for. It travels as gob, since JSON would change a
// name or an identity that is not UTF-8.
type ticket struct {
	List      bool // the node's rooms, and not a connection to one
	Admission transport.Admission
}

func signature(secret string, challenge, payload []byte) []byte {
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write(challenge)
	mac.Write(payload)
	return mac.Sum(nil)
}

func (t ticket) seal(secret string, challenge []byte) string {
	var payload bytes.Buffer
	_ = gob.NewEncoder(&payload).Encode(t) // It is plain data.
	return base64.RawURLEncoding.EncodeToString(append(signature(secret, challenge, payload.Bytes()), payload.Bytes()...))
}

func unseal(sealed, secret string, challenge []byte) (t ticket, ok bool) {
	b, err := base64.RawURLEncoding.DecodeString(sealed)
	if err != nil || len(b) < sha256.Size || !hmac.Equal(b[:sha256.Size], signature(secret, challenge, b[sha256.Size:])) {
		return t, false
	}
	err = gob.NewDecoder(bytes.NewReader(b[sha256.Size:])).Decode(&t)
	return t, err == nil
}

type challengeKey struct{}

// newHopServer passes each hop that is signed with the current secret to serve,
// which reports whether it has answered. All others are declined.
func newHopServer(secret func() string, serve func(http.ResponseWriter, *http.Request, ticket) bool, patience time.Duration, logger *slog.Logger) *http.Server {
	handle := func(w http.ResponseWriter, r *http.Request) {
		challenge, _ := r.Context().Value(challengeKey{}).([]byte)
		t, ok := unseal(r.Header.Get(ticketHeader), secret(), challenge)
		if !ok {
			logger.Info("cluster: declined a hop that was forged, or meant for an earlier lease at this address", "from", r.RemoteAddr)
		}
		if !ok || !serve(w, r, t) {
			w.Header().Set(declinedHeader, "1")
			w.WriteHeader(http.StatusMisdirectedRequest)
		}
	}
	s := &http.Server{
		Handler:                      http.HandlerFunc(handle),
		ReadTimeout:                  5 * time.Second,
		WriteTimeout:                 patience,
		DisableGeneralOptionsHandler: true,
		ErrorLog:                     log.New(hopLog{logger}, "", 0),
		ConnContext: func(ctx context.Context, conn net.Conn) context.Context {
			challenge := make([]byte, challengeSize)
			_, _ = rand.Read(challenge)  // It never fails.
			_, _ = conn.Write(challenge) // A new socket takes it at once, or is dead.
			return context.WithValue(ctx, challengeKey{}, challenge)
		},
	}
	s.SetKeepAlivesEnabled(false) // one request to a challenge
	return s
}

// A hopLog puts all that the server has to say under one message, which the
// gate's log can limit.
type hopLog struct{ *slog.Logger }

func (l hopLog) Write(b []byte) (int, error) {
	l.Warn("cluster: serving a hop failed", "err", string(b))
	return len(b), nil
}

// A hop is the dialling end, once the other has answered.
type hop struct {
	conn   *net.TCPConn
	reader *bufio.Reader
	status int
	header http.Header
	body   []byte // unless the status is 101
}

// call makes a hop, and gives up if ctx or the peer's term ends before the
// answer. The caller closes the result's conn.
func call(ctx context.Context, p peer, t ticket, header http.Header) (*hop, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(p.life, cancel)()
	dialer := net.Dialer{Timeout: greetTimeout, Control: limitReceiveBuffer}
	conn, err := dialer.DialContext(ctx, "tcp", p.Addr)
	if err != nil {
		return nil, err
	}
	h := &hop{conn: conn.(*net.TCPConn), reader: bufio.NewReaderSize(conn, 512)}
	keep := context.AfterFunc(ctx, func() { conn.Close() })
	err = h.exchange(p, t, header)
	if !keep() {
		err = ctx.Err()
	}
	if err != nil {
		conn.Close()
		return nil, err
	}
	return h, nil
}

func (h *hop) exchange(p peer, t ticket, header http.Header) error {
	challenge := make([]byte, challengeSize)
	_ = h.conn.SetReadDeadline(time.Now().Add(greetTimeout)) // The read reports a closed socket.
	if _, err := io.ReadFull(h.reader, challenge); err != nil {
		return err
	}
	_ = h.conn.SetReadDeadline(time.Time{})
	header.Set(ticketHeader, t.seal(p.Secret, challenge))
	request := bytes.NewBufferString("GET / HTTP/1.1\r\nHost: hop\r\n")
	_ = header.Write(request) // A Buffer takes everything.
	if _, err := h.conn.Write(append(request.Bytes(), "\r\n"...)); err != nil {
		return err
	}
	response, err := http.ReadResponse(h.reader, nil)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.Header.Get(declinedHeader) != "" {
		return errDeclined
	}
	h.status, h.header = response.StatusCode, response.Header
	h.body, err = io.ReadAll(io.LimitReader(response.Body, 64<<20))
	return err
}
