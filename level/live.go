package level

import (
	"fmt"
	"iter"
	"slices"
)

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
// Rooms and clients make their own. A map in which nothing can move needs
// none, and gets l itself.
func (l *Level) Live() *Level {
	if len(l.movers) == 0 {
		return l
	}
	live := *l
	live.overlay = overlay{live: true}
	return &live
}

// Tick returns the tick at which a live level answers queries.
func (l *Level) Tick() float64 { return l.tick }

// SetTick sets the tick at which a live level answers queries, and forgets
// movements that ended well before it.
func (l *Level) SetTick(tick float64) {
	if !l.live {
		return
	}
	l.tick = tick
	for i := range l.moved {
		state := &l.moved[i]
		for plane := range state.planes {
			c := &state.planes[plane]
			over := c.end() + notice
			if plane == floorPlane { // A lift has to remember its wait.
				_, _, _, wait := l.movers[state.number].ends(plane)
				over += wait
			}
			if tick > over {
				*c = still(c.second.to)
			}
		}
	}
	l.moved = slices.DeleteFunc(l.moved, func(state moved) bool { return state == l.resting(state.number) })
}

// At returns a view of a live level that answers queries at another tick, within
// half a second of its own. Use it for queries only, and before the level changes.
func (l *Level) At(tick float64) *Level {
	if !l.live {
		return l
	}
	view := *l
	view.tick = tick
	return &view
}

// HeightsAt is [Level.Heights] at a given tick.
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

// Opening returns an edge's Floor and Ceil as they are at a given tick.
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

// Moves reports whether a sector is a door or a lift, or has a tag.
func (l *Level) Moves(sector int) bool { return l.sectors[sector].mover != 0 }

// Stirs reports whether a sector that a body at (x, z) may overlap is on its
// way somewhere, or lately was.
func (l *Level) Stirs(x, z float64) bool {
	const inset = farthestCall - 0.5
	for i := range l.moved {
		state := &l.moved[i]
		if !state.planes[floorPlane].moves() && !state.planes[ceilPlane].moves() {
			continue
		}
		if b := &l.movers[state.number].zone; x >= b.x0+inset && x <= b.x1-inset && z >= b.z0+inset && z <= b.z1-inset {
			return true
		}
	}
	return false
}

// Locked reports whether a sector is one that players cannot set off.
func (l *Level) Locked(sector int) bool {
	return l.Moves(sector) && l.state(int(l.sectors[sector].mover-1)).locked
}

// Moved yields one sector of each mover that is not as the map has it at rest.
func (l *Level) Moved() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := 0; i < len(l.moved) && yield(l.movers[l.moved[i].number].first); i++ {
		}
	}
}

// SetHeights holds a sector that moves, in a live level, at the given heights.
// It is for making a picture: a game moves sectors through its room.
func (l *Level) SetHeights(sector int, floor, ceil float64) {
	if l.live && l.Moves(sector) {
		l.edit(int(l.sectors[sector].mover - 1)).planes = [2]course{still(floor), still(ceil)}
	}
}

// Lock stops players from setting off the doors and lifts that have a tag, or
// lets them again. It is the work of a room's World.Lock.
func (l *Level) Lock(tag string, locked bool) error {
	return l.tagged(tag, func(m *mover, state *moved) {
		if state.locked && !locked {
			for plane := range state.planes {
				c := &state.planes[plane]
				rest, _, _, _ := m.ends(plane)
				c.redirect(l.tick, leg{l.tick + notice, rest, m.homeSpeed()})
			}
		}
		state.locked = locked
	})
}

// homeSpeed is how fast a mover goes back to rest when a game lets go of it.
func (m *mover) homeSpeed() float64 {
	_, _, lift, _ := m.ends(floorPlane)
	_, _, door, _ := m.ends(ceilPlane)
	if lift+door == 0 {
		return 3
	}
	return lift + door
}

// Move locks the sectors that have a tag, and sends them to new heights. It is
// the work of a room's World.MoveSector.
func (l *Level) Move(tag string, floor, ceil, speed float64) error {
	if !inRange(floor) || !inRange(ceil) || ceil < floor {
		return fmt.Errorf("level: cannot move %q to the floor %v and ceiling %v: keep them in order and within ±%d m", tag, floor, ceil, MaxCoordinate)
	}
	if !within(speed, 0.001, maxMoverSpeed) {
		return fmt.Errorf("level: cannot move %q at %v m/s: use 0.001 to %d", tag, speed, maxMoverSpeed)
	}
	return l.tagged(tag, func(_ *mover, state *moved) {
		state.locked = true
		state.planes[floorPlane].redirect(l.tick, leg{l.tick + notice, floor, speed})
		state.planes[ceilPlane].redirect(l.tick, leg{l.tick + notice, ceil, speed})
	})
}

func (l *Level) tagged(tag string, change func(*mover, *moved)) error {
	found := false
	for number := range l.movers {
		if m := &l.movers[number]; m.Tag == tag && tag != "" {
			if !l.live {
				return fmt.Errorf("level: cannot change %q in a level that is shared: go through a room's World", tag)
			}
			change(m, l.edit(number))
			found = true
		}
	}
	if !found {
		return fmt.Errorf(`level: no sector has the "tag" %q`, tag)
	}
	return nil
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
