package transport

import (
	"sync/atomic"
	"time"

	"github.com/tinyfps/tinyfps/proto"
)

// maxMissed is the most wake-ups that one late one stands for. It is under half of
// those in a loadWindow, so that a single pause is soon outweighed.
const maxMissed = 6

// wakeStats counts the rooms' wake-ups, on the hot path and with no lock.
type wakeStats struct {
	wakes, lateWakes atomic.Uint64
	lateness         atomic.Int64
	// covered is the sum of the wake-ups' periods, and worked the time that they took.
	covered, worked atomic.Int64

	// These were late, or never came, for want of a CPU and not of the room's own
	// doing. With more rooms waiting than its queues hold, Go's scheduler starves a
	// few of them for long and serves the rest on time, so the missed ones must count.
	starvedWakes, missedWakes atomic.Uint64
}

func (p *wakeStats) woke(period, late, starved time.Duration) {
	p.wakes.Add(1)
	p.covered.Add(int64(period))
	p.lateness.Add(int64(late))
	if late > proto.TickDuration {
		p.lateWakes.Add(1)
	}
	if starved > proto.TickDuration {
		p.starvedWakes.Add(1)
		p.missedWakes.Add(min(uint64(starved/period), maxMissed))
	}
}

// load returns the counts so far.
func (p *wakeStats) load() load {
	missed := p.missedWakes.Load()
	return load{
		due: p.wakes.Load() + missed, starved: p.starvedWakes.Load() + missed,
		covered: time.Duration(p.covered.Load()), worked: time.Duration(p.worked.Load()),
	}
}
