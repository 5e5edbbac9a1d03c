package link

import (
	"context"
	"encoding/binary"
	"io"
	"net"
	"time"
)

// A Session is the stream and the datagrams between one client and the server.
type Session struct {
	Datagrams
	// Closing Stream ends only the writing. Close is never called during a Write.
	Stream io.ReadWriteCloser
	// Cut ends the session at once, and unblocks every call. It may be called more than once.
	Cut           func()
	Local, Remote net.Addr
}

// receive passes on each datagram, until the session ends.
func (s Session) receive(ctx context.Context, take func([]byte)) {
	for {
		b, err := s.ReceiveDatagram(ctx)
		if err != nil {
			return
		}
		take(b)
	}
}

// Datagrams sends and receives messages that may be lost, duplicated or reordered.
type Datagrams interface {
	// SendDatagram fails if b is too large. It does not keep b.
	SendDatagram(b []byte) error
	ReceiveDatagram(context.Context) ([]byte, error)
}

const (
	// linger is how long what was written before Close has to arrive.
	linger = time.Second
	// MaxDatagram is the size of the largest datagram. It leaves room for the headers of QUIC and HTTP/3 in a
	// packet of 1,200 bytes, which every network path carries.
	MaxDatagram = 1150
	bufferSize  = 2 << 10
	keySize     = 16
)

// An endpoint is what the connections at both ends of a link have in common.
type endpoint struct{ session Session }

func (e endpoint) LocalAddr() net.Addr { return e.session.Local }

// RemoteAddr returns the address that the session began from.
func (e endpoint) RemoteAddr() net.Addr { return e.session.Remote }

// cutSoon ends a closed link's session, unless the other end does so first on seeing
// the stream end.
func (e endpoint) cutSoon() { time.AfterFunc(linger, e.session.Cut) }

// accepts starts the answer that accepts a handshake.
const accepts = "HTTP/1.1 101"

// fenceBit, the first reserved bit of a frame, marks a message from the server that
// no snapshot may pass, either way.
const fenceBit = 0x40

// A stamp is what comes before a snapshot in its datagram. Its counts wrap.
type stamp struct {
	number uint16 // of this datagram, from 1
	fences uint16 // how many came before it on the stream
	taken  uint32 // how many of the client's bytes the server has
}

const stampSize = 8

func (s stamp) append(dst []byte) []byte {
	dst = binary.BigEndian.AppendUint16(dst, s.number)
	dst = binary.BigEndian.AppendUint16(dst, s.fences)
	return binary.BigEndian.AppendUint32(dst, s.taken)
}

func parseStamp(b []byte) stamp {
	return stamp{binary.BigEndian.Uint16(b), binary.BigEndian.Uint16(b[2:]), binary.BigEndian.Uint32(b[4:])}
}

// A piece is a run of the bytes that a client has written. A datagram holds one
// behind its offset, and the stream holds each behind its offset and its length.
const (
	offsetSize = 4
	pieceHead  = offsetSize + 2
)

// dropFront removes the first n bytes, and frees a buffer that a burst has grown.
func dropFront(b []byte, n int) []byte {
	if n == len(b) && cap(b) > bufferSize {
		return nil
	}
	return b[:copy(b, b[n:])]
}
