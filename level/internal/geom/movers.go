package geom

import "slices"

// This file's JavaScript twin is transport/web/client/net/level/movers.js.

// Movers is where a map's doors and lifts are, and where they are going. It is plain
// data, and its zero value has everything at rest at tick 0.
type Movers struct {
	tick float64
	// moved is by rising number, and nil if empty, so that equal states are deeply
	// equal. A mover that is not listed is at rest.
	moved []moved
}

// moved is the state of one mover.
type moved struct {
	number int
	locked bool
	planes [2]course
}

// Clone returns a copy that shares nothing with m.
func (m *Movers) Clone() Movers { return Movers{m.tick, slices.Clone(m.moved)} }

func (m *Movers) find(number int) (i int, listed bool) {
	for end := len(m.moved); i < end; {
		if middle := (i + end) / 2; m.moved[middle].number < number {
			i = middle + 1
		} else {
			end = middle
		}
	}
	return i, i < len(m.moved) && m.moved[i].number == number
}

func (g *Geometry) resting(number int) moved {
	m := &g.movers[number]
	ceil, _, _, _ := m.ends(ceilPlane)
	return moved{number, m.Door != nil && m.Door.Locked, [2]course{still(m.Floor), still(ceil)}}
}

// A View is a geometry with its movers as they stand. It only reads them. With no
// movers it has doors open and lifts at rest.
type View struct {
	*Geometry
	now *Movers
	// A pinned view answers at its own tick, and any other at that of the movers.
	pinned bool
	tick   float64
}

// With returns a view of the geometry that follows m.
func (g *Geometry) With(m *Movers) View { return View{Geometry: g, now: m} }

// Pin makes the view answer at a tick.
func (v *View) Pin(tick float64) { v.pinned, v.tick = true, tick }

// Tick returns the tick at which the view answers.
func (v *View) Tick() float64 {
	if v.pinned || v.now == nil {
		return v.tick
	}
	return v.now.tick
}

// Heights returns a sector's Floor and Ceil, as its mover has them if it has one.
func (v *View) Heights(sector int) (floor, ceil float64) {
	r := &v.extents[sector]
	if r.mover == 0 || v.now == nil {
		return r.floor, r.ceil
	}
	return v.moverHeights(int(r.mover-1), v.Tick())
}

func (v *View) moverHeights(number int, tick float64) (floor, ceil float64) {
	if i, listed := v.now.find(number); listed {
		planes := &v.now.moved[i].planes
		floor = planes[floorPlane].at(tick)
		return floor, max(floor, planes[ceilPlane].at(tick))
	}
	m := &v.movers[number]
	if m.Door != nil {
		return m.Floor, m.Floor
	}
	return m.Floor, m.Ceil
}

func (v *View) stateOf(number int) moved {
	if v.now != nil {
		if i, listed := v.now.find(number); listed {
			return v.now.moved[i]
		}
	}
	return v.resting(number)
}

// Locked reports whether a sector is part of a mover that is locked.
func (v *View) Locked(sector int) bool {
	return v.Moves(sector) && v.stateOf(int(v.extents[sector].mover-1)).locked
}

func (v *View) listed() []moved {
	if v.now == nil {
		return nil
	}
	return v.now.moved
}

// Moved yields the first sector, or else the first slab, of each mover that is not at rest.
func (v *View) Moved(slabs bool, yield func(int) bool) {
	for _, state := range v.listed() {
		if m := &v.movers[state.number]; m.isSlab == slabs && !yield(m.first) {
			return
		}
	}
}

// BusyNear reports whether a mover that a body at (x, z) may overlap has a course.
func (v *View) BusyNear(x, z, radius float64) bool {
	inset := farthestCall - (radius + 0.1)
	listed := v.listed()
	for i := range listed {
		state := &listed[i]
		if !state.planes[floorPlane].moves() && !state.planes[ceilPlane].moves() {
			continue
		}
		if b := &v.movers[state.number].zone; x >= b.x0+inset && x <= b.x1-inset && z >= b.z0+inset && z <= b.z1-inset {
			return true
		}
	}
	return false
}
