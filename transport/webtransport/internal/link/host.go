package link

import (
	"bufio"
	"bytes"
	"context"
	"encoding/base64"
	"io"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/transport/internal/ws"
)

// ReadKey waits for the first bytes of a client's link, which are the key of its handshake.
func ReadKey(stream io.Reader) (string, error) {
	var key [keySize]byte
	_, err := io.ReadFull(stream, key[:])
	return base64.StdEncoding.EncodeToString(key[:]), err
}

// Host returns the host's end of a link. It takes the answer to a WebSocket
// handshake, and if that accepts it, reading gives the client's bytes. ctx ends with
// the session. goodbye turns the error that ended the stream into the client's close
// code, or 0.
func Host(ctx context.Context, s Session, goodbye func(error) uint16) *Conn {
	c, inner := newConn(s)
	in := &intake{to: inner, accepted: make(chan struct{}), done: ctx.Done()}
	out := &sender{session: s, intake: in, from: bufio.NewReaderSize(inner, bufferSize), stream: bufio.NewWriterSize(s.Stream, bufferSize)}
	go func() {
		out.run()
		s.Stream.Close()
		// If it is the client that has gone, its last words may not have been read
		// yet, and the host must not be stuck in a write meanwhile.
		_, _ = out.from.WriteTo(io.Discard)
	}()
	go s.receive(ctx, in.takeDatagram)
	go func() {
		if code := goodbye(in.readStream(s.Stream)); code != 0 {
			in.takeGoodbye(code)
		}
		inner.Close()
		s.Cut()
	}()
	return c
}

// A sender divides what the host writes between the stream and datagrams. While
// either is full it reads nothing, so the rest waits in the hub's outbox.
type sender struct {
	session  Session
	intake   *intake
	from     *bufio.Reader
	stream   *bufio.Writer
	last     stamp
	datagram []byte
}

// run returns when either end has gone.
func (s *sender) run() {
	accepted, err := copyAnswer(s.stream, s.from)
	if accepted {
		close(s.intake.accepted)
	}
	for err == nil {
		if s.from.Buffered() == 0 {
			err = s.stream.Flush()
		}
		switch {
		case err != nil:
		case accepted:
			err = s.sendFrame()
		default: // the body of a refusal
			err = copyBytes(s.stream, s.from, uint64(max(s.from.Buffered(), 1)))
		}
	}
	s.stream.Flush()
}

// typePeek is enough of a message to tell its type.
const typePeek = 32

func (s *sender) sendFrame() error {
	h, head, err := ws.PeekHeader(s.from)
	if err != nil {
		return err
	}
	want := min(h.Length, typePeek)
	fits := h.Opcode == ws.Binary && h.Final && h.Length <= MaxDatagram-stampSize
	if fits {
		want = h.Length
	}
	start, err := s.from.Peek(len(head) + int(want))
	if err != nil {
		return err
	}
	payload := start[len(head):]
	if h.Opcode == ws.Binary && isSnapshot(payload) {
		if fits && s.sendSnapshot(payload) == nil {
			_, err = s.from.Discard(len(start))
			return err
		}
		_ = s.sendSnapshot(nil) // The stamp alone, or the client would repeat its inputs for want of it.
	}
	fence := h.Opcode == ws.Binary || h.Opcode == ws.Text && !mayBePassed(payload)
	first, _ := s.from.ReadByte() // It has been peeked at.
	if fence {
		first |= fenceBit
		s.last.fences++
	}
	if err := s.stream.WriteByte(first); err != nil {
		return err
	}
	return copyBytes(s.stream, s.from, uint64(len(head)-1)+h.Length)
}

func (s *sender) sendSnapshot(snapshot []byte) error {
	if err := s.stream.Flush(); err != nil {
		return err
	}
	s.last.number++
	s.last.taken = s.intake.taken.Load()
	s.datagram = append(s.last.append(s.datagram[:0]), snapshot...)
	return s.session.SendDatagram(s.datagram)
}

// isSnapshot knows the types of the stock and the compact frame.
func isSnapshot(frame []byte) bool { return len(frame) > 0 && (frame[0] == 2 || frame[0] == 3) }

// mayBePassed reports whether a text message that starts so means the same before a
// snapshot as after it. A game's does, and so does an entity, which names its own
// tick. Any other of the protocol's is a fence, today's and tomorrow's.
func mayBePassed(start []byte) bool {
	rest, ok := bytes.CutPrefix(start, []byte(`{"t":"`))
	t, _, _ := bytes.Cut(rest, []byte(`"`))
	if !ok || string(t) == "_entity" {
		return ok
	}
	_, err := proto.NewMessage(string(t), nil)
	return err == nil
}
