package cluster

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"sync/atomic"
	"time"

	"github.com/tinyfps/tinyfps/proto"
)

var (
	errRevoked = errors.New("the lease was ended in the bucket")
	errLate    = errors.New("the process was paused or starved")
)

// A term is one unbroken lease of one process. Claims name a term, so none
// survives a restart at the same address, or a lease that was lost and regained.
type term struct {
	id, secret string
	revision   uint64                    // of its record; only the renewer uses it
	deadline   atomic.Pointer[time.Time] // nil before and after the term
}

func newTerm() *term { return &term{id: rand.Text(), secret: rand.Text()} }

// held goes by the monotonic clock alone, so it is right at once in a process
// that was paused.
func (t *term) held() bool {
	deadline := t.deadline.Load()
	return deadline != nil && time.Now().Before(*deadline)
}

// renew writes the term's record. The lease counts from before the write is
// sent, and other nodes count from after they have read it, so it always runs
// out here first.
func (n *Node) renew(ctx context.Context, t *term) error {
	n.mu.Lock()
	r := record{Name: n.cfg.Name, Addr: n.cfg.Advertise, Secret: t.secret, Lease: n.cfg.LeaseTime, Ping: n.cfg.Hub.Limits.PingInterval, Open: n.takesRooms()}
	n.mu.Unlock()
	deadline := time.Now().Add(n.cfg.LeaseTime)
	revision, err := n.store.swap(ctx, nodePrefix+t.id, r.bytes(), t.revision)
	if err == nil {
		t.revision = revision
		t.deadline.Store(&deadline)
	}
	return err
}

// keepLease runs one term after another until the node stops.
func (n *Node) keepLease() {
	for t := n.term.Load(); t != nil; t = n.rejoin(t) {
		err := n.hold(t)
		deadline := t.deadline.Swap(nil)
		if n.ctx.Err() != nil {
			return
		}
		n.log.warn("lost the lease, and with it this node's rooms", "err", err)
		for _, info := range n.hub.Rooms() { // A room with no timer never asks.
			if r := n.hub.Room(info.Name); r != nil {
				go r.Close(proto.GoingAway) // Its hooks may be slow.
			}
		}
		// If the bucket was wiped, the others still run rooms that it does not
		// show, on leases that end about when ours would have.
		sleep(n.ctx, time.Until(deadline.Add(2*n.cfg.step())))
	}
}

// hold renews a term for as long as it can, and returns why it cannot.
func (n *Node) hold(t *term) error {
	for err := error(nil); ; {
		pause := n.cfg.step()
		if err != nil {
			pause /= 4 // An election leaves little of the lease to spare.
		}
		deadline := *t.deadline.Load()
		if !sleep(n.ctx, min(pause, time.Until(deadline))) || !t.held() {
			return cmp.Or(err, errLate)
		}
		ctx, cancel := context.WithDeadline(n.ctx, deadline)
		err = n.renewAgain(ctx, t)
		cancel()
		if errors.Is(err, errRevoked) || n.ctx.Err() != nil {
			return err
		} else if err != nil {
			n.log.warn("cannot renew the lease", "err", err)
		}
	}
}

// renewAgain gets past an earlier renewal that was made but never confirmed.
func (n *Node) renewAgain(ctx context.Context, t *term) error {
	err := n.renew(ctx, t)
	if !isConflict(err) {
		return err
	}
	r, revision, _ := n.store.record(ctx, t.id) // The next renewal tries again.
	switch {
	case r.Ended:
		return errRevoked
	case revision > t.revision:
		t.revision = revision
		return n.renew(ctx, t)
	}
	return err
}

// rejoin begins the term after old. It returns nil if the node stops first.
func (n *Node) rejoin(old *term) *term {
	for ok := true; ok; ok = sleep(n.ctx, n.cfg.step()) {
		ctx, cancel := context.WithTimeout(n.ctx, 3*storeTimeout)
		_, err := n.store.bucket(ctx, &n.cfg)
		if err == nil {
			err = n.store.resign(ctx, old.id)
		}
		if err == nil {
			old = newTerm() // It needs resigning even if the write seems to fail.
			err = n.renew(ctx, old)
		}
		cancel()
		if err == nil {
			n.term.Store(old)
			n.log.info("has a lease again")
			return old
		}
		n.log.warn("cannot get a new lease", "err", err)
	}
	return nil
}

// sleep reports whether d passed before ctx ended.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return ctx.Err() == nil
	case <-ctx.Done():
		return false
	}
}
