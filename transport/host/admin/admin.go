// Package admin serves an operator's routes: metrics, profiles, who is in which room,
// kicks and bans. They have no password, so they belong on a listener of their own,
// on loopback or a private network. docs/guides/hosting.md lists them.
package admin

import (
	"cmp"
	"encoding/json"
	"log/slog"
	"net/http"

	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/host/ban"
)

// Config says what the routes act on. Only Hub is required.
type Config struct {
	Hub *transport.Hub
	// Bans, if set, is the list that /bans changes. The hub's Admit must consult it.
	Bans *ban.List
	// Metrics, if set, is served at /metrics.
	Metrics http.Handler
	// Name, if set, is a domain name by which operators reach the routes. Addresses
	// and names with no dot, such as localhost, always work.
	Name string
	// Logger hears of each kick and ban. Nil is [slog.Default].
	Logger *slog.Logger
}

// Handler returns the routes. All but /metrics refuse a sender with a public address.
// No web page of another origin can use them, even by DNS rebinding.
func Handler(cfg Config) http.Handler {
	cfg.Logger = cmp.Or(cfg.Logger, slog.Default())
	private := http.NewServeMux()
	private.HandleFunc("GET /{$}", cfg.listRooms) // The log gives this URL.
	private.HandleFunc("GET /rooms", cfg.listRooms)
	private.HandleFunc("GET /clients", cfg.listClients)
	private.HandleFunc("POST /kick", cfg.kick)
	if cfg.Bans != nil {
		private.HandleFunc("GET /bans", cfg.listBans)
		private.HandleFunc("POST /bans", cfg.addBan)
		private.HandleFunc("DELETE /bans", cfg.liftBan)
	}
	addProfiles(private)
	return Guard(cfg.Name, private, cfg.Metrics)
}

// Guard protects private routes of your own as [Handler] does its own, and serves metrics
// beside them unless that is nil. name is as [Config.Name].
func Guard(name string, private, metrics http.Handler) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("/", operatorsOnly(name, private))
	if metrics != nil {
		// Prometheus may scrape from anywhere, by any name, and learns no room or player.
		mux.Handle("GET /metrics", metrics)
	}
	return notFromOtherOrigins(mux)
}

func (c Config) listRooms(w http.ResponseWriter, _ *http.Request) {
	type entry struct {
		Name       string `json:"name"`
		Players    int    `json:"players"`
		Bots       int    `json:"bots"`
		Held       int    `json:"held"`
		Spectators int    `json:"spectators"`
	}
	list := []entry{}
	for _, r := range c.Hub.Rooms() {
		list = append(list, entry{r.Name, r.Players, r.Bots, r.Held, r.Spectators})
	}
	writeJSON(w, list)
}

func writeJSON(w http.ResponseWriter, v any) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(v) // Only a reader that has left can fail it.
}
