package transport

import (
	"bytes"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strings"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
)

// sendBuffer is the kernel's share of a client's unsent data. Left alone it
// would hold minutes of snapshots that the hub could no longer replace.
const sendBuffer = 16 << 10

// Serve is the second half of ServeHTTP: it upgrades a request that has been
// admitted, here or by another hub, and connects it to its room. It returns once
// the room has the connection, or once it has answered with a refusal.
func (h *Hub) Serve(w http.ResponseWriter, r *http.Request, a Admission) {
	s := newSocket(h, a.Key)
	if err := h.register(s); err != nil {
		h.refuse(w, err)
		return
	}
	started := false
	defer func() { // also when the user's code panics
		if !started {
			s.abandon()
		}
	}()
	if err := h.upgrade(w, r, a, s); err != nil {
		h.refuse(w, err)
		return
	}
	started = true
}

func (h *Hub) upgrade(w http.ResponseWriter, r *http.Request, a Admission, s *socket) error {
	reply, err := handshake(h.upgrader, r)
	if err != nil {
		return Refusal{http.StatusBadRequest, "not a WebSocket handshake"}
	}
	s.home, s.peer, err = h.connect(r.Context(), a.Room, s, room.PeerInfo{Name: a.Name, Identity: a.Identity})
	if err != nil {
		return err
	}
	reply = withHeader(reply, w.Header())
	conn, buffered, err := http.NewResponseController(w).Hijack()
	if err != nil {
		if errors.Is(err, http.ErrNotSupported) {
			err = fmt.Errorf("middleware wraps the ResponseWriter in %T, which needs an Unwrap or a Hijack method", w)
		}
		h.cfg.Logger.Error("cannot take over a connection", "err", err)
		return Refusal{http.StatusInternalServerError, "the host cannot take over this connection"}
	}
	if tcp, ok := innermost(conn).(interface{ SetWriteBuffer(int) error }); ok {
		_ = tcp.SetWriteBuffer(sendBuffer) // The pong timeout still bounds the wait.
	}
	early, _ := buffered.Peek(buffered.Reader.Buffered())
	s.start(conn, reply, bytes.Clone(early))
	return nil
}

// abandon undoes an upgrade that failed.
func (s *socket) abandon() {
	if s.peer != nil {
		s.peer.Disconnect(proto.Dropped)
	}
	s.hub.unregister(s)
}

// withHeader adds what middleware has set, such as a cookie, to gws's reply.
func withHeader(reply []byte, header http.Header) []byte {
	skip := map[string]bool{"Connection": true, "Upgrade": true, "Transfer-Encoding": true}
	for name := range header {
		if strings.HasPrefix(name, "Content-") || strings.HasPrefix(name, "Sec-Websocket-") {
			skip[name] = true
		}
	}
	b := bytes.NewBuffer(bytes.TrimSuffix(reply, []byte("\r\n")))
	_ = header.WriteSubset(b, skip) // A Buffer takes everything.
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
