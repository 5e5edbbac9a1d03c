package transport

import (
	"net/http"

	"github.com/tinyfps/tinyfps/transport/internal/gate"
	"github.com/tinyfps/tinyfps/transport/internal/ws"
)

var errNoPool = gate.Refusal{Status: http.StatusNotFound, Text: "this server has no such pool of rooms"}

func (h *Hub) asksForList(r *http.Request) bool {
	return len(h.pools) > 0 && !ws.Wanted(r) &&
		(r.Method == http.MethodGet || r.Method == http.MethodHead) && r.URL.Query().Has("list")
}

// serveList answers from a copy that lasts until the next sweep, so the hub's work
// is the same however many ask.
func (h *Hub) serveList(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Add("Vary", "Origin")
	if origin := r.Header.Get("Origin"); origin != "" && allowsOrigin(h.cfg.Origins, r) {
		header.Set("Access-Control-Allow-Origin", origin)
	}
	p := h.pools[r.URL.Query().Get("list")]
	if p == nil {
		h.gate.Refuse(w, errNoPool)
		return
	}
	h.mu.Lock()
	list := p.roomList()
	h.mu.Unlock()
	header.Set("Content-Type", "application/json")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cache-Control", "no-store")
	_, _ = w.Write(list) // Only a reader that has left can fail it.
}
