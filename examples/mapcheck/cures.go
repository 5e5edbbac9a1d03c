package main

import (
	"fmt"
	"math"
	"slices"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
)

// solid is the most height that a sector has when it is meant to be filled.
const solid = 0.002

// effort ranks the barriers: first those with the way home behind them, then by kind, then by size.
func effort(b barrier, home []bool) float64 {
	const rank = 4 * level.MaxCoordinate
	effort := float64(b.kind)*rank + math.Abs(b.metres-leastRoom)
	if b.kind == tooHigh {
		effort = float64(b.kind)*rank + b.metres
	}
	if !home[b.to] {
		effort += 4 * rank
	}
	return effort
}

// cure says what a barrier is, and how to remove it.
func (r *routes) cure(b barrier) string {
	from, to := &r.all[b.from], &r.all[b.to]
	switch b.kind {
	case tooSteep:
		return fmt.Sprintf("%s slopes by %.0f°, and players slide down slopes steeper than 46°: make the slope longer or lower", r.name(b.from), degrees(from.Slope))
	case tooHigh:
		return fmt.Sprintf("the ledge up to %s is %.2f m high, and a player can climb only %.2f m: lower the ledge, or add steps, a ramp or a lift", r.name(b.to), b.metres, math.Floor(r.ledge*100)/100)
	case tooLow:
		over := "the ceiling"
		if slices.Contains(r.level.PieceSlabs(to.piece), int32(b.over)) {
			over = r.nameOf(to.sector, b.over)
		} else if b.over >= 0 {
			over = r.nameOf(from.sector, b.over)
		}
		return fmt.Sprintf("the way to %s has %.2f m of headroom, and a player needs %v m: raise %s", r.name(b.to), b.metres, physics.Height, over)
	default:
		return fmt.Sprintf("the edge to %s is blocked: leave a gap in the barrier", r.name(b.to))
	}
}

// isLevel reports whether a barrier is between floors that are within a step of each other.
func (r *routes) isLevel(b barrier) bool {
	return math.Abs(r.all[b.to].At(b.x, b.z)-r.all[b.from].At(b.x, b.z)) <= r.level.Motion().Step
}

// leadsOn marks all that is behind a barrier, and reports whether a player has room in any of it.
func (r *routes) leadsOn(b barrier, told []bool) (roomy bool) {
	for todo := []int{b.to}; len(todo) > 0; todo = todo[1:] {
		i := todo[0]
		if told[i] {
			continue
		}
		told[i], todo = true, append(todo, r.onward[i]...)
		for _, next := range r.barriers[i] {
			if next.kind == tooLow && next.metres >= b.metres-solid && b.kind == tooLow && r.isLevel(next) {
				todo = append(todo, next.to)
			}
		}
		x, z := middle(corners(r.level, r.all[i].piece))
		for _, on := range r.footings(r.all[i].piece, x, z) {
			roomy = roomy || on.floor == i && on.ceil-on.low >= leastRoom
		}
	}
	return roomy
}
