// Package transport serves rooms over WebSocket. Its [Hub] is an [http.Handler] that runs one room for each
// path.
//
// Package transport/host is a complete server around a hub. docs/guides/hosting.md covers authentication and
// deployment, and docs/reference/limits.md covers the limits and eviction.
package transport

import (
	"context"
	"maps"
	"math"
	"slices"
	"sync/atomic"
	"time"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/transport/internal/gate"
	"github.com/tinyfps/tinyfps/transport/internal/phase"
	"github.com/tinyfps/tinyfps/transport/internal/share"
	"github.com/tinyfps/tinyfps/transport/internal/socket"
	"github.com/tinyfps/tinyfps/transport/internal/ws"
)

// A Hub accepts WebSocket upgrades, and connects each client to the room that the request's path names. A room
// opens with its first connection, and closes when it has no connection or held seat left. Use
// [http.StripPrefix] to mount a hub under a prefix. Its methods are safe for concurrent use.
//
// Middleware that wraps the [http.ResponseWriter] must give the wrapper an Unwrap or a Hijack method. Headers
// that middleware sets are sent with the upgrade response.
//
// [http.Server.Shutdown] does not close WebSocket connections, so call [Hub.Shutdown] too.
type Hub struct {
	cfg       Config
	gate      *gate.Gate
	env       socket.Env
	clock     clock
	wakeStats wakeStats
	pools     map[string]*pool // The map does not change.
	pacer     *pacer
	storage   *storage // nil without Config.Store
	ration    share.Ration
	life      context.Context // ended by Shutdown
	quit      context.CancelFunc
	arrivals  atomic.Uint64 // connections so far
	uptime    atomic.Int64  // the time that the sweeps have counted

	mu        gate.Monitor // changes when a room or a socket goes
	rooms     map[string]*entry
	sockets   map[*socket.Socket]struct{}
	opened    int // rooms so far
	evicted   int // rooms that have been taken back, and have yet to close
	stopSweep func()
	sweptAt   time.Time
	draining  bool
	closed    bool

	// Who holds the rooms and the CPU, also under mu.
	roomSurveys, cpuSurveys share.Cache[surveyedRoom]
	swaps                   struct{ others, majority int } // since the last sweep: see maxSwaps
	allCores                float64                        // what a room's use of the CPU is a share of

	// The rooms in the store: see restore.go.
	listing, restoring slots           // one look at the store at a time
	stopWatch          func()          // under mu: nil unless the timer of those looks runs
	toRestore          map[string]bool // under mu: what that has found, and has yet to restore
	settledAt          time.Duration   // under mu, by uptime: see settleTime

	// What ended rooms and sockets have left behind, also under mu.
	droppedInputs uint64
	closes        map[proto.Reason]uint64
}

func init() { gate.Of = func(hub any) *gate.Gate { return hub.(*Hub).gate } }

// NewHub returns a hub, or an error if cfg is invalid. The hub starts no goroutine until a client connects or
// [Hub.Restore] is called.
func NewHub(cfg Config) (*Hub, error) {
	if err := cfg.check(); err != nil {
		return nil, err
	}
	g, err := gate.New(gate.Limits(cfg.Limits), cfg.Logger)
	if err != nil {
		return nil, err
	}
	pools := map[string]*pool{}
	for _, name := range cfg.Pools {
		pools[name] = &pool{name: name}
	}
	h := &Hub{
		pools:    pools,
		cfg:      cfg,
		gate:     g,
		env:      socket.Env{Limits: &g.Limits, Parsers: ws.NewParsers(g.Limits.MessageBytes, g.Log), Portable: cfg.Portable},
		clock:    clock{every: cfg.Every, epoch: phase.Epoch()},
		allCores: math.Inf(1),
		rooms:    map[string]*entry{},
		sockets:  map[*socket.Socket]struct{}{},
		closes:   map[proto.Reason]uint64{},
	}
	h.life, h.quit = context.WithCancel(context.Background())
	if cfg.Every == nil {
		h.pacer = newPacer()
	}
	if cfg.Store != nil {
		h.storage = newStorage(cfg.Store, g.Log)
		h.listing, h.restoring, h.toRestore = make(slots, 1), make(slots, 1), map[string]bool{}
	}
	return h, nil
}

func (h *Hub) allSockets() []*socket.Socket {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.AppendSeq(make([]*socket.Socket, 0, len(h.sockets)), maps.Keys(h.sockets))
}
