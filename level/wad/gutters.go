package wad

import (
	"math"

	"github.com/tinyfps/tinyfps/level/wad/internal/drawing"
)

// addGutterPads deals with trenches that Doom's player is too wide to fall into.
// Ours is not, so one that is too deep to jump out of gets a pad.
func (c *conversion) addGutterPads() {
	// These are mean widths. A trench's junctions make it seem wider than it is.
	const narrowest, widest = playerWidth / 2, playerWidth * 5 / 4
	for i := range c.Sectors {
		s := &c.out.Sectors[i]
		if s.Lift != nil || s.Pad != nil || s.Kills || s.Slopes() || s.Slabs != nil {
			continue
		}
		width, rim := c.trench(i)
		if depth := rim - s.Floor; width >= narrowest && width <= widest && depth > c.climb(i) && !math.IsInf(depth, 1) {
			s.Pad = c.padUp(i, depth)
		}
	}
}

// trench returns a sector's mean width in units, and the height in metres of the
// lowest floor beside it that a player could stand on, or +Inf.
func (c *conversion) trench(sector int) (width, rim float64) {
	border, rim := 0.0, math.Inf(1)
	for e := range c.edges(sector) {
		beyond := c.beyond(e)
		if beyond == sector {
			continue
		}
		if border += e.From.Distance(e.To); beyond == drawing.None || c.blocks(e) {
			continue
		}
		for _, next := range c.storeys(beyond, corner(e.From)) {
			if min(next.ceil, c.out.Sectors[sector].Ceil)-next.low >= headroom {
				rim = min(rim, next.low)
			}
		}
	}
	return 2 * c.areas[sector] * millimetresPerUnit / border, rim
}
