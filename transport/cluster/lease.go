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
	errRevoked   = errors.New("the lease was ended in the bucket")
	errForgotten = errors.New("NATS has lost the bucket, or its latest writes")
	errLate      = errors.New("the process was paused or short of CPU")
)

// A term is one unbroken lease of one process. Claims name a term, so none
// survives a restart at the same address, or a lease that was lost and regained.
type term struct {
	id        string
	revision  uint64                    // of its record; only the renewer uses it
	deadline  atomic.Pointer[time.Time] // nil before and after the term
	renewed   atomic.Pointer[time.Time] // when the latest renewal that worked was sent
	forgotten atomic.Bool               // the latest renewal failed with errForgotten
}

func newTerm() *term { return &term{id: rand.Text()} }

// held goes by the monotonic clock alone, so it is right at once in a process
// that was paused.
func (t *term) held() bool {
	deadline := t.deadline.Load()
	return deadline != nil && time.Now().Before(*deadline)
}

// extend moves the deadline on, unless it has passed: by then another node may have
// decided to end the term.
func (t *term) extend(until time.Time) {
	if old := t.deadline.Load(); old != nil && time.Now().Before(*old) && until.After(*old) {
		t.deadline.CompareAndSwap(old, &until)
	}
}

// A lease is this node's right to run rooms, held in one term after another.
type lease struct {
	cfg      *Config
	store    *store
	log      *slog.Logger
	peers    *peers
	describe func() record // the node as it is now, without its witnesses
	lost     func()        // stops the node's rooms
	// audit checks that the bucket still has a term's claims from after a revision.
	audit func(ctx context.Context, t *term, after uint64) error

	witnesses witnesses
	term      atomic.Pointer[term] // the latest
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
		l.log.Warn("cluster: cannot give up the lease, so other nodes must wait for it to expire", "err", err)
	}
}

// renew writes the term's record. The lease counts from before the write is
// sent, and other nodes count from after they have read it, so it always runs
// out here first.
func (l *lease) renew(ctx context.Context, t *term) error {
	r := l.describe()
	witnesses := []record{r}
	for _, p := range l.peers.all() {
		if !p.Ended && p.Key != r.Key {
			witnesses = append(witnesses, p.record)
		}
	}
	for _, w := range witnesses {
		r.Witnesses = append(r.Witnesses, w.Key)
	}
	added, sent := l.witnesses.add(witnesses...), time.Now()
	revision, err := l.store.swap(ctx, nodePrefix+t.id, r.bytes(), t.revision)
	if err != nil {
		return err
	}
	t.revision = revision
	t.renewed.Store(&sent)
	if deadline, old := sent.Add(l.cfg.LeaseTime), t.deadline.Load(); old == nil || deadline.After(*old) {
		t.deadline.Store(&deadline)
	}
	l.witnesses.dropBefore(added)
	l.peers.noteRenewal(revision)
	return nil
}

// keep runs one term after another until ctx ends.
func (l *lease) keep(ctx context.Context) {
	for t := l.term.Load(); t != nil; t = l.rejoin(ctx, t) {
		err := l.hold(ctx, t)
		deadline := t.deadline.Swap(nil)
		if ctx.Err() != nil {
			return
		}
		l.log.Warn("cluster: lost the lease, so this node's rooms are closed", "err", err)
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
		err = l.renewAgain(inTime, t, err != nil)
		cancel()
		t.forgotten.Store(errors.Is(err, errForgotten))
		// Within its own lease a term can wait, in case a replica was only behind.
		extended := time.Since(*t.renewed.Load()) > l.cfg.LeaseTime
		if errors.Is(err, errRevoked) || t.forgotten.Load() && extended || ctx.Err() != nil {
			return err
		} else if err != nil {
			l.log.Warn("cluster: cannot renew the lease", "err", err)
		}
	}
}

// renewAgain gets past an earlier renewal that was made but never confirmed. After
// a failure NATS may have come back with an older store, so it checks the claims too.
// Those from before the last renewal stand if that does.
func (l *lease) renewAgain(ctx context.Context, t *term, afterFailure bool) (err error) {
	if afterFailure {
		err = l.audit(ctx, t, t.revision)
	}
	if err == nil {
		err = l.renew(ctx, t)
	}
	if err != nil && l.store.gone.Load() {
		return errForgotten
	} else if !isConflict(err) {
		return err
	}
	r, revision, unread := l.store.record(ctx, t.id)
	switch {
	case unread != nil: // The next renewal tries again.
	case r.Ended:
		return errRevoked
	case revision < t.revision:
		return errForgotten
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
			l.log.Info("cluster: obtained a new lease")
			return old
		}
		l.log.Warn("cluster: cannot get a new lease", "err", err)
	}
	return nil
}
