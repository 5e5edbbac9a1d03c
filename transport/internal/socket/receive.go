package socket

import (
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport/internal/ws"
)

// received takes bytes from the client, and reports whether more are wanted.
func (s *Socket) received(b []byte) bool {
	s.mu.Lock()
	frames, refusal := s.meter.scan(b)
	if refusal != nil {
		s.end(*refusal, *refusal)
	}
	// After our close frame, reading on until the client's own keeps the kernel
	// from answering its last frames with a reset, which would lose our code.
	ended, more, whole := s.ended(), !s.meter.finished(), s.meter.stream.BetweenMessages()
	s.mu.Unlock()
	s.env.BytesIn.Add(uint64(len(b)))
	s.env.FramesIn.Add(uint64(frames))
	if !ended && len(b) > 0 {
		s.parse(b, whole)
	}
	return more
}

// parse delivers the messages in b. whole says that b ends between messages.
func (s *Socket) parse(b []byte, whole bool) {
	p := s.midway.take()
	if p == nil {
		p = s.spare.take()
	}
	if p == nil {
		p = s.env.Parsers.New()
	}
	switch reason, ended := p.Feed(b, s.handle); {
	case ended:
		s.End(reason)
	case whole && !s.midway.isClosed(): // If it is, p may have missed the start of b's message.
		s.spare.put(p)
	default:
		s.midway.put(p)
	}
}

func (s *Socket) handle(op ws.Opcode, payload []byte) {
	if op == ws.Text || op == ws.Binary {
		s.peer.Receive(room.Frame{Data: payload, Text: op == ws.Text})
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if op == ws.Ping {
		s.sendControl(ws.Pong, payload)
	} else {
		s.watch.pong(payload)
	}
}
