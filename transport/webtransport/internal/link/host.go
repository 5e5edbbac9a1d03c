package link

import (
	"context"
	"encoding/base64"
	"io"
	"net"
)

// ReadKey waits for the first bytes of a client's link, which are the key of its handshake.
func ReadKey(stream io.Reader) (string, error) {
	var key [keySize]byte
	_, err := io.ReadFull(stream, key[:])
	return base64.StdEncoding.EncodeToString(key[:]), err
}

// Host returns the server's end of a link. The response to a WebSocket handshake is written to the connection
// first. The client's bytes can be read only if that response accepts the client. ctx must end with the
// session. goodbye turns the error that ended the stream into the client's close code, or 0.
func Host(ctx context.Context, s Session, goodbye func(error) uint16) net.Conn {
	c := &hostConn{endpoint: endpoint{session: s}}
	c.changed.L, c.written.L = &c.mu, &c.mu
	in := &intake{to: c, accepted: make(chan struct{}), done: ctx.Done()}
	out := &sender{session: s, intake: in}
	go c.sendLoop(out.send)
	go s.receive(ctx, in.takeDatagram)
	go func() {
		if code := goodbye(in.readStream(s.Stream)); code != 0 {
			in.takeGoodbye(code)
		}
		c.hangUp()
		s.Cut()
	}()
	return c
}
