package cluster

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"sync/atomic"
	"time"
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

// A lease is this node's right to run rooms, held in one term after another.
type lease struct {
	cfg      *Config
	store    *store
	log      *slog.Logger
	describe func() record // the node as it is now, without the term's part
	lost     func()        // stops the node's rooms

	term atomic.Pointer[term] // the latest
}

// begin makes one attempt at the first term.
func (l *lease) begin(ctx context.Context) error {
	t := newTerm()
	if err := l.renew(ctx, t); err != nil {
		return err
	}
	l.term.Store(t)
	return nil
}

// resign ends the latest term, once keep has returned.
func (l *lease) resign(ctx context.Context) {
	t := l.term.Load()
	t.deadline.Store(nil)
	if err := l.store.resign(ctx, t.id); err != nil {
		l.log.Warn("cluster: cannot give up the lease, so it will have to run out", "err", err)
	}
}

// renew writes the term's record. The lease counts from before the write is
// sent, and other nodes count from after they have read it, so it always runs
// out here first.
func (l *lease) renew(ctx context.Context, t *term) error {
	r := l.describe()
	r.Secret, r.Lease = t.secret, l.cfg.LeaseTime
	deadline := time.Now().Add(l.cfg.LeaseTime)
	revision, err := l.store.swap(ctx, nodePrefix+t.id, r.bytes(), t.revision)
	if err == nil {
		t.revision = revision
		t.deadline.Store(&deadline)
	}
	return err
}

// keep runs one term after another until ctx ends.
func (l *lease) keep(ctx context.Context) {
	for t := l.term.Load(); t != nil; t = l.rejoin(ctx, t) {
		err := l.hold(ctx, t)
		deadline := t.deadline.Swap(nil)
		if ctx.Err() != nil {
			return
		}
		l.log.Warn("cluster: lost the lease, and with it this node's rooms", "err", err)
		l.lost()
		// If the bucket was wiped, the others still run rooms that it does not
		// show, on leases that end about when ours would have.
		sleep(ctx, time.Until(deadline.Add(2*l.cfg.step())))
	}
}

// hold renews a term for as long as it can, and returns why it cannot.
func (l *lease) hold(ctx context.Context, t *term) error {
	for err := error(nil); ; {
		pause := l.cfg.step()
		if err != nil {
			pause /= 4 // An election leaves little of the lease to spare.
		}
		deadline := *t.deadline.Load()
		if !sleep(ctx, min(pause, time.Until(deadline))) || !t.held() {
			return cmp.Or(err, errLate)
		}
		inTime, cancel := context.WithDeadline(ctx, deadline)
		err = l.renewAgain(inTime, t)
		cancel()
		if errors.Is(err, errRevoked) || ctx.Err() != nil {
			return err
		} else if err != nil {
			l.log.Warn("cluster: cannot renew the lease", "err", err)
		}
	}
}

// renewAgain gets past an earlier renewal that was made but never confirmed.
func (l *lease) renewAgain(ctx context.Context, t *term) error {
	err := l.renew(ctx, t)
	if !isConflict(err) {
		return err
	}
	r, revision, _ := l.store.record(ctx, t.id) // The next renewal tries again.
	switch {
	case r.Ended:
		return errRevoked
	case revision > t.revision:
		t.revision = revision
		return l.renew(ctx, t)
	}
	return err
}

// rejoin begins the term after old. It returns nil if ctx ends first.
func (l *lease) rejoin(ctx context.Context, old *term) *term {
	for ok := true; ok; ok = sleep(ctx, l.cfg.step()) {
		ctx, cancel := context.WithTimeout(ctx, attemptTimeout)
		_, err := l.store.buckets.open(ctx)
		if err == nil {
			err = l.store.resign(ctx, old.id)
		}
		if err == nil {
			old = newTerm() // It needs resigning even if the write seems to fail.
			err = l.renew(ctx, old)
		}
		cancel()
		if err == nil {
			l.term.Store(old)
			l.log.Info("cluster: has a lease again")
			return old
		}
		l.log.Warn("cluster: cannot get a new lease", "err", err)
	}
	return nil
}
