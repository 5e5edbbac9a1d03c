package transport

import (
	"cmp"
	"net/http"

	"github.com/tinyfps/tinyfps/transport/internal/socket"
	"github.com/tinyfps/tinyfps/transport/internal/ws"
)

// ServeHTTP is [Hub.Admit] followed by [Hub.Serve].
func (h *Hub) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if a, ok := h.Admit(w, r); ok {
		h.Serve(w, r, a)
	}
}

// Serve is the second half of ServeHTTP: it upgrades a request that has been
// admitted, here or by another hub, and connects it to its room. It returns once
// the room has the connection, or once it has answered with a refusal.
func (h *Hub) Serve(w http.ResponseWriter, r *http.Request, a Admission) {
	if err := h.serve(w, r, a); err != nil {
		h.refuse(w, r, err)
	}
}

func (h *Hub) serve(w http.ResponseWriter, r *http.Request, a Admission) error {
	if err := cmp.Or(ws.Check(w.Header(), r), ws.CheckKey(r)); err != nil {
		return err
	}
	pass, err := h.gate.Enter(a.Key)
	if err != nil {
		return err
	}
	g := &guest{Socket: socket.New(&h.env), hub: h, pass: pass, claim: new(claim)}
	started := false
	defer func() { // also when the user's code panics
		if !started {
			g.abandon()
		}
	}()
	if err := h.register(g.Socket); err != nil {
		return err
	}
	g.home, g.peer, err = h.connect(r.Context(), a, g, g.claim)
	if err != nil {
		return err
	}
	u := socket.Upgrade{Reply: ws.Reply(ws.Key(r), w.Header())}
	if u.Conn, u.Early, err = ws.Hijack(w, h.gate); err != nil {
		return err
	}
	g.Start(u, g.peer, &g.home.sockets, g)
	started = true
	return nil
}
