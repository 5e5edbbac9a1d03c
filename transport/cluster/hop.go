package cluster

import (
	"bufio"
	"bytes"
	"context"
	"crypto/tls"
	"encoding/base64"
	"encoding/gob"
	"errors"
	"io"
	"log"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/internal/ws"
)

// A hop is one TLS connection to another node's own listener, where none of the
// user's middleware runs, and which only a node can make: see [keys]. It has one HTTP
// request, with a ticket.
//
// A node that takes a hop serves it or declines it, and never forwards it.
const (
	ticketHeader   = "Tinyfps-Ticket"
	declinedHeader = "Tinyfps-Declined"
	greetTimeout   = 2 * time.Second
)

var errDeclined = errors.New("the other node declined")

// A purpose is what a hop is for.
type purpose int

const (
	toPlay      purpose = iota // a connection to a room
	toList                     // the node's rooms
	toConfirm                  // that the node has lost NATS too: see [outage]
	toIntroduce                // the caller, as a witness
	toAdopt                    // a room that the caller has saved, and assigned to the node
	toListFixed                // the node's rooms that cannot move
)

// A ticket travels as gob, since JSON would change a name or an identity that is not
// UTF-8.
type ticket struct {
	Purpose   purpose
	Admission transport.Admission // to play; to adopt, only its Room
	Term      string              // the caller's, to confirm or introduce
	From      record              // likewise
}

func (t ticket) text() string {
	var b bytes.Buffer
	_ = gob.NewEncoder(&b).Encode(t) // It is plain data.
	return base64.RawURLEncoding.EncodeToString(b.Bytes())
}

func parseTicket(text string) (t ticket, err error) {
	err = gob.NewDecoder(base64.NewDecoder(base64.RawURLEncoding, strings.NewReader(text))).Decode(&t)
	return t, err
}

// newHopServer passes each hop to serve, and declines it unless that reports that it
// has answered.
func newHopServer(serve func(http.ResponseWriter, *http.Request, ticket) bool, patience time.Duration, logger *slog.Logger) *http.Server {
	handle := func(w http.ResponseWriter, r *http.Request) {
		if t, err := parseTicket(r.Header.Get(ticketHeader)); err != nil || !serve(w, r, t) {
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
	}
	s.SetKeepAlivesEnabled(false)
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
	conn   *tls.Conn
	reader *bufio.Reader
	status int
	body   []byte // unless the status is 101
}

// close goes under TLS, whose own Close can wait for seconds.
func (h *hop) close() { h.conn.NetConn().Close() }

// call makes a hop, and gives up if ctx or the peer's term ends before the
// answer. The caller closes the result.
func call(ctx context.Context, p peer, t ticket, header http.Header) (*hop, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(p.life, cancel)()
	dialer := net.Dialer{Timeout: greetTimeout, Control: limitReceiveBuffer}
	conn, err := dialer.DialContext(ctx, "tcp", p.Addr)
	if err != nil {
		return nil, err
	}
	secured := tls.Client(conn, clientTLS(p.record))
	h := &hop{conn: secured, reader: bufio.NewReaderSize(secured, 512)}
	keep := context.AfterFunc(ctx, func() { conn.Close() })
	err = h.exchange(t, header)
	if !keep() {
		err = ctx.Err()
	}
	if err != nil {
		conn.Close()
		return nil, err
	}
	return h, nil
}

// ask makes a hop whose answer is a list.
func ask[T any](ctx context.Context, p peer, why purpose) (list []T, err error) {
	h, err := call(ctx, p, ticket{Purpose: why}, http.Header{})
	if err != nil {
		return nil, err
	}
	h.close()
	err = gob.NewDecoder(bytes.NewReader(h.body)).Decode(&list)
	return list, err
}

func (h *hop) exchange(t ticket, header http.Header) error {
	_ = h.conn.SetReadDeadline(time.Now().Add(greetTimeout)) // The handshake reports a closed socket.
	if err := h.conn.Handshake(); err != nil {
		return err
	}
	_ = h.conn.SetReadDeadline(time.Time{})
	header.Set(ticketHeader, t.text())
	response, err := ws.Ask(h.conn, h.reader, "hop", "/", header)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.Header.Get(declinedHeader) != "" {
		return errDeclined
	}
	h.status = response.StatusCode
	h.body, err = io.ReadAll(io.LimitReader(response.Body, 64<<20))
	return err
}
