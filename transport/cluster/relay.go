package cluster

import (
	"errors"
	"io"
	"net"
	"os"
	"sync/atomic"
	"time"

	"github.com/tinyfps/tinyfps/proto"
)

// linger is how long a relay that is ending may take to say goodbye.
const linger = time.Second

// A relay copies bytes between a client and the owner of its room, which does
// all the parsing, metering and pinging. It queues nothing, so the owner feels a
// slow client and skips snapshots for it. Errors in setting deadlines are left
// for the next read or write to report.
type relay struct {
	client, owner         net.Conn
	fromClient, fromOwner io.Reader     // with what was read ahead in front
	silence               time.Duration // of the owner, after which it has hung
	stall                 time.Duration // of a write, after which the client has
	interrupted           atomic.Bool
}

// run sends the client reply, and returns when both connections have closed.
func (r *relay) run(reply []byte) {
	clientDone := make(chan struct{})
	go func() {
		defer close(clientDone)
		r.up()
	}()
	var f frames
	ok := r.send(reply) && r.down(&f)
	// The owner must see a drop, which holds the seat, and never the client's
	// answer to a close frame of ours, which might free it.
	r.owner.Close()
	defer time.AfterFunc(linger, r.cut).Stop()
	if ok && f.between() && !f.closed {
		payload := proto.Reconnect.Append(nil)
		ok = r.send(append([]byte{0x80 | opClose, byte(len(payload))}, payload...))
	}
	// Closing outright would answer the client's last frames with a reset, and
	// that could lose the close code.
	if half, can := r.client.(interface{ CloseWrite() error }); !ok || can && half.CloseWrite() != nil {
		r.cut()
	}
	<-clientDone
	r.cut()
}

// up copies from the client until it closes.
func (r *relay) up() {
	buf := make([]byte, 512)
	for writable := true; ; {
		n, err := r.fromClient.Read(buf)
		if n > 0 && writable {
			_, err := r.owner.Write(buf[:n])
			writable = err == nil
		}
		if err != nil {
			break
		}
	}
	// The owner may still have a close frame to answer with.
	if half, ok := r.owner.(interface{ CloseWrite() error }); !ok || half.CloseWrite() != nil {
		r.owner.Close()
	}
}

// down copies from the owner until it closes or hangs, or up to the end of a
// frame once interrupted. It reports whether the client can still be written to.
func (r *relay) down(f *frames) bool {
	buf := make([]byte, 2<<10)
	for {
		_ = r.owner.SetReadDeadline(time.Now().Add(r.silence))
		stopping := r.interrupted.Load()
		if stopping && f.between() {
			return true
		}
		n, err := r.fromOwner.Read(buf)
		if n > 0 && !r.send(buf[:f.scan(buf[:n], stopping)]) {
			return false
		}
		woken := r.interrupted.Load() && errors.Is(err, os.ErrDeadlineExceeded)
		if err != nil && !woken {
			return true
		}
	}
}

func (r *relay) send(b []byte) bool {
	_ = r.client.SetWriteDeadline(time.Now().Add(r.stall))
	_, err := r.client.Write(b)
	return err == nil
}

// interrupt has the client closed with [proto.Reconnect], or failing that, cut.
func (r *relay) interrupt() {
	r.interrupted.Store(true)
	_ = r.owner.SetReadDeadline(time.Now())
	time.AfterFunc(linger, r.cut)
}

// cut goes under TLS, whose own Close can wait for seconds.
func (r *relay) cut() {
	r.owner.Close()
	innermost(r.client).Close()
}

const opClose = 8

// frames follows the frame boundaries in what a hub sends, which is never masked.
type frames struct {
	head     int    // bytes of the current header seen so far
	extended int    // bytes of its length still to come
	left     uint64 // of its payload
	closed   bool   // a close frame has begun
}

func (f *frames) between() bool { return f.head == 0 && f.left == 0 }

// scan follows b and returns its length or, if stop is set, the length up to the
// first boundary in it.
func (f *frames) scan(b []byte, stop bool) (n int) {
	for n < len(b) && (!stop || !f.between()) {
		if f.head == 0 && f.left > 0 {
			skip := min(f.left, uint64(len(b)-n))
			n, f.left = n+int(skip), f.left-skip
		} else {
			f.headerByte(b[n])
			n++
		}
	}
	return n
}

func (f *frames) headerByte(c byte) {
	switch f.head++; {
	case f.head == 1:
		f.closed = f.closed || c&0x0f == opClose
		return
	case f.head > 2:
		f.left, f.extended = f.left<<8|uint64(c), f.extended-1
	case c == 126:
		f.extended = 2
	case c == 127:
		f.extended = 8
	default:
		f.left = uint64(c)
	}
	if f.extended == 0 {
		f.head = 0
	}
}
