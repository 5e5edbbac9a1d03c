package wad

import (
	"math"

	"github.com/tinyfps/tinyfps/level"
)

// addGutterPads deals with trenches that Doom's player is too wide to fall into.
// Ours is not, so one that is too deep to jump out of gets a pad.
func (c *conversion) addGutterPads(m level.Motion) {
	// These are mean widths. A trench's junctions make it seem wider than it is.
	const narrowest, widest = playerWidth / 2, playerWidth * 5 / 4
	climb := m.Step + m.Jump*m.Jump/(2*m.Gravity)
	for i := range c.sectors {
		s := &c.out.Sectors[i]
		width, rim := c.trench(i)
		if depth := rim - s.Floor; s.Lift == nil && width >= narrowest && width <= widest && depth > climb && !math.IsInf(depth, 1) {
			s.Pad = &level.Vec{Y: min(math.Ceil(math.Sqrt(2*m.Gravity*depth)), level.MaxSpeed)}
		}
	}
}

// trench returns a sector's mean width in units, and the height in metres of the
// lowest floor beside it that a player could stand on, or +Inf.
func (c *conversion) trench(sector int) (width, rim float64) {
	var twiceArea, border float64
	rim = math.Inf(1)
	for _, piece := range c.pieces[sector] {
		for _, e := range piece {
			twiceArea += float64(e.From[0]*e.To[1] - e.From[1]*e.To[0])
			beyond := c.beyond(e)
			if beyond == sector {
				continue
			}
			if border += e.From.Distance(e.To); beyond == none || c.blocks(e) {
				continue
			}
			next := &c.out.Sectors[beyond]
			floor := next.Floor
			if next.Lift != nil {
				floor = min(floor, next.Lift.To)
			}
			if min(next.Ceil, c.out.Sectors[sector].Ceil)-floor >= metres(playerHeight)-0.001 {
				rim = min(rim, floor)
			}
		}
	}
	return twiceArea / border / millimetresPerUnit, rim
}
