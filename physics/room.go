package physics

import (
	"math"

	"github.com/tinyfps/tinyfps/level"
)

// This file is the room that a body has among slopes, slabs and rails. It stands on the
// floor under its middle, so that it keeps to a ramp, and on any ledge that it overlaps.
//
// This file's JavaScript twin is transport/web/client/net/physics/room.js.

// add takes in a slab or a rail, which is under the body or else over it.
func (r *room) add(under bool, bottom, top level.Plane, x, z float64) {
	low, high := bottom.At(x, z), top.At(x, z)
	if low > high {
		low, bottom = high, top
	}
	if under && high >= r.floor {
		r.floor, r.floorGrade = high, gradeOf(top)
	} else if !under && low < r.ceil {
		r.ceil, r.ceilGrade = low, gradeOf(bottom)
	}
}

// reach returns the highest floor at (x, z) that the body can step onto. That is higher
// up the ramp that it is on.
func (w *walker) reach(x, z float64) float64 {
	reach := w.y + w.step + skin
	if own := &w.own; w.y-own.floor <= w.step+skin && !own.floorGrade.isSteep() {
		reach += max(own.floorGrade.rise(x-w.x, z-w.z), 0)
	}
	return reach
}

// isOver reports whether the body is over a slab at (x, z), or can step onto it. A steep
// one is also judged at (fromX, fromZ), so that no stride passes through it.
func (w *walker) isOver(bottom, top level.Plane, x, z, fromX, fromZ float64) bool {
	high, highBefore := top.At(x, z), top.At(fromX, fromZ)
	low := max(min(bottom.At(x, z), high), min(bottom.At(fromX, fromZ), highBefore))
	return min(high, highBefore) <= w.reach(x, z) && low < w.y+w.height-skin
}

// roomIn returns the room at a point of a piece in a level. Which side of a slab the
// body is on goes by the level as it was.
func (w *walker) roomIn(l, was *level.Level, sector, piece int, x, z, fromX, fromZ float64) room {
	floor, ceil := l.Planes(sector)
	r := room{floor: floor.At(x, z), ceil: ceil.At(x, z), floorGrade: gradeOf(floor), ceilGrade: gradeOf(ceil)}
	for _, slab := range l.PieceSlabs(piece) {
		if l.Slab(int(slab)).Kind == level.Water {
			continue
		}
		bottom, top := was.SlabPlanes(int(slab))
		under := w.isOver(bottom, top, x, z, fromX, fromZ)
		if l != was {
			bottom, top = l.SlabPlanes(int(slab))
		}
		r.add(under, bottom, top, x, z)
	}
	return r
}

// slabPad returns the velocity of the pad on the slab that feet at y stand on, if any.
func (w *walker) slabPad(y float64) *level.Vec {
	l := w.level
	piece := l.PieceAt(w.x, w.z)
	if piece < 0 {
		return nil
	}
	for _, slab := range l.PieceSlabs(piece) {
		if pad := l.Slab(int(slab)).Pad; pad != nil {
			if _, top := l.SlabPlanes(int(slab)); math.Abs(y-top.At(w.x, w.z)) <= skin {
				return pad
			}
		}
	}
	return nil
}

// A threshold is the room on each side of a portal, at one point of it.
type threshold struct {
	x, z        float64
	front, back room // a rail counts as a part of the back
}

// thresholdAt returns the threshold that is nearest to (x, z).
func (w *walker) thresholdAt(l, was *level.Level, e *level.Edge, x, z float64) threshold {
	ox, oz, _ := offset(e, x, z)
	x, z = x-ox, z-oz
	t := threshold{x, z, w.roomIn(l, was, e.Front, e.Piece, x, z, x, z), w.roomIn(l, was, e.Back, e.Beyond, x, z, x, z)}
	if rail := l.Rail(e); rail != nil {
		bottom, top := level.Plane{Height: rail[0]}, level.Plane{Height: rail[1]}
		t.back.add(w.isOver(bottom, top, x, z, x, z), bottom, top, x, z)
	}
	return t
}

// ledge returns the floor that a threshold gives a body whose own is base. A small step
// in a ramp lifts it by little more than its own height, however much higher up it is.
func (t *threshold) ledge(base float64) float64 {
	return min(t.back.floor, base+float64(2*(t.back.floor-t.front.floor)))
}

// lintel is ledge for the ceiling.
func (t *threshold) lintel(base float64) float64 {
	low := min(t.front.ceil, t.back.ceil)
	if t.front.ceilGrade.isSteep() || t.back.ceilGrade.isSteep() {
		return low
	}
	return max(low, base-float64(2*math.Abs(t.front.ceil-t.back.ceil)))
}

// stops reports whether a portal is a wall to the body at (x, z). One across which gentle
// surfaces run on is none: the body meets those with its middle.
func (w *walker) stops(l *level.Level, e *level.Edge, x, z float64) bool {
	t := w.thresholdAt(l, l, e, x, z)
	front, back := &t.front, &t.back
	floor, ceil := max(front.floor, back.floor), min(front.ceil, back.ceil)
	ledge := math.Abs(front.floor-back.floor) > skin || front.floorGrade.isSteep() || back.floorGrade.isSteep()
	lintel := math.Abs(front.ceil-back.ceil) > skin || front.ceilGrade.isSteep() || back.ceilGrade.isSteep()
	return ledge && floor > w.reach(t.x, t.z) ||
		lintel && t.lintel(w.own.ceil) < w.y+w.height-skin ||
		(ledge || lintel) && w.isCramped(floor, ceil)
}

// findOwnRoom must come before any other question about a map that has shapes.
func (w *walker) findOwnRoom(was *level.Level) {
	w.own = room{floor: math.Inf(-1), ceil: math.Inf(1)}
	if piece := was.PieceAt(w.x, w.z); piece >= 0 {
		w.own = w.roomIn(was, was, was.PieceEdges(piece)[0].Front, piece, w.x, w.z, w.x, w.z)
	}
}
