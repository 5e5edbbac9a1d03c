package geom

import "math"

// This file's JavaScript twin is transport/web/client/net/level/edge.js.

// An Edge runs from one corner of a convex piece of a sector, A, to the next, B.
// It is a wall or a portal. A portal is two edges, one for the piece on either
// side. A convex sector is one piece; any other is cut up by portals whose Front
// and Back are the same.
type Edge struct {
	AX, AZ, BX, BZ float64
	// Front is the edge's own sector. Back is the one beyond a portal, or -1
	// for a wall.
	Front, Back int
	// Piece and Beyond are the same for pieces.
	Piece, Beyond int
	// Floor and Ceil bound a portal's opening, with doors open and lifts at rest: the
	// higher of the two floors and the lower of the two ceilings. A wall has +Inf and -Inf.
	Floor, Ceil float64
	// Varies says that the opening is not always and everywhere Floor and Ceil.
	Varies bool
	// Shaped says that the portal has a rail, or a slope or a slab on either side. It
	// Varies too, and its Floor and Ceil bound nothing.
	Shaped bool
	// Moves says that a door, a lift or a tagged sector or slab is on either side.
	Moves bool
	// Block says that the portal stops bodies, but not sight or shots.
	Block bool

	twin     int32 // the other edge of a portal
	teleport int32 // an index into the level's teleports plus one, or 0
	rail     int32 // the same for its rails
}

// Side is positive in front of the edge and negative behind it.
func (e *Edge) Side(x, z float64) float64 {
	return Cross(e.BX-e.AX, e.BZ-e.AZ, x-e.AX, z-e.AZ)
}

// offset returns the way from the edge's nearest point to (x, z).
func (e *Edge) offset(x, z float64) (ox, oz float64) {
	ex, ez, rx, rz := e.BX-e.AX, e.BZ-e.AZ, x-e.AX, z-e.AZ
	t := max(0, min(Dot(rx, rz, ex, ez)/Dot(ex, ez, ex, ez), 1))
	return rx - float64(t*ex), rz - float64(t*ez)
}

// isNear reports whether (x, z) is within a distance of the edge.
func (e *Edge) isNear(x, z, distance float64) bool {
	ox, oz := e.offset(x, z)
	return Dot(ox, oz, ox, oz) <= distance*distance
}

// crossesSquare reports whether the edge enters the square that extends half either
// side of (x, z).
func (e *Edge) crossesSquare(x, z, half float64) bool {
	ex, ez := math.Abs(e.BX-e.AX), math.Abs(e.BZ-e.AZ)
	return math.Abs(e.AX+e.BX-2*x) <= ex+2*half &&
		math.Abs(e.AZ+e.BZ-2*z) <= ez+2*half &&
		math.Abs(e.Side(x, z)) <= half*(ex+ez)
}

type span struct{ first, end int32 }
