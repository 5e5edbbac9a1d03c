package wad

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/level/wad/internal/drawing"
)

const (
	doorLip   = 4   // units of a door that stay below the ceiling
	liftSpeed = 4.5 // in m/s, as in Doom
)

// addMovers makes doors and lifts of the sectors that are acted on, and passes the tags on.
// Doom's lifts come back and its other floors do not, but a match has to go on, so all become lifts.
// The spent tags have only served as the map loads.
func (c *conversion) addMovers(actions map[int][]drawing.Action, spent map[int]bool) {
	travel := map[int]float64{} // of control sectors, in units
	for i, list := range actions {
		around := c.surroundings(i)
		slices.SortStableFunc(list, func(a, b drawing.Action) int { return cmp.Compare(a.Verb, b.Verb) })
		// Of several actions, the first that does anything counts.
		for _, a := range list {
			travel[i] = cmp.Or(travel[i], around.farEnd(a)-c.Sectors[i].Floor)
		}
		if c.pieces[i] != nil && !slices.ContainsFunc(list, func(a drawing.Action) bool { return c.move(i, a, around) }) && travel[i] != 0 {
			c.omitted.crushers++
		}
	}
	movers := 0
	for i, s := range c.Sectors {
		out := &c.out.Sectors[i]
		// A tag makes a mover of a sector, which is too costly for one that only placed a 3D floor or a slope.
		moves := out.Door != nil || out.Lift != nil
		if k := slices.IndexFunc(s.Tags, func(tag int) bool { return moves || !spent[tag] }); k >= 0 && c.pieces[i] != nil {
			out.Tag = strconv.Itoa(s.Tags[k])
		}
		if out.Tag != "" || moves {
			movers++
		}
		for k, f := range c.extraFloors[i] {
			if b, by := &out.Slabs[k], metres(travel[f.Control]); by != 0 {
				b.Lift = &level.Lift{To: round(b.Top+by, 3), Speed: liftSpeed}
				if movers++; len(c.Sectors[f.Control].Tags) > 0 {
					b.Tag = strconv.Itoa(c.Sectors[f.Control].Tags[0])
				}
			}
		}
	}
	// Most tags are for lights and the like, and are not worth a refusal.
	for i := range c.out.Sectors {
		if s := &c.out.Sectors[i]; movers > level.MaxMovers && s.Door == nil && s.Lift == nil {
			s.Tag = ""
		}
	}
}

// move makes a door or a lift of a sector, and reports whether the action gave it cause.
func (c *conversion) move(sector int, a drawing.Action, around surroundings) bool {
	s, out := &c.Sectors[sector], &c.out.Sectors[sector]
	if a.Verb == drawing.OpenDoor || a.CeilingAlone {
		open := around.lowestLintel - doorLip
		if a.CeilingAlone {
			open = s.Ceil + a.Amount
		}
		if out.Ceil-out.Floor >= headroom || open <= max(s.Floor, s.Ceil)+1 || math.IsInf(open, 1) {
			return false
		}
		// A door that players appear in stays open.
		out.Ceil, out.CeilSlope, c.raised[sector] = round(out.Floor+metres(open-s.Floor), 3), out.FloorSlope, open-s.Ceil
		if !c.occupied[sector] {
			out.Door = &level.Door{}
		}
		return true
	}
	by := metres(around.farEnd(a) - s.Floor)
	switch {
	case a.WithCeiling && by > 0: // Ours cannot rise, so it is as high as it will need to be.
		out.Ceil, c.raised[sector] = round(out.Ceil+by, 3), units(by)
	case by > 0 && a.Verb >= drawing.ToLowestCeiling && out.Ceil-out.Floor-by < headroom:
		return false
	}
	if to := min(round(out.Floor+by, 3), out.Ceil); to != out.Floor {
		out.Lift = &level.Lift{To: to, Speed: liftSpeed}
	}
	return out.Lift != nil
}

// surroundings are the heights that a sector's floor may be sent to.
type surroundings struct {
	own    float64
	floors []float64 // next to it, rising
	// lowestLintel leaves out the sectors that are shut, and its own.
	lowestCeiling, lowestLintel float64
}

func (c *conversion) surroundings(sector int) surroundings {
	around := surroundings{own: c.Sectors[sector].Floor, lowestCeiling: c.Sectors[sector].Ceil, lowestLintel: math.Inf(1)}
	for _, n := range c.Neighbours(sector) {
		next := &c.Sectors[n]
		around.floors, around.lowestCeiling = append(around.floors, next.Floor), min(around.lowestCeiling, next.Ceil)
		if next.Ceil > next.Floor {
			around.lowestLintel = min(around.lowestLintel, next.Ceil)
		}
	}
	slices.Sort(around.floors)
	around.floors = slices.Compact(around.floors)
	return around
}

// farEnd returns where an action sends the floor.
func (s surroundings) farEnd(a drawing.Action) float64 {
	inRange := func(height float64) float64 { return min(max(height, -drawing.MaxUnits), drawing.MaxUnits) }
	switch {
	case a.Verb == drawing.MoveBy:
		return inRange(s.own + a.Amount)
	case a.Verb == drawing.MoveTo, a.Verb == drawing.ToFront:
		return inRange(a.Amount)
	case a.Verb == drawing.OpenDoor, len(s.floors) == 0:
		return s.own
	}
	lowest, highest := s.floors[0], s.floors[len(s.floors)-1]
	above, even := slices.BinarySearch(s.floors, s.own)
	below := above - 1
	if even {
		above++
	}
	switch {
	case a.Verb == drawing.DownToLowest, a.Verb == drawing.ToEitherEnd && lowest < s.own:
		return min(s.own, lowest)
	case a.Verb == drawing.UpToHighest, a.Verb == drawing.ToEitherEnd:
		return max(s.own, highest)
	case a.Verb == drawing.DownToHighest:
		return min(s.own, highest)
	case a.Verb == drawing.UpToNext && above < len(s.floors):
		return s.floors[above]
	case a.Verb == drawing.DownToNext && below >= 0:
		return s.floors[below]
	case a.Verb == drawing.ToLowestCeiling:
		return s.lowestCeiling
	}
	return s.own
}
