package cluster

import (
	"cmp"
	"context"
	"sync/atomic"
	"time"

	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/internal/gate"
	"github.com/tinyfps/tinyfps/transport/internal/share"
)

// A visit is a connection that the hub does not have: one that waits for its room,
// or is being forwarded. It takes a place at the hub's gate all the same.
type visit struct {
	pass      *gate.Pass  // nil once the visit has ended
	forwarded atomic.Bool // from then on its relay ends the visit
	// These say where it is going. owner is a term, set under the visits' mu once it is forwarded.
	room, pool, owner string
	since             time.Time // set with owner
	// stay ends when the gate takes the place back.
	stay  context.Context
	evict context.CancelFunc
}

// Use counts every forwarded client as playing. Only its room's node knows better,
// and takes connections back by that.
func (v *visit) Use() share.Use {
	if v.forwarded.Load() {
		return share.Playing
	}
	return share.Arriving
}

func (v *visit) Evict(bool) { v.evict() }

// visits counts a node's visits.
type visits struct {
	gate *gate.Gate

	mu        gate.Monitor
	all       map[*visit]struct{}
	forwarded int
}

func (vs *visits) begin(a transport.Admission) (v *visit, err error) {
	v = &visit{room: a.Room, pool: a.Pool}
	v.stay, v.evict = context.WithCancel(context.Background())
	if v.pass, err = vs.gate.Enter(v, share.Groups(a.Addr, cmp.Or(a.Key, a.Identity.ID)), a.Room); err != nil {
		return nil, err
	}
	vs.mu.Change(func() { vs.all[v] = struct{}{} })
	return v, nil
}

func (vs *visits) markForwarded(v *visit, owner string) {
	v.forwarded.Store(true)
	vs.mu.Change(func() { v.owner, v.since, vs.forwarded = owner, time.Now(), vs.forwarded+1 })
}

// end may be called more than once.
func (vs *visits) end(v *visit) {
	if v.pass == nil {
		return
	}
	v.pass.Leave("")
	v.pass = nil
	vs.mu.Change(func() {
		delete(vs.all, v)
		if v.forwarded.Load() {
			vs.forwarded--
		}
	})
}

func (vs *visits) countForwarded() int {
	vs.mu.Lock()
	defer vs.mu.Unlock()
	return vs.forwarded
}

// every reports whether f holds for all visits.
func (vs *visits) every(f func(*visit) bool) bool {
	vs.mu.Lock()
	defer vs.mu.Unlock()
	for v := range vs.all {
		if !f(v) {
			return false
		}
	}
	return true
}

// awaitNone returns when no visit is left, or ctx is done.
func (vs *visits) awaitNone(ctx context.Context) error {
	return vs.mu.Wait(ctx, func() bool { return len(vs.all) == 0 })
}
