package transport

import (
	"cmp"
	"context"
	"net/http"
	"time"

	"github.com/tinyfps/tinyfps/transport/internal/share"
	"github.com/tinyfps/tinyfps/transport/internal/socket"
	"github.com/tinyfps/tinyfps/transport/internal/ws"
)

// ServeHTTP is [Hub.Admit] followed by [Hub.Serve].
func (h *Hub) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if a, ok := h.Admit(w, r); ok {
		h.Serve(w, r, a)
	}
}

// Serve is the second half of ServeHTTP. It upgrades a request that this hub or another has admitted, and
// connects the client to its room. It returns once the room has the connection, or once the request has been
// refused.
func (h *Hub) Serve(w http.ResponseWriter, r *http.Request, a Admission) {
	if err := h.serve(w, r, a); err != nil {
		h.refuse(w, r, err)
	}
}

func (h *Hub) serve(w http.ResponseWriter, r *http.Request, a Admission) error {
	if err := cmp.Or(ws.Check(w.Header(), r), ws.CheckKey(r)); err != nil {
		return err
	}
	h.watchStore()
	if a.Expired != "" && a.Pool == "" && h.storage != nil { // Its seat may be in a saved room.
		if err := h.restore(r.Context(), cmp.Or(a.Room, defaultRoom)); err != nil {
			return err
		}
	}
	if a.Expired != "" && (a.Pool != "" || !h.seats(a.Room, a.Identity.ID)) {
		return Refusal{http.StatusUnauthorized, a.Expired}
	}
	// The connection keeps giveUp, which must not keep the request's context alive with it.
	ctx, giveUp := context.WithCancel(h.life)
	defer giveUp()
	defer context.AfterFunc(r.Context(), giveUp)()
	if r.Context().Err() != nil {
		return errGaveUp
	}
	g := h.newConnection(a, giveUp)
	var err error
	if g.pass, err = h.gate.Enter(g, g.groups, a.Room); err != nil {
		return err
	}
	started := false
	defer func() { // also when the user's code panics
		if !started {
			g.abandon()
		}
	}()
	if err := h.register(g.socket); err != nil {
		return err
	}
	if a.Pool != "" || !h.expects(a.Room) {
		if err := h.pacer.awaitConn(ctx, g.groups); err != nil {
			return err
		}
	}
	entry, peer, err := h.connect(ctx, destination{room: a.Room, pool: a.Pool, public: a.Public}, g, g.member.Load())
	if err != nil {
		return err
	}
	u := socket.Upgrade{Reply: ws.Reply(ws.Key(r), w.Header())}
	if u.Conn, u.Early, err = ws.Hijack(w, h.gate); err != nil {
		return err
	}
	g.socket.Start(u, peer, &entry.sockets, g)
	started = true
	return nil
}

func (h *Hub) newConnection(a Admission, giveUp context.CancelFunc) *connection {
	groups := share.Groups(a.Addr, cmp.Or(a.Key, a.Identity.ID))
	g := &connection{hub: h, giveUp: giveUp, arrival: &arrival{
		Admission: a,
		id:        h.arrivals.Add(1),
		groups:    groups,
		socket:    socket.New(&h.env, func(bytes int) bool { return h.ration.Take(groups, bytes) }),
		since:     time.Now(),
		uptime:    &h.uptime,
		came:      h.uptime.Load(),
	}}
	g.socket = g.arrival.socket
	g.member.Store(&member{arrival: g.arrival})
	return g
}
