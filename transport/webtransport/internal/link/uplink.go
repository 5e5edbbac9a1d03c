package link

import (
	"encoding/binary"
	"errors"
	"io"
	"os"
	"slices"
	"sync/atomic"
	"time"

	"github.com/tinyfps/tinyfps/transport/internal/ws"
)

// This file's JavaScript twin is transport/web/client/net/webtransport/uplink.js.

const (
	// maxRepeat is the most bytes that a datagram repeats, a second's inputs.
	maxRepeat = 1000
	// lastInputWait is how long after an input the next is waited for, to repeat it.
	lastInputWait = 100 * time.Millisecond
)

// An uplink sends what a client writes. Each datagram repeats all that the server has
// not acknowledged, so a shot is as quick as the inputs around it and keeps its
// place among them. Anything but an input also goes on the stream, behind the
// inputs before it, and so does an input that no other follows.
type uplink struct {
	session Session
	taken   atomic.Uint32 // by the server

	frames   ws.Scanner
	pending  []byte
	offset   uint32 // of pending
	streamed int    // how much of pending is on the stream
	scratch  []byte
}

// acknowledge is for one goroutine only.
func (u *uplink) acknowledge(taken uint32) {
	if int32(taken-u.taken.Load()) > 0 {
		u.taken.Store(taken)
	}
}

// run sends what it reads, until either end has gone.
func (u *uplink) run(from io.Reader, setDeadline func(time.Time) error) {
	buf := make([]byte, 2*bufferSize)
	for {
		n, err := from.Read(buf)
		if taken := u.taken.Load() - u.offset; taken <= uint32(len(u.pending)) {
			u.forget(int(taken))
		}
		if err == nil && u.send(buf[:n]) {
			_ = setDeadline(time.Now().Add(lastInputWait)) // Read reports a closed pipe.
			continue
		}
		_ = setDeadline(time.Time{})
		u.stream()
		if err != nil && !errors.Is(err, os.ErrDeadlineExceeded) {
			return
		}
	}
}

// send reports whether a datagram is enough for b.
func (u *uplink) send(b []byte) (enough bool) {
	u.pending = append(u.pending, b...)
	inputs := u.frames.BetweenFrames()
	for len(b) > 0 {
		n, h, found := u.frames.Next(b)
		inputs = inputs && (!found || h.Opcode == ws.Binary)
		b = b[n:]
	}
	if len(u.pending) > maxRepeat {
		u.forget(u.streamed)
	}
	if len(u.pending) > maxRepeat || !u.frames.BetweenFrames() {
		return false
	}
	u.scratch = append(binary.BigEndian.AppendUint32(u.scratch[:0], u.offset), u.pending...)
	return u.session.SendDatagram(u.scratch) == nil && inputs
}

// stream puts on the stream whatever the server may lack.
func (u *uplink) stream() {
	piece := u.pending[u.streamed:]
	if len(piece) == 0 {
		return
	}
	u.scratch = binary.BigEndian.AppendUint32(u.scratch[:0], u.offset+uint32(u.streamed))
	u.scratch = append(binary.BigEndian.AppendUint16(u.scratch, uint16(len(piece))), piece...)
	u.streamed = len(u.pending)
	_, _ = u.session.Stream.Write(u.scratch) // The downlink ends a link that has failed.
}

func (u *uplink) forget(n int) {
	u.pending = slices.Delete(u.pending, 0, n)
	u.offset += uint32(n)
	u.streamed = max(u.streamed-n, 0)
}
