// Package admin serves an operator's routes: metrics, profiles, lists of rooms and clients, kicks and bans.
// The routes have no password, so serve them on a separate listener, on loopback or a private network.
// docs/guides/hosting.md lists them.
package admin

import (
	"cmp"
	"encoding/json"
	"log/slog"
	"net/http"

	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/host/ban"
)

// Config configures the admin routes. Only Hub is required.
type Config struct {
	Hub *transport.Hub
	// Bans, if set, is the list that /bans shows and changes. The hub's Admit must call [ban.List.Admit].
	Bans *ban.List
	// Metrics, if set, is served at /metrics.
	Metrics http.Handler
	// Name, if set, is a host name under which operators reach the routes. IP addresses and names without a
	// dot, such as localhost, always work. Other names are refused, to prevent DNS rebinding.
	Name string
	// Logger records each kick and ban. Nil means [slog.Default].
	Logger *slog.Logger
}

// Handler returns the admin routes. Every route except /metrics refuses requests from public addresses. All
// routes refuse cross-origin requests from browsers.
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

// Guard gives your own private routes the protection that [Handler] has. It also serves metrics at /metrics,
// unless metrics is nil. name has the meaning of [Config.Name].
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
