package link

import (
	"bytes"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/transport/internal/ws"
)

// A sender divides what the server writes between the stream and datagrams. It ignores
// their errors: the stream's reader meets the same error, and ends the link.
type sender struct {
	session Session
	intake  *intake

	pending  []byte // written by the server and not yet sent; it may end inside a frame
	ready    int    // how much of pending is known to belong on the stream
	rest     uint64 // bytes of the current frame that follow those, also for the stream
	answered bool   // the head of the handshake's answer has passed
	last     stamp
	datagram []byte
}

// send sends the server's next bytes, but keeps an unfinished start that it cannot yet classify.
func (s *sender) send(b []byte) {
	s.pending = append(s.pending, b...)
	sent := 0
	for s.answered || s.passAnswer() {
		passed := min(s.rest, uint64(len(s.pending)-s.ready))
		s.ready, s.rest = s.ready+int(passed), s.rest-passed
		h, start, size := frameStart(s.pending[s.ready:])
		if size == 0 {
			break
		}
		if h.Opcode == ws.Binary && isSnapshot(start) {
			s.stream(s.pending[sent:s.ready])
			sent = s.ready
			if fitsDatagram(h) && s.sendSnapshot(start) == nil {
				s.ready += int(size)
				sent = s.ready
				continue
			}
			_ = s.sendSnapshot(nil) // Without a stamp the client would keep repeating its inputs.
		}
		if h.Opcode == ws.Binary || h.Opcode == ws.Text && !mayBePassed(start) {
			s.pending[s.ready] |= fenceBit
			s.last.fences++
		}
		s.rest = size
	}
	s.stream(s.pending[sent:s.ready])
	s.pending, s.ready = dropFront(s.pending, s.ready), 0
}

// passAnswer reports whether the head of the handshake's answer is complete.
func (s *sender) passAnswer() bool {
	const headEnd = "\r\n\r\n"
	end := bytes.Index(s.pending, []byte(headEnd))
	if end < 0 {
		return false
	}
	s.answered, s.ready = true, end+len(headEnd)
	if bytes.HasPrefix(s.pending, []byte(accepts)) {
		close(s.intake.accepted)
	} else {
		s.rest = ^uint64(0) // What follows is the body of a refusal, not frames.
	}
	return true
}

func (s *sender) stream(b []byte) {
	if len(b) > 0 {
		_, _ = s.session.Stream.Write(b)
	}
}

func (s *sender) sendSnapshot(snapshot []byte) error {
	s.last.number++
	s.last.taken = s.intake.taken.Load()
	s.datagram = append(s.last.append(s.datagram[:0]), snapshot...)
	return s.session.SendDatagram(s.datagram)
}

// typePeek is enough of a message to tell its type.
const typePeek = 32

// frameStart returns the header of the frame that b starts with, the start of its payload,
// and its whole size. The start is the whole payload if that fits a datagram. The size is
// 0 if b is too short.
func frameStart(b []byte) (h ws.Header, start []byte, size uint64) {
	h, head := ws.ParseHeader(b)
	want := int(min(h.Length, typePeek))
	if fitsDatagram(h) {
		want = int(h.Length)
	}
	if head == 0 || len(b) < head+want {
		return h, nil, 0
	}
	return h, b[head : head+want], uint64(head) + h.Length
}

func fitsDatagram(h ws.Header) bool {
	return h.Opcode == ws.Binary && h.Final && h.Length <= MaxDatagram-stampSize
}

// isSnapshot knows the types of the stock and the compact frame.
func isSnapshot(frame []byte) bool { return len(frame) > 0 && (frame[0] == 2 || frame[0] == 3) }

// mayBePassed reports whether a text message with this start means the same before a
// snapshot as after it. A game's message does, and so does an entity update, which names
// its own tick. Every other message of the protocol is a fence, including future ones.
func mayBePassed(start []byte) bool {
	rest, ok := bytes.CutPrefix(start, []byte(`{"t":"`))
	t, _, _ := bytes.Cut(rest, []byte(`"`))
	if !ok || string(t) == "_entity" {
		return ok
	}
	_, err := proto.NewMessage(string(t), nil)
	return err == nil
}
