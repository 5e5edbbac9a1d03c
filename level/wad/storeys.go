package wad

import (
	"cmp"
	"math"
	"slices"

	"github.com/tinyfps/tinyfps/level"
)

// A footing is something to stand on: one of a sector's slabs, or its floor.
type footing struct{ sector, slab int }

// ownFloor is the slab of a footing that is the sector's floor.
const ownFloor = -1

// A storey is a space that a player fits in, at one place. A lift takes its floor from low to high.
type storey struct {
	footing
	low, high, ceil float64
}

// storeys returns those at a place in a sector, from the lowest up. Doors are open, and
// slabs that move or have an outline are in nobody's way.
func (c *conversion) storeys(sector int, at [2]float64) (storeys []storey) {
	s := &c.out.Sectors[sector]
	roof := s.Ceil + s.CeilSlope.Rise(at[0], at[1])
	on := func(slab int, height float64, slope level.Slope, lift *level.Lift) storey {
		far, rise := height, slope.Rise(at[0], at[1])
		if lift != nil {
			far = lift.To
		}
		return storey{footing{sector, slab}, min(height, far) + rise, max(height, far) + rise, roof}
	}
	type solid struct {
		bottom float64
		top    storey
	}
	var solids []solid
	for k, b := range s.Slabs {
		top := on(k, b.Top, b.TopSlope, b.Lift)
		if b.Kind != level.Water && (b.Lift != nil || b.Pts != nil) {
			storeys = append(storeys, top)
		} else if b.Kind != level.Water {
			solids = append(solids, solid{min(b.Bottom+b.BottomSlope.Rise(at[0], at[1]), top.low), top})
		}
	}
	slices.SortFunc(solids, func(a, b solid) int { return cmp.Compare(a.bottom, b.bottom) })
	open := on(ownFloor, s.Floor, s.FloorSlope, s.Lift)
	for _, b := range solids {
		if b.top.low > open.low {
			open.ceil = min(b.bottom, roof)
			storeys, open = append(storeys, open), b.top
		}
	}
	storeys = slices.DeleteFunc(append(storeys, open), func(s storey) bool { return s.ceil-s.low < headroom })
	slices.SortFunc(storeys, func(a, b storey) int { return cmp.Compare(a.low, b.low) })
	return storeys
}

// storeyOf returns the storey that a place in a sector is in, if there is room there for a player.
func (c *conversion) storeyOf(sector int, at level.Spawn) (s storey, ok bool) {
	storeys := c.storeys(sector, [2]float64{at.X, at.Z})
	for _, s = range storeys {
		if at.Y < s.ceil {
			break
		}
	}
	return s, len(storeys) > 0
}

// gravity returns a sector's, in m/s².
func (c *conversion) gravity(sector int) float64 {
	return c.out.Motion.Gravity * cmp.Or(c.out.Sectors[sector].Gravity, 1)
}

// climb returns the highest ledge that a player can jump onto from a sector.
func (c *conversion) climb(sector int) float64 {
	return c.out.Motion.Step + c.out.Motion.Jump*c.out.Motion.Jump/(2*c.gravity(sector))
}

// padUp returns a pad that throws a player at least that high.
func (c *conversion) padUp(sector int, height float64) *level.Vec {
	return &level.Vec{Y: min(math.Ceil(math.Sqrt(2*c.gravity(sector)*height)), level.MaxSpeed)}
}
