package transport

import (
	"sync"

	"github.com/lxzan/gws"
	"github.com/tinyfps/tinyfps/room"
)

// received takes bytes from the client, and reports whether more are wanted.
func (s *socket) received(b []byte) bool {
	s.mu.Lock()
	frames, refusal := s.meter.scan(b)
	if refusal != nil {
		s.endLocked(*refusal, *refusal)
	}
	// After our close frame, reading on until the client's own keeps the kernel
	// from answering its last frames with a reset, which would lose our code.
	closing, more, whole := s.closing, !s.meter.finished(), s.meter.betweenMessages()
	s.mu.Unlock()
	s.hub.counters.bytesIn.Add(uint64(len(b)))
	s.hub.counters.framesIn.Add(uint64(frames))
	if !closing && len(b) > 0 {
		s.parse(b, whole)
	}
	return more
}

// A parser has a stack, which would be half of a player's memory, and between
// messages it remembers nothing. So a room's sockets pass one around, and a
// socket keeps it only while a message of its own is unfinished.

// A parserSlot holds a socket's parser, or a room's spare one.
type parserSlot struct {
	mu     sync.Mutex
	parser *parser
	closed bool
}

func (s *parserSlot) take() *parser {
	s.mu.Lock()
	defer s.mu.Unlock()
	p := s.parser
	s.parser = nil
	return p
}

func (s *parserSlot) put(p *parser) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed || s.parser != nil {
		p.stop()
	} else {
		s.parser = p
	}
}

func (s *parserSlot) isClosed() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.closed
}

func (s *parserSlot) close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.parser != nil {
		s.parser.stop()
	}
	s.parser, s.closed = nil, true
}

// parse delivers the messages in b. whole says that b ends between messages.
func (s *socket) parse(b []byte, whole bool) {
	p := s.midway.take()
	if p == nil {
		p = s.home.spare.take()
	}
	if p == nil {
		p = newParser(s.hub.upgrader)
	}
	switch reason, ended := p.feed(b, s.handle); {
	case ended:
		s.end(reason)
	case whole && !s.midway.isClosed(): // If it is, p may have missed the start of b's message.
		s.home.spare.put(p)
	default:
		s.midway.put(p)
	}
}

func (s *socket) handle(opcode gws.Opcode, payload []byte) {
	if opcode == gws.OpcodeText || opcode == gws.OpcodeBinary {
		s.peer.Receive(room.Frame{Data: payload, Text: opcode == gws.OpcodeText})
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if opcode == gws.OpcodePing {
		s.sendControl(gws.OpcodePong, payload)
	} else {
		s.watch.pong(payload)
	}
}
