package main

import (
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"strings"

	"github.com/tinyfps/tinyfps/transport/cluster"
	"github.com/tinyfps/tinyfps/transport/web"
)

// publicRoutes has no ServeMux, which would redirect room names such as "a//b".
func publicRoutes(node *cluster.Node) http.Handler {
	page := web.Handler(web.Config{Pool: pool})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch path := r.URL.Path; {
		case strings.EqualFold(r.Header.Get("Upgrade"), "websocket"), path == "/" && r.URL.Query().Has("list"):
			node.ServeHTTP(w, r)
		case path == "/readyz":
			if why := unready(node.Stats()); why != "" {
				http.Error(w, why, http.StatusServiceUnavailable)
				return
			}
			fallthrough
		case path == "/healthz":
			fmt.Fprintln(w, "ok")
		default:
			page.ServeHTTP(w, r)
		}
	})
}

// unready says why a balancer should send the node no players, if there is a reason.
func unready(s cluster.Stats) string {
	switch {
	case s.Draining:
		return "draining"
	case !s.Leased:
		return "no lease"
	case s.Overloaded:
		return "overloaded"
	}
	return ""
}

// writeGauges says how the node stands, in Prometheus's text format.
func writeGauges(w io.Writer, s cluster.Stats) {
	truth := map[bool]int{true: 1}
	for _, g := range []struct {
		name  string
		value int
	}{
		{"rooms", s.Rooms},
		{"players", s.Players},
		{"forwarded", s.Forwarded},
		{"leased", truth[s.Leased]},
		{"draining", truth[s.Draining]},
		{"overloaded", truth[s.Overloaded]},
	} {
		fmt.Fprintf(w, "# TYPE tinyfps_%[1]s gauge\ntinyfps_%[1]s %[2]d\n", g.name, g.value)
	}
}

type listedRoom struct {
	Name       string `json:"name"`
	Node       string `json:"node"`
	Players    int    `json:"players"`
	Held       int    `json:"held"`
	Spectators int    `json:"spectators"`
}

// adminRoutes are private, since room names are secrets.
func adminRoutes(node *cluster.Node) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /metrics", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/plain; version=0.0.4")
		writeGauges(w, node.Stats())
	})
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
	return mux
}
