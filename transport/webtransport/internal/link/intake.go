package link

import (
	"encoding/binary"
	"io"
	"sync"
	"sync/atomic"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/transport/internal/ws"
)

// maxCredit is how many pieces in a row may bring nothing new, free of charge.
const maxCredit = 64

// emptyPong means nothing to a hub, but counts against the client's frame rate.
var emptyPong = ws.AppendMasked(nil, ws.Pong, nil)

// An intake puts a client's bytes back together: each once, in order, from whichever
// piece brings it first. It keeps none for later. The stream leaves out only what
// the host has acknowledged, and a datagram that comes too soon will be repeated.
type intake struct {
	to       *hostConn
	accepted chan struct{} // closed once the host has accepted the handshake
	done     <-chan struct{}
	taken    atomic.Uint32

	mu     sync.Mutex
	frames ws.Scanner
	credit int // one for each piece that brought something
}

// readStream takes pieces until the stream ends.
func (in *intake) readStream(stream io.Reader) error {
	var head [pieceHead]byte
	for {
		if _, err := io.ReadFull(stream, head[:]); err != nil {
			return err
		}
		piece := make([]byte, binary.BigEndian.Uint16(head[offsetSize:]))
		if _, err := io.ReadFull(stream, piece); err != nil {
			return err
		}
		in.take(binary.BigEndian.Uint32(head[:]), piece)
	}
}

func (in *intake) takeDatagram(b []byte) {
	if len(b) < offsetSize {
		in.take(0, nil)
		return
	}
	in.take(binary.BigEndian.Uint32(b), b[offsetSize:])
}

func (in *intake) take(offset uint32, piece []byte) {
	if !in.awaitAccept() {
		return
	}
	in.mu.Lock()
	defer in.mu.Unlock()
	known := in.taken.Load() - offset // huge for a piece that comes too soon
	if known >= uint32(len(piece)) {
		in.charge()
		return
	}
	fresh := piece[known:]
	in.taken.Add(uint32(len(fresh)))
	in.credit = min(in.credit+1, maxCredit)
	for b := fresh; len(b) > 0; {
		n, _, _ := in.frames.Next(b)
		b = b[n:]
	}
	in.to.deliver(fresh)
}

// awaitAccept keeps a client that was refused from writing a request of its own,
// with any Origin.
func (in *intake) awaitAccept() bool {
	select {
	case <-in.accepted:
		return true
	default:
	}
	select {
	case <-in.accepted:
		return true
	case <-in.done:
		return false
	}
}

// charge has the hub's meter count a piece that brought nothing, which it would
// otherwise never see. An honest client sends about one for each message.
func (in *intake) charge() {
	switch {
	case in.credit > 0:
		in.credit--
	case in.frames.BetweenFrames():
		in.to.deliver(emptyPong)
	default:
		in.to.hangUp()
		in.to.session.Cut()
	}
}

// takeGoodbye stands in for a close frame that the client had no time to send.
func (in *intake) takeGoodbye(code uint16) {
	if !in.awaitAccept() {
		return
	}
	in.mu.Lock()
	defer in.mu.Unlock()
	if in.frames.BetweenFrames() && !in.frames.Closed() {
		in.to.deliver(ws.AppendMasked(nil, ws.Close, proto.Reason{Code: code}.Append(nil)))
	}
}
