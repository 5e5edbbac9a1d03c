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

// overloads judges one window, from the shares of wake-ups that starved and of
// the cores that were in use. The second catches a host that is filling up before
// it is too late for the rooms that it has. It also keeps a full one from taking
// more each time that it has just caught up.
func overloads(starved, busy float64, wasOverloaded bool) bool {
	if wasOverloaded {
		return starved > 0.1 || busy > 0.7
	}
	return starved > 0.5 || starved > 0.05 && busy > 0.85
}

// A loadJudge says whether a host is too loaded to open another room.
type loadJudge struct {
	overloaded bool
	against    int           // windows in a row that spoke against the verdict
	start      load          // of this window
	elapsed    time.Duration // in it
}

// review moves time on, and reports whether the verdict has changed.
func (j *loadJudge) review(now load, elapsed time.Duration) (changed bool) {
	if j.elapsed += elapsed; j.elapsed < loadWindow {
		return false
	}
	starved := float64(now.starved-j.start.starved) / float64(max(now.due-j.start.due, 1))
	busy := float64(now.busy-j.start.busy) / float64(j.elapsed)
	j.start, j.elapsed = now, 0
	if overloads(starved, busy, j.overloaded) == j.overloaded {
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
