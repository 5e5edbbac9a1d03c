package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/tinyfps/tinyfps/transport"
)

// listTimeout is how long a node has to list its rooms.
const listTimeout = 5 * time.Second

// RoomInfo describes one running room of the cluster.
type RoomInfo struct {
	transport.RoomInfo
	Node string // the [Config.Name] of the node that runs it
}

// Rooms lists the running rooms of all nodes, sorted by name. If some nodes do not answer, it returns the
// other nodes' rooms and an error that names the missing nodes.
func (n *Node) Rooms(ctx context.Context) ([]RoomInfo, error) {
	ctx, cancel := context.WithTimeout(ctx, listTimeout)
	defer cancel()
	var (
		mu    sync.Mutex
		list  []RoomInfo
		errs  []error
		calls sync.WaitGroup
	)
	add := func(node string, rooms []transport.RoomInfo, err error) {
		mu.Lock()
		defer mu.Unlock()
		for _, r := range rooms {
			list = append(list, RoomInfo{r, node})
		}
		if err != nil {
			errs = append(errs, fmt.Errorf("cluster: cannot list the rooms of %s: %w", node, err))
		}
	}
	add("nodes not yet known", nil, n.peers.refresh(ctx))
	add(n.cfg.Name, n.hub.Rooms(), nil)
	for _, p := range n.peers.all() {
		if !p.Ended && p.id != n.lease.term.Load().id {
			calls.Go(func() {
				rooms, err := ask[transport.RoomInfo](ctx, p, toList)
				add(p.Name, rooms, err)
			})
		}
	}
	calls.Wait()
	slices.SortFunc(list, func(a, b RoomInfo) int { return strings.Compare(a.Name, b.Name) })
	return list, errors.Join(errs...)
}

// Owner returns the [Config.Name] of the node that has claimed a room, or "" if no node has. Sending players
// directly to the owner avoids forwarding. If the answer has become stale, the players are forwarded as usual.
func (n *Node) Owner(ctx context.Context, room string) (string, error) {
	id, revision, err := n.store.get(ctx, roomKey(cmp.Or(room, "default")))
	var owner peer
	if revision != 0 {
		owner, err = n.peers.find(ctx, string(id))
	}
	if err != nil {
		return "", fmt.Errorf("cluster: cannot look up a room's owner: %w", err)
	}
	return owner.Name, nil
}

// Stats describes one node.
type Stats struct {
	// Stats describes the node's hub, but Draining is the node's state, and Refusals includes the node's
	// refusals.
	transport.Stats
	// Forwarded counts the connections that the node is relaying to other nodes.
	Forwarded int
	// Leased reports that the node holds its lease. During a NATS outage, the other nodes may have extended
	// the lease. A node without a lease refuses every client.
	Leased bool
}

// Stats returns the node's counters. The node is ready for players while it is Leased, and neither Draining
// nor Overloaded.
func (n *Node) Stats() Stats {
	s := Stats{Stats: n.hub.Stats(), Forwarded: n.router.visits.countForwarded(), Leased: n.lease.term.Load().held()}
	s.Draining = n.claims.isDraining()
	return s
}
