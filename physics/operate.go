package physics

import (
	"math"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
)

// Operate does to a live level what a player does to it by being there: doors
// open, lifts set out, and whatever is about to crush the player gives way. The
// host and its clients call it with the result of each [Move].
func Operate(l *level.Level, s State) {
	tick := float64(s.Tick)
	l.Movers().Approach(Feet(s.Body), max(s.Motion.Run, s.Motion.Sprint), tick)
	if !l.Movers().BusyNear(s.X, s.Z) {
		return
	}

	w := walker{level: l, tick: tick + 1, step: s.Motion.Step, y: s.Y}
	next := w.footingAt(s.X, s.Z, tick)
	if next.sector < 0 || !next.cramped() {
		return
	}
	l.Movers().GiveWay(next.sector, tick)
	edges := l.Edges()
	for _, i := range l.Near(s.X, s.Z) {
		if e := &edges[i]; e.Moves && within(e, s.X, s.Z, foothold) && !w.shut(e, tick) {
			l.Movers().GiveWay(e.Back, tick)
		}
	}
}

// Carried returns how high a body is when it keeps to the moving floors of a
// live level, and whether it stands on one. Other players are drawn in the past
// and lifts in the present, and this brings the two together.
func Carried(l *level.Level, b proto.Body) (y float64, riding bool) {
	if !l.HasEffects() {
		return b.Y, false
	}
	sector := l.SectorAt(b.X, b.Z)
	if sector < 0 {
		return b.Y, false
	}
	// near is more than the rounding of a place in a snapshot.
	const near = 0.02
	moving, fixed := math.Inf(-1), math.Inf(-1) // the highest floor of each kind
	add := func(sector int) bool {
		floor, _ := l.Heights(sector)
		lifts := l.Moves(sector) && (l.Sector(sector).Lift != nil || floor != l.Sector(sector).Floor)
		if lifts {
			moving = max(moving, floor)
		} else if floor <= b.Y+near {
			fixed = max(fixed, floor)
		}
		return lifts
	}
	inside := add(sector)
	own := moving
	edges := l.Edges()
	for _, i := range l.Near(b.X, b.Z) {
		if e := &edges[i]; e.Back >= 0 && within(e, b.X, b.Z, Radius-near/2) {
			add(e.Back)
		}
	}
	if b.Ground && !math.IsInf(moving, -1) && (inside || b.Y > fixed+near) {
		return max(moving, fixed), true
	}
	return max(b.Y, own), false
}
