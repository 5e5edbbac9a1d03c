package link

import (
	"encoding/binary"
	"io"
	"sync"
	"sync/atomic"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/transport/internal/ws"
)

// maxCredit bounds both a client's credit and its debt.
const maxCredit = 64

// emptyPong means nothing to a hub, but counts against the client's frame rate.
var emptyPong = ws.AppendMasked(nil, ws.Pong, nil)

// An intake puts a client's bytes back together: each once, in order, from whichever
// piece brings it first. It keeps none for later. The stream leaves out only what
// the server has acknowledged, and a datagram that comes too soon will be repeated.
type intake struct {
	to       *hostConn
	accepted chan struct{} // closed once the server has accepted the handshake
	done     <-chan struct{}
	taken    atomic.Uint32

	mu     sync.Mutex
	frames ws.Scanner
	// credit accounts for repeated bytes, which the hub's rate limits never see. A piece earns one for
	// completing a frame or its header, and otherwise costs one unless all its bytes are new. A large piece
	// also earns for its new bytes and pays for its repeated bytes, in proportion.
	credit int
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
	known := min(in.taken.Load()-offset, uint32(len(piece))) // all of a piece that comes too soon
	fresh := piece[known:]
	in.credit += len(fresh)/maxRepeat - int(known/MaxDatagram)
	if len(fresh) > 0 && in.pass(fresh) {
		in.credit++
	} else if known > 0 || len(piece) == 0 {
		in.credit--
	}
	in.settle()
}

// pass delivers new bytes, and reports whether they complete a frame or its header.
func (in *intake) pass(fresh []byte) (progress bool) {
	in.taken.Add(uint32(len(fresh)))
	for b := fresh; len(b) > 0; {
		n, _, found := in.frames.Next(b)
		b, progress = b[n:], progress || found || in.frames.BetweenFrames()
	}
	in.to.deliver(fresh)
	return progress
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

// settle pays a debt with empty frames, which the hub's rate limit counts. None can be
// inserted inside a frame, so a client whose debt keeps growing there is disconnected.
func (in *intake) settle() {
	in.credit = min(in.credit, maxCredit)
	for ; in.credit < 0 && in.frames.BetweenFrames(); in.credit++ {
		in.to.deliver(emptyPong)
	}
	if in.credit < -maxCredit {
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
