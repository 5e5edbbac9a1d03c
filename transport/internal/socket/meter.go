package socket

import (
	"time"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/transport/internal/gate"
	"github.com/tinyfps/tinyfps/transport/internal/ws"
)

// closingBytes is how much a closing socket reads in search of the client's
// close frame.
const closingBytes = 256 << 10

// A meter holds a client to its rates. It follows the frame boundaries itself,
// since gws reports neither fragments nor bytes.
type meter struct {
	limits        *gate.Limits
	stream        ws.Scanner
	frames, bytes float64 // what may still be spent
}

func newMeter(l *gate.Limits) meter {
	return meter{limits: l, frames: float64(l.FrameBurst), bytes: float64(l.ByteBurst)}
}

func (m *meter) refill(elapsed time.Duration) {
	l := m.limits
	m.frames = min(m.frames+elapsed.Seconds()*float64(l.FrameRate), float64(l.FrameBurst))
	m.bytes = min(m.bytes+elapsed.Seconds()*float64(l.ByteRate), float64(l.ByteBurst))
}

// close gives the last allowance, which is never refilled.
func (m *meter) close() { m.bytes = closingBytes }

// finished reports whether there is nothing more worth reading.
func (m *meter) finished() bool { return m.stream.Closed() || m.bytes < 0 }

// scan charges for the next bytes of the stream. It counts the frames that begin
// in them, and names the limit that they pass, if any.
func (m *meter) scan(b []byte) (frames int, refusal *proto.Reason) {
	m.bytes -= float64(len(b))
	for len(b) > 0 {
		n, header, found := m.stream.Next(b)
		if b = b[n:]; !found {
			continue
		}
		frames++
		if header.Length > uint64(m.limits.MessageBytes) {
			refusal = &proto.TooBig
		}
	}
	switch m.frames -= float64(frames); {
	case refusal != nil:
	case m.frames < 0:
		refusal = &tooManyFrames
	case m.bytes < 0:
		refusal = &tooManyBytes
	}
	return frames, refusal
}
