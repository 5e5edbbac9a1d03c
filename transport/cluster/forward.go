package cluster

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/tinyfps/tinyfps/transport"
)

// socketBuffer is the kernel's share of what a relay holds for its client, on
// each side. Left alone it would hold minutes of snapshots, which the owner
// could no longer replace with newer ones.
const socketBuffer = 16 << 10

// forward has the owner answer a handshake, and relays the connection if it
// accepts. Nothing else of the client's request crosses.
func (n *Node) forward(ctx context.Context, w http.ResponseWriter, r *http.Request, a transport.Admission, v *visit, owner peer) error {
	h, err := call(ctx, owner, ticket{Admission: a}, http.Header{
		"Connection":            {"Upgrade"},
		"Upgrade":               {"websocket"},
		"Sec-Websocket-Version": {"13"},
		"Sec-Websocket-Key":     {r.Header.Get("Sec-WebSocket-Key")},
	})
	if err != nil {
		if ctx.Err() == nil && owner.life.Err() == nil && !errors.Is(err, errDeclined) {
			n.log.warn("cannot reach another node", "node", owner.Name, "addr", owner.Addr, "err", err)
		}
		return err
	}
	if h.status != http.StatusSwitchingProtocols {
		h.conn.Close()
		return transport.Refusal{Status: h.status, Text: strings.TrimSuffix(string(h.body), "\n")}
	}
	reply := handshakeReply(h.header, w.Header())
	client, buffered, err := http.NewResponseController(w).Hijack()
	if err != nil {
		h.conn.Close()
		n.log.warn("cannot take over a connection; middleware that wraps the ResponseWriter needs an Unwrap or a Hijack method", "err", err)
		return transport.Refusal{Status: http.StatusInternalServerError, Text: "the host cannot take over this connection"}
	}
	if tcp, ok := innermost(client).(interface{ SetWriteBuffer(int) error }); ok {
		_ = tcp.SetWriteBuffer(socketBuffer) // The pong timeout still bounds the wait.
	}
	early, _ := buffered.Peek(buffered.Reader.Buffered())
	rl := &relay{
		client:     client,
		fromClient: io.MultiReader(bytes.NewReader(bytes.Clone(early)), client),
		owner:      h.conn,
		fromOwner:  h.reader,
		// Even a client with no seat is pinged, up to a quarter late.
		silence: owner.Ping*5/4 + 2*time.Second,
		stall:   n.cfg.Hub.Limits.PongTimeout,
	}
	n.mu.Lock()
	v.forwarded = true
	n.mu.Unlock()
	go func() {
		defer n.endVisit(v)
		defer context.AfterFunc(owner.life, rl.interrupt)()
		defer context.AfterFunc(n.leaving, rl.interrupt)()
		defer context.AfterFunc(n.ctx, rl.cut)()
		rl.run(reply)
	}()
	return nil
}

// handshakeReply adds what this node's middleware has set, such as a cookie, to
// the owner's reply.
func handshakeReply(owner, own http.Header) []byte {
	for name, values := range own {
		if owner[name] == nil && name != "Transfer-Encoding" &&
			!strings.HasPrefix(name, "Content-") && !strings.HasPrefix(name, "Sec-Websocket-") {
			owner[name] = values
		}
	}
	b := bytes.NewBufferString("HTTP/1.1 101 Switching Protocols\r\n")
	_ = owner.Write(b) // A Buffer takes everything.
	return append(b.Bytes(), "\r\n"...)
}

// innermost returns the connection under TLS, and under any wrapper that has the
// same NetConn method.
func innermost(conn net.Conn) net.Conn {
	for {
		wrapper, ok := conn.(interface{ NetConn() net.Conn })
		if !ok {
			return conn
		}
		conn = wrapper.NetConn()
	}
}
