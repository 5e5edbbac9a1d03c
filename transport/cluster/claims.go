package cluster

import (
	"context"
	"errors"
	"maps"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/internal/gate"
)

var (
	errRace     = errors.New("another node is changing the room's claim")
	errSettling = errors.New("another node has not yet recovered from a NATS outage")
	errNoClaims = errors.New("the room is free, but this node accepts no new rooms")
	errNoRoom   = gate.Refusal{Status: http.StatusServiceUnavailable, Text: "this node cannot open a room at the moment"}
	errNoLease  = gate.Refusal{Status: http.StatusServiceUnavailable, Text: "this node has lost its connection to the cluster"}
)

// A claim is this node's hold on one room name. Each request pins it from the
// lookup until the hub has the connection, and the room pins it while it runs,
// so it cannot be released between the two. It is in claims.byKey from before it
// is written until its last pin goes. claims.mu guards it.
type claim struct {
	key      string
	term     *term
	revision uint64 // 0 while it is being written, and once it has been handed over
	pins     int
	moving   bool // its room is being handed over, so it takes no more pins
	unsure   bool // a write may have given it a later revision

	unsaved atomic.Bool // its room's latest checkpoint was not stored
}

// claims are the room names that this node holds.
type claims struct {
	gate  *gate.Gate
	store *store
	peers *peers
	lease *lease

	life     context.Context // bounds the releases
	releases sync.WaitGroup
	untidy   atomic.Bool // a write failed, and may have left a claim behind

	mu       gate.Monitor
	byKey    map[string]*claim
	draining bool
}

// drain takes no more claims, for good.
func (cs *claims) drain() { cs.mu.Change(func() { cs.draining = true }) }

func (cs *claims) isDraining() bool {
	cs.mu.Lock()
	defer cs.mu.Unlock()
	return cs.draining
}

// open reports whether the node would claim a new room.
func (cs *claims) open() bool {
	cs.mu.Lock()
	defer cs.mu.Unlock()
	return cs.takesRooms(false)
}

func (cs *claims) count() int {
	cs.mu.Lock()
	defer cs.mu.Unlock()
	return len(cs.byKey)
}

// awaitReleases is for after cs.life has ended.
func (cs *claims) awaitReleases() {
	cs.mu.Change(func() {}) // An unpin that saw it alive has now started its release.
	cs.releases.Wait()
}

// pin returns the claim that this node holds on a key, if any.
func (cs *claims) pin(key string) *claim {
	cs.mu.Lock()
	defer cs.mu.Unlock()
	c := cs.byKey[key]
	if c == nil || c.revision == 0 || c.moving || !c.term.held() {
		return nil
	}
	c.pins++
	return c
}

// unpin releases the claim with its last pin. A release names its revision and
// every new claim makes a new one, so a release that comes late does no harm.
func (cs *claims) unpin(c *claim) {
	cs.mu.Lock()
	defer cs.mu.Unlock()
	if c.pins--; c.pins > 0 {
		return
	}
	if cs.byKey[c.key] == c {
		delete(cs.byKey, c.key)
	}
	cs.mu.Changed()
	if c.revision != 0 && c.term.held() && cs.life.Err() == nil {
		cs.releases.Go(func() {
			if cs.store.remove(cs.life, c.key, c.revision) != nil || c.unsure {
				cs.untidy.Store(true)
			}
		})
	}
}

// claimTries is how often quick play asks a NATS that is slow to answer. Others may be
// waiting for the same room, so it is less patient than a client that named one.
const claimTries = 5

// leaseRoom is the hub's [transport.Config.Lease]. A room that a client named has
// been claimed by now, and one that quick play has just made up is claimed here.
func (cs *claims) leaseRoom(name string) (transport.Lease, error) {
	c, _, err := cs.locate(cs.life, name)
	for tries := 1; tries < claimTries && errors.Is(err, context.DeadlineExceeded); tries++ {
		c, _, err = cs.locate(cs.life, name)
	}
	if c == nil {
		if !errors.Is(err, errNoLease) {
			err = errNoRoom
		}
		return transport.Lease{}, err
	}
	return transport.Lease{Held: c.term.held, Release: func() { cs.unpin(c) }}, nil
}

// takesRooms needs cs.mu. A room that was handed to this node has stopped already, so it is taken even under load.
func (cs *claims) takesRooms(handed bool) bool {
	return !cs.draining && (handed || !cs.gate.Overloaded()) && len(cs.byKey) < cs.gate.Limits.Rooms
}

// locate finds a room's owner, and claims the room if it has none. It returns
// either a pinned claim or another node.
func (cs *claims) locate(ctx context.Context, name string) (*claim, peer, error) {
	key, t := roomKey(name), cs.lease.term.Load()
	if c := cs.pin(key); c != nil {
		return c, peer{}, nil
	}
	if !t.held() {
		return nil, peer{}, errNoLease
	}
	value, revision, err := cs.store.get(ctx, key)
	if err != nil {
		return nil, peer{}, err
	}
	if id := string(value); revision != 0 && id != t.id {
		if owner, err := cs.peers.find(ctx, id); err != nil || !owner.Ended {
			return nil, owner, err
		}
	}
	c, err := cs.take(ctx, t, key, revision, string(value) == t.id)
	if errors.Is(err, errNoClaims) && string(value) == t.id {
		// Others would send the room's players here for as long as it stood.
		err = errors.Join(err, cs.dropStray(ctx, key, revision))
	}
	return c, peer{}, err
}

// take claims a key that was free, or this term's own, at the given revision.
func (cs *claims) take(ctx context.Context, t *term, key string, revision uint64, handed bool) (*claim, error) {
	if cs.peers.anyAwaited() {
		return nil, errSettling
	}
	cs.mu.Lock()
	if old := cs.byKey[key]; !t.held() || old != nil && old.term == t {
		cs.mu.Unlock()
		return nil, errRace
	}
	if !cs.takesRooms(handed) {
		cs.mu.Unlock()
		return nil, errNoClaims
	}
	c := &claim{key: key, term: t, pins: 1}
	cs.byKey[key] = c
	cs.mu.Unlock()

	// A client that hangs up must not leave the outcome unknown.
	revision, err := cs.store.swap(context.WithoutCancel(ctx), key, []byte(t.id), revision)
	if err != nil {
		cs.unpin(c)
		if !isConflict(err) {
			cs.untidy.Store(true)
		}
		return nil, err
	}
	cs.mu.Lock()
	defer cs.mu.Unlock()
	c.revision = revision
	return c, nil
}

// assign writes a term into a pinned claim, which proves that the claim stood until then. It
// returns [transport.ErrClaimed] if it did not. A claim that goes to another term is no longer this node's to release.
func (cs *claims) assign(ctx context.Context, c *claim, termID string) error {
	cs.mu.Lock()
	revision := c.revision
	cs.mu.Unlock()
	written, err := cs.store.swap(ctx, c.key, []byte(termID), revision)
	if isConflict(err) { // perhaps with a write of its own whose answer was lost
		value, latest, unread := cs.store.get(ctx, c.key)
		if unread != nil {
			return unread
		} else if string(value) != c.term.id {
			return transport.ErrClaimed
		}
		written, err = cs.store.swap(ctx, c.key, []byte(termID), latest)
	}
	cs.mu.Lock()
	defer cs.mu.Unlock()
	switch c.unsure = err != nil; {
	case err != nil:
	case termID == c.term.id:
		c.revision = written
	default:
		c.revision = 0
	}
	return err
}

// setMoving keeps players from a claim, or lets them in again. They wait meanwhile.
func (cs *claims) setMoving(c *claim, moving bool) { cs.mu.Change(func() { c.moving = moving }) }

// dropStray removes a claim that was read as this term's, unless it is in use.
func (cs *claims) dropStray(ctx context.Context, key string, revision uint64) error {
	cs.mu.Lock()
	inUse := cs.byKey[key] != nil
	cs.mu.Unlock()
	if inUse {
		return nil
	}
	return cs.store.remove(ctx, key, revision)
}

// audit returns errForgotten if the bucket lacks a claim that a term wrote after the
// given revision.
func (cs *claims) audit(ctx context.Context, t *term, after uint64) error {
	cs.mu.Lock()
	recent := slices.DeleteFunc(slices.Collect(maps.Values(cs.byKey)), func(c *claim) bool { return c.term != t || c.revision <= after })
	cs.mu.Unlock()
	for _, c := range recent {
		value, _, err := cs.store.get(ctx, c.key)
		if err != nil {
			return err
		}
		cs.mu.Lock()
		released := cs.byKey[c.key] != c
		cs.mu.Unlock()
		if string(value) != t.id && !released {
			return errForgotten
		}
	}
	return nil
}
