package socket

import (
	"crypto/tls"
	"errors"
	"io"
	"net"
	"sync"

	"github.com/tinyfps/tinyfps/transport/internal/ws"
)

// maxUnsent bounds what a wire keeps for the kernel. Only TLS's own answers to a
// client that does not read could reach it.
const maxUnsent = 64 << 10

var errClogged = errors.New("the client is not reading")

// A wire is a TCP connection that can leave Go's poller and come back. It is a
// [ws.Detachable].
type wire struct {
	*net.TCPConn

	mu     sync.Mutex
	polled io.ReadWriteCloser // the TCPConn, nil while detached, and then a file
	fd     rawFD              // while detached
	reads  int                // system calls that Read may still make while detached
	unsent []byte
}

func newWire(tcp *net.TCPConn) *wire { return &wire{TCPConn: tcp, polled: tcp} }

// A Listener wraps each TCP connection so that it can take the paced path. A connection that uses TLS can take
// that path only if it is wrapped before TLS starts.
type Listener struct{ net.Listener }

// Accept returns the next connection.
func (l Listener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if tcp, ok := conn.(*net.TCPConn); ok {
		return newWire(tcp), err
	}
	return conn, err
}

// detachable returns conn as it should be used from now on, and the means to detach it,
// or nil if there are none. No wrapper but TLS can be trusted with [ws.ErrNotReady].
func detachable(conn net.Conn) (net.Conn, ws.Detachable) {
	switch c := conn.(type) {
	case *net.TCPConn:
		w := newWire(c)
		return w, w
	case ws.Detachable:
		return conn, c
	case *tls.Conn:
		w, _ := c.NetConn().(ws.Detachable)
		return c, w
	}
	return conn, nil
}

// Detach leaves the poller, if it can.
func (w *wire) Detach() bool {
	w.mu.Lock()
	w.fd = duplicate(w.TCPConn)
	detached := w.fd.valid()
	if detached {
		w.polled = nil
	}
	w.mu.Unlock()
	if detached {
		w.TCPConn.Close()
	}
	return detached
}

func (w *wire) Attach() { w.attach() }

// attach goes back to the poller, if need be, and returns what it polls.
func (w *wire) attach() io.ReadWriteCloser {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.fd.valid() {
		w.polled, w.fd = w.fd.attach(), rawFD{}
	}
	return w.polled
}

func (w *wire) Close() error { return w.attach().Close() }

// Wake lets a detached wire ask the kernel so many times, or until an
// answer shows that it has no more.
func (w *wire) Wake(n int) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.reads = n
}

func (w *wire) Read(b []byte) (int, error) {
	w.mu.Lock()
	polled := w.polled
	if polled == nil {
		defer w.mu.Unlock()
		return w.readDetached(b)
	}
	w.mu.Unlock()
	n, err := polled.Read(b)
	if err != nil && w.hasLeft(polled) {
		err = ws.ErrNotReady
	}
	return n, err
}

func (w *wire) readDetached(b []byte) (int, error) {
	if w.reads == 0 {
		return 0, ws.ErrNotReady
	}
	n, err := w.fd.read(b)
	if w.reads--; n < len(b) {
		w.reads = 0
	}
	if n == 0 && err == nil {
		err = io.EOF
	}
	return n, err
}

func (w *wire) hasLeft(polled io.ReadWriteCloser) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.polled != polled
}

func (w *wire) Write(b []byte) (int, error) {
	w.mu.Lock()
	polled := w.polled
	if polled == nil {
		defer w.mu.Unlock()
		return w.writeDetached(b)
	}
	unsent := w.unsent
	w.unsent = nil
	w.mu.Unlock()
	if len(unsent) > 0 {
		if _, err := polled.Write(unsent); err != nil {
			return 0, err
		}
	}
	return polled.Write(b)
}

func (w *wire) writeDetached(b []byte) (n int, err error) {
	if len(w.unsent) > maxUnsent {
		return 0, errClogged
	}
	if len(w.unsent) == 0 {
		if n, err = w.fd.write(b); err != nil && !errors.Is(err, ws.ErrNotReady) {
			return 0, err
		}
	}
	w.unsent = append(w.unsent, b[n:]...)
	return len(b), nil
}

// Flush offers the kernel what a detached wire has kept. It fails with
// ws.ErrNotReady if some is left.
func (w *wire) Flush() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if len(w.unsent) == 0 {
		return nil
	}
	n, err := w.fd.write(w.unsent)
	if w.unsent = w.unsent[n:]; len(w.unsent) == 0 {
		w.unsent = nil
	} else if err == nil {
		err = ws.ErrNotReady
	}
	return err
}
