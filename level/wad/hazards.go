package wad

import (
	"slices"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/level/wad/internal/drawing"
)

func (c *conversion) hazardOf(f footing) *level.Hazard {
	if f.slab == ownFloor {
		return &c.out.Sectors[f.sector].Hazard
	}
	return &c.out.Sectors[f.sector].Slabs[f.slab].Hazard
}

// isDeadly reports whether a player who could not leave a footing would die there in Doom.
// A floor of sky, or one that runs a script, is how mappers make a bottomless pit.
func (c *conversion) isDeadly(f footing) bool {
	s := &c.out.Sectors[f.sector]
	switch {
	case c.hazardOf(f).Damage > 0:
		return true
	case f.slab == ownFloor:
		return c.Sectors[f.sector].FloorFlat == drawing.SkyFlat || c.scripted[f.sector] ||
			slices.ContainsFunc(s.Slabs, func(b level.Slab) bool { return b.Kind == level.Water && b.Damage > 0 && covers(b, s) })
	case f.slab < len(c.extraFloors[f.sector]):
		extra := c.extraFloors[f.sector][f.slab]
		return c.Sectors[extra.Control].Flat(extra.Top) == drawing.SkyFlat || c.scripted[extra.Control]
	}
	return false
}

// covers reports whether a sector's floor is inside a slab.
func covers(b level.Slab, s *level.Sector) bool {
	return b.Bottom <= s.Floor+headroom && s.Floor < b.Top
}
