package link

import (
	"bytes"
	"io"
	"net"
	"os"
	"sync"
	"time"

	"github.com/tinyfps/tinyfps/transport/internal/ws"
)

// A [hostConn] buffers about as much as Linux does for a player's TCP socket.
const (
	maxUnread = 128 << 10
	maxUnsent = ws.KernelBuffer
)

// A hostConn has a buffer in each direction, as a TCP socket has, and is a
// [ws.Detachable]. So a room's timer can serve it, and an input wakes nothing of the hub's.
type hostConn struct {
	endpoint

	mu              sync.Mutex
	changed         sync.Cond // wakes Read, Write and deliver
	written         sync.Cond // wakes sendLoop
	in              bytes.Buffer
	out             []byte
	sending         bool // QUIC has yet to accept some of what was written
	stalled         bool // that was already so when the room woke
	detached        bool
	hungUp          bool // nothing more will come from the client
	closed          bool
	readBy, writeBy deadline
}

func (c *hostConn) Read(b []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for {
		switch {
		case c.closed:
			return 0, net.ErrClosed
		case c.readBy.passed():
			return 0, os.ErrDeadlineExceeded
		case c.in.Len() > 0:
			n, _ := c.in.Read(b) // It fails only when empty.
			if c.in.Len() == 0 && c.in.Cap() > bufferSize {
				c.in = bytes.Buffer{} // A burst has grown it.
			}
			c.changed.Broadcast()
			return n, nil
		case c.hungUp:
			return 0, io.EOF
		case c.detached:
			return 0, ws.ErrNotReady
		}
		c.changed.Wait()
	}
}

// deliver gives Read more of the client's bytes. It waits while the buffer is full.
func (c *hostConn) deliver(b []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for c.in.Len() >= maxUnread && !c.closed && !c.hungUp {
		c.changed.Wait()
	}
	if !c.closed && !c.hungUp {
		c.in.Write(b)
		c.changed.Broadcast()
	}
}

// hangUp ends the reading, after what has been delivered.
func (c *hostConn) hangUp() { c.change(func() { c.hungUp = true }) }

// Write waits until QUIC has accepted the previous write, so that a backlog stays in
// the hub's outbox, where a newer snapshot can replace an older one.
func (c *hostConn) Write(b []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for {
		switch {
		case c.closed:
			return 0, net.ErrClosed
		case c.writeBy.passed():
			return 0, os.ErrDeadlineExceeded
		case c.hungUp && c.in.Len() == 0: // An earlier error could make a proxy drop the client's last frames.
			return 0, io.ErrClosedPipe
		case c.detached || !c.sending:
			c.out, c.sending = append(c.out, b...), c.sending || len(b) > 0
			c.written.Signal()
			return len(b), nil
		}
		c.changed.Wait()
	}
}

// sendLoop has a goroutine of its own, because QUIC blocks when it is congested.
func (c *hostConn) sendLoop(send func([]byte)) {
	defer c.session.Stream.Close()
	c.mu.Lock()
	defer c.mu.Unlock()
	var batch []byte
	for len(c.out) > 0 || !c.closed {
		if len(c.out) == 0 {
			c.sending, c.stalled = false, false
			c.changed.Broadcast()
			c.written.Wait()
			continue
		}
		batch, c.out = c.out, batch
		c.mu.Unlock()
		send(batch)
		batch = dropFront(batch, len(batch))
		c.mu.Lock()
	}
}

// Close does not wait. As on TCP, what has been written is still sent.
func (c *hostConn) Close() error {
	c.change(func() {
		if c.closed {
			return
		}
		c.closed = true
		c.readBy.set(time.Time{}, nil)
		c.writeBy.set(time.Time{}, nil)
		c.written.Signal()
		c.cutSoon()
	})
	return nil
}

func (c *hostConn) Detach() bool {
	c.change(func() { c.detached = true })
	return true
}

func (c *hostConn) Attach() { c.change(func() { c.detached = false }) }

func (c *hostConn) Wake(int) { c.change(func() { c.stalled = c.sending }) }

func (c *hostConn) Flush() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.stalled || len(c.out) >= maxUnsent {
		return ws.ErrNotReady
	}
	return nil
}

// SetWriteBuffer has nothing to do, since a link buffers no more than a hub asks for.
func (c *hostConn) SetWriteBuffer(int) error { return nil }

func (c *hostConn) SetDeadline(t time.Time) error { return c.setDeadlines(t, &c.readBy, &c.writeBy) }

func (c *hostConn) SetReadDeadline(t time.Time) error { return c.setDeadlines(t, &c.readBy) }

func (c *hostConn) SetWriteDeadline(t time.Time) error { return c.setDeadlines(t, &c.writeBy) }

func (c *hostConn) setDeadlines(t time.Time, deadlines ...*deadline) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed {
		return net.ErrClosed
	}
	for _, d := range deadlines {
		d.set(t, func() { c.change(func() {}) })
	}
	return nil
}

// change runs f under the lock, and makes every waiting call check again.
func (c *hostConn) change(f func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	f()
	c.changed.Broadcast()
}

// A deadline is a time, or none, with a timer that fires then.
type deadline struct {
	at    time.Time
	timer *time.Timer
}

func (d *deadline) set(at time.Time, expire func()) {
	if d.timer != nil {
		d.timer.Stop()
	}
	if *d = (deadline{at: at}); !at.IsZero() {
		d.timer = time.AfterFunc(time.Until(at), expire)
	}
}

func (d *deadline) passed() bool { return !d.at.IsZero() && !time.Now().Before(d.at) }
