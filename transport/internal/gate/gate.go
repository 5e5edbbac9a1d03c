// Package gate decides whether a host can take one more connection, and answers
// those that it cannot. A hub has one gate, which every way into that hub shares,
// so that they all count against the same caps. It knows nothing of WebSocket.
package gate

import (
	"log/slog"
	"maps"
	"net/http"
	"sync"
	"sync/atomic"
)

// Of returns the gate of a *transport.Hub. Package transport sets it, so that
// the packages beside it share the gate without its becoming API.
var Of func(hub any) *Gate

// A Gate counts a host's connections and refusals. Its methods are safe for
// concurrent use, and its fields do not change.
type Gate struct {
	Limits Limits // with their defaults
	// Log takes at most ten records of one message in a minute.
	Log *slog.Logger
	*Door

	overloaded atomic.Bool
	warned     sync.Map // by message

	mu       sync.Mutex
	refusals map[int]uint64
}

// New makes a gate. A nil logger is [slog.Default].
func New(limits Limits, log *slog.Logger) (*Gate, error) {
	limits, err := limits.WithDefaults()
	if err != nil {
		return nil, err
	}
	g := &Gate{
		Limits:   limits,
		Log:      LimitLog(log, 10),
		Door:     newDoor(limits),
		refusals: map[int]uint64{},
	}
	if fit := connsThatFit(FileLimit(), 1); limits.Conns > fit {
		g.Log.Warn("Limits.Conns is more than the limit on open files allows, so a full server will hang; raise ulimit -n", "conns", limits.Conns, "fit", fit)
	}
	return g, nil
}

// WarnOnce logs a fault of the host's set-up the first time that it shows.
func (g *Gate) WarnOnce(message string, args ...any) {
	if _, before := g.warned.LoadOrStore(message, true); !before {
		g.Log.Warn(message, args...)
	}
}

// Overloaded reports whether the host is too late with its rooms to open another.
func (g *Gate) Overloaded() bool { return g.overloaded.Load() }

// SetOverloaded is for the hub, which times its rooms.
func (g *Gate) SetOverloaded(overloaded bool) { g.overloaded.Store(overloaded) }

// Refuse answers a request with a refusal, and counts it.
func (g *Gate) Refuse(w http.ResponseWriter, r Refusal) { g.Count(r).answer(w) }

// Count is for a refusal that is answered in another way. It returns what to say.
func (g *Gate) Count(r Refusal) Refusal {
	r = r.valid()
	g.mu.Lock()
	defer g.mu.Unlock()
	g.refusals[r.Status]++
	return r
}

// Refusals counts the refusals so far by status.
func (g *Gate) Refusals() map[int]uint64 {
	g.mu.Lock()
	defer g.mu.Unlock()
	return maps.Clone(g.refusals)
}
