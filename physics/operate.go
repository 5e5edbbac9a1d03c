package physics

import (
	"github.com/tinyfps/tinyfps/level"
)

// This file's JavaScript twin is transport/web/client/net/physics/operate.js.

// Operate applies a body's presence to a level's movers. It opens doors, starts lifts, and stops or
// reverses any mover that is about to crush the body. The server and its clients call it with the result
// of each [Move].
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
	next := w.footingSince(now)
	if next.sector < 0 || !w.isCramped(next.floor, next.ceil) {
		return
	}
	giveWay := func(sector, piece int, x, z float64) {
		m.GiveWay(l, sector, tick)
		for _, slab := range l.PieceSlabs(piece) {
			if bottom, top := now.SlabPlanes(int(slab)); l.Slab(int(slab)).Kind != level.Water {
				m.SlabGivesWay(l, int(slab), w.isOver(bottom, top, x, z, x, z), tick)
			}
		}
	}
	giveWay(next.sector, l.PieceAt(s.X, s.Z), s.X, s.Z)
	edges := l.Edges()
	for _, i := range w.near(s.X, s.Z) {
		if e := &edges[i]; e.Moves && isWithin(e, s.X, s.Z, w.foothold()) && !w.isShut(now, e, s.X, s.Z) {
			ox, oz, _ := offset(e, s.X, s.Z)
			giveWay(e.Back, e.Beyond, s.X-ox, s.Z-oz)
		}
	}
}
