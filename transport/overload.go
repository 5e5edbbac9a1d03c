package transport

import "time"

// A load is running totals of what a host had to do.
type load struct {
	due, starved uint64 // wake-ups of rooms, and those that lacked a CPU
	// These times are for each of the host's cores.
	busy    time.Duration // the process's CPU time; 0 if unknown
	covered time.Duration // for which rooms ran
	worked  time.Duration // for which they were in a wake-up
}

// A verdict changes after a second that speaks against it, which no single pause
// can do.
const (
	loadWindow  = 500 * time.Millisecond
	loadWindows = 2 // in a row
)

// A window is how a host fared in one loadWindow.
type window struct {
	starved float64 // the share of wake-ups that did
	busy    float64 // the share of the cores that was in use
	working float64 // the share that was in rooms' wake-ups, computing or not
	running float64 // rooms, for each core
}

// used is the share of the cores that the rooms can be blamed for, in a process that
// may do other things too. Most of what a connection on the portable path costs is
// outside the wake-ups.
func (w window) used() float64 { return min(w.busy, 4*w.working) }

// cores is what a room's use of the CPU is a share of: all that the process used, and
// no less than half of the cores. So no group holds half of a host that is short of
// CPU because of a flood of requests, or of another program.
func (w window) cores(all int) float64 { return max(w.busy, w.working, 0.5) * float64(all) }

// hurts reports whether the players feel it.
func (w window) hurts() bool { return w.starved > 0.25 }

// overloads judges a window. Its use of the cores catches a host that is filling
// up before it is too late for the rooms that it has, and keeps a full one from
// taking more each time that it has just caught up. Such a host is late only while
// it collects garbage, so lateness in the window before counts too.
func (w window) overloads(before window, wasOverloaded bool) bool {
	if wasOverloaded {
		return w.starved > 0.1 || w.busy > 0.7
	}
	return w.starved > 0.5 || w.used() > 0.75 || max(w.starved, before.starved) > 0.05 && w.busy > 0.75
}

// A loadJudge says whether a host is too loaded to open another room.
type loadJudge struct {
	overloaded bool
	against    int           // windows in a row that spoke against the verdict
	start      load          // of this window
	elapsed    time.Duration // in it
	last       window
}

// review moves time on, and returns the length of the window that has ended, if one has.
func (j *loadJudge) review(now load, elapsed time.Duration) (ended time.Duration) {
	if j.elapsed += elapsed; j.elapsed < loadWindow {
		return 0
	}
	ended = j.elapsed
	before := j.last
	j.last = window{
		starved: float64(now.starved-j.start.starved) / float64(max(now.due-j.start.due, 1)),
		busy:    float64(now.busy-j.start.busy) / float64(ended),
		working: float64(now.worked-j.start.worked) / float64(ended),
		running: float64(now.covered-j.start.covered) / float64(ended),
	}
	j.start, j.elapsed = now, 0
	if j.last.overloads(before, j.overloaded) == j.overloaded {
		j.against = 0
	} else {
		j.against++
	}
	if j.against == loadWindows {
		j.overloaded, j.against = !j.overloaded, 0
	}
	return ended
}
