// Package cluster spreads rooms over several nodes. A player may arrive at any
// [Node] and ends up in the one room of that name: the node claims the room in a
// NATS key-value bucket, or forwards the connection to the node that has.
//
// docs/cluster.md covers running a cluster, and what each failure does.
package cluster

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tinyfps/tinyfps/transport"
)

// A Node is a [transport.Hub] that shares its room names with other nodes. Mount
// it as you would the hub. Its methods are safe for concurrent use.
type Node struct {
	cfg    Config
	hub    *transport.Hub
	store  *store
	peers  *peers
	hops   *http.Server
	log    *logger
	term   atomic.Pointer[term] // the latest
	untidy atomic.Bool          // a write failed, and may have left a claim behind

	leaving context.Context // done when Shutdown begins
	leave   context.CancelFunc
	ctx     context.Context // done when the rooms have closed, or Shutdown gives up
	stop    context.CancelFunc
	tasks   sync.WaitGroup
	retire  sync.Once

	mu       sync.Mutex
	claims   map[string]*claim
	visits   map[*visit]struct{}
	perKey   map[string]int
	refusals map[int]uint64
	draining bool
	stopped  bool          // no more tasks may start
	change   chan struct{} // closed when a claim or a visit goes, if anyone waits
}

// New connects to NATS, takes a lease and listens for other nodes. The context
// bounds only that. Call [Node.Shutdown] when done.
func New(ctx context.Context, cfg Config) (*Node, error) {
	cfg, err := cfg.withDefaults()
	if err != nil {
		return nil, err
	}
	n := &Node{
		cfg:      cfg,
		log:      &logger{out: cfg.Hub.Logger, last: map[string]time.Time{}},
		claims:   map[string]*claim{},
		visits:   map[*visit]struct{}{},
		perKey:   map[string]int{},
		refusals: map[int]uint64{},
	}
	cfg.Hub.Lease = n.leaseRoom
	if n.hub, err = transport.NewHub(cfg.Hub); err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", cfg.HopAddr)
	if err != nil {
		return nil, fmt.Errorf("cluster: cannot listen on Config.HopAddr: %w", err)
	}
	n.cfg.Advertise = cmp.Or(cfg.Advertise, listener.Addr().String())
	n.cfg.Name = cmp.Or(cfg.Name, n.cfg.Advertise)
	if err := n.join(ctx); err != nil {
		listener.Close()
		return nil, err
	}
	n.leaving, n.leave = context.WithCancel(context.Background())
	n.ctx, n.stop = context.WithCancel(context.Background())
	n.hops = n.newHopServer()
	n.tasks.Go(func() { _ = n.hops.Serve(listener) }) // It ends with Close.
	n.tasks.Go(n.keepLease)
	n.tasks.Go(n.watchPeers)
	n.tasks.Go(n.keepTidy)
	return n, nil
}

func (n *Node) join(ctx context.Context) (err error) {
	if n.store, err = openStore(ctx, &n.cfg, n.log); err != nil {
		return err
	}
	n.peers = &peers{store: n.store, byID: map[string]peer{}}
	// A new bucket may take a moment to elect its leader.
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	for ok := true; ok; ok = sleep(ctx, 100*time.Millisecond) {
		t := newTerm()
		if err = n.renew(ctx, t); err == nil {
			n.term.Store(t)
			return nil
		}
	}
	n.store.close()
	return fmt.Errorf("cluster: cannot take a lease: %w", err)
}

// Hub returns the hub that runs this node's own rooms, say to post to a game.
// Serve, drain and shut down the node, not its hub.
func (n *Node) Hub() *transport.Hub { return n.hub }

// Drain stops the node from opening rooms, for good, and passes new ones to a
// node that can. It waits until the node's rooms have ended and the players that
// it forwards have left, or ctx is done. Follow it with [Node.Shutdown].
func (n *Node) Drain(ctx context.Context) error {
	n.mu.Lock()
	n.draining = true
	n.mu.Unlock()
	// The hub is not told, or it would refuse a room that was claimed just now.
	return n.wait(ctx, func() bool { return len(n.claims)+len(n.visits) == 0 })
}

// Shutdown closes the node's rooms as [transport.Hub.Shutdown] does, closes the
// players that it forwards with [proto.Reconnect] so that they keep their seats,
// and gives up the lease so that other nodes need not wait it out. If ctx ends
// first, all are cut off at once and the result is ctx's error. Shutdown may be
// called more than once.
func (n *Node) Shutdown(ctx context.Context) error {
	n.mu.Lock()
	n.draining = true
	n.mu.Unlock()
	n.leave()
	err := cmp.Or(n.hub.Shutdown(ctx), n.wait(ctx, func() bool { return len(n.visits) == 0 }))
	n.retire.Do(func() {
		n.mu.Lock()
		n.stopped = true
		n.mu.Unlock()
		n.stop()
		n.hops.Close()
		n.tasks.Wait()
		t := n.term.Load()
		t.deadline.Store(nil)
		if err := n.store.resign(ctx, t.id); err != nil {
			n.log.warn("cannot give up the lease, so it will have to run out", "err", err)
		}
		n.store.close()
	})
	return err
}

// wait returns when done, which runs under n.mu, holds.
func (n *Node) wait(ctx context.Context, done func() bool) error {
	for {
		n.mu.Lock()
		if done() {
			n.mu.Unlock()
			return nil
		}
		if n.change == nil {
			n.change = make(chan struct{})
		}
		change := n.change
		n.mu.Unlock()
		select {
		case <-change:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// changed tells those who wait. It needs n.mu.
func (n *Node) changed() {
	if n.change != nil {
		close(n.change)
		n.change = nil
	}
}
