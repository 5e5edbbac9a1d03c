package entity

import (
	"math"

	"github.com/tinyfps/tinyfps/level"
)

// This file asks a level about its surfaces.

// These are in metres.
const (
	standOff = 0.05 // how far short of a surface an impact is put
	touching = 1e-3 // how near to a surface a point is on it
)

// normalAt returns the normal of the surface at which a ray has ended. Inside anything solid it
// points back along the ray.
func normalAt(l *level.Level, end, dir level.Vec) level.Vec {
	normal, nearest := dir.Scale(-1), touching
	try := func(n level.Vec, distance float64) {
		if distance = math.Abs(distance); distance < nearest && n.Dot(dir) < 0 {
			normal, nearest = n, distance
		}
	}
	tryPlane := func(p level.Plane, side float64) {
		try(upFrom(p).Scale(side), p.At(end.X, end.Z)-end.Y)
	}
	if space := l.Locate(end.Sub(dir.Scale(touching))); space.Sector >= 0 {
		floor, ceil := l.Planes(space.Sector)
		tryPlane(floor, 1)
		tryPlane(ceil, -1)
		for _, slab := range l.PieceSlabs(space.Piece) {
			bottom, top := l.SlabPlanes(int(slab))
			tryPlane(top, 1)
			tryPlane(bottom, -1)
		}
	}
	if nearest < touching {
		return normal
	}
	for _, i := range l.Near(end.X, end.Z) {
		e := &l.Edges()[i]
		a, b := level.Vec{X: e.AX, Y: end.Y, Z: e.AZ}, level.Vec{X: e.BX, Y: end.Y, Z: e.BZ}
		along := a.Toward(b)
		gap := end.Distance(a.Add(along.Scale(max(0, min(end.Sub(a).Dot(along), a.Distance(b))))))
		if e.Back >= 0 {
			gap += touching / 2 // In a corner, a wall comes before a portal.
		}
		try(level.Vec{X: along.Z, Z: -along.X}, gap)
		try(level.Vec{X: -along.Z, Z: along.X}, gap)
	}
	return normal
}

// upFrom returns a plane's upward normal.
func upFrom(p level.Plane) level.Vec {
	origin := p.At(0, 0)
	return level.Vec{}.Toward(level.Vec{X: origin - p.At(1, 0), Y: 1, Z: origin - p.At(0, 1)})
}

// floorUnder returns the floor under a point, or the one that has come up over it, and its number
// as a [proto.Entity] has that. The number is 0 outside the map.
func floorUnder(l *level.Level, at level.Vec) (floor level.Plane, number int) {
	space := l.Locate(at)
	if space.Sector < 0 {
		return level.Plane{}, 0
	}
	for i, slab := range l.PieceSlabs(space.Piece) {
		if _, top := l.SlabPlanes(int(slab)); l.Slab(int(slab)).Kind != level.Water && math.Abs(top.At(at.X, at.Z)-space.Floor) < touching {
			return top, i + 2
		}
	}
	floor, _ = l.Planes(space.Sector)
	return floor, 1
}

// within returns a point, or as near to it as the level lets anything come from a place.
func within(l *level.Level, from, to level.Vec) level.Vec {
	dir, way := from.Toward(to), from.Distance(to)
	if free := l.Cast(from, dir, way+touching); way > 0 && free < way+touching {
		return from.Add(dir.Scale(max(free-standOff, 0)))
	}
	return to
}
