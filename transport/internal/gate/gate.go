// Package gate decides whether a host can take one more connection, and answers
// those that it cannot. A hub has one gate, which every way into that hub shares,
// so that they all count against the same caps. It knows nothing of WebSocket.
package gate

import (
	"cmp"
	"log/slog"
	"maps"
	"net/http"
	"slices"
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

	overloaded atomic.Bool
	warned     sync.Map // by message

	mu       sync.Mutex
	conns    int
	perKey   map[string]int
	held     map[string][]Seat // by key, seats that have outlived their connections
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
		Log:      slog.New(newLogLimiter(cmp.Or(log, slog.Default()).Handler())),
		perKey:   map[string]int{},
		held:     map[string][]Seat{},
		refusals: map[int]uint64{},
	}
	if fit := connsThatFit(fileLimit(), 1); limits.Conns > fit {
		g.Log.Warn("Limits.Conns is more than the limit on open files allows, so a full host will hang; raise ulimit -n", "conns", limits.Conns, "fit", fit)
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

// A Pass is one connection's place under the caps.
type Pass struct {
	gate *Gate
	key  string
	left bool // guarded by the gate's mu
}

// A Seat may stay taken after its connection has gone. It must not block.
type Seat interface {
	Seated() bool
}

// Enter counts a connection until its pass leaves. An empty key has no cap of
// its own. The error is a [Refusal].
func (g *Gate) Enter(key string) (*Pass, error) {
	if g.Limits.ConnsPerKey == 0 {
		key = ""
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	switch {
	case g.conns >= g.Limits.Conns:
		return nil, errConns
	case key != "" && g.keyIsSpent(key):
		return nil, errKey
	}
	g.conns++
	g.perKey[key]++
	return &Pass{gate: g, key: key}, nil
}

// Leave gives the place back. If seat is not nil, it counts against the key for
// as long as it is held. Only the first call counts.
func (p *Pass) Leave(seat Seat) {
	g := p.gate
	g.mu.Lock()
	defer g.mu.Unlock()
	if p.left {
		return
	}
	p.left = true
	g.conns--
	if g.perKey[p.key]--; g.perKey[p.key] == 0 {
		delete(g.perKey, p.key)
	}
	if p.key != "" && seat != nil && seat.Seated() {
		g.held[p.key] = append(g.held[p.key], seat)
	}
}

// keyIsSpent counts a key's held seats too, or one connection at a time could
// fill any number of seats and rooms. They have an allowance of their own, so
// that a key at its cap can still resume.
func (g *Gate) keyIsSpent(key string) bool {
	live, limit := g.perKey[key], g.Limits.ConnsPerKey
	return live >= limit || live+g.heldSeats(key) >= 2*limit
}

// heldSeats also forgets the key's seats that were resumed or have expired.
func (g *Gate) heldSeats(key string) int {
	seats := slices.DeleteFunc(g.held[key], func(s Seat) bool { return !s.Seated() })
	if g.held[key] = seats; len(seats) == 0 {
		delete(g.held, key)
	}
	return len(seats)
}

// ForgetFreedSeats lets go of the keys that have not come back. Call it now and
// then.
func (g *Gate) ForgetFreedSeats() {
	g.mu.Lock()
	defer g.mu.Unlock()
	for key := range g.held {
		g.heldSeats(key)
	}
}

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
