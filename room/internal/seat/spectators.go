package seat

import "slices"

// Displaced returns the index of the spectator that gives its place to a newcomer when
// all are taken, or -1. Each client is given as the groups that it belongs to, and the
// spectators oldest first. The group that has most places gives up its newest, provided
// that it still has as many as any group of the newcomer's.
func Displaced(spectators [][]string, newcomer []string) int {
	held := map[string]int{}
	for _, group := range slices.Concat(spectators...) {
		held[group]++
	}
	// What two clients have in common says nothing about which of them has more.
	mostApart := func(groups, from []string) (most int) {
		for _, group := range groups {
			if !slices.Contains(from, group) {
				most = max(most, held[group])
			}
		}
		return most
	}
	loser, widestGap := -1, 2
	for i, groups := range spectators {
		if gap := mostApart(groups, newcomer) - mostApart(newcomer, groups); gap >= widestGap {
			loser, widestGap = i, gap
		}
	}
	return loser
}
