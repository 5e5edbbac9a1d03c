package metrics

import (
	"maps"
	"strconv"

	"github.com/tinyfps/tinyfps/transport"
)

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

// addHub takes no label from a client.
func (r *Report) addHub(s transport.Stats) {
	gauge := func(name, help string, n int, labels ...string) {
		r.Gauge("tinyfps_"+name, help, float64(n), labels...)
	}
	counter := func(name, help string, n uint64, labels ...string) {
		r.Counter("tinyfps_"+name, help, float64(n), labels...)
	}
	truth := map[bool]int{true: 1}

	gauge("rooms", "Running rooms.", s.Rooms)
	gauge("players", "Occupied seats, including bots and held seats.", s.Players)
	gauge("bots", "Seats occupied by bots.", s.Bots)
	gauge("held_seats", "Seats held for disconnected players.", s.Held)
	gauge("spectators", "Connected spectators.", s.Spectators)
	for path, n := range map[string]int{"paced": s.PacedConns, "portable": s.Conns - s.PacedConns} {
		gauge("connections", "Open WebSockets.", n, "path", path)
	}
	gauge("draining", "1 once the hub opens no new rooms.", truth[s.Draining])
	gauge("overloaded", "1 while the hub refuses new rooms for lack of CPU.", truth[s.Overloaded])

	for direction, n := range map[string]uint64{"in": s.FramesIn, "out": s.FramesOut} {
		counter("frames_total", "WebSocket frames.", n, "direction", direction)
	}
	for direction, n := range map[string]uint64{"in": s.BytesIn, "out": s.BytesOut} {
		counter("bytes_total", "Bytes, above TCP and TLS.", n, "direction", direction)
	}
	counter("dropped_inputs_total", "Inputs dropped because a client sent more than one per tick.", s.DroppedInputs)
	counter("skipped_snapshots_total", "Snapshots replaced before a slow client read them.", s.SkippedSnapshots)
	counter("wakes_total", "Wake-ups of rooms.", s.Wakes)
	counter("late_wakes_total", "Wake-ups more than one tick late.", s.LateWakes)
	r.Counter("tinyfps_wake_lateness_seconds_total", "Lateness summed over all wake-ups.", s.Lateness.Seconds())
	counter("checkpoints_total", "Writes of rooms to the store.", s.Checkpoints)
	counter("store_failures_total", "Failures to save, load or delete a room.", s.StoreFailures)
	counter("restored_rooms_total", "Saved rooms that were restored.", s.Restored)
	counter("set_aside_rooms_total", "Saved rooms that could not be restored.", s.SetAside)
	for reason, n := range fromZero(s.Closes, transport.CloseReasons()) {
		counter("closes_total", "Closed connections. Alert on the code, since the reason may be reworded.", n, "code", strconv.Itoa(int(reason.Code)), "reason", reason.Text)
	}
	for status, n := range fromZero(s.Refusals, usualRefusals) {
		counter("refusals_total", "Refused upgrades.", n, "status", strconv.Itoa(status))
	}
}
