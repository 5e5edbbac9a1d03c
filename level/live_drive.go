package level

import (
	"fmt"
	"iter"
	"slices"
)

// Movers drives the doors, lifts and tagged sectors of a level from [Level.Live].
// It is the only way to change a level, and changes none that is shared.
//
// It is for the code that owns that level: a room, a predictor, package physics,
// or a reader of replays. A game asks its room's World instead: clients cannot
// predict what it does here. Get one from [Level.Movers]; the zero value is of no use.
// A sector that is passed to a method must exist.
type Movers struct{ level *Level }

// Movers returns the handle that drives the level's doors and lifts.
func (l *Level) Movers() Movers { return Movers{l} }

// SetTick sets the tick at which the level answers queries, and forgets
// movements that ended well before it. [Movers.Append] needs whole ticks.
func (ms Movers) SetTick(tick float64) {
	l := ms.level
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

// BusyNear reports whether a sector that a body at (x, z) may overlap is on its
// way somewhere, or lately was.
func (ms Movers) BusyNear(x, z float64) bool {
	l := ms.level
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

// Moved yields one sector of each mover that is not as the map has it at rest.
func (ms Movers) Moved() iter.Seq[int] {
	l := ms.level
	return func(yield func(int) bool) {
		for i := range l.moved {
			if !yield(l.movers[l.moved[i].number].first) {
				return
			}
		}
	}
}

// SetHeights holds a sector that moves at the given heights, with no notice and no
// regard for players. It is for making a picture.
func (ms Movers) SetHeights(sector int, floor, ceil float64) {
	l := ms.level
	if l.live && l.Moves(sector) {
		l.edit(int(l.sectors[sector].mover - 1)).planes = [2]course{still(floor), still(ceil)}
	}
}

// Lock stops players from setting off the doors and lifts that have a tag, or
// lets them again. It is the work of a room's World.Lock.
func (ms Movers) Lock(tag string, locked bool) error {
	l := ms.level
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
func (ms Movers) Move(tag string, floor, ceil, speed float64) error {
	l := ms.level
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
