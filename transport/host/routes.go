package host

import (
	"fmt"
	"net/http"
	"strings"

	"github.com/tinyfps/tinyfps/transport"
)

// Routes sends WebSocket upgrades at any path, and requests for a room list ("/?list=POOL"), to hub. It sends
// all other requests to page. hub may also be a cluster's node.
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

// Health adds health checks to next. /healthz always answers 200. /readyz answers 503 while the hub is
// draining or overloaded, and 200 otherwise.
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
