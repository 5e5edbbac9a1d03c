package geom

import (
	"fmt"
	"slices"
)

// A Driver changes the movers that it views. All code that does is a method of it.
type Driver struct{ View }

// Drive returns the driver of m, which is a state of the geometry's movers.
func (g *Geometry) Drive(m *Movers) *Driver { return &Driver{g.With(m)} }

// edit returns a mover's state, which is valid until the next edit.
func (d *Driver) edit(number int) *moved {
	i, listed := d.now.find(number)
	if !listed {
		d.now.moved = slices.Insert(d.now.moved, i, d.resting(number))
	}
	return &d.now.moved[i]
}

// SetTick sets the tick, and forgets movements that ended well before it.
func (d *Driver) SetTick(tick float64) {
	if d.now.tick = tick; d.now.moved == nil {
		return
	}
	for i := range d.now.moved {
		state := &d.now.moved[i]
		for plane := range state.planes {
			c := &state.planes[plane]
			over := c.end() + notice
			if plane == floorPlane { // A lift has to remember its wait.
				_, _, _, wait := d.movers[state.number].ends(plane)
				over += wait
			}
			if tick > over {
				*c = still(c.second.to)
			}
		}
	}
	d.now.moved = slices.DeleteFunc(d.now.moved, func(state moved) bool { return state == d.resting(state.number) })
	if len(d.now.moved) == 0 {
		d.now.moved = nil
	}
}

// SetHeights holds a sector that moves at the given heights.
func (d *Driver) SetHeights(sector int, floor, ceil float64) {
	if d.Moves(sector) {
		d.edit(int(d.extents[sector].mover - 1)).planes = [2]course{still(floor), still(ceil)}
	}
}

// SetTop holds the top of a slab that moves at a height.
func (d *Driver) SetTop(slab int, top float64) {
	if number := d.slabs[slab].mover; number != 0 {
		d.edit(int(number - 1)).planes[floorPlane] = still(top)
	}
}

// Lock locks or unlocks the movers that have a tag.
func (d *Driver) Lock(tag string, locked bool) error {
	return d.tagged(tag, func(m *mover, state *moved) {
		if state.locked && !locked {
			for plane := range state.planes {
				c := &state.planes[plane]
				rest, _, _, _ := m.ends(plane)
				c.redirect(d.now.tick, leg{d.now.tick + notice, rest, m.homeSpeed()})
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

// Move locks the sectors that have a tag, and sends them to new heights. A slab's
// top goes to floor.
func (d *Driver) Move(tag string, floor, ceil, speed float64) error {
	if !InRange(floor) || !InRange(ceil) || ceil < floor {
		return fmt.Errorf("level: cannot move %q to the floor %v and ceiling %v: the ceiling must not be below the floor, and both must be within ±%d m", tag, floor, ceil, MaxCoordinate)
	}
	if !Within(speed, 0.001, MaxMoverSpeed) {
		return fmt.Errorf("level: cannot move %q at %v m/s: use 0.001 to %d m/s", tag, speed, MaxMoverSpeed)
	}
	return d.tagged(tag, func(m *mover, state *moved) {
		state.locked = true
		state.planes[floorPlane].redirect(d.now.tick, leg{d.now.tick + notice, floor, speed})
		if !m.isSlab {
			state.planes[ceilPlane].redirect(d.now.tick, leg{d.now.tick + notice, ceil, speed})
		}
	})
}

func (d *Driver) tagged(tag string, change func(*mover, *moved)) error {
	found := false
	for number := range d.movers {
		if m := &d.movers[number]; m.Tag == tag && tag != "" {
			change(m, d.edit(number))
			found = true
		}
	}
	if !found {
		return fmt.Errorf("level: no sector or slab has the tag %q", tag)
	}
	return nil
}
