//go:build linux

package main

import (
	"bufio"
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"net/http"
	"syscall"
	"time"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/transport/internal/ws"
)

// An endpoint is where the host listens.
type endpoint struct {
	address string
	secure  bool
	from    string // the address to give in a header, as a proxy would
}

// A conn is a WebSocket whose reader gives the host's frames as bytes.
type conn struct {
	*bufio.Reader
	socket net.Conn
}

// join connects, over a link of so many Mbit/s, and asks for a seat.
func (at endpoint) join(ctx context.Context, room string, link float64) (*conn, error) {
	return at.ask(ctx, room, link, proto.Join{Name: "player", Version: proto.Version})
}

func (at endpoint) ask(ctx context.Context, room string, link float64, j proto.Join) (*conn, error) {
	var dialer net.Dialer
	if link > 0 {
		dialer.Control = likeARealLink
	}
	socket, err := dialer.DialContext(ctx, "tcp", at.address)
	if err != nil {
		return nil, err
	}
	if link > 0 {
		socket = &slowLink{Conn: socket, perByte: 8e3 / link}
	}
	if at.secure {
		socket = tls.Client(socket, &tls.Config{InsecureSkipVerify: true}) // The host is our own child.
	}
	c := &conn{bufio.NewReader(socket), socket}
	if err = c.upgrade(at, room); err == nil {
		err = c.text(j.Append(nil))
	}
	if err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

// likeARealLink gives a socket a small buffer, since loopback's would take at once
// what a slow link cannot, and Ethernet's packets, since loopback's would not fit it.
func likeARealLink(_, _ string, c syscall.RawConn) error {
	return c.Control(func(fd uintptr) {
		_ = syscall.SetsockoptInt(int(fd), syscall.SOL_SOCKET, syscall.SO_RCVBUF, 16<<10)
		_ = syscall.SetsockoptInt(int(fd), syscall.IPPROTO_TCP, syscall.TCP_MAXSEG, 1460)
	})
}

func (c *conn) upgrade(at endpoint, room string) error {
	header := ws.Request(ws.NewKey())
	header.Set("X-Real-IP", at.from)
	answer, err := ws.Ask(c.socket, c.Reader, at.address, "/"+room, header)
	if err != nil {
		return err
	}
	defer answer.Body.Close()
	if answer.StatusCode != http.StatusSwitchingProtocols {
		return errors.New(answer.Status)
	}
	return nil
}

func (c *conn) send(op ws.Opcode, payload []byte) error {
	_, err := c.socket.Write(ws.AppendMasked(nil, op, payload))
	return err
}

func (c *conn) text(payload []byte) error { return c.send(ws.Text, payload) }

// awaitSnapshot reads up to the end of the next one, and answers pings on the way.
func (c *conn) awaitSnapshot() error {
	for {
		h, head, err := ws.PeekHeader(c.Reader)
		if err != nil || h.Opcode == ws.Close {
			return cmp.Or(err, io.EOF)
		}
		size := len(head) + int(h.Length)
		if h.Opcode == ws.Ping {
			if ping, err := c.Peek(size); err == nil {
				_ = c.send(ws.Pong, ping[len(ping)-int(h.Length):]) // The next read notices a drop.
			}
		}
		if _, err := c.Discard(size); err != nil || h.Opcode == ws.Binary {
			return err
		}
	}
}

// answerPings reads until the host closes the connection.
func (c *conn) answerPings() {
	for c.awaitSnapshot() == nil {
	}
}

// Close says no goodbye.
func (c *conn) Close() { c.socket.Close() }

// A slowLink gives each byte when it would have crossed a link.
type slowLink struct {
	net.Conn
	perByte float64 // nanoseconds
	free    time.Time
}

func (l *slowLink) Read(b []byte) (int, error) {
	n, err := l.Conn.Read(b)
	if idle := time.Now().Add(-proto.TickDuration); l.free.Before(idle) {
		l.free = idle // The slack makes up for sleeps that overrun.
	}
	l.free = l.free.Add(time.Duration(float64(n) * l.perByte))
	time.Sleep(time.Until(l.free))
	return n, err
}
