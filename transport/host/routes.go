package host

import (
	"fmt"
	"net/http"
	"strings"

	"github.com/tinyfps/tinyfps/transport"
)

// Routes takes a WebSocket upgrade at any path as the room of that name, and "/?list"
// as a request for a pool's rooms. It leaves the rest to page. hub may be a cluster's node.
func Routes(hub, page http.Handler) http.Handler {
	// A ServeMux would redirect room names such as "a//b".
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if isUpgrade(r) || r.URL.Path == "/" && r.URL.Query().Has("list") {
			hub.ServeHTTP(w, r)
		} else {
			page.ServeHTTP(w, r)
		}
	})
}

// Health answers /healthz with 200 for as long as the program serves, and /readyz with
// 503 while the hub drains or is overloaded. Other requests go to next.
func Health(hub *transport.Hub, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.URL.Path == "/readyz" && !isUpgrade(r):
			writeReadiness(w, hub.Stats())
		case r.URL.Path == "/healthz" && !isUpgrade(r):
			fmt.Fprintln(w, "ok")
		default:
			next.ServeHTTP(w, r)
		}
	})
}

func writeReadiness(w http.ResponseWriter, s transport.Stats) {
	switch {
	case s.Draining:
		http.Error(w, "draining", http.StatusServiceUnavailable)
	case s.Overloaded:
		http.Error(w, "overloaded", http.StatusServiceUnavailable)
	default:
		fmt.Fprintln(w, "ok")
	}
}

func isUpgrade(r *http.Request) bool { return strings.EqualFold(r.Header.Get("Upgrade"), "websocket") }
