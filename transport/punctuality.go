package transport

import (
	"sync/atomic"
	"time"

	"github.com/tinyfps/tinyfps/proto"
)

// punctuality counts the rooms' wake-ups, on the hot path and with no lock.
type punctuality struct {
	wakes, lateWakes atomic.Uint64
	starvedWakes     atomic.Uint64 // late for want of a CPU, and not of the room's own doing
	lateness         atomic.Int64
}

func (p *punctuality) woke(late, starved time.Duration) {
	p.wakes.Add(1)
	p.lateness.Add(int64(late))
	if late > proto.TickDuration {
		p.lateWakes.Add(1)
	}
	if starved > proto.TickDuration {
		p.starvedWakes.Add(1)
	}
}

// A host is overloaded once most wake-ups have starved for a second, which no
// single pause can cause. It has recovered once hardly any have for a second.
const (
	loadWindow  = 500 * time.Millisecond
	loadWindows = 2 // in a row, to change the verdict
)

// A loadJudge turns punctuality into a verdict.
type loadJudge struct {
	overloaded     bool
	against        int // windows in a row that spoke against the verdict
	elapsed        time.Duration
	wakes, starved uint64 // when this window began
}

func newLoadJudge(p *punctuality) loadJudge {
	return loadJudge{wakes: p.wakes.Load(), starved: p.starvedWakes.Load()}
}

// review moves time on, and reports whether the verdict has changed.
func (j *loadJudge) review(p *punctuality, elapsed time.Duration) (changed bool) {
	if j.elapsed += elapsed; j.elapsed < loadWindow {
		return false
	}
	wakes, starved := p.wakes.Load()-j.wakes, p.starvedWakes.Load()-j.starved
	j.elapsed, j.wakes, j.starved = 0, j.wakes+wakes, j.starved+starved
	if j.overloaded && 10*starved <= wakes || !j.overloaded && 2*starved > wakes {
		j.against++
	} else {
		j.against = 0
	}
	if j.against < loadWindows {
		return false
	}
	j.overloaded, j.against = !j.overloaded, 0
	return true
}
