package transport

import "time"

// A load is running totals of what a host had to do.
type load struct {
	due, starved uint64        // wake-ups of rooms, and those that lacked a CPU
	busy         time.Duration // the process's CPU time for each of its cores; 0 if unknown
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
}

// overloads judges a window. Its use of the cores catches a host that is filling
// up before it is too late for the rooms that it has, and keeps a full one from
// taking more each time that it has just caught up. Such a host is late only while
// it collects garbage, so lateness in the window before counts too.
func (w window) overloads(before window, wasOverloaded bool) bool {
	if wasOverloaded {
		return w.starved > 0.1 || w.busy > 0.7
	}
	return w.starved > 0.5 || max(w.starved, before.starved) > 0.05 && w.busy > 0.75
}

// A loadJudge says whether a host is too loaded to open another room.
type loadJudge struct {
	overloaded bool
	against    int           // windows in a row that spoke against the verdict
	start      load          // of this window
	elapsed    time.Duration // in it
	last       window
}

// review moves time on, and reports whether the verdict has changed.
func (j *loadJudge) review(now load, elapsed time.Duration) (changed bool) {
	if j.elapsed += elapsed; j.elapsed < loadWindow {
		return false
	}
	before := j.last
	j.last = window{
		starved: float64(now.starved-j.start.starved) / float64(max(now.due-j.start.due, 1)),
		busy:    float64(now.busy-j.start.busy) / float64(j.elapsed),
	}
	j.start, j.elapsed = now, 0
	if j.last.overloads(before, j.overloaded) == j.overloaded {
		j.against = 0
	} else {
		j.against++
	}
	if j.against < loadWindows {
		return false
	}
	j.overloaded, j.against = !j.overloaded, 0
	return true
}
