package wad

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/level/wad/internal/drawing"
)

// chooseMode drops the things that are not there in a deathmatch or, on a map that has no
// starts for one, in cooperative play.
func (c *conversion) chooseMode() {
	c.forMatches = slices.ContainsFunc(c.Things, func(t drawing.Thing) bool {
		return isMatchStart(t) && c.sectorAt(t.Vertex) != drawing.None
	})
	mode := drawing.Coop
	if c.forMatches {
		mode = drawing.Deathmatch
	}
	all := len(c.Things)
	// Engines take no notice of a start's flags.
	c.Things = slices.DeleteFunc(c.Things, func(t drawing.Thing) bool {
		return t.Absent&mode != 0 && !isMatchStart(t) && !slices.Contains(playerStarts, t.Kind) && !t.MakesSlope()
	})
	c.omitted.otherModes = all - len(c.Things)
}

// addThings adds the spawns and the things, and notes where teleporters can lead.
func (c *conversion) addThings() {
	started := map[int]bool{}
	// Of two arrivals with one key the first wins, so it is noted last. Of two starts for one
	// player the last wins: the others are dolls, which mappers use to set off lines.
	for _, t := range slices.Backward(c.Things) {
		sector, isPlayerStart := c.sectorAt(t.Vertex), slices.Contains(playerStarts, t.Kind)
		switch {
		case isInstruction(t):
			continue
		case sector == drawing.None:
			c.omitted.outside++
			continue
		case isPlayerStart && started[t.Kind]:
			c.omitted.dolls++
			continue
		}
		started[t.Kind] = true
		at := c.place(sector, t.Vertex, t.Height, t.Degrees)
		isSpawn := isMatchStart(t) || isPlayerStart && !c.forMatches
		if isSpawn {
			c.out.Spawns, c.occupied[sector] = append(c.out.Spawns, at), true
		}
		if !isSpawn || kinds[t.Kind] != "" {
			c.out.Things = append(c.out.Things, level.Thing{Kind: cmp.Or(kinds[t.Kind], strconv.Itoa(t.Kind)), Spawn: at})
		}
		if slices.Contains(arrivalKinds, t.Kind) && c.admit(sector, at) {
			c.arrivals[arrivalKey{t.ID, 0}] = at
			for _, tag := range c.TagsOf(sector) {
				c.arrivals[arrivalKey{t.ID, tag}], c.arrivals[arrivalKey{0, tag}] = at, at
			}
		}
	}
	delete(c.arrivals, arrivalKey{})
	slices.Reverse(c.out.Things)
	slices.Reverse(c.out.Spawns)
	// A team's start is often on the same spot as one for deathmatch.
	taken := map[level.Vec]bool{}
	c.out.Spawns = slices.DeleteFunc(c.out.Spawns, func(s level.Spawn) (again bool) {
		spot := level.Vec{X: s.X, Y: s.Y, Z: s.Z}
		again, taken[spot] = taken[spot], true
		return again
	})
}

// place returns a spawn at some height above a sector's floor. It needs no Y if it is on the only floor there.
func (c *conversion) place(sector int, v drawing.Vertex, height, degrees float64) level.Spawn {
	at := spawn(v, degrees)
	if height != 0 || c.out.Sectors[sector].Slabs != nil {
		at.Y = metres(c.Sectors[sector].Planes[drawing.Floor].At(v) + height)
	}
	return at
}

// admit reports whether a teleporter may put a player at a place, and if so keeps its sector from shutting.
func (c *conversion) admit(sector int, at level.Spawn) bool {
	_, fits := c.storeyOf(sector, at)
	c.occupied[sector] = c.occupied[sector] || fits
	return fits
}

// dropUnfitStarts drops the starts that are shut in or on a floor that kills, unless all are.
func (c *conversion) dropUnfitStarts() {
	unfit := map[level.Spawn]bool{}
	for _, at := range c.out.Spawns {
		if s, fits := c.storeyOf(c.bare.SectorAt(at.X, at.Z), at); !fits || c.hazardOf(s.footing).Kills {
			unfit[at] = true
		}
	}
	if len(unfit) < len(c.out.Spawns) {
		c.out.Spawns = slices.DeleteFunc(c.out.Spawns, func(at level.Spawn) bool { return unfit[at] })
		c.out.Things = slices.DeleteFunc(c.out.Things, func(t level.Thing) bool { return unfit[t.Spawn] })
		c.omitted.unfit = len(unfit)
	}
}
