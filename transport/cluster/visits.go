package cluster

import (
	"context"

	"github.com/tinyfps/tinyfps/transport/internal/gate"
)

// A visit is a connection that the hub does not have: one that waits for its room,
// or is being forwarded. It takes a place at the hub's gate all the same.
type visit struct {
	pass      *gate.Pass // nil once the visit has ended
	forwarded bool       // from then on its relay ends the visit
}

// visits counts a node's visits.
type visits struct {
	gate *gate.Gate

	mu             gate.Monitor
	all, forwarded int
}

func (vs *visits) begin(key string) (*visit, error) {
	pass, err := vs.gate.Enter(key)
	if err != nil {
		return nil, err
	}
	vs.mu.Change(func() { vs.all++ })
	return &visit{pass: pass}, nil
}

func (vs *visits) markForwarded(v *visit) {
	v.forwarded = true
	vs.mu.Change(func() { vs.forwarded++ })
}

// end may be called more than once.
func (vs *visits) end(v *visit) {
	if v.pass == nil {
		return
	}
	v.pass.Leave(nil)
	v.pass = nil
	vs.mu.Change(func() {
		vs.all--
		if v.forwarded {
			vs.forwarded--
		}
	})
}

func (vs *visits) countForwarded() int {
	vs.mu.Lock()
	defer vs.mu.Unlock()
	return vs.forwarded
}

// awaitNone returns when no visit is left, or ctx is done.
func (vs *visits) awaitNone(ctx context.Context) error {
	return vs.mu.Wait(ctx, func() bool { return vs.all == 0 })
}
