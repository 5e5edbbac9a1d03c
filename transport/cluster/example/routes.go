package main

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"net"
	"net/http"

	"github.com/tinyfps/tinyfps/transport/cluster"
	"github.com/tinyfps/tinyfps/transport/host"
	"github.com/tinyfps/tinyfps/transport/host/admin"
	"github.com/tinyfps/tinyfps/transport/host/metrics"
	"github.com/tinyfps/tinyfps/transport/web"
)

// pool names the rooms of quick play.
const pool = "quick"

// publicRoutes adds what only a node knows to the health checks of its hub.
func publicRoutes(node *cluster.Node) http.Handler {
	rest := host.Health(node.Hub(), web.Handler(web.Config{Pool: pool}))
	return host.Routes(node, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch asked := r.URL.Path == "/readyz"; {
		case asked && node.Stats().Draining:
			http.Error(w, "draining", http.StatusServiceUnavailable)
		case asked && !node.Stats().Leased:
			http.Error(w, "no lease", http.StatusServiceUnavailable)
		default:
			rest.ServeHTTP(w, r)
		}
	}))
}

// nodeMetrics serves those of the node's hub, and the node's own.
func nodeMetrics(node *cluster.Node) http.Handler {
	return metrics.Handler(node.Hub(), func(r *metrics.Report) {
		s, truth := node.Stats(), map[bool]float64{true: 1}
		r.Gauge("tinyfps_forwarded", "Connections that are relayed to other nodes.", float64(s.Forwarded))
		r.Gauge("tinyfps_leased", "1 while the node may run rooms.", truth[s.Leased])
		// A node drains without telling its hub, so this adds to the hub's 0.
		r.Gauge("tinyfps_draining", "1 once the node opens no new rooms.", truth[s.Draining && !node.Hub().Stats().Draining])
	})
}

type listedRoom struct {
	Name       string `json:"name"`
	Node       string `json:"node"`
	Players    int    `json:"players"`
	Held       int    `json:"held"`
	Spectators int    `json:"spectators"`
}

// adminRoutes are private, since room names are secrets.
func adminRoutes(node *cluster.Node, addr string) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /rooms", func(w http.ResponseWriter, r *http.Request) {
		rooms, err := node.Rooms(r.Context())
		list := make([]listedRoom, len(rooms))
		for i, r := range rooms {
			list[i] = listedRoom{r.Name, r.Node, r.Players, r.Held, r.Spectators}
		}
		w.Header().Set("Content-Type", "application/json")
		if err != nil {
			slog.Warn("the list of rooms is incomplete", "err", err)
			w.WriteHeader(http.StatusBadGateway)
		}
		_ = json.NewEncoder(w).Encode(list) // Only a reader that has left can fail it.
	})
	mux.HandleFunc("GET /owner", func(w http.ResponseWriter, r *http.Request) {
		switch owner, err := node.Owner(r.Context(), r.FormValue("room")); {
		case err != nil:
			http.Error(w, err.Error(), http.StatusBadGateway)
		case owner == "":
			http.Error(w, "no node has that room", http.StatusNotFound)
		default:
			fmt.Fprintln(w, owner)
		}
	})
	name, _, _ := net.SplitHostPort(addr)
	return admin.Guard(name, mux, nodeMetrics(node))
}
