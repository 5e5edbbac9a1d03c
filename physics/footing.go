package physics

import "github.com/tinyfps/tinyfps/level"

// This file is what is under and over a body, and what stops it.
//
// This file's JavaScript twin is transport/web/client/net/physics/footing.js.

// footingAt returns the heights, at the walker's tick, of the sectors that a body
// overlapped in the level as it was. It has the sector -1 outside the map.
func (w *walker) footingAt(x, z float64, was *level.Level) footing {
	l, feet := w.level, w.at(x, z)
	space := l.Locate(feet)
	f := footing{space.Sector, space.Floor, space.Ceil}
	edges := l.Edges()
	for _, i := range w.near(x, z) {
		e := &edges[i]
		if e.Back < 0 || !e.Varies && e.Floor <= f.floor && e.Ceil >= f.ceil {
			continue
		}
		if isWithin(e, x, z, w.foothold()) && !w.isShut(was, e, x, z) {
			floor, ceil := l.Opening(e, feet)
			f.floor, f.ceil = max(f.floor, floor), min(f.ceil, ceil)
		}
	}
	return f
}

// isShut reports whether an edge of a level stops the body at (x, z).
func (w *walker) isShut(l *level.Level, e *level.Edge, x, z float64) bool {
	if e.Back < 0 || e.Block {
		return true
	}
	if w.shapes {
		return w.stops(l, e, x, z)
	}
	floor, ceil := e.Floor, e.Ceil
	if e.Varies { // Asking only then saves a call.
		floor, ceil = l.Opening(e, w.at(x, z))
	}
	return floor > w.y+w.step+skin || ceil < w.y+w.height-skin || w.isCramped(floor, ceil)
}

// A place is a footing on a map that has shapes.
type place struct {
	footing
	own     room // at the body's middle
	sliding bool // nothing holds it up but a floor that is too steep
}

// placeAt is footingAt for a map that has shapes.
func (w *walker) placeAt(x, z float64, was *level.Level) (s place) {
	l, edges := w.level, w.level.Edges()
	piece := l.PieceAt(x, z)
	if piece < 0 {
		s.floor, s.ceil = l.Heights(0)
		s.sector = -1
		return s
	}
	s.sector = l.PieceEdges(piece)[0].Front
	s.own = w.roomIn(l, was, s.sector, piece, x, z, w.x, w.z)
	s.floor, s.ceil, s.sliding = s.own.floor, s.own.ceil, s.own.floorGrade.isSteep()
	for _, i := range w.near(x, z) {
		e := &edges[i]
		if e.Back < 0 || !e.Varies && e.Floor <= s.floor && e.Ceil >= s.ceil || !isWithin(e, x, z, w.foothold()) || w.isShut(was, e, x, z) {
			continue
		}
		t := w.thresholdAt(l, was, e, x, z)
		floor := t.ledge(s.own.floor)
		if s.own.floorGrade.isSteep() && t.front.floorGrade.isSteep() {
			floor = t.back.floor // The brink of a steep slope is a ledge too.
		}
		if floor > s.floor+1e-6 && !t.back.floorGrade.isSteep() {
			s.floor, s.sliding = floor, false
		}
		s.ceil = min(s.ceil, t.lintel(s.own.ceil))
	}
	return s
}

// footingSince returns the footing where the body is, after movers have come from where they were.
func (w *walker) footingSince(was *level.Level) footing {
	if !w.shapes {
		return w.footingAt(w.x, w.z, was)
	}
	w.findOwnRoom(was)
	return w.placeAt(w.x, w.z, was).footing
}
