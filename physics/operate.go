package physics

import (
	"math"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
)

// This file's JavaScript twin is transport/web/client/net/physics/operate.js.

// Operate does to a level's movers what a player does to them by being there: doors
// open, lifts set out, and whatever is about to crush the player gives way. The
// host and its clients call it with the result of each [Move].
func Operate(l *level.Level, m *level.Movers, s State) {
	if !l.HasEffects() {
		return
	}
	tick := float64(s.Tick)
	m.Approach(l, Feet(s.Body), max(s.Motion.Run, s.Motion.Sprint), tick)
	if l = l.With(m); !l.BusyNear(s.X, s.Z, s.Shape.Radius()) {
		return
	}

	now := l.AtTick(tick)
	w := walker{level: l.AtTick(tick + 1)}
	if w.start(&s) {
		w.spare = new(edgeList)
	}
	next := w.footingAt(s.X, s.Z, now)
	if next.sector < 0 || !w.isCramped(next.floor, next.ceil) {
		return
	}
	m.GiveWay(l, next.sector, tick)
	edges := l.Edges()
	for _, i := range w.near(s.X, s.Z) {
		if e := &edges[i]; e.Moves && isWithin(e, s.X, s.Z, w.foothold()) && !w.isShut(now, e, s.X, s.Z) {
			m.GiveWay(l, e.Back, tick)
		}
	}
}

// Carried returns how high a body is when it keeps to the moving floors of a
// level, and whether it stands on one. Other players are drawn in the past
// and lifts in the present, and this brings the two together.
func Carried(l *level.Level, b proto.Body) (y float64, riding bool) {
	if !l.HasEffects() {
		return b.Y, false
	}
	sector := l.Locate(Feet(b)).Sector
	if sector < 0 {
		return b.Y, false
	}
	// near is more than the rounding of a place in a snapshot.
	const near = 0.02
	moving, fixed := math.Inf(-1), math.Inf(-1) // the highest floor of each kind
	add := func(sector int) bool {
		floor, _ := l.HeightsAt(sector, Feet(b))
		lifting := lifts(l, sector)
		if lifting {
			moving = max(moving, floor)
		} else if floor <= b.Y+near {
			fixed = max(fixed, floor)
		}
		return lifting
	}
	inside := add(sector)
	own := moving
	edges := l.Edges()
	for _, i := range l.Near(b.X, b.Z) {
		if e := &edges[i]; e.Back >= 0 && isWithin(e, b.X, b.Z, Radius-near/2) {
			add(e.Back)
		}
	}
	if b.Ground && !math.IsInf(moving, -1) && (inside || b.Y > fixed+near) {
		return max(moving, fixed), true
	}
	return max(b.Y, own), false
}

// lifts reports whether a sector is a lift, or a game has moved its floor.
func lifts(l *level.Level, sector int) bool {
	if !l.Moves(sector) {
		return false
	}
	stands, _ := l.Heights(sector)
	return l.Sector(sector).Lift != nil || stands != l.Sector(sector).Floor
}
