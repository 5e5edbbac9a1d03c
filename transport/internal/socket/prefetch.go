package socket

import (
	"crypto/tls"
	"unsafe"
)

// Between two wake-ups of a room, the other rooms evict its sockets from the processor's
// caches. Serving a socket then misses the cache a dozen times in a row. Reading all of
// that memory first, in one tight loop, lets the processor overlap the misses.

const (
	cacheLine = 64
	// usualFrame covers a snapshot of 16 players.
	usualFrame = 4 * cacheLine
)

// A footprint is the memory that serving one socket uses. Only the socket's group touches it.
type footprint [7][]byte

// noteFootprint runs under s.mu.
func (s *Socket) noteFootprint(f *footprint) {
	*f = footprint{memoryOf(s), memoryOf(s.berth.Load().peer), startOf(s.chunk), startOf(s.out.bytes)}
	if cap(s.out.items) > 0 {
		f[4] = memoryOf(&s.out.items[:1][0])
	}
	if w, ok := s.wire.(*wire); ok {
		f[5] = memoryOf(w)
	}
	if c, ok := s.conn.(*tls.Conn); ok {
		f[6] = memoryOf(c)
	}
}

func memoryOf[T any](p *T) []byte { return unsafe.Slice((*byte)(unsafe.Pointer(p)), unsafe.Sizeof(*p)) }

func startOf(b []byte) []byte { return b[:min(cap(b), usualFrame)] }

// prefetch reads one byte of each cache line, because Go has no instruction for it. The reads
// race with other goroutines, which is harmless since nothing uses their sum.
//
//go:norace
//go:noinline
func (f *footprint) prefetch() (sum byte) {
	for _, memory := range f {
		for i := 0; i < len(memory); i += cacheLine {
			sum += memory[i]
		}
	}
	return sum
}
