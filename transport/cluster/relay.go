package cluster

import (
	"errors"
	"io"
	"net"
	"os"
	"sync/atomic"
	"time"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/transport/internal/ws"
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
	var stream ws.Scanner
	ok := r.send(reply) && r.down(&stream)
	// The owner must see a drop, which holds the seat, and never the client's
	// answer to a close frame of ours, which might free it.
	ws.Innermost(r.owner).Close()
	defer time.AfterFunc(linger, r.cut).Stop()
	if ok && stream.BetweenFrames() && !stream.Closed() {
		ok = r.send(ws.AppendFrame(nil, ws.Close, proto.Reconnect.Append(nil)))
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
		ws.Innermost(r.owner).Close()
	}
}

// down copies from the owner until it closes or hangs, or up to the end of a
// frame once interrupted. It reports whether the client can still be written to.
func (r *relay) down(stream *ws.Scanner) bool {
	buf := make([]byte, 2<<10)
	for {
		_ = r.owner.SetReadDeadline(time.Now().Add(r.silence))
		stopping := r.interrupted.Load()
		if stopping && stream.BetweenFrames() {
			return true
		}
		n, err := r.fromOwner.Read(buf)
		if n > 0 && !r.send(follow(stream, buf[:n], stopping)) {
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
	ws.Innermost(r.owner).Close()
	ws.Innermost(r.client).Close()
}

// follow passes b through the scanner and returns it or, if stop is set, its part
// up to the first boundary between frames.
func follow(stream *ws.Scanner, b []byte, stop bool) []byte {
	passed := 0
	for passed < len(b) && (!stop || !stream.BetweenFrames()) {
		n, _, _ := stream.Next(b[passed:])
		passed += n
	}
	return b[:passed]
}
