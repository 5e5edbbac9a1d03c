package level

import "math"

// This file is how players set movers off. The host and its clients all run it,
// each player at the tick of its own clock, and they must agree to the bit.

const (
	// A door opens for someone between these distances away: far enough that
	// there is headroom by the time that they arrive.
	nearestCall, farthestCall = 2.0, 6.0
	// liftCall is the distance from which a lift is called.
	liftCall = 2.0
)

// Reach returns the distance from which a player who can run at pace, in m/s, sets
// off a sector that is a door or a lift.
func (ms Movers) Reach(sector int, pace float64) float64 {
	return ms.level.Sector(sector).call(pace)
}

func (s *Sector) call(pace float64) float64 {
	if s.Door == nil {
		return liftCall
	}
	// A radius, and the run while it rises over a head and a tenth of a second more.
	return max(nearestCall, min(0.4+float64(pace*(1.8/s.Door.Speed+0.1)), farthestCall))
}

// Approach sets off the doors and lifts that a player is near at a tick. Its feet
// are at a point, and it can run at pace. It is a part of physics.Operate.
func (ms Movers) Approach(feet Vec, pace, tick float64) {
	l := ms.level
	if !l.live {
		return
	}
	for _, number := range l.zones.at(feet.X, feet.Z) {
		m := &l.movers[number]
		if !m.zone.holds(feet.X, feet.Z) {
			continue
		}
		if m.Door != nil {
			l.approachDoor(int(number), feet, pace, tick)
		} else {
			l.approachLift(int(number), feet, tick)
		}
	}
}

func (l *Level) approachDoor(number int, feet Vec, pace, tick float64) {
	m := &l.movers[number]
	shut, open, speed, wait := m.ends(ceilPlane)
	if !l.beside(m, feet, m.call(pace)) && !l.inside(number, feet) || l.state(number).locked {
		return
	}
	c := &l.edit(number).planes[ceilPlane]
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

func (l *Level) approachLift(number int, feet Vec, tick float64) {
	m, state := &l.movers[number], l.state(number)
	rest, far, speed, wait := m.ends(floorPlane)
	c := state.planes[floorPlane]
	if state.locked || tick < c.end()+wait {
		return
	}
	here, there := c.second.to, far
	if here == far { // It gave way to someone, and stayed.
		there = rest
	}
	if l.inside(number, feet) {
		if feet.Y > here+0.01 {
			return
		}
	} else if math.Abs(feet.Y-there) >= math.Abs(feet.Y-here) || !l.beside(m, feet, liftCall) {
		return
	}
	out := leg{tick + notice, there, speed}
	c = straight(here, out)
	if there != rest {
		c.second = leg{out.end(here) + wait, rest, speed}
	}
	l.edit(number).planes[floorPlane] = c
}

func (l *Level) inside(number int, feet Vec) bool {
	sector := l.SectorAt(feet.X, feet.Z)
	return sector >= 0 && int(l.sectors[sector].mover) == number+1
}

// beside reports whether a point is within a distance of a way into a mover.
func (l *Level) beside(m *mover, feet Vec, distance float64) bool {
	for _, i := range m.portals {
		if l.edges[i].near(feet.X, feet.Z, distance) {
			return true
		}
	}
	return false
}

// GiveWay keeps a sector from closing any further after a tick,
// since a player is in the way. A lift goes back down, and anything else tries
// again in half a second. It is a part of physics.Operate.
func (ms Movers) GiveWay(sector int, tick float64) {
	l := ms.level
	floor, ceil := l.HeightsAt(sector, tick)
	nextFloor, nextCeil := l.HeightsAt(sector, tick+1)
	if nextFloor <= floor && nextCeil >= ceil {
		return
	}
	number := int(l.sectors[sector].mover - 1)
	state := l.edit(number)
	if m := &l.movers[number]; m.Lift != nil && !state.locked && nextFloor > floor {
		state.planes[floorPlane].redirect(tick, leg{tick, min(m.Floor, m.Lift.To), m.Lift.Speed})
		return
	}
	state.planes[floorPlane].pause(tick)
	state.planes[ceilPlane].pause(tick)
}
