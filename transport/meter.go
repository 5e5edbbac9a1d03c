package transport

import (
	"time"

	"github.com/lxzan/gws"
	"github.com/tinyfps/tinyfps/proto"
)

// closingBytes is how much a closing socket reads in search of the client's
// close frame.
const closingBytes = 256 << 10

// A meter holds a client to its rates. It follows the frame boundaries itself,
// since gws reports neither fragments nor bytes.
type meter struct {
	limits        *Limits
	frames, bytes float64 // what may still be spent

	head       int    // bytes of the current header seen so far
	extended   int    // bytes of its length still to come
	masked     bool   // it ends in a four-byte key
	length     uint64 // of its payload
	isClose    bool
	skip       uint64 // bytes to the next header
	unfinished bool   // the last data frame was not its message's last

	closing  bool
	sawClose bool // a whole close frame has passed
}

func newMeter(l *Limits) meter {
	return meter{limits: l, frames: float64(l.FrameBurst), bytes: float64(l.ByteBurst)}
}

func (m *meter) refill(elapsed time.Duration) {
	l := m.limits
	m.frames = min(m.frames+elapsed.Seconds()*float64(l.FrameRate), float64(l.FrameBurst))
	m.bytes = min(m.bytes+elapsed.Seconds()*float64(l.ByteRate), float64(l.ByteBurst))
}

func (m *meter) close() { m.closing, m.bytes = true, closingBytes }

// betweenMessages reports whether the stream so far is whole messages.
func (m *meter) betweenMessages() bool { return m.head == 0 && m.skip == 0 && !m.unfinished }

// finished reports whether there is nothing more worth reading.
func (m *meter) finished() bool { return m.sawClose || m.closing && m.bytes < 0 }

// scan charges for the next bytes of the stream. It counts the frames that begin
// in them, and names the limit that they pass, if any.
func (m *meter) scan(b []byte) (frames int, refusal *proto.Reason) {
	m.bytes -= float64(len(b))
	for len(b) > 0 {
		if m.skip > 0 {
			n := min(m.skip, uint64(len(b)))
			b, m.skip = b[n:], m.skip-n
		} else {
			if m.head == 0 {
				frames++
			}
			if m.headerByte(b[0]) && m.length > uint64(m.limits.MessageBytes) {
				refusal = &proto.TooBig
			}
			b = b[1:]
		}
		m.sawClose = m.sawClose || m.isClose && m.head == 0 && m.skip == 0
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

// headerByte reports whether c completes a frame's length.
func (m *meter) headerByte(c byte) bool {
	switch m.head++; m.head {
	case 1:
		opcode := gws.Opcode(c & 0x0f)
		if m.isClose = opcode == gws.OpcodeCloseConnection; opcode < gws.OpcodeCloseConnection {
			m.unfinished = c&finalBit == 0
		}
		return false
	case 2:
		m.masked, m.length = c&0x80 != 0, uint64(c&0x7f)
		switch m.length {
		case 126:
			m.length, m.extended = 0, 2
		case 127:
			m.length, m.extended = 0, 8
		}
	default:
		m.length, m.extended = m.length<<8|uint64(c), m.extended-1
	}
	if m.extended > 0 {
		return false
	}
	m.head, m.skip = 0, min(m.length, 1<<62)
	if m.masked {
		m.skip += 4
	}
	return true
}
