package cluster

import "context"

// watchPeers keeps n.peers fresh until the node stops.
func (n *Node) watchPeers() {
	for ok := true; ok; ok = sleep(n.ctx, n.cfg.step()) {
		if err := n.peers.refresh(n.ctx); err != nil && n.ctx.Err() == nil {
			n.log.warn("cannot read the other nodes' leases", "err", err)
		}
	}
}

// keepTidy removes what ended terms and failed writes leave in the bucket. No
// room waits for it, since a claim of an ended term counts as none.
func (n *Node) keepTidy() {
	for sleep(n.ctx, 2*n.cfg.step()) {
		t := n.term.Load()
		if !t.held() {
			continue
		}
		var ended []peer
		first := true // It is safe for all to tidy, but one is enough.
		for _, p := range n.peers.all() {
			if p.Ended {
				ended = append(ended, p)
			} else if p.id < t.id {
				first = false
			}
		}
		if untidy := n.untidy.Swap(false); untidy || first && len(ended) > 0 {
			if err := n.tidy(n.ctx, t, ended); err != nil && n.ctx.Err() == nil {
				n.untidy.Store(true)
				n.log.warn("cannot remove old claims", "err", err)
			}
		}
	}
}

// tidy removes the claims that nobody holds, and then the ended terms' records.
func (n *Node) tidy(ctx context.Context, t *term, ended []peer) error {
	hashes, err := n.store.list(ctx, roomPrefix)
	if err != nil {
		return err
	}
	for _, hash := range hashes {
		if err := n.tidyClaim(ctx, t, roomPrefix+hash); err != nil {
			return err
		}
	}
	for _, p := range ended {
		if err := n.store.remove(ctx, nodePrefix+p.id, p.revision); err != nil {
			return err
		}
	}
	return nil
}

func (n *Node) tidyClaim(ctx context.Context, t *term, key string) error {
	value, revision, err := n.store.get(ctx, key)
	if revision == 0 {
		return err
	}
	if string(value) == t.id {
		return n.dropStray(ctx, key, revision)
	}
	owner, err := n.peers.find(ctx, string(value))
	if !owner.Ended {
		return err
	}
	return n.store.remove(ctx, key, revision)
}
