package webtransport

import (
	"bufio"
	"bytes"
	"cmp"
	"io"
	"net"
	"net/http"
	"time"
)

const (
	// maxRefusal is the most that a client is told of why it is refused.
	maxRefusal = 1 << 10
	// writeTime is for a client to take its pass or its refusal.
	writeTime = time.Second
)

// An answer is the [http.ResponseWriter] of a request that has moved to a session. A
// handler can take the connection over, as a hub does, or refuse it. Whatever else it
// writes stays off UDP.
type answer struct {
	conn     net.Conn
	header   http.Header
	status   int
	body     []byte
	hijacked bool
}

func (a *answer) Header() http.Header { return a.header }

func (a *answer) WriteHeader(status int) {
	if status >= http.StatusOK {
		a.status = cmp.Or(a.status, status)
	}
}

func (a *answer) Write(b []byte) (int, error) {
	a.WriteHeader(http.StatusOK)
	a.body = append(a.body, b[:min(len(b), maxRefusal-len(a.body))]...)
	return len(b), nil
}

// Flush has nothing to do. Middleware often passes Hijack on only if it finds Flush too.
func (*answer) Flush() {}

func (a *answer) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	if a.hijacked {
		return nil, nil, http.ErrHijacked
	}
	a.hijacked = true
	return a.conn, bufio.NewReadWriter(bufio.NewReader(a.conn), bufio.NewWriter(a.conn)), nil
}

// finish refuses the client, unless the handler has taken its connection.
func (a *answer) finish() {
	if a.hijacked {
		return
	}
	if a.status < http.StatusBadRequest {
		a.status, a.header, a.body = http.StatusNotFound, nil, []byte("there is no room at this URL")
	}
	refusal := http.Response{
		ProtoMajor: 1, ProtoMinor: 1, StatusCode: a.status, Header: a.header, Close: true,
		ContentLength: int64(len(a.body)), Body: io.NopCloser(bytes.NewReader(a.body)),
	}
	// These fail only for a client that has gone.
	_ = a.conn.SetDeadline(time.Now().Add(writeTime))
	_ = refusal.Write(a.conn)
}

// release closes the connection, unless the handler has taken it.
func (a *answer) release() {
	if !a.hijacked {
		a.conn.Close()
	}
}
