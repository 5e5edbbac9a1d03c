package main

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"net/http"
	"strings"

	"github.com/tinyfps/tinyfps/transport/cluster"
	"github.com/tinyfps/tinyfps/transport/web"
)

// publicRoutes has no ServeMux, which would redirect room names such as "a//b".
func publicRoutes(node *cluster.Node) http.Handler {
	page := web.Handler(web.Config{})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch path := r.URL.Path; {
		case strings.EqualFold(r.Header.Get("Upgrade"), "websocket"):
			node.ServeHTTP(w, r)
		case path == "/readyz" && node.Stats().Draining:
			http.Error(w, "draining", http.StatusServiceUnavailable)
		case path == "/readyz" && !node.Stats().Leased:
			http.Error(w, "no lease", http.StatusServiceUnavailable)
		case path == "/readyz", path == "/healthz":
			fmt.Fprintln(w, "ok")
		default:
			page.ServeHTTP(w, r)
		}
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
func adminRoutes(node *cluster.Node) http.Handler {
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
	return mux
}
