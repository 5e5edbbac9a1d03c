package transport

import (
	"cmp"
	"errors"
	"net/http"
	"net/netip"
	"strings"

	"github.com/tinyfps/tinyfps/transport/internal/gate"
	"github.com/tinyfps/tinyfps/transport/internal/ws"
)

// Admit is the first half of ServeHTTP, for code that routes requests between hubs. It checks the handshake
// and the Origin header, and calls [Config.Admit]. If it returns false, it has already answered the request
// with a refusal or a room list.
func (h *Hub) Admit(w http.ResponseWriter, r *http.Request) (Admission, bool) {
	if r.Method == http.MethodHead && r.URL.RawQuery == "_probe" { // A browser asks this before it reconnects.
		w.WriteHeader(http.StatusNoContent)
		return Admission{}, false
	}
	if h.asksForList(r) {
		h.serveList(w, r)
		return Admission{}, false
	}
	if refusal, bad := errors.AsType[gate.Refusal](ws.Check(w.Header(), r)); bad {
		h.gate.Refuse(w, refusal)
		return Admission{}, false
	}
	if !allowsOrigin(h.cfg.Origins, r) {
		h.gate.Log.Warn("refused an origin that is neither the request's host nor in Config.Origins",
			"origin", clip(r.Header.Get("Origin"), 100), "host", clip(r.Host, 100))
		ws.Refuse(w, r, h.gate, gate.Refusal{Status: http.StatusForbidden, Text: "this origin may not connect"})
		return Admission{}, false
	}
	a, err := h.admission(r)
	if err != nil {
		h.refuse(w, r, err)
		return Admission{}, false
	}
	return a, true
}

// admission is what a request asks for, as [Config.Admit] changes it.
func (h *Hub) admission(r *http.Request) (Admission, error) {
	r, lastRoom := ws.Unmarked(r)
	asked := Admission{Room: roomName(r.URL.Path), Addr: remoteAddr(r)}
	if len(h.pools) > 0 && strings.TrimPrefix(r.URL.Path, "/") == "" {
		asked.Pool = r.URL.Query().Get("pool")
	}
	asked.Public = lastRoom == asked.Room && h.pools[poolOf(lastRoom)] != nil
	a := asked
	if h.cfg.Admit != nil {
		if err := h.cfg.Admit(r, &a); err != nil {
			return a, err
		}
	}
	if asked.Public && a.Room != asked.Room {
		a.Public = false
	}
	if a.Pool != "" && poolOf(a.Room) == a.Pool {
		a.Pool, a.Public = "", true
	} else if a.Room != asked.Room && a.Pool == asked.Pool {
		a.Pool = ""
	}
	if h.pools[a.Pool] != nil && poolOf(lastRoom) == a.Pool { // Admit allows any room of this pool.
		a.Room, a.Pool, a.Public = lastRoom, "", true
	}
	a.Room = cmp.Or(a.Room, defaultRoom)
	return a, nil
}

// remoteAddr takes RemoteAddr with or without a port, since middleware that reads a
// proxy's header leaves none. It is the zero Addr on a Unix socket.
func remoteAddr(r *http.Request) netip.Addr {
	if withPort, err := netip.ParseAddrPort(r.RemoteAddr); err == nil {
		return withPort.Addr().Unmap().WithZone("")
	}
	addr, _ := netip.ParseAddr(r.RemoteAddr)
	return addr.Unmap().WithZone("")
}

// refuse answers with the refusal in err. Any other error stays out of the answer.
func (h *Hub) refuse(w http.ResponseWriter, r *http.Request, err error) {
	refusal := gate.Refusal{Status: http.StatusForbidden, Text: "refused"}
	if own, ok := errors.AsType[Refusal](err); ok {
		refusal = gate.Refusal(own)
	} else if own, ok := errors.AsType[*Refusal](err); ok {
		refusal = gate.Refusal(*own)
	} else {
		errors.As(err, &refusal)
	}
	h.gate.Log.Info("refused a connection", "err", clip(err.Error(), 500))
	ws.Refuse(w, r, h.gate, refusal)
}
