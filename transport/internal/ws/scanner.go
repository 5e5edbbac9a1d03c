package ws

// A Scanner tracks frame boundaries in a stream that arrives in pieces of any size. It validates nothing and
// keeps no payload. The zero value is at the start of a stream.
type Scanner struct {
	head       [MaxHeader]byte
	headSize   int    // how much of a header has passed
	left       uint64 // bytes of key and payload still to pass
	unfinished bool   // the last data frame was not its message's last
	closing    bool   // a close frame has begun
	closed     bool   // and ended
}

// Next consumes the first n bytes of b, stopping at the end of a header or of a frame. found is true if Next
// stopped at the end of a header, and h is then that header.
func (s *Scanner) Next(b []byte) (n int, h Header, found bool) {
	if s.left > 0 {
		n = int(min(s.left, uint64(len(b))))
		s.left -= uint64(n)
	} else if n, h, found = s.readHeader(b); found {
		s.begin(h)
	}
	s.closed = s.closed || s.closing && s.BetweenFrames()
	return n, h, found
}

func (s *Scanner) readHeader(b []byte) (n int, h Header, found bool) {
	n = copy(s.head[s.headSize:], b)
	h, size := ParseHeader(s.head[:s.headSize+n])
	if size == 0 {
		s.headSize += n
		return n, h, false
	}
	return size - s.headSize, h, true
}

func (s *Scanner) begin(h Header) {
	s.headSize, s.left = 0, min(h.Length, 1<<62) // so that the key cannot overflow it
	if h.Masked {
		s.left += keySize
	}
	if h.Opcode < Close {
		s.unfinished = !h.Final
	}
	s.closing = s.closing || h.Opcode == Close
}

// BetweenFrames reports whether the stream so far is whole frames.
func (s *Scanner) BetweenFrames() bool { return s.headSize == 0 && s.left == 0 }

// BetweenMessages reports whether the stream so far is whole messages.
func (s *Scanner) BetweenMessages() bool { return s.BetweenFrames() && !s.unfinished }

// Closed reports whether a whole close frame has been consumed.
func (s *Scanner) Closed() bool { return s.closed }
