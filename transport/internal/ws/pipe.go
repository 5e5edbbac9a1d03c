package ws

import (
	"bufio"
	"errors"
	"io"
	"net"
	"net/http"
	"time"

	"github.com/lxzan/gws"
)

// Request returns the headers of a minimal handshake with the given key.
func Request(key string) http.Header {
	return http.Header{
		"Connection":            {"Upgrade"},
		"Upgrade":               {"websocket"},
		"Sec-Websocket-Version": {"13"},
		"Sec-Websocket-Key":     {key},
	}
}

func newUpgrader(messageBytes int) *gws.Upgrader {
	return gws.NewUpgrader(events{}, &gws.ServerOption{
		ReadMaxPayloadSize: messageBytes,
		CheckUtf8Enabled:   true,
		NewSession:         func() gws.SessionStorage { return nil },
	})
}

// A pipe is a connection as gws sees it. gws never touches the real one: it can
// neither block on it, close it, nor put an error's text on it.
type pipe struct {
	net.Conn // nil; gws calls only the methods below
	input    []byte
	output   []byte // the handshake's reply, and later gws's close frame
	yield    func(event) bool
	goodbye  *gws.CloseError // the client's close frame
}

// An event is a message, a ping or a pong, or with no opcode, a wish for more
// bytes. The payload lasts until yield returns.
type event struct {
	opcode  Opcode
	payload []byte
}

func (p *pipe) upgrade(u *gws.Upgrader, key string) (*gws.Conn, error) {
	// gws pools the reader afterwards, so it is never used again here.
	return u.UpgradeFromConn(p, bufio.NewReaderSize(p, 256), &http.Request{Method: http.MethodGet, Header: Request(key)})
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

// events passes gws's callbacks to the pipe that they came through.
type events struct{}

func pipeOf(c *gws.Conn) *pipe { return c.NetConn().(*pipe) }

func (events) OnOpen(*gws.Conn)               {}
func (events) OnClose(c *gws.Conn, err error) { errors.As(err, &pipeOf(c).goodbye) }
func (events) OnPing(c *gws.Conn, b []byte)   { pipeOf(c).yield(event{Ping, b}) }
func (events) OnPong(c *gws.Conn, b []byte)   { pipeOf(c).yield(event{Pong, b}) }

func (events) OnMessage(c *gws.Conn, m *gws.Message) {
	pipeOf(c).yield(event{Opcode(m.Opcode), m.Bytes()})
	m.Close()
}
