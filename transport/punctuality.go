package transport

import (
	"sync/atomic"
	"time"

	"github.com/tinyfps/tinyfps/proto"
)

// punctuality counts the rooms' wake-ups, on the hot path and with no lock.
type punctuality struct {
	wakes, lateWakes atomic.Uint64
	lateness         atomic.Int64
}

func (p *punctuality) woke(late time.Duration) {
	p.wakes.Add(1)
	p.lateness.Add(int64(late))
	if late > proto.TickDuration {
		p.lateWakes.Add(1)
	}
}
