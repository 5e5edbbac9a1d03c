package level

// Locate returns the open space that contains p, with the floor below p and the ceiling above it.
// Either may be a slab.
//
// A point inside a floor or a slab gets the space above, and a point inside the ceiling gets the space
// below. A point up to 2 cm below the top of a slab counts as on the slab. Outside the map, Sector is
// -1 and the heights are those of sector 0, as in the stock game.
func (l *Level) Locate(p Vec) Space { return l.view.Locate(p) }

// Stand returns the space that a spawn or a thing stands in. That is the space at the spawn's height
// if a player fits there. Otherwise it is the nearest space in which a player fits, searching upward
// first.
func (l *Level) Stand(at Spawn) Space { return l.view.Stand(at) }

// HasHazards reports whether any floor or slab does damage or kills.
func (l *Level) HasHazards() bool { return l.view.Hazards }

// HazardAt returns the hazard of the floor or slab that a player's feet stand on, combined with the
// hazard of any water that they are in. A floor does not harm a player in the air.
func (l *Level) HazardAt(feet Vec) Hazard { return l.view.HazardAt(feet) }

// HeightsAt returns the floor and the ceiling of a sector at a point in or near that sector. It
// chooses among slabs as [Level.Locate] does.
func (l *Level) HeightsAt(sector int, p Vec) (floor, ceil float64) {
	return l.view.HeightsAt(sector, p)
}

// Opening returns the heights between which an edge is open at a point on or near the edge. For a wall
// it returns +Inf and -Inf. If slabs leave several openings, it returns the opening at or above p.
func (l *Level) Opening(e *Edge, p Vec) (floor, ceil float64) { return l.view.Opening(e, p) }

// Stops returns the lowest and the highest stop of the floor at a point in a sector. The two differ
// only on an unlocked lift. ceil is the ceiling at that point, with an unlocked door open.
func (l *Level) Stops(sector int, p Vec) (low, high, ceil float64) { return l.view.Stops(sector, p) }

// Bounds returns the lowest and the highest point of a sector's floor, and the highest point of its
// ceiling. It ignores slabs.
func (l *Level) Bounds(sector int) (low, high, ceil float64) { return l.view.Bounds(sector) }

// Cast returns the distance from a point, along the unit vector dir, to the first wall, step, floor,
// ceiling or solid slab. It returns limit, which may be +Inf, if there is none within that distance.
// Use Cast for shots, together with physics.Hit for bodies.
//
// Cast returns 0 for a ray that starts inside anything solid, has no direction, or is not finite, so
// an invalid shot hits nothing.
func (l *Level) Cast(from, dir Vec, limit float64) float64 { return l.view.Cast(from, dir, limit) }

// Blocked reports whether a wall, a solid slab, or the step or lintel of a portal lies strictly
// between two points. Like the stock line-of-sight test, it ignores the floors and ceilings of
// sectors. A line that grazes a corner or has a non-finite coordinate is blocked.
func (l *Level) Blocked(from, to Vec) bool { return l.view.Blocked(from, to) }

// PadAt returns the velocity of the jump pad that a player's feet stand on, or nil if there is none.
// The pad may be a floor or the top of a slab. The result is shared and must not be modified.
func (l *Level) PadAt(feet Vec) *Vec { return l.view.PadAt(feet) }

// SectorAt returns the sector that contains (x, z), or -1 outside the map. On a boundary it returns
// the sector with the lowest number.
func (l *Level) SectorAt(x, z float64) int {
	sector, _ := l.view.Find(x, z)
	return sector
}

// PieceAt is like [Level.SectorAt] for pieces.
func (l *Level) PieceAt(x, z float64) int {
	_, piece := l.view.Find(x, z)
	return piece
}

// Edges returns every edge, ordered by sector, piece and corner. The result is shared and must not be
// modified.
func (l *Level) Edges() []Edge { return l.view.Edges }

// Near returns ascending indexes into [Level.Edges]. They include every edge within 0.4 m (a player's
// radius) of (x, z), and possibly others. The result is shared and must not be modified.
func (l *Level) Near(x, z float64) []int32 { return l.view.Near(x, z) }

// SectorEdges returns the part of [Level.Edges] that belongs to a sector. The result is shared and
// must not be modified.
func (l *Level) SectorEdges(sector int) []Edge { return l.view.SectorEdges(sector) }

// Pieces returns the number of convex pieces that the sectors are cut into. Pieces are for code that
// traverses the map from portal to portal. They are numbered from 0, in the order of their sectors.
func (l *Level) Pieces() int { return l.view.Pieces() }

// PieceEdges returns the part of [Level.Edges] that surrounds a piece. The result is shared and must
// not be modified.
func (l *Level) PieceEdges(piece int) []Edge { return l.view.PieceEdges(piece) }

// Destination returns where a player is teleported on crossing an edge from its front. ok is false if
// the edge does not teleport.
func (l *Level) Destination(e *Edge) (to Spawn, ok bool) { return l.view.Destination(e) }
