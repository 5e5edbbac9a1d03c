package ws

import (
	"bytes"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"

	"github.com/tinyfps/tinyfps/transport/internal/gate"
)

// KernelBuffer is the size of a client's send buffer in the kernel, which Linux doubles. A buffer of the
// default size could hold minutes of snapshots, which newer snapshots could no longer replace.
const KernelBuffer = 16 << 10

// ErrHijack is the answer to a request whose connection cannot be taken over.
var ErrHijack = gate.Refusal{Status: http.StatusInternalServerError, Text: "the server cannot take over this connection"}

// Hijack takes over a request's connection, and caps its send buffer. early holds the bytes that the client
// sent right after the handshake. The only error is [ErrHijack], whose cause goes to the gate's log.
func Hijack(w http.ResponseWriter, g *gate.Gate) (conn net.Conn, early []byte, err error) {
	if conn, early, err = TakeOver(w, g.Log); err != nil {
		return nil, nil, ErrHijack
	}
	if err := capSendBuffer(Innermost(conn)); err != nil { // The pong timeout still bounds the wait.
		g.WarnOnce("cannot cap connections' send buffers, so a slow client's snapshots will grow stale", "err", err)
	}
	return conn, early, nil
}

// TakeOver is [Hijack] for a short exchange, which needs no cap on the send buffer. It logs its error.
func TakeOver(w http.ResponseWriter, log *slog.Logger) (conn net.Conn, early []byte, err error) {
	conn, buffered, err := http.NewResponseController(w).Hijack()
	if err != nil {
		if errors.Is(err, http.ErrNotSupported) {
			err = fmt.Errorf("middleware wraps the ResponseWriter in %T, which needs an Unwrap or a Hijack method", w)
		}
		log.Error("cannot take over a connection", "err", err)
		return nil, nil, err
	}
	early, _ = buffered.Peek(buffered.Reader.Buffered())
	return conn, bytes.Clone(early), nil
}

func capSendBuffer(conn net.Conn) error {
	tcp, ok := conn.(interface{ SetWriteBuffer(int) error })
	if !ok {
		return fmt.Errorf("the listener wraps them in %T, which needs a method NetConn() net.Conn", conn)
	}
	if err := tcp.SetWriteBuffer(KernelBuffer); !errors.Is(err, net.ErrClosed) {
		return err
	}
	return nil
}

// Innermost returns the connection beneath TLS and beneath any other wrapper that has a NetConn method.
// Closing that connection never blocks, whereas closing TLS can block for seconds.
func Innermost(conn net.Conn) net.Conn {
	for {
		wrapper, ok := conn.(interface{ NetConn() net.Conn })
		if !ok {
			return conn
		}
		conn = wrapper.NetConn()
	}
}
