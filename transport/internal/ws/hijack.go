package ws

import (
	"bytes"
	"errors"
	"fmt"
	"net"
	"net/http"

	"github.com/tinyfps/tinyfps/transport/internal/gate"
)

// KernelBuffer is the kernel's share of a client's unsent data, which Linux
// doubles. Left alone it would hold minutes of snapshots that could no longer be
// replaced with newer ones.
const KernelBuffer = 16 << 10

// Hijack takes a request's connection over, and caps its send buffer. early is
// what the client sent right behind the handshake. The error is a [gate.Refusal],
// and its cause goes to the gate's log.
func Hijack(w http.ResponseWriter, g *gate.Gate) (conn net.Conn, early []byte, err error) {
	conn, buffered, err := http.NewResponseController(w).Hijack()
	if err != nil {
		if errors.Is(err, http.ErrNotSupported) {
			err = fmt.Errorf("middleware wraps the ResponseWriter in %T, which needs an Unwrap or a Hijack method", w)
		}
		g.Log.Error("cannot take over a connection", "err", err)
		return nil, nil, gate.Refusal{Status: http.StatusInternalServerError, Text: "the host cannot take over this connection"}
	}
	if err := capSendBuffer(Innermost(conn)); err != nil { // The pong timeout still bounds the wait.
		g.WarnOnce("cannot cap connections' send buffers, so a slow client's snapshots will grow stale", "err", err)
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

// Innermost returns the connection under TLS, and under any wrapper that has the
// same NetConn method. Closing that never waits, where TLS can for seconds.
func Innermost(conn net.Conn) net.Conn {
	for {
		wrapper, ok := conn.(interface{ NetConn() net.Conn })
		if !ok {
			return conn
		}
		conn = wrapper.NetConn()
	}
}
