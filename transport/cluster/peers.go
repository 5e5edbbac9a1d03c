package cluster

import (
	"context"
	"errors"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"
)

// A peer is a term as this node last saw it in the bucket, its own included.
type peer struct {
	record
	id       string
	revision uint64
	since    time.Time       // when that revision was first read here
	life     context.Context // done once the term is known to have ended
	end      context.CancelFunc
}

// overdue allows for a clock that runs 2% faster than the peer's. No two clocks
// are ever compared.
func (p peer) overdue() bool { return time.Since(p.since) > p.Lease+p.Lease/50 }

// peers follows the terms in the bucket, and ends those that are overdue.
type peers struct {
	store *store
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

// note keeps what a read or a write has shown, unless it is old news.
func (ps *peers) note(id string, r record, revision uint64) peer {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	p, known := ps.byID[id]
	if !known {
		p.id = id
		p.life, p.end = context.WithCancel(context.Background())
	}
	if r.Ended || !p.Ended && revision > p.revision {
		p.record, p.revision, p.since = r, revision, time.Now()
	}
	if p.Ended {
		p.end()
	}
	ps.byID[id] = p
	return p
}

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
	ids = slices.Compact(ids)
	errs := make([]error, len(ids))
	var looks sync.WaitGroup
	for i, id := range ids {
		looks.Go(func() { errs[i] = ps.look(ctx, id) })
	}
	looks.Wait()
	return errors.Join(append(errs, err)...)
}

func (ps *peers) look(ctx context.Context, id string) error {
	r, revision, err := ps.store.record(ctx, id)
	if err != nil {
		return err
	}
	if revision != 0 {
		if p := ps.note(id, r, revision); !p.Ended && p.overdue() {
			_, err = ps.fence(ctx, id, p.revision)
		}
	} else if p, known := ps.cached(id); p.Ended {
		ps.mu.Lock()
		delete(ps.byID, id)
		ps.mu.Unlock()
	} else if known {
		_, err = ps.fence(ctx, id, 0)
	}
	if isConflict(err) {
		return nil
	}
	return err
}
