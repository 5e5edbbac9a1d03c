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
		p = s.berth.Load().spare.take()
	}
	if p == nil {
		p = s.env.Parsers.New()
	}
	switch reason, ended := p.Feed(b, s.handle); {
	case ended:
		s.End(reason)
	case whole && !s.midway.isClosed(): // If it is, p may have missed the start of b's message.
		s.berth.Load().spare.put(p)
	default:
		s.midway.put(p)
	}
}

func (s *Socket) handle(op ws.Opcode, payload []byte) {
	switch op {
	case ws.Binary:
		s.berth.Load().peer.Receive(room.Frame{Data: payload})
	case ws.Text:
		if !s.holdBack(payload) {
			s.berth.Load().peer.Receive(room.Frame{Data: payload, Text: true})
		}
	default:
		s.control(op, payload)
	}
}

func (s *Socket) control(op ws.Opcode, payload []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if op == ws.Ping {
		s.sendControl(ws.Pong, payload)
	} else {
		s.watch.pong(payload)
	}
}

// holdBack reports whether a message has to wait for the room's readers. Only a
// seated player's can: nobody else's are relayed, and only a seat makes sure of a
// timer to release them.
func (s *Socket) holdBack(message []byte) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	t, limits, at := &s.throttle, s.env.Limits, s.berth.Load()
	if len(t.waiting) == 0 {
		if !at.peer.Seated() || t.allows(message, at.pressure, limits) {
			return false
		}
		at.pressure.slow(s.release)
	}
	if t.hold(message); t.size > limits.ByteBurst {
		s.end(tooManyBytes, tooManyBytes)
	}
	return true
}

// release delivers the messages that have waited enough, and reports whether none
// is left. Those of a socket that has ended are lost.
func (s *Socket) release() (done bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	t, at := &s.throttle, s.berth.Load()
	for !s.ended() && len(t.waiting) > 0 && t.allows(t.waiting[0], at.pressure, s.env.Limits) {
		message := t.waiting[0]
		s.unlocked(func() { at.peer.Receive(room.Frame{Data: message, Text: true}) })
		t.dropFirst()
	}
	return s.ended() || len(t.waiting) == 0
}

// unlocked runs f without s.mu, which the caller holds.
func (s *Socket) unlocked(f func()) {
	s.mu.Unlock()
	defer s.mu.Lock()
	f()
}
