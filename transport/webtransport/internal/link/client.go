package link

import (
	"bufio"
	"context"
	"encoding/base64"
	"io"
	"net"
	"net/http"
	"slices"
	"sync"

	"github.com/tinyfps/tinyfps/transport/internal/ws"
)

// This file's JavaScript twin is transport/web/client/net/webtransport/downlink.js.

// maxEarly is the most snapshots that wait for the stream.
const maxEarly = 32

// Client returns the client's end of a link. A WebSocket handshake is written to the connection first, but
// only its key is sent, because the server has received the rest over TCP. ctx must end with the session.
// orderly is called if the server ends the link with a refusal or a close frame.
func Client(ctx context.Context, s Session, orderly func()) net.Conn {
	c, inner := newClientConn(s)
	up := &uplink{session: s}
	down := &downlink{to: forgiving{inner}, midway: true}
	go func() {
		if from := bufio.NewReaderSize(inner, bufferSize); sendKey(s.Stream, from) == nil {
			up.run(from, inner.SetReadDeadline)
		}
		s.Stream.Close()
	}()
	go s.receive(ctx, func(b []byte) {
		if len(b) >= stampSize {
			stamp := parseStamp(b)
			up.acknowledge(stamp.taken)
			down.takeDatagram(stamp, b[stampSize:])
		}
	})
	go func() {
		if stream := bufio.NewReaderSize(s.Stream, bufferSize); down.readStream(stream) {
			orderly()
			_, _ = stream.WriteTo(down.to) // the body of a refusal
		}
		inner.Close()
		s.Cut()
	}()
	return c
}

func sendKey(stream io.Writer, handshake *bufio.Reader) error {
	r, err := http.ReadRequest(handshake)
	if err != nil {
		return err
	}
	var key [keySize]byte
	decoded, _ := base64.StdEncoding.DecodeString(ws.Key(r)) // The client finds that a bad one is not answered.
	copy(key[:], decoded)
	_, err = stream.Write(key[:])
	return err
}

// forgiving drops what a client that has closed will not read. Its stream is read
// on to the end, which says that the server has all of its last words.
type forgiving struct{ io.Writer }

func (f forgiving) Write(b []byte) (int, error) {
	_, _ = f.Writer.Write(b)
	return len(b), nil
}

// A downlink puts snapshots back among the server's messages. Each goes between the
// same two fences as at the server, or nowhere.
type downlink struct {
	to forgiving

	mu     sync.Mutex
	midway bool   // the stream has the writing, as it is inside a message or a frame
	fences uint16 // that have begun
	newest uint16 // number of a datagram
	early  []earlySnapshot
	frame  []byte
}

type earlySnapshot struct {
	fences   uint16
	snapshot []byte
}

// readStream reports whether it came to a refusal or a close frame.
func (d *downlink) readStream(stream *bufio.Reader) (orderly bool) {
	accepted, err := copyAnswer(d.to, stream)
	return err == nil && (!accepted || d.copyFrames(stream))
}

// copyFrames reports whether it came to a close frame.
func (d *downlink) copyFrames(stream *bufio.Reader) bool {
	for unfinished := false; ; {
		if !unfinished {
			d.resume()
		}
		h, head, err := ws.PeekHeader(stream)
		if err != nil {
			return false
		}
		d.pause(head[0]&fenceBit != 0)
		head[0] &^= fenceBit
		if copyBytes(d.to, stream, uint64(len(head))+h.Length) != nil {
			return false
		}
		if h.Opcode == ws.Close {
			return true
		}
		if h.Opcode < ws.Close {
			unfinished = !h.Final
		}
	}
}

func (d *downlink) pause(fence bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.midway = true
	if fence {
		d.fences++
	}
}

func (d *downlink) resume() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.midway = false
	d.release()
}

// takeDatagram gets no snapshot if that is on the stream. The number counts all the same.
func (d *downlink) takeDatagram(s stamp, snapshot []byte) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if int16(s.number-d.newest) <= 0 {
		return
	}
	if d.newest = s.number; len(snapshot) == 0 {
		return
	}
	if len(d.early) == maxEarly {
		d.early = slices.Delete(d.early, 0, 1)
	}
	d.early = append(d.early, earlySnapshot{s.fences, snapshot})
	d.release()
}

// release delivers the snapshots whose turn has come, and drops those that have
// missed it.
func (d *downlink) release() {
	for !d.midway && len(d.early) > 0 && int16(d.early[0].fences-d.fences) <= 0 {
		if first := d.early[0]; first.fences == d.fences {
			d.frame = ws.AppendFrame(d.frame[:0], ws.Binary, first.snapshot)
			_, _ = d.to.Write(d.frame)
		}
		d.early = slices.Delete(d.early, 0, 1)
	}
}
