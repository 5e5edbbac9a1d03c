package transport

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"iter"
	"net"
	"net/http"
	"time"

	"github.com/lxzan/gws"
	"github.com/tinyfps/tinyfps/proto"
)

func newUpgrader(messageBytes int) *gws.Upgrader {
	return gws.NewUpgrader(events{}, &gws.ServerOption{
		ReadMaxPayloadSize: messageBytes,
		CheckUtf8Enabled:   true,
		NewSession:         func() gws.SessionStorage { return nil },
	})
}

// handshake has gws check a request, and returns its reply.
func handshake(u *gws.Upgrader, r *http.Request) (reply []byte, err error) {
	var p pipe
	_, err = p.upgrade(u, r)
	return p.output, err
}

// A parser turns gws inside out. gws wants to block in Read, so its loop runs as
// a coroutine that is resumed with bytes and yields each message. gws never
// touches the real connection: it can neither block on it, close it, nor put an
// error's text on it.
type parser struct {
	pipe   pipe
	resume func() (event, bool)
	stop   func()
}

// An event is a message, a ping or a pong, or with no opcode, a wish for more
// bytes. The payload lasts until the coroutine is resumed.
type event struct {
	opcode  gws.Opcode
	payload []byte
}

func newParser(u *gws.Upgrader) *parser {
	p := new(parser)
	p.resume, p.stop = iter.Pull(func(yield func(event) bool) {
		// gws panics on a length with the top bit set. The meter refuses that first,
		// but no other such fault should cost more than one connection either.
		defer func() { _ = recover() }()
		ws, err := p.pipe.upgrade(u, &http.Request{Method: http.MethodGet, Header: http.Header{
			"Connection": {"Upgrade"}, "Upgrade": {"websocket"}, "Sec-Websocket-Version": {"13"}, "Sec-Websocket-Key": {"any"},
		}})
		if err == nil {
			p.pipe.output, p.pipe.yield = nil, yield
			ws.ReadLoop()
		}
	})
	return p
}

// feed parses the next bytes of a stream and hands each event to handle. It
// reports when the stream has ended, by a close frame or by a fault, after which
// the parser is spent.
func (p *parser) feed(b []byte, handle func(gws.Opcode, []byte)) (reason proto.Reason, ended bool) {
	p.pipe.input = b
	for {
		e, ok := p.resume()
		if !ok {
			return p.pipe.reason(), true
		}
		if e.opcode == gws.OpcodeContinuation {
			return reason, false
		}
		handle(e.opcode, e.payload)
	}
}

// A pipe is the connection as gws sees it.
type pipe struct {
	net.Conn // nil; gws calls only the methods below
	input    []byte
	output   []byte // the handshake's reply, and later gws's close frame
	yield    func(event) bool
	goodbye  *gws.CloseError // the client's close frame
}

func (p *pipe) upgrade(u *gws.Upgrader, r *http.Request) (*gws.Conn, error) {
	// gws pools the reader afterwards, so it is never used again here.
	return u.UpgradeFromConn(p, bufio.NewReaderSize(p, 256), r)
}

func (p *pipe) Read(b []byte) (int, error) {
	for len(p.input) == 0 {
		p.input = nil
		if !p.yield(event{}) {
			return 0, io.EOF
		}
	}
	n := copy(b, p.input)
	p.input = p.input[n:]
	return n, nil
}

func (p *pipe) Write(b []byte) (int, error) {
	p.output = append(p.output, b...)
	return len(b), nil
}

func (*pipe) Close() error                { return nil }
func (*pipe) SetDeadline(time.Time) error { return nil }

// reason says why gws's loop ended. A client's own close text is never kept.
func (p *pipe) reason() proto.Reason {
	if len(p.output) >= 4 {
		code := binary.BigEndian.Uint16(p.output[2:])
		for _, r := range [...]proto.Reason{proto.Malformed, proto.BadText, proto.TooBig, proto.Reconnect} {
			if r.Code == code {
				return r
			}
		}
	}
	if p.goodbye != nil {
		return proto.Normal
	}
	return proto.Malformed
}

// events passes gws's callbacks to the pipe that they came through.
type events struct{}

func pipeOf(ws *gws.Conn) *pipe { return ws.NetConn().(*pipe) }

func (events) OnOpen(*gws.Conn)                {}
func (events) OnClose(ws *gws.Conn, err error) { errors.As(err, &pipeOf(ws).goodbye) }
func (events) OnPing(ws *gws.Conn, b []byte)   { pipeOf(ws).yield(event{gws.OpcodePing, b}) }
func (events) OnPong(ws *gws.Conn, b []byte)   { pipeOf(ws).yield(event{gws.OpcodePong, b}) }

func (events) OnMessage(ws *gws.Conn, m *gws.Message) {
	pipeOf(ws).yield(event{m.Opcode, m.Bytes()})
	m.Close()
}
