package cluster

import (
	"context"
	"errors"
	"net/http"

	"github.com/tinyfps/tinyfps/transport"
)

var (
	errRace     = errors.New("the room's claim is changing hands")
	errNoClaims = errors.New("the room is free, but this node takes no new rooms")
	errNoLease  = transport.Refusal{Status: http.StatusServiceUnavailable, Text: "this node has lost touch with the cluster"}
)

// A claim is this node's hold on one room name. Each request pins it from the
// lookup until the hub has the connection, and the room pins it while it runs,
// so it cannot be released between the two. It is in Node.claims from before it
// is written until its last pin goes. Node.mu guards it.
type claim struct {
	key      string
	term     *term
	revision uint64 // 0 while it is being written
	pins     int
}

// pin returns the claim that this node holds on a key, if any.
func (n *Node) pin(key string) *claim {
	n.mu.Lock()
	defer n.mu.Unlock()
	c := n.claims[key]
	if c == nil || c.revision == 0 || !c.term.held() {
		return nil
	}
	c.pins++
	return c
}

// unpin releases the claim with its last pin. A release names its revision and
// every new claim makes a new one, so a release that comes late does no harm.
func (n *Node) unpin(c *claim) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if c.pins--; c.pins > 0 {
		return
	}
	if n.claims[c.key] == c {
		delete(n.claims, c.key)
	}
	n.changed()
	if c.revision != 0 && c.term.held() && !n.stopped {
		n.tasks.Go(func() {
			if n.store.remove(n.ctx, c.key, c.revision) != nil {
				n.untidy.Store(true)
			}
		})
	}
}

// leaseRoom is the hub's [transport.Config.Lease].
func (n *Node) leaseRoom(name string) (transport.Lease, error) {
	c := n.pin(roomKey(name))
	if c == nil {
		return transport.Lease{}, errNoLease
	}
	return transport.Lease{Held: c.term.held, Release: func() { n.unpin(c) }}, nil
}

// takesRooms needs n.mu.
func (n *Node) takesRooms() bool { return !n.draining && len(n.claims) < n.cfg.Hub.Limits.Rooms }

// locate finds a room's owner, and claims the room if it has none. It returns
// either a pinned claim or another node.
func (n *Node) locate(ctx context.Context, name string) (*claim, peer, error) {
	key, t := roomKey(name), n.term.Load()
	if c := n.pin(key); c != nil {
		return c, peer{}, nil
	}
	if !t.held() {
		return nil, peer{}, errNoLease
	}
	value, revision, err := n.store.get(ctx, key)
	if err != nil {
		return nil, peer{}, err
	}
	if id := string(value); revision != 0 && id != t.id {
		if owner, err := n.peers.find(ctx, id); err != nil || !owner.Ended {
			return nil, owner, err
		}
	}
	c, err := n.take(ctx, t, key, revision)
	if errors.Is(err, errNoClaims) && string(value) == t.id {
		// Others would send the room's players here for as long as it stood.
		err = errors.Join(err, n.dropStray(ctx, key, revision))
	}
	return c, peer{}, err
}

// take claims a key that was free, or this term's own, at the given revision.
func (n *Node) take(ctx context.Context, t *term, key string, revision uint64) (*claim, error) {
	n.mu.Lock()
	if old := n.claims[key]; !t.held() || old != nil && old.term == t {
		n.mu.Unlock()
		return nil, errRace
	}
	if !n.takesRooms() {
		n.mu.Unlock()
		return nil, errNoClaims
	}
	c := &claim{key: key, term: t, pins: 1}
	n.claims[key] = c
	n.mu.Unlock()

	// A client that hangs up must not leave the outcome unknown.
	revision, err := n.store.swap(context.WithoutCancel(ctx), key, []byte(t.id), revision)
	if err != nil {
		n.unpin(c)
		if !isConflict(err) {
			n.untidy.Store(true)
		}
		return nil, err
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	c.revision = revision
	return c, nil
}

// dropStray removes a claim that was read as this term's, unless it is in use.
func (n *Node) dropStray(ctx context.Context, key string, revision uint64) error {
	n.mu.Lock()
	inUse := n.claims[key] != nil
	n.mu.Unlock()
	if inUse {
		return nil
	}
	return n.store.remove(ctx, key, revision)
}
