package cluster

import (
	"context"
	"errors"
	"log/slog"
	"maps"
	"math"
	"slices"
	"sync"
	"time"
)

// A peer is a term as this node last saw it in the bucket, its own included.
type peer struct {
	record
	id       string
	revision uint64
	since    time.Time       // when that revision was first read here, or the term last promised more time
	life     context.Context // done once the term is known to have ended
	end      context.CancelFunc
	// absent is since when every introduction has found the term's process gone from
	// its address, or zero.
	absent time.Time
	// awaited is the revision that the term must reach to show that it is back from an
	// outage, with all of its claims.
	awaited uint64
}

// untilRenewal is awaited until this node is back itself.
const untilRenewal = math.MaxUint64

// passed allows for a clock that runs 2% faster than the peer's. No two clocks
// are ever compared.
func passed(since, now time.Time, d time.Duration) bool { return now.Sub(since) > d+d/50 }

// trusts reports whether the term is extended only on the word of the node with a key.
func (p peer) trusts(key string) bool { return p.Grace == 0 || slices.Contains(p.Witnesses, key) }

// stopped reports whether the node with a key can be sure that the term's rooms have
// stopped, if its record has not changed. now is from before p was looked up.
func (p peer) stopped(key string, now time.Time) bool {
	return passed(p.since, now, p.Lease) &&
		(p.trusts(key) || !p.absent.IsZero() && passed(p.absent, now, p.Lease) || passed(p.since, now, p.Grace))
}

func (p peer) isAwaited() bool { return !p.Ended && p.revision < p.awaited }

// peers follows the terms in the bucket, and ends those that have stopped.
type peers struct {
	store *store
	key   string // this node's
	mu    sync.Mutex
	byID  map[string]peer
}

func (ps *peers) all() []peer {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	return slices.Collect(maps.Values(ps.byID))
}

func (ps *peers) cached(id string) (peer, bool) {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	p, ok := ps.byID[id]
	return p, ok
}

// note keeps what a read or a write has shown, unless it is old news. What a term says
// of itself over a hop has revision 0.
func (ps *peers) note(id string, r record, revision uint64) peer {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	p, known := ps.byID[id]
	if !known {
		p.id = id
		p.life, p.end = context.WithCancel(context.Background())
	}
	if !known || r.Ended || !p.Ended && revision > p.revision {
		p.record, p.revision, p.since, p.absent = r, revision, time.Now(), time.Time{}
	}
	if p.Ended {
		p.end()
	}
	ps.byID[id] = p
	return p
}

// noteIntroduction keeps the outcome of one, which counts only for the revision that
// was known before it. A term that took it may have been extended until then.
func (ps *peers) noteIntroduction(before peer, err error) {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	p, known := ps.byID[before.id]
	switch {
	case !known || p.revision != before.revision:
		return
	case err == nil:
		p.Witnesses, p.since = append(slices.Clip(p.Witnesses), ps.key), time.Now()
	case !isAbsence(err):
		p.absent = time.Time{}
	case p.absent.IsZero():
		p.absent = time.Now()
	}
	ps.byID[p.id] = p
}

// isAbsence reports whether a hop failed because the process is not at its address.
func isAbsence(err error) bool {
	return errors.Is(err, errNobodyListens) || errors.Is(err, errWrongKey)
}

// promise gives a term another whole lease, unless it has ended.
func (ps *peers) promise(id string, r record) bool {
	ps.note(id, r, 0)
	ps.mu.Lock()
	defer ps.mu.Unlock()
	p, known := ps.byID[id]
	if !known || p.Ended {
		return false
	}
	p.since, p.awaited = time.Now(), untilRenewal
	ps.byID[id] = p
	return true
}

// noteRenewal takes the revision of this node's own. If it is the first after an
// outage, the terms that were promised time must now follow it. Their revisions are
// read afresh, since NATS may have come back with an older store.
func (ps *peers) noteRenewal(revision uint64) {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	for id, p := range ps.byID {
		if !p.Ended && p.awaited == untilRenewal {
			p.revision, p.awaited = 0, revision
			ps.byID[id] = p
		}
	}
}

// anyAwaited reports whether some term may run rooms that the bucket does not show.
func (ps *peers) anyAwaited() bool { return slices.ContainsFunc(ps.all(), peer.isAwaited) }

// find returns the term that a claim names.
func (ps *peers) find(ctx context.Context, id string) (peer, error) {
	if p, ok := ps.cached(id); ok {
		return p, nil
	}
	r, revision, err := ps.store.record(ctx, id)
	if err != nil {
		return peer{}, err
	}
	if revision == 0 { // long gone, or too new for the replica that answered
		return ps.fence(ctx, id, 0)
	}
	return ps.note(id, r, revision), nil
}

// fence ends a term whose record is still at the given revision. If that works,
// the term has not renewed since and never can.
func (ps *peers) fence(ctx context.Context, id string, revision uint64) (peer, error) {
	ended := record{Ended: true}
	revision, err := ps.store.swap(ctx, nodePrefix+id, ended.bytes(), revision)
	if err != nil {
		return peer{}, err
	}
	return ps.note(id, ended, revision), nil
}

// watch keeps the peers fresh until ctx ends.
func (ps *peers) watch(ctx context.Context, every time.Duration, log *slog.Logger) {
	for ok := true; ok; ok = sleep(ctx, every) {
		if err := ps.refresh(ctx); err != nil && ctx.Err() == nil {
			log.Warn("cluster: cannot read the other nodes' leases", "err", err)
		}
	}
}

// refresh reads every term's record.
func (ps *peers) refresh(ctx context.Context) error {
	ids, err := ps.store.list(ctx, nodePrefix)
	for _, p := range ps.all() {
		ids = append(ids, p.id)
	}
	slices.Sort(ids)
	return errors.Join(forAll(slices.Compact(ids), func(id string) error { return ps.look(ctx, id) }), err)
}

func (ps *peers) look(ctx context.Context, id string) error {
	r, revision, err := ps.store.record(ctx, id)
	if err != nil {
		return err
	}
	now := time.Now()
	if revision != 0 {
		if p := ps.note(id, r, revision); !p.Ended && p.stopped(ps.key, now) {
			_, err = ps.fence(ctx, id, p.revision)
		}
	} else if p, known := ps.cached(id); p.Ended {
		ps.mu.Lock()
		delete(ps.byID, id)
		ps.mu.Unlock()
	} else if known && (!p.isAwaited() || passed(p.since, now, p.Lease)) {
		_, err = ps.fence(ctx, id, 0)
	}
	if isConflict(err) {
		return nil
	}
	return err
}
