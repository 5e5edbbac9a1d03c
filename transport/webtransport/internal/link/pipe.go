package link

import (
	"bufio"
	"errors"
	"io"
	"net"
	"sync"
	"time"
)

// A clientConn is one end of a pipe, whose other end the uplink and the downlink use.
type clientConn struct {
	net.Conn
	end     endpoint
	closing sync.Once
}

func newClientConn(s Session) (c *clientConn, inner net.Conn) {
	a, b := net.Pipe()
	return &clientConn{Conn: pipeEnd{a, b}, end: endpoint{s}}, pipeEnd{b, a}
}

// Close does not wait. As on TCP, what has been written is still sent.
func (c *clientConn) Close() error {
	c.closing.Do(c.end.cutSoon)
	return c.Conn.Close()
}

func (c *clientConn) LocalAddr() net.Addr  { return c.end.LocalAddr() }
func (c *clientConn) RemoteAddr() net.Addr { return c.end.RemoteAddr() }

// A pipeEnd stops the timers of both ends' deadlines as it closes. A bare [net.Pipe]
// would stay in memory until they had fired.
type pipeEnd struct {
	net.Conn
	other net.Conn
}

func (p pipeEnd) Close() error {
	// These fail only if an end has closed, and so has done the same.
	_ = p.SetDeadline(time.Time{})
	_ = p.other.SetDeadline(time.Time{})
	return p.Conn.Close()
}

// copyAnswer copies the head of the server's answer to the handshake, and reports
// whether that accepts it.
func copyAnswer(to io.Writer, from *bufio.Reader) (accepted bool, err error) {
	status, _ := from.Peek(len(accepts)) // The loop meets any error again.
	accepted = string(status) == accepts
	for midLine := false; ; {
		line, err := from.ReadSlice('\n')
		if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			return false, err
		}
		last := !midLine && string(line) == "\r\n"
		midLine = err != nil
		if _, err := to.Write(line); err != nil || last {
			return accepted, err
		}
	}
}

// copyBytes is io.CopyN without a buffer of its own.
func copyBytes(to io.Writer, from *bufio.Reader, n uint64) error {
	for n > 0 {
		if _, err := from.Peek(1); err != nil {
			return err
		}
		b, _ := from.Peek(int(min(n, uint64(from.Buffered())))) // It is there.
		if _, err := to.Write(b); err != nil {
			return err
		}
		_, _ = from.Discard(len(b))
		n -= uint64(len(b))
	}
	return nil
}
