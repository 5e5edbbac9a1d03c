package wad

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// omissions are what a map has and its level lacks.
type omissions struct {
	oddities   []string
	textures   []string
	damaged    []string // textures
	empty      []string // sectors
	specials   []int    // of lines and triggers
	deadEnds   int      // teleporting lines
	crushers   int      // sectors
	effects    int      // sectors
	slopes     int
	pads       int
	slabs      int
	transforms int // sides and sectors
	// These count things.
	outside, otherModes, dolls, unfit int
}

func (o omissions) String() string {
	const listed = 8
	var kinds, parts []string
	for _, special := range slices.Compact(slices.Sorted(slices.Values(o.specials))) {
		kinds = append(kinds, strconv.Itoa(special))
	}
	add := func(n int, noun, rest string) {
		if n > 1 {
			noun += "s"
		}
		if n > 0 {
			parts = append(parts, fmt.Sprintf("%d %s %s", n, noun, rest))
		}
	}
	add(len(o.oddities), "invalid record", "("+some(o.oddities, 2)+")")
	add(len(o.textures), "texture", "not found or in an unsupported format ("+some(o.textures, listed)+")")
	add(len(o.damaged), "texture", "with a truncated or damaged file ("+some(o.damaged, listed)+")")
	add(len(o.empty), "sector", "with no closed area ("+some(o.empty, listed)+")")
	add(len(o.specials), "unsupported action", "such as an exit, a script or scrolling (special "+some(kinds, 2*listed)+")")
	add(o.deadEnds, "teleporting line", "with no destination")
	add(o.crushers, "crusher", "(a moving floor or ceiling that would close its sector)")
	add(o.effects, "sector effect", "such as flickering light or a current")
	add(o.slopes, "slope", "too steep or out of range")
	add(o.slabs, "3D floor", "that could not be placed")
	add(o.pads, "pad", "on a 3D floor that is not solid")
	add(o.transforms, "texture setting", "for scale, rotation or flat offset")
	add(o.outside, "thing", "outside the map")
	add(o.otherModes, "thing", "for another game mode")
	add(o.dolls, "duplicate start", "for the same player")
	add(o.unfit, "start", "where a player cannot stand")
	if parts == nil {
		return ""
	}
	return "left out: " + strings.Join(parts, "; ")
}

// some lists up to limit names.
func some(names []string, limit int) string {
	if len(names) > limit {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:limit], ", "), len(names)-limit)
	}
	return strings.Join(names, ", ")
}
