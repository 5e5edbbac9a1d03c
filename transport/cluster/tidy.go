package cluster

import (
	"context"
	"time"
)

// keepTidy removes what ended terms and failed writes leave in the bucket. No
// room waits for it, since a claim of an ended term counts as none.
func (cs *claims) keepTidy(ctx context.Context, every time.Duration) {
	for sleep(ctx, every) {
		t := cs.lease.term.Load()
		if !t.held() {
			continue
		}
		var ended []peer
		first := true // It is safe for all to tidy, but one is enough.
		for _, p := range cs.peers.all() {
			if p.Ended {
				ended = append(ended, p)
			} else if p.id < t.id {
				first = false
			}
		}
		if untidy := cs.untidy.Swap(false); untidy || first && len(ended) > 0 {
			if err := cs.tidy(ctx, t, ended); err != nil && ctx.Err() == nil {
				cs.untidy.Store(true)
				cs.gate.Log.Warn("cluster: cannot remove old claims", "err", err)
			}
		}
	}
}

// tidy removes the claims that nobody holds, and then the ended terms' records.
func (cs *claims) tidy(ctx context.Context, t *term, ended []peer) error {
	hashes, err := cs.store.list(ctx, roomPrefix)
	if err != nil {
		return err
	}
	for _, hash := range hashes {
		if err := cs.tidyClaim(ctx, t, roomPrefix+hash); err != nil {
			return err
		}
	}
	for _, p := range ended {
		if err := cs.store.remove(ctx, nodePrefix+p.id, p.revision); err != nil {
			return err
		}
	}
	return nil
}

func (cs *claims) tidyClaim(ctx context.Context, t *term, key string) error {
	value, revision, err := cs.store.get(ctx, key)
	if revision == 0 {
		return err
	}
	if string(value) == t.id {
		return cs.dropStray(ctx, key, revision)
	}
	owner, err := cs.peers.find(ctx, string(value))
	if !owner.Ended {
		return err
	}
	return cs.store.remove(ctx, key, revision)
}
