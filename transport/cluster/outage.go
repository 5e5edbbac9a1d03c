package cluster

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"sync"
	"time"
)

// An outage keeps rooms running while no node can reach NATS, and never lets a name
// have two owners. Three rules do that:
//
//  1. A term that cannot be renewed is extended by a lease each time that all of its
//     witnesses confirm that they have lost NATS too. A witness that confirms starts
//     its count of that term's lease again, so the extension runs out first.
//  2. A node may end an overdue term if that term's record lists it as a witness.
//  3. Any other node, such as one that started during the outage, first introduces
//     itself, which makes it a witness. If nothing listens at the term's address, the
//     term cannot be extended either, since a node is its own witness and asks itself
//     at that address. If there is no answer at all, the node may be dead or cut off,
//     so the newcomer waits out the record's Grace, past which no term is extended.
type outage struct {
	cfg   *Config
	store *store
	lease *lease
	peers *peers
	log   *slog.Logger
}

// rideOut extends this node's term, whenever that is needed and allowed, until ctx ends.
func (o *outage) rideOut(ctx context.Context) {
	for sleep(ctx, o.cfg.step()) {
		t, asked := o.lease.term.Load(), time.Now()
		renewed := *t.renewed.Load()
		if !t.held() || asked.Sub(renewed) < o.cfg.LeaseTime/2 {
			continue
		}
		if err := o.askWitnesses(ctx, t); err != nil {
			if ctx.Err() == nil {
				o.log.Warn("cluster: not every node confirms a NATS outage, so this node's rooms will close when its lease expires", "err", err)
			}
			continue
		}
		t.extend(renewed.Add(min(asked.Sub(renewed)+o.cfg.LeaseTime, o.cfg.grace())))
		o.log.Warn("cluster: every node has lost NATS, so rooms keep running", "for", asked.Sub(renewed).Round(time.Second), "most", o.cfg.grace())
	}
}

func (o *outage) askWitnesses(ctx context.Context, t *term) error {
	return forAll(o.lease.witnesses.all(), func(w record) error {
		if err := o.tell(ctx, w, ticket{Purpose: toConfirm, Term: t.id}); err != nil {
			return fmt.Errorf("%s: %w", w.Name, err)
		}
		return nil
	})
}

// keepIntroducing follows the third rule until ctx ends.
func (o *outage) keepIntroducing(ctx context.Context) {
	for sleep(ctx, o.cfg.step()) {
		o.introduce(ctx)
	}
}

// introduce calls once on each term that does not list this node.
func (o *outage) introduce(ctx context.Context) {
	var calls sync.WaitGroup
	for _, p := range o.peers.all() {
		if !p.Ended && p.revision != 0 && !p.trusts(o.peers.key) {
			calls.Go(func() { o.introduceTo(ctx, p) })
		}
	}
	calls.Wait()
}

func (o *outage) introduceTo(ctx context.Context, p peer) {
	err := o.tell(ctx, p.record, ticket{Purpose: toIntroduce, Term: o.lease.term.Load().id})
	o.peers.noteIntroduction(p, err)
	if err != nil && !isAbsence(err) && ctx.Err() == nil && passed(p.since, time.Now(), p.Lease) {
		o.log.Warn("cluster: cannot tell whether a node is dead or cut off, so its rooms stay claimed",
			"node", p.Name, "addr", p.Addr, "most", p.Grace, "err", err)
	}
}

// tell makes a hop that has no other answer than being taken or declined.
func (o *outage) tell(ctx context.Context, to record, t ticket) error {
	ctx, cancel := context.WithTimeout(ctx, max(o.cfg.LeaseTime/2, greetTimeout))
	defer cancel()
	t.From = o.lease.describe()
	h, err := call(ctx, peer{record: to, life: ctx}, t, http.Header{})
	if err == nil {
		h.close()
	}
	return err
}

// serveHop reports whether this node does what another asks of it.
func (o *outage) serveHop(t ticket) bool {
	if t.Purpose == toConfirm {
		return o.lostNATS() && o.peers.promise(t.Term, t.From)
	}
	o.lease.witnesses.add(t.From)
	o.peers.note(t.Term, t.From, 0)
	return true
}

// lostNATS decides only whether it is better for rooms to run on or to move. They have
// one owner whatever it says.
func (o *outage) lostNATS() bool {
	t := o.lease.term.Load()
	return !t.forgotten.Load() && (!o.store.js.Conn().IsConnected() || time.Since(*t.renewed.Load()) > 3*o.cfg.step())
}
