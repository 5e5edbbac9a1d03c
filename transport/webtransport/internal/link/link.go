// Package link carries one WebSocket over a stream and datagrams, so that a lost
// packet holds up neither inputs nor snapshots. Each end turns a session into a
// [net.Conn], and what uses that cannot tell it from TCP, except that snapshots go
// missing and may change places with a game's messages.
//
// docs/guides/webtransport.md gives the wire. This package knows nothing of QUIC.
package link

import (
	"bufio"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"net"
	"sync/atomic"
	"time"
)

// A Session is the way between one client and its host.
type Session struct {
	Datagrams
	// Stream's Close ends the writing only, and need not be safe beside a Write.
	Stream io.ReadWriteCloser
	// Cut ends the session at once, and with it every call that waits. It may be
	// called again.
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

// Datagrams may be lost, repeated, and out of order.
type Datagrams interface {
	// SendDatagram fails for one that is too large, and does not keep b.
	SendDatagram(b []byte) error
	ReceiveDatagram(context.Context) ([]byte, error)
}

const (
	// linger is how long what was written before Close has to arrive.
	linger = time.Second
	// MaxDatagram leaves room for the headers of QUIC and HTTP/3 in a packet of 1,200
	// bytes, which any path takes.
	MaxDatagram = 1150
	bufferSize  = 2 << 10
	keySize     = 16
)

// A Conn is the end of a link that a WebSocket is spoken on.
type Conn struct {
	net.Conn // one end of a pipe
	session  Session
	closed   atomic.Bool
}

func newConn(s Session) (c *Conn, inner net.Conn) {
	a, b := net.Pipe()
	return &Conn{Conn: pipeEnd{a, b}, session: s}, pipeEnd{b, a}
}

// A pipeEnd lets go of the timers of both ends' deadlines as it closes. A bare
// [net.Pipe] would stay in memory until they had fired.
type pipeEnd struct {
	net.Conn
	other net.Conn
}

func (p pipeEnd) Close() error {
	// These fail only if an end has closed, and so has done the same.
	_ = p.SetDeadline(time.Time{})
	_ = p.other.SetDeadline(time.Time{})
	return p.Conn.Close()
}

// Close does not wait. As on TCP, what has been written still goes out.
func (c *Conn) Close() error {
	if !c.closed.Swap(true) {
		time.AfterFunc(linger, c.session.Cut) // unless the other end has, on seeing the stream end
	}
	return c.Conn.Close()
}

// LocalAddr returns the session's address.
func (c *Conn) LocalAddr() net.Addr { return c.session.Local }

// RemoteAddr returns the address that the session began from.
func (c *Conn) RemoteAddr() net.Addr { return c.session.Remote }

// SetWriteBuffer has nothing to do, since a link buffers less than a hub asks for.
func (c *Conn) SetWriteBuffer(int) error { return nil }

// fenceBit, the first reserved bit of a frame, marks a message from the host that
// no snapshot may pass, either way.
const fenceBit = 0x40

// A stamp is what comes before a snapshot in its datagram. Its counts wrap.
type stamp struct {
	number uint16 // of this datagram, from 1
	fences uint16 // how many came before it on the stream
	taken  uint32 // how many of the client's bytes the host has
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

// copyAnswer copies the head of the host's answer to the handshake, and reports
// whether that accepts it.
func copyAnswer(to io.Writer, from *bufio.Reader) (accepted bool, err error) {
	const accepts = "HTTP/1.1 101"
	status, _ := from.Peek(len(accepts)) // The loop meets any error again.
	accepted = string(status) == accepts
	for midLine := false; ; {
		line, err := from.ReadSlice('\n')
		if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			return false, err
		}
		last := !midLine && string(line) == "\r\n"
		midLine = err != nil
		if _, err := to.Write(line); err != nil || last {
			return accepted, err
		}
	}
}

// copyBytes is io.CopyN without a buffer of its own.
func copyBytes(to io.Writer, from *bufio.Reader, n uint64) error {
	for n > 0 {
		if _, err := from.Peek(1); err != nil {
			return err
		}
		b, _ := from.Peek(int(min(n, uint64(from.Buffered())))) // It is there.
		if _, err := to.Write(b); err != nil {
			return err
		}
		_, _ = from.Discard(len(b))
		n -= uint64(len(b))
	}
	return nil
}
