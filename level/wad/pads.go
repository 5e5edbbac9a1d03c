package wad

import (
	"math"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/level/wad/internal/drawing"
)

// A push is the velocity that a pad gives, in units for each tic.
type push [3]float64

// addPush joins an upward thrust and one along the ground, which are separate specials.
// It reports whether a pad can give the thrust.
func addPush(pushes map[int]push, sector int, a drawing.Action) bool {
	p, v := pushes[sector], a.Velocity
	switch {
	case v[2] < 0:
		return false
	case v == push{}:
		return true
	case v[2] > 0:
		p[2] = max(p[2], v[2])
	default:
		p[0], p[1] = v[0], v[1]
	}
	pushes[sector] = p
	return true
}

// pad returns the velocity that sends our player along the same arc as Doom's, under our gravity.
func (c *conversion) pad(p push) *level.Vec {
	const doomGravity = 1 // unit for each tic squared
	scale := math.Sqrt(c.out.Motion.Gravity / doomGravity * millimetresPerUnit / 1000)
	speed := func(v float64) float64 { return round(min(max(v*scale, -level.MaxSpeed), level.MaxSpeed), 2) }
	return &level.Vec{X: speed(p[0]), Y: speed(p[2]), Z: speed(-p[1])}
}

// addPads gives the sectors their pushes. That of a control sector is for the tops of its 3D floors.
func (c *conversion) addPads(pushes map[int]push) {
	for i := range c.Sectors {
		if p, ok := pushes[i]; ok && c.pieces[i] != nil {
			c.out.Sectors[i].Pad = c.pad(p)
		}
		for k, f := range c.extraFloors[i] {
			switch p, ok := pushes[f.Control]; {
			case !ok:
			case f.Solid:
				c.out.Sectors[i].Slabs[k].Pad = c.pad(p)
			default:
				c.omitted.pads++
			}
		}
	}
}

// padOf returns a footing's pad, or nil.
func (c *conversion) padOf(f footing) *level.Vec {
	if f.slab == ownFloor {
		return c.out.Sectors[f.sector].Pad
	}
	return c.out.Sectors[f.sector].Slabs[f.slab].Pad
}
