package transport

import (
	"cmp"
	"errors"
	"net/http"

	"github.com/tinyfps/tinyfps/transport/internal/gate"
	"github.com/tinyfps/tinyfps/transport/internal/ws"
)

// Admit is the first half of ServeHTTP, for code that routes between hubs. It
// checks the handshake and the Origin and runs [Config.Admit]. If it reports
// false it has answered the request.
func (h *Hub) Admit(w http.ResponseWriter, r *http.Request) (Admission, bool) {
	a := Admission{Room: roomName(r.URL.Path)}
	err := ws.Check(w.Header(), r)
	if err == nil && !allowsOrigin(h.cfg.Origins, r) {
		err = Refusal{http.StatusForbidden, "this origin may not connect"}
		h.gate.Log.Warn("refused an origin that is neither the request's host nor in Config.Origins",
			"origin", clip(r.Header.Get("Origin"), 100), "host", clip(r.Host, 100))
	}
	if err == nil && h.cfg.Admit != nil {
		err = h.cfg.Admit(r, &a)
	}
	if err != nil {
		h.refuse(w, err)
		return Admission{}, false
	}
	a.Room = cmp.Or(a.Room, defaultRoom)
	return a, true
}

// refuse answers with the refusal in err. Any other error stays out of the answer.
func (h *Hub) refuse(w http.ResponseWriter, err error) {
	refusal := gate.Refusal{Status: http.StatusForbidden, Text: "refused"}
	if r, ok := errors.AsType[Refusal](err); ok {
		refusal = gate.Refusal(r)
	} else if r, ok := errors.AsType[*Refusal](err); ok {
		refusal = gate.Refusal(*r)
	} else if !errors.As(err, &refusal) {
		h.gate.Log.Info("refused a connection", "err", err)
	}
	h.gate.Refuse(w, refusal)
}
