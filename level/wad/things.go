package wad

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/tinyfps/tinyfps/level"
)

const deathmatchStart = 11

var (
	playerStarts = []int{1, 2, 3, 4}
	arrivalKinds = []int{14, 9001, 9043, 9044} // Doom's, and those that ZDoom adds
)

// kinds names the things that a game is likely to want. Others go by their number.
var kinds = map[int]string{
	2001: "shotgun", 82: "super shotgun", 2002: "chaingun", 2003: "rocket launcher",
	2004: "plasma gun", 2005: "chainsaw", 2006: "bfg",
	2007: "clip", 2048: "bullet box", 2008: "shells", 2049: "shell box",
	2010: "rocket", 2046: "rocket box", 2047: "cell", 17: "cell pack", 8: "backpack",
	2011: "stimpack", 2012: "medikit", 2014: "health bonus", 2013: "soulsphere", 83: "megasphere",
	2015: "armor bonus", 2018: "green armor", 2019: "blue armor",
	5080: "blue start", 5081: "red start", 5130: "blue flag", 5131: "red flag",
}

// addThings adds the spawns and the things, and notes where teleporters can lead.
func (c *conversion) addThings(bare *level.Level) {
	starts := playerStarts
	if slices.ContainsFunc(c.things, func(t thing) bool {
		s := t.spawn()
		return t.kind == deathmatchStart && bare.SectorAt(s.X, s.Z) >= 0
	}) {
		starts = []int{deathmatchStart}
	}
	c.arrivals, c.occupied = map[arrivalKey]level.Spawn{}, map[int]bool{}
	// Of two arrivals with one key the first wins, so it is noted last.
	for _, t := range slices.Backward(c.things) {
		at := t.spawn()
		sector := bare.SectorAt(at.X, at.Z)
		if sector < 0 {
			c.omitted.outside++
			continue
		}
		if slices.Contains(starts, t.kind) {
			c.out.Spawns, c.occupied[sector] = append(c.out.Spawns, at), true
			continue
		}
		c.out.Things = append(c.out.Things, level.Thing{Kind: cmp.Or(kinds[t.kind], strconv.Itoa(t.kind)), Spawn: at})
		if floor, ceil := bare.Heights(sector); slices.Contains(arrivalKinds, t.kind) && ceil-floor > metres(playerHeight)-0.001 {
			tag := c.sectors[sector].tag
			for _, key := range []arrivalKey{{t.id, tag}, {t.id, 0}, {0, tag}} {
				c.arrivals[key] = at
			}
			c.occupied[sector] = true
		}
	}
	delete(c.arrivals, arrivalKey{})
	slices.Reverse(c.out.Spawns)
	slices.Reverse(c.out.Things)
}

// spawn turns Doom's angle, which is anticlockwise from east, into a yaw.
func (t thing) spawn() level.Spawn {
	at, degrees := corner(t.point()), math.Mod(math.Mod(t.degrees-90, 360)+360, 360)
	return level.Spawn{X: at[0], Z: at[1], Yaw: math.Round(degrees*math.Pi/180*1e4) / 1e4}
}
