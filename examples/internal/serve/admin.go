package serve

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/pprof"
	"slices"
	"strings"

	"github.com/tinyfps/tinyfps/transport"
)

func adminRoutes(hub *transport.Hub) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /metrics", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
		writeMetrics(w, hub.Stats())
	})
	mux.HandleFunc("GET /rooms", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		writeRooms(w, hub.Rooms())
	})
	mux.HandleFunc("/debug/pprof/", pprof.Index)
	mux.HandleFunc("/debug/pprof/profile", pprof.Profile)
	mux.HandleFunc("/debug/pprof/symbol", pprof.Symbol)
	mux.HandleFunc("/debug/pprof/trace", pprof.Trace)
	return mux
}

func writeRooms(w io.Writer, rooms []transport.RoomInfo) {
	type entry struct {
		Name       string `json:"name"`
		Players    int    `json:"players"`
		Bots       int    `json:"bots"`
		Held       int    `json:"held"`
		Spectators int    `json:"spectators"`
	}
	list := make([]entry, len(rooms))
	for i, r := range rooms {
		list[i] = entry{r.Name, r.Players, r.Bots, r.Held, r.Spectators}
	}
	_ = json.NewEncoder(w).Encode(list) // Only a reader that has left can fail it.
}

// usualRefusals are the statuses that a hub and the examples refuse with.
var usualRefusals = []int{400, 401, 403, 404, 405, 408, 426, 429, 500, 503, 505}

// fromZero adds the known keys that counts lacks. A series that began with its
// first event would hide that event from Prometheus's increase().
func fromZero[K comparable](counts map[K]uint64, known []K) map[K]uint64 {
	all := map[K]uint64{}
	for _, key := range known {
		all[key] = 0
	}
	maps.Copy(all, counts)
	return all
}

// writeMetrics uses Prometheus's text format. No label comes from a client.
func writeMetrics(w io.Writer, s transport.Stats) {
	// Each sample is its labels, if any, and its value.
	family := func(name, help string, samples ...string) {
		kind := "gauge"
		if strings.HasSuffix(name, "_total") {
			kind = "counter"
		}
		fmt.Fprintf(w, "# HELP tinyfps_%[1]s %[2]s\n# TYPE tinyfps_%[1]s %[3]s\n", name, help, kind)
		slices.Sort(samples)
		for _, sample := range samples {
			fmt.Fprintf(w, "tinyfps_%s%s\n", name, sample)
		}
	}
	plain := func(v any) string { return fmt.Sprint(" ", v) }
	by := func(label string, value, v any) string { return fmt.Sprintf(`{%s="%v"} %v`, label, value, v) }
	truth := map[bool]string{false: " 0", true: " 1"}

	var closes, refusals []string
	for reason, n := range fromZero(s.Closes, transport.CloseReasons()) {
		closes = append(closes, fmt.Sprintf(`{code="%d",reason=%q} %d`, reason.Code, reason.Text, n))
	}
	for status, n := range fromZero(s.Refusals, usualRefusals) {
		refusals = append(refusals, by("status", status, n))
	}
	family("rooms", "Running rooms.", plain(s.Rooms))
	family("players", "Filled seats, with bots and held ones.", plain(s.Players))
	family("bots", "Seats that bots fill.", plain(s.Bots))
	family("held_seats", "Seats that wait for a resume.", plain(s.Held))
	family("spectators", "Clients that watch.", plain(s.Spectators))
	family("connections", "Open WebSockets.", by("path", "paced", s.PacedConns), by("path", "portable", s.Conns-s.PacedConns))
	family("draining", "1 once the hub opens no new rooms.", truth[s.Draining])
	family("overloaded", "1 while the rooms are too late for the hub to open another.", truth[s.Overloaded])
	family("frames_total", "WebSocket frames.", by("direction", "in", s.FramesIn), by("direction", "out", s.FramesOut))
	family("bytes_total", "Bytes, above TCP and TLS.", by("direction", "in", s.BytesIn), by("direction", "out", s.BytesOut))
	family("dropped_inputs_total", "Inputs that found their bank empty.", plain(s.DroppedInputs))
	family("skipped_snapshots_total", "Snapshots replaced before a slow client took them.", plain(s.SkippedSnapshots))
	family("wakes_total", "Wake-ups of rooms.", plain(s.Wakes))
	family("late_wakes_total", "Wake-ups more than one tick late.", plain(s.LateWakes))
	family("wake_lateness_seconds_total", "Lateness summed over all wake-ups.", plain(s.Lateness.Seconds()))
	family("closes_total", "Ended connections.", closes...)
	family("refusals_total", "Refused upgrades.", refusals...)
}
