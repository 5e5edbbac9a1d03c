package wad

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/tinyfps/tinyfps/level"
)

const (
	doorLip   = 4   // units of a door that stay below the ceiling
	liftSpeed = 4.5 // in m/s, as in Doom
)

// addMovers makes doors and lifts of the sectors that lines act on, and passes
// the tags on.
func (c *conversion) addMovers() {
	actions, neighbours := c.sectorActions(), make([][]int, len(c.sectors))
	for i := range c.lines {
		front, back := c.sectorOn(&c.lines[i], 0), c.sectorOn(&c.lines[i], 1)
		if front != none && back != none && front != back {
			neighbours[front], neighbours[back] = append(neighbours[front], back), append(neighbours[back], front)
		}
	}
	movers := 0
	for i, s := range c.sectors {
		if c.pieces[i] == nil {
			continue
		}
		out := &c.out.Sectors[i]
		var floors []float64
		open := math.Inf(1)
		for _, n := range neighbours[i] {
			next := c.sectors[n]
			if floors = append(floors, next.floor); next.ceil > next.floor {
				open = min(open, next.ceil-doorLip)
			}
		}
		switch a := actions[i]; {
		case a == door && s.ceil-s.floor < playerHeight && open > max(s.floor, s.ceil)+1 && !math.IsInf(open, 1):
			// A door that players appear in stays open.
			if out.Ceil = metres(open); !c.occupied[i] {
				out.Door = &level.Door{}
			}
		case a > teleport && len(floors) > 0:
			if to := metres(min(farEnd(a, s.floor, floors), s.ceil)); to != out.Floor {
				out.Lift = &level.Lift{To: to, Speed: liftSpeed}
			}
		}
		if s.tag > 0 {
			out.Tag = strconv.Itoa(s.tag)
		}
		if out.Tag != "" || out.Door != nil || out.Lift != nil {
			movers++
		}
	}
	// Most tags are for lights and the like, and are not worth a refusal.
	for i := range c.out.Sectors {
		if s := &c.out.Sectors[i]; movers > level.MaxMovers && s.Door == nil && s.Lift == nil {
			s.Tag = ""
		}
	}
}

// sectorActions returns what is done to each sector. Of several actions, the
// first in their list counts.
func (c *conversion) sectorActions() []action {
	bySector, byTag := make([]action, len(c.sectors)), map[int]action{}
	first := func(a, b action) action { return min(cmp.Or(a, b), cmp.Or(b, a)) }
	for i := range c.lines {
		l := &c.lines[i]
		switch a, manual := c.action(l); {
		case a == harmless:
		case a == teleport:
			if _, ok := c.arrivals[c.arrival(l)]; !ok {
				c.omitted.deadEnds++
			}
		case a == unknown:
			c.omitted.specials = append(c.omitted.specials, l.special)
		case manual && l.sides[1] != none:
			bySector[c.sectorOn(l, 1)] = first(bySector[c.sectorOn(l, 1)], a)
		case !manual && l.args[0] != 0:
			byTag[l.args[0]] = first(byTag[l.args[0]], a)
		}
	}
	for i, s := range c.sectors {
		bySector[i] = first(bySector[i], byTag[s.tag])
	}
	return bySector
}

// farEnd returns where an action sends a floor, given the floors next to it.
func farEnd(a action, floor float64, around []float64) float64 {
	slices.Sort(around)
	lowest, highest := around[0], around[len(around)-1]
	switch {
	case a == toHighest:
		return min(floor, highest)
	case a == toNextHigher && highest > floor:
		return around[slices.IndexFunc(around, func(f float64) bool { return f > floor })]
	case a == toNextHigher:
		return floor
	case a == toEitherEnd && lowest >= floor:
		return highest
	}
	return min(floor, lowest)
}
