package wad

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// omissions are what a map has and its level lacks.
type omissions struct {
	textures   []string
	empty      []string // sectors
	specials   []int    // of lines
	deadEnds   int      // teleporting lines
	effects    int      // sectors
	slopes     int
	transforms int // sides and sectors
	outside    int // things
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
	add(len(o.textures), "texture", "that no WAD given has in a form that we read ("+some(o.textures, listed)+")")
	add(len(o.empty), "sector", "with no closed area ("+some(o.empty, listed)+")")
	add(len(o.specials), "line action", "such as exits, stairs and scrolling (special "+some(kinds, listed)+")")
	add(o.deadEnds, "teleporting line", "with nowhere to arrive")
	add(o.effects, "sector effect", "such as damage and flicker")
	add(o.slopes, "slope", "made level")
	add(o.transforms, "texture setting", "for scale, rotation or a flat's offset")
	add(o.outside, "thing", "outside the map")
	if parts == nil {
		return ""
	}
	return "left out: " + strings.Join(parts, "; ")
}
