package level

import "slices"

// An overlay is all that a live level has of its own.
type overlay struct {
	live  bool
	tick  float64
	moved []moved // by rising number; a mover that is not listed is at rest
}

// moved is the state of one mover.
type moved struct {
	number int
	locked bool
	planes [2]course
}

// Live returns a level whose doors and lifts work, with all of them at rest.
// It shares all but their heights with l, and is not safe for concurrent use.
// Rooms and clients make their own, and drive it through [Level.Movers].
// A map in which nothing can move needs none, and gets l itself.
func (l *Level) Live() *Level {
	if len(l.movers) == 0 {
		return l
	}
	live := *l
	live.overlay = overlay{live: true}
	return &live
}

// Tick returns the tick at which a live level answers queries. Any other has 0.
func (l *Level) Tick() float64 { return l.tick }

// AtTick returns a view of a live level that answers queries at another tick, within
// half a second of its own. Use it for queries only, and before the level changes.
// Unlike [Level.HeightsAt] and [Level.Opening], it may allocate.
func (l *Level) AtTick(tick float64) *Level {
	if !l.live {
		return l
	}
	view := *l
	view.tick = tick
	return &view
}

// HeightsAt is [Level.Heights] at a given tick. Of the past, a live level knows
// only the last half second.
func (l *Level) HeightsAt(sector int, tick float64) (floor, ceil float64) {
	r := &l.sectors[sector]
	if r.mover == 0 || !l.live {
		return r.floor, r.ceil
	}
	return l.moverHeights(int(r.mover-1), tick)
}

func (l *Level) moverHeights(number int, tick float64) (floor, ceil float64) {
	if i, listed := l.find(number); listed {
		planes := &l.moved[i].planes
		floor = planes[floorPlane].at(tick)
		return floor, max(floor, planes[ceilPlane].at(tick))
	}
	m := &l.movers[number]
	if m.Door != nil {
		return m.Floor, m.Floor
	}
	return m.Floor, m.Ceil
}

// Opening returns the Floor and Ceil of one of the level's edges as they are at a given tick.
func (l *Level) Opening(e *Edge, tick float64) (floor, ceil float64) {
	if !e.Moves {
		return e.Floor, e.Ceil
	}
	return l.movingOpening(e, tick)
}

func (l *Level) movingOpening(e *Edge, tick float64) (floor, ceil float64) {
	floor, ceil = l.HeightsAt(e.Front, tick)
	backFloor, backCeil := l.HeightsAt(e.Back, tick)
	return max(floor, backFloor), min(ceil, backCeil)
}

// Moves reports whether a sector, which must exist, is a door or a lift, or has a tag.
func (l *Level) Moves(sector int) bool { return l.sectors[sector].mover != 0 }

// Locked reports whether a sector that [Level.Moves] is locked, so that players
// cannot set it off.
func (l *Level) Locked(sector int) bool {
	return l.Moves(sector) && l.state(int(l.sectors[sector].mover-1)).locked
}

func (l *Level) find(number int) (i int, listed bool) {
	for end := len(l.moved); i < end; {
		if middle := (i + end) / 2; l.moved[middle].number < number {
			i = middle + 1
		} else {
			end = middle
		}
	}
	return i, i < len(l.moved) && l.moved[i].number == number
}

func (l *Level) resting(number int) moved {
	m := &l.movers[number]
	ceil, _, _, _ := m.ends(ceilPlane)
	return moved{number, m.Door != nil && m.Door.Locked, [2]course{still(m.Floor), still(ceil)}}
}

func (l *Level) state(number int) moved {
	if i, listed := l.find(number); listed {
		return l.moved[i]
	}
	return l.resting(number)
}

// edit returns a mover's state, which is valid until the next edit.
func (l *Level) edit(number int) *moved {
	i, listed := l.find(number)
	if !listed {
		l.moved = slices.Insert(l.moved, i, l.resting(number))
	}
	return &l.moved[i]
}
