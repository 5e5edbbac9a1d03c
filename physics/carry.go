package physics

import (
	"math"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
)

// This file's JavaScript twin is transport/web/client/net/physics/carry.js.

// blur is more than the rounding of a place in a snapshot.
const blur = 0.02

// Carried returns the height at which to draw a body among a level's moving floors, and whether the body
// stands on such a floor. Clients draw other players in the past and lifts in the present, so without this
// correction a player would float above a lift or sink into it.
func Carried(l *level.Level, b proto.Body) (y float64, riding bool) {
	if !l.HasEffects() {
		return b.Y, false
	}
	space := l.Locate(Feet(b))
	if space.Sector < 0 {
		return b.Y, false
	}
	f := floors{fixed: math.Inf(-1), lift: math.Inf(-1), slab: math.Inf(-1)}
	f.add(l, &b, space.Sector, space.Piece, b.X, b.Z)
	own := f
	edges := l.Edges()
	for _, i := range l.Near(b.X, b.Z) {
		if e := &edges[i]; e.Back >= 0 && isWithin(e, b.X, b.Z, Radius-blur/2) {
			ox, oz, _ := offset(e, b.X, b.Z)
			f.add(l, &b, e.Back, e.Beyond, b.X-ox, b.Z-oz)
		}
	}
	moving := f.lift
	if f.slab > moving && (own.engulfed || math.Abs(f.slab-b.Y) < math.Abs(moving-b.Y)) {
		moving = f.slab
	}
	// It cannot be standing on what is fixed if it is over a lift alone, or in a slab.
	unsupported := b.Y > f.fixed+blur || math.IsInf(own.fixed, -1) || own.engulfed
	if b.Ground && !math.IsInf(moving, -1) && unsupported {
		return max(moving, f.fixed), true
	}
	return max(b.Y, own.lift), false
}

// A Support is the floor or slab under an airborne body at one moment. The zero value never moves.
type Support struct {
	moves        bool
	sector, slab int // slab is -1 for the sector's own floor
	height       float64
}

// SupportOf returns the support under a body. l must show the level as it was when the body was there.
func SupportOf(l *level.Level, b proto.Body) Support {
	space := l.Locate(Feet(b))
	if space.Sector < 0 {
		return Support{}
	}
	for _, number := range l.PieceSlabs(space.Piece) {
		slab := l.Slab(int(number))
		if _, top := l.SlabPlanes(int(number)); slab.Kind != level.Water && top.At(b.X, b.Z) == space.Floor {
			return Support{slab.Lift != nil || slab.Tag != "", space.Sector, int(number), top.Height}
		}
	}
	floor, _ := l.Heights(space.Sector)
	return Support{l.Moves(space.Sector), space.Sector, -1, floor}
}

// Risen returns how much higher the support is in l than it was, and whether it can move at all.
func (s Support) Risen(l *level.Level) (by float64, moves bool) {
	switch {
	case !s.moves:
		return 0, false
	case s.slab >= 0:
		_, top := l.SlabPlanes(s.slab)
		return top.Height - s.height, true
	}
	floor, _ := l.Heights(s.sector)
	return floor - s.height, true
}

// floors are those that a body may be standing on. Each is -Inf if there is none.
type floors struct {
	fixed    float64 // the highest that stays where it is, at or under the feet
	lift     float64 // the highest of the sectors that move
	slab     float64 // the nearest top of a slab that moves
	engulfed bool    // such a slab has come up into the body
}

// add takes in the floors at a point of a piece.
func (f *floors) add(l *level.Level, b *proto.Body, sector, piece int, x, z float64) {
	plane, _ := l.Planes(sector)
	if floor := plane.At(x, z); lifts(l, sector) {
		f.lift = max(f.lift, floor)
	} else if floor <= b.Y+blur {
		f.fixed = max(f.fixed, floor)
	}
	for _, number := range l.PieceSlabs(piece) {
		slab := l.Slab(int(number))
		bottom, plane := l.SlabPlanes(int(number))
		switch top := plane.At(x, z); {
		case slab.Kind == level.Water:
		case slab.Lift != nil || plane.Height != slab.Top:
			if math.Abs(top-b.Y) < math.Abs(f.slab-b.Y) {
				f.slab = top
			}
			f.engulfed = f.engulfed || top > b.Y-blur && bottom.At(x, z) < b.Y+b.Shape.Height()-blur
		case top <= b.Y+blur:
			f.fixed = max(f.fixed, top)
		}
	}
}

// lifts reports whether a sector is a lift, or a game has moved its floor.
func lifts(l *level.Level, sector int) bool {
	if !l.Moves(sector) {
		return false
	}
	stands, _ := l.Heights(sector)
	return l.Sector(sector).Lift != nil || stands != l.Sector(sector).Floor
}
