package interp

import (
	"slices"

	"github.com/tinyfps/tinyfps/proto"
)

// This file's JavaScript twin is transport/web/client/net/interp/link.js.

const (
	floorMs  = 500  // the floor is the least transit in this long
	memoryMs = 6000 // of the means
	stallMs  = 150  // a reading later than this is a stall, which no delay should cover
)

// A link learns how the readings of a remote clock reach us: the server's ticks,
// or one player's steps.
type link struct {
	recent   []transit // those that may yet be the floor, oldest and least first
	floor    float64
	newest   float64 // reading
	interval float64 // between snapshots
	count    float64
	jitter   float64 // mean transit above the floor
	late     float64 // mean wait for the next reading, beyond the floor and one interval
}

// A transit is an arrival time less the reading that arrived.
type transit struct{ arrival, ms float64 }

func (l *link) started() bool { return len(l.recent) > 0 }

func (l *link) add(arrival, reading, interval float64) {
	first, ms, gap := !l.started(), arrival-reading, reading-l.newest
	l.recent = slices.DeleteFunc(l.recent, func(t transit) bool { return t.ms >= ms || t.arrival < arrival-floorMs })
	l.recent = append(l.recent, transit{arrival, ms})
	l.floor, l.newest, l.interval = l.recent[0].ms, reading, interval
	late := ms - l.floor + gap - interval
	if first || late > stallMs {
		return
	}
	l.count++
	weight := max(1/(l.count+1), gap/memoryMs)
	l.jitter += weight * (ms - l.floor - l.jitter)
	l.late += weight * (late - l.late)
}

// delay is how far behind the floor to play. A guess hides a little lateness,
// so the margin grows steeply only past about one step.
func (l *link) delay(s *style) float64 {
	return l.interval + max(s.gentle*l.jitter, l.late+s.steep*l.jitter-s.hiddenMs)
}

// Inside the package times are float64 milliseconds, as in the browser client.
const tickMs = 1000.0 / proto.TickRate
