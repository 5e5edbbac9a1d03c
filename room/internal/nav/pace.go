package nav

import "slices"

// A Pace keeps a room from stalling. A search is slow where it is the first to come, so a room's
// searches may break only so much new ground in a few ticks. What is new goes by the room's own
// searches, and not by the shared chart, so that no room depends on another. It is plain data.
type Pace struct {
	Spent int    // on new ground
	Until uint64 // the tick at which that starts afresh
	Known []Known
}

// Known is the ground that the searches for one class have covered.
type Known struct {
	Class Class
	Posts []uint64 // by piece, a bit for each post; beyond 64 they share bits
}

// paceWork is how much work on new ground there may be in paceTicks.
const paceWork, paceTicks = 600, 4

func (p *Pace) tick(now uint64) {
	if now >= p.Until {
		p.Spent, p.Until = max(p.Spent-paceWork, 0), now+paceTicks
	}
}

func (p *Pace) known(class Class, pieces int) []uint64 {
	i := slices.IndexFunc(p.Known, func(k Known) bool { return k.Class == class })
	if i < 0 {
		p.Known = append(slices.Delete(p.Known, 0, max(len(p.Known)+1-mostClasses, 0)), Known{class, make([]uint64, pieces)})
		i = len(p.Known) - 1
	}
	return p.Known[i].Posts
}
