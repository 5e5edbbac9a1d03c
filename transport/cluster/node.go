// Package cluster spreads rooms over several nodes. A player may connect to any [Node], and reaches the one
// room with the requested name. The node either claims the room in a NATS key-value bucket, or forwards the
// connection to the room's owner. Rooms are saved in JetStream, and continue on another node when their node
// stops or crashes.
//
// docs/guides/cluster.md covers running a cluster, and the effect of each failure.
package cluster

import (
	"cmp"
	"context"
	"crypto/tls"
	"fmt"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/internal/gate"
)

// drainPoll is how often Drain looks at what is left.
const drainPoll = 25 * time.Millisecond

// A Node is a [transport.Hub] that shares its room names with other nodes. Mount it as you would mount a hub.
// Its methods are safe for concurrent use.
//
// A node forwards a connection over a hop: a TLS 1.3 connection to the owner's [Config.HopAddr]. Both ends
// authenticate with keys from the bucket, so there are no certificates to manage. Only the
// [transport.Admission] crosses the hop. The owner's refusals and close codes reach the client unchanged. If
// the owner crashes, the forwarded players are closed with [proto.Reconnect] at once. If the owner hangs, they
// are closed after 1.25 × PingInterval + 2 s of silence, or when its lease ends.
type Node struct {
	cfg     Config
	hub     *transport.Hub
	gate    *gate.Gate // the hub's
	keys    keys
	store   *store
	peers   *peers
	lease   *lease
	claims  *claims
	router  *router
	outage  *outage
	archive *archive
	saves   *saves
	mover   *mover
	hops    *http.Server

	drain  context.CancelFunc // called when Drain or Shutdown begins
	leave  context.CancelFunc // called when Shutdown begins
	stop   context.CancelFunc // called when the rooms have closed, or Shutdown gives up
	tasks  sync.WaitGroup
	retire sync.Once
}

// New connects to NATS, takes a lease and listens for other nodes. ctx applies only to this call. New retries
// temporary failures, such as a NATS election, until ctx's deadline. Without a deadline, it retries for 30 s,
// or for 3 s if it finds no JetStream at all. It fails at once if NATS rejects the credentials or is older
// than 2.11. Call [Node.Shutdown] to stop the node.
func New(ctx context.Context, cfg Config) (*Node, error) {
	cfg, err := cfg.withDefaults()
	if err != nil {
		return nil, err
	}
	n := &Node{cfg: cfg, keys: newKeys(), saves: new(saves)}
	cfg.Hub.Lease = func(name string) (transport.Lease, error) { return n.claims.leaseRoom(name) }
	if !cfg.NoSave {
		cfg.Hub.Store = n.saves
	}
	if n.hub, err = transport.NewHub(cfg.Hub); err != nil {
		return nil, err
	}
	n.gate = gate.Of(n.hub)
	listener, err := net.Listen("tcp", cfg.HopAddr)
	if err != nil {
		return nil, fmt.Errorf("cluster: cannot listen on Config.HopAddr: %w", err)
	}
	n.cfg.HopAddr = listener.Addr().String()
	n.cfg.Advertise = cmp.Or(cfg.Advertise, n.cfg.HopAddr)
	n.cfg.Name = cmp.Or(cfg.Name, n.cfg.Advertise)
	start := &startUp{ctx: ctx, began: time.Now(), log: n.gate.Log}
	if n.store, err = openStore(start, &n.cfg); err != nil {
		listener.Close()
		return nil, err
	}
	life := n.assemble()
	n.openArchive(ctx)
	// From its first record on, this node and those before it are each other's witnesses,
	// so any of them can end the lease of one that hangs. The watch repeats what fails.
	_ = n.peers.refresh(ctx)
	if err := start.retry(n.lease.begin); err != nil {
		listener.Close()
		n.store.close()
		return nil, fmt.Errorf("cluster: cannot take a lease: %w", err)
	}
	// Forwarded players stay on the hub's paced path, as others do.
	secured := tls.NewListener(transport.Listener(listener), n.keys.serverTLS())
	n.tasks.Go(func() { _ = n.hops.Serve(secured) }) // It ends with Close.
	n.tasks.Go(func() { n.lease.keep(life) })
	n.tasks.Go(func() { n.peers.watch(life, n.cfg.step(), n.gate.Log) })
	n.tasks.Go(func() { n.claims.keepTidy(life, 2*n.cfg.step()) })
	n.tasks.Go(func() { n.outage.rideOut(life) })
	n.tasks.Go(func() { n.outage.keepIntroducing(life) })
	n.tasks.Go(func() { n.mover.run(life) })
	if !cfg.NoSave {
		n.tasks.Go(func() { n.archive.keepOpen(life, 2*n.cfg.step(), n.outage.lostNATS) })
	}
	n.outage.introduce(ctx)
	return n, nil
}

// openArchive waits a little for a stream that another node is making. The node can start without one.
func (n *Node) openArchive(ctx context.Context) {
	if n.cfg.NoSave {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, 2*attemptTimeout)
	defer cancel()
	if err := (&startUp{ctx: ctx, began: time.Now(), log: n.gate.Log}).retry(n.archive.open); err != nil {
		n.archive.warn(err)
	}
}

// assemble makes the parts that stand on the hub and the store, and returns the
// context that n.stop ends.
func (n *Node) assemble() (life context.Context) {
	var draining, leaving context.Context
	draining, n.drain = context.WithCancel(context.Background())
	leaving, n.leave = context.WithCancel(context.Background())
	life, n.stop = context.WithCancel(context.Background())
	n.peers = &peers{store: n.store, key: n.keys.public(), byID: map[string]peer{}}
	n.lease = &lease{cfg: &n.cfg, store: n.store, log: n.gate.Log, peers: n.peers, describe: n.describe, lost: n.closeRooms}
	n.claims = &claims{gate: n.gate, store: n.store, peers: n.peers, lease: n.lease, life: life, byKey: map[string]*claim{}}
	n.lease.audit = n.claims.audit
	n.outage = &outage{cfg: &n.cfg, store: n.store, lease: n.lease, peers: n.peers, log: n.gate.Log}
	n.archive = newArchive(n.store, n.cfg.LeaseTime, n.gate.Log)
	n.saves.claims, n.saves.archive, n.saves.maps = n.claims, n.archive, &mapStore{archive: n.archive, byID: map[string]*mapWrite{}}
	visits := &visits{gate: n.gate, all: map[*visit]struct{}{}}
	n.mover = &mover{
		cfg: &n.cfg, hub: n.hub, log: n.gate.Log, claims: n.claims, peers: n.peers, saves: n.saves, visits: visits,
		draining: draining, leaving: leaving, done: make(chan struct{}), told: map[string]bool{},
	}
	n.router = &router{
		forwarder: forwarder{gate: n.gate, visits: visits, leaving: leaving, life: life},
		cfg:       &n.cfg,
		hub:       n.hub,
		claims:    n.claims,
		peers:     n.peers,
		lease:     n.lease,
		archive:   n.archive,
	}
	n.hops = newHopServer(n.serveHop, n.cfg.patience(), n.gate.Log)
	return life
}

func (n *Node) serveHop(w http.ResponseWriter, r *http.Request, t ticket) bool {
	switch t.Purpose {
	case toConfirm, toIntroduce:
		return n.outage.serveHop(t)
	case toAdopt, toListFixed:
		return n.mover.serveHop(w, r, t)
	default:
		return n.router.serveHop(w, r, t)
	}
}

func (n *Node) describe() record {
	return record{
		Name: n.cfg.Name, Addr: n.cfg.Advertise, Key: n.peers.key, Secret: n.keys.secret,
		Lease: n.cfg.LeaseTime, Grace: n.cfg.grace(), Ping: n.gate.Limits.PingInterval, Open: n.claims.open(),
		Adopts: !n.claims.isDraining() && !n.archive.unavailable(), Rooms: n.claims.count(),
	}
}

// closeRooms is for a lost lease, which a room with no timer never asks about.
func (n *Node) closeRooms() {
	for _, info := range n.hub.Rooms() {
		if r := n.hub.Room(info.Name); r != nil {
			go r.Close(proto.GoingAway) // Its hooks may be slow.
		}
	}
}

// ServeHTTP admits a client as a hub does, and connects the client to its room on whichever node runs that
// room. If the room's node has crashed, the request waits for that node's lease to expire.
func (n *Node) ServeHTTP(w http.ResponseWriter, r *http.Request) { n.router.servePlayer(w, r) }

// Hub returns the hub that runs this node's own rooms, for example to post to a game. Serve, drain and shut
// down the node, not its hub.
func (n *Node) Hub() *transport.Hub { return n.hub }

// Drain permanently stops the node from opening rooms, and forwards requests for new rooms to other nodes. It
// moves each running room to the node with the fewest rooms, and the room's players reconnect there.
//
// A room that cannot be saved stays, and its game's Drain hook is called. A room also stays while it has a
// player who cannot reconnect, or while no other node can accept it. Drain waits until such rooms have closed
// and the players that this node forwards to such rooms have left, or until ctx is done. Call [Node.Shutdown]
// afterwards.
func (n *Node) Drain(ctx context.Context) error {
	n.claims.drain() // The hub is not told, or it would refuse a room that was claimed just now.
	n.drain()
	for !n.mover.drained() {
		if !sleep(ctx, drainPoll) {
			return ctx.Err()
		}
	}
	return nil
}

// Shutdown stops the node. It closes forwarded players with [proto.Reconnect], so that they keep their seats.
// It moves the rooms that can be saved to other nodes, or leaves them in NATS if there is no other node. It
// closes the remaining rooms as [transport.Hub.Shutdown] does. Finally it gives up the lease, so that other
// nodes need not wait for the lease to expire.
//
// If ctx ends first, all clients are disconnected at once and Shutdown returns ctx's error. Shutdown may be
// called more than once.
func (n *Node) Shutdown(ctx context.Context) error {
	n.claims.drain()
	n.leave()
	n.drain()
	n.mover.await(ctx)
	err := cmp.Or(n.hub.Shutdown(ctx), n.router.visits.awaitNone(ctx))
	n.retire.Do(func() {
		n.stop()
		n.hops.Close()
		n.tasks.Wait()
		n.claims.awaitReleases()
		n.lease.resign(ctx)
		n.store.close()
	})
	return err
}
