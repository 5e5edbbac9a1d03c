package geom

import "math"

// This file is how players set movers off. The host and its clients all run it,
// each player at the tick of its own clock, and they must agree to the bit.
//
// Its JavaScript twin is transport/web/client/net/level/trigger.js.

// Reach returns the distance from which a player who can run at pace sets off a sector.
func (g *Geometry) Reach(sector int, pace float64) float64 { return g.Sectors[sector].call(pace) }

func (s *Sector) call(pace float64) float64 {
	if s.Door == nil {
		return liftCall
	}
	// A radius, and the run while it rises over a head and a tenth of a second more.
	return max(nearestCall, min(0.4+float64(pace*(1.8/s.Door.Speed+0.1)), farthestCall))
}

// Approach sets off the doors and lifts that a player is near at a tick.
func (d *Driver) Approach(feet Vec, pace, tick float64) {
	for _, number := range d.zones.at(feet.X, feet.Z) {
		m := &d.movers[number]
		if !m.zone.holds(feet.X, feet.Z) {
			continue
		}
		if m.Door != nil {
			d.approachDoor(int(number), feet, pace, tick)
		} else {
			d.approachLift(int(number), feet, tick)
		}
	}
}

func (d *Driver) approachDoor(number int, feet Vec, pace, tick float64) {
	m := &d.movers[number]
	shut, open, speed, wait := m.ends(ceilPlane)
	if !d.isBeside(m, feet, m.call(pace)) && !d.isInside(number, feet) || d.stateOf(number).locked {
		return
	}
	c := &d.edit(number).planes[ceilPlane]
	if c.at(tick) > open { // A game left it higher. Opening would lower it, maybe on someone.
		return
	}
	// It starts afresh unless it is on its way up already, or open.
	if !c.moves() || c.first.to != open || tick > c.second.start || tick < c.first.start && c.from == shut {
		closing := tick
		if c.moves() {
			closing = c.second.start
		}
		*c = course{c.at(tick), leg{tick, open, speed}, leg{closing, shut, speed}}
	}
	c.second.start = max(c.second.start, max(tick, c.first.end(c.from))+wait)
}

func (d *Driver) approachLift(number int, feet Vec, tick float64) {
	m, state := &d.movers[number], d.stateOf(number)
	rest, far, speed, wait := m.ends(floorPlane)
	c := state.planes[floorPlane]
	if state.locked || tick < c.end()+wait {
		return
	}
	here, there := c.second.to, far
	if here == far { // It gave way to someone, and stayed.
		there = rest
	}
	if slope, inside := d.slopeUnder(number, feet); inside {
		if floor := here + slope.Rise(feet.X, feet.Z); feet.Y > floor+0.01 || m.isSlab && feet.Y < floor-0.01 {
			return
		}
	} else if y := feet.Y - slope.Rise(feet.X, feet.Z); math.Abs(y-there) >= math.Abs(y-here) || !d.isBeside(m, feet, liftCall) {
		return
	}
	out := leg{tick + notice, there, speed}
	c = straight(here, out)
	if there != rest {
		c.second = leg{out.end(here) + wait, rest, speed}
	}
	d.edit(number).planes[floorPlane] = c
}

// slopeUnder returns the slope of a mover's floor, and whether a point is within the mover on the plan.
func (d *Driver) slopeUnder(number int, feet Vec) (slope *Slope, inside bool) {
	m := &d.movers[number]
	sector, piece := d.Find(feet.X, feet.Z)
	if !m.isSlab {
		if sector >= 0 && int(d.extents[sector].mover) == number+1 {
			return &d.Sectors[sector].FloorSlope, true
		}
		return &m.FloorSlope, false
	}
	if piece >= 0 {
		for _, slab := range d.covers[piece] {
			if b := &d.slabs[slab]; int(b.mover) == number+1 {
				return &b.TopSlope, true
			}
		}
	}
	return &d.slabs[m.first].TopSlope, false
}

func (d *Driver) isInside(number int, feet Vec) bool {
	sector, _ := d.Find(feet.X, feet.Z)
	return sector >= 0 && int(d.extents[sector].mover) == number+1
}

// isBeside reports whether a point is within a distance of a way into a mover.
func (d *Driver) isBeside(m *mover, feet Vec, distance float64) bool {
	for _, i := range m.portals {
		if d.Edges[i].isNear(feet.X, feet.Z, distance) {
			return true
		}
	}
	return false
}

// GiveWay keeps a sector from closing any further after a tick,
// since a player is in the way. A lift goes back down, and anything else tries
// again in half a second.
func (d *Driver) GiveWay(sector int, tick float64) {
	number := int(d.extents[sector].mover - 1)
	if number < 0 {
		return
	}
	floor, ceil := d.moverHeights(number, tick)
	nextFloor, nextCeil := d.moverHeights(number, tick+1)
	if nextFloor <= floor && nextCeil >= ceil {
		return
	}
	state := d.edit(number)
	if m := &d.movers[number]; m.Lift != nil && !state.locked && nextFloor > floor {
		state.planes[floorPlane].redirect(tick, leg{tick, min(m.Floor, m.Lift.To), m.Lift.Speed})
		return
	}
	state.planes[floorPlane].pause(tick)
	state.planes[ceilPlane].pause(tick)
}

// SlabGivesWay does the same for a slab that is under a player, or else over one. A
// lift turns back after a moment, in which anyone on its other side can stop it too.
func (d *Driver) SlabGivesWay(slab int, under bool, tick float64) {
	number := int(d.slabs[slab].mover - 1)
	if number < 0 {
		return
	}
	top, _ := d.moverHeights(number, tick)
	next, _ := d.moverHeights(number, tick+1)
	if next == top || next > top != under {
		return
	}
	m, state := &d.movers[number], d.edit(number)
	if m.Lift == nil || state.locked {
		state.planes[floorPlane].pause(tick)
		return
	}
	to := max(m.Floor, m.Lift.To)
	if under {
		to = min(m.Floor, m.Lift.To)
	}
	state.planes[floorPlane] = straight(top, leg{tick + notice, to, m.Lift.Speed})
}
