// Package transport hosts rooms over WebSocket. Its [Hub] is an [http.Handler]
// with one room per path, and gws does the handshake and parses the frames.
//
// docs/hosting.md covers limits, admission, draining and proxies.
package transport

import (
	"context"
	"maps"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/lxzan/gws"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
)

// A Hub takes a WebSocket upgrade at any path as a connection to the room of
// that name. A room opens with its first connection and goes with its last.
// Mount it under a prefix with [http.StripPrefix]. Its methods are safe for
// concurrent use.
//
// [http.Server.Shutdown] does not reach WebSocket connections, so call
// [Hub.Shutdown] too.
type Hub struct {
	cfg      Config
	upgrader *gws.Upgrader
	epoch    time.Time
	quit     chan struct{} // closed by Shutdown
	counters counters

	mu        sync.Mutex
	rooms     map[string]*home
	sockets   map[*socket]struct{}
	perKey    map[string]int
	held      map[string][]*room.Peer // by key, those whose seats may outlive their sockets
	opened    int                     // rooms so far
	timers    int                     // goroutines of real timers
	stopSweep func()
	draining  bool
	closed    bool
	shrunk    chan struct{} // closed when a room, socket or timer goes, if anyone waits
	past      history
}

// NewHub makes a hub. It starts no goroutine until a client connects.
func NewHub(cfg Config) (*Hub, error) {
	cfg, err := cfg.withDefaults()
	if err != nil {
		return nil, err
	}
	return &Hub{
		cfg:      cfg,
		upgrader: newUpgrader(cfg.Limits.MessageBytes),
		epoch:    time.Now(),
		quit:     make(chan struct{}),
		rooms:    map[string]*home{},
		sockets:  map[*socket]struct{}{},
		perKey:   map[string]int{},
		held:     map[string][]*room.Peer{},
		past:     history{closes: map[proto.Reason]uint64{}, refusals: map[int]uint64{}},
	}, nil
}

// ServeHTTP is [Hub.Admit] followed by [Hub.Serve].
func (h *Hub) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if a, ok := h.Admit(w, r); ok {
		h.Serve(w, r, a)
	}
}

// Drain stops the hub from opening rooms, for good, and waits until the running
// ones have ended or ctx is done. Those still take joins and resumes.
func (h *Hub) Drain(ctx context.Context) error {
	h.mu.Lock()
	h.draining = true
	h.mu.Unlock()
	return h.wait(ctx, func() bool { return len(h.rooms) == 0 })
}

// Shutdown closes every connection with [proto.GoingAway], refuses new ones, and
// waits for the hub's rooms and goroutines to end. A client that does not answer
// is cut off after a second. If ctx ends first, all are cut off at once and the
// result is ctx's error. Shutdown may be called more than once.
func (h *Hub) Shutdown(ctx context.Context) error {
	h.mu.Lock()
	first := !h.closed
	h.draining, h.closed = true, true
	h.mu.Unlock()
	// Sockets are closed from here, since a room may be stuck in a hook.
	for _, s := range h.allSockets() {
		s.end(proto.GoingAway)
	}
	if first {
		close(h.quit)
	}
	err := h.wait(ctx, func() bool { return len(h.rooms)+len(h.sockets)+h.timers == 0 })
	if err != nil {
		for _, s := range h.allSockets() {
			s.cut()
		}
	}
	return err
}

// wait returns when done, which runs under h.mu, holds.
func (h *Hub) wait(ctx context.Context, done func() bool) error {
	for {
		h.mu.Lock()
		if done() {
			h.mu.Unlock()
			return nil
		}
		if h.shrunk == nil {
			h.shrunk = make(chan struct{})
		}
		shrunk := h.shrunk
		h.mu.Unlock()
		select {
		case <-shrunk:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// shrink runs remove under h.mu and tells those who wait.
func (h *Hub) shrink(remove func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	remove()
	if h.shrunk != nil {
		close(h.shrunk)
		h.shrunk = nil
	}
}

func (h *Hub) allSockets() []*socket {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.AppendSeq(make([]*socket, 0, len(h.sockets)), maps.Keys(h.sockets))
}
