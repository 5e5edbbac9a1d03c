package socket

import (
	"sync"

	"github.com/tinyfps/tinyfps/transport/internal/ws"
)

// A parserSlot holds a socket's parser, or a room's spare one. A parser has a
// stack, which would be half of a player's memory, and between messages it
// remembers nothing. So a room's sockets pass one around, and a socket keeps it
// only while a message of its own is unfinished.
type parserSlot struct {
	mu     sync.Mutex
	parser *ws.Parser
	closed bool
}

func (s *parserSlot) take() *ws.Parser {
	s.mu.Lock()
	defer s.mu.Unlock()
	p := s.parser
	s.parser = nil
	return p
}

func (s *parserSlot) put(p *ws.Parser) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed || s.parser != nil {
		p.Stop()
	} else {
		s.parser = p
	}
}

func (s *parserSlot) close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.parser != nil {
		s.parser.Stop()
	}
	s.parser, s.closed = nil, true
}

func (s *parserSlot) isClosed() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.closed
}
