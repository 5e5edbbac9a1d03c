package level

// Locate returns the space that a point is in, with the floor under it and the ceiling
// over it. A point that is inside a floor or a slab gets the space above, and one in a
// ceiling the space below. Feet that are up to 2 cm under the top of a slab are on it.
// Outside the map it has the sector -1 and, as in the stock game, the heights of sector 0.
func (l *Level) Locate(p Vec) Space { return l.view.Locate(p) }

// Stand returns the space in which a spawn or a thing is: the one at its height or, if a
// player has no room there, the nearest that has, looking up first.
func (l *Level) Stand(at Spawn) Space { return l.view.Stand(at) }

// HasHazards reports whether any floor or slab does damage or kills.
func (l *Level) HasHazards() bool { return l.view.Hazards }

// HazardAt returns what the floor or the slab under some feet does to them, with what
// any water that they are in does. Feet in the air are safe from the floor.
func (l *Level) HazardAt(feet Vec) Hazard { return l.view.HazardAt(feet) }

// HeightsAt returns the floor and the ceiling at a point in or beside a sector. Among
// slabs they are those that [Level.Locate] would choose.
func (l *Level) HeightsAt(sector int, p Vec) (floor, ceil float64) {
	return l.view.HeightsAt(sector, p)
}

// Opening returns the heights between which an edge is open, at a point on or beside
// it. A wall has +Inf and -Inf. Among slabs it is the opening at or above the point.
func (l *Level) Opening(e *Edge, p Vec) (floor, ceil float64) { return l.view.Opening(e, p) }

// Stops returns the lowest and the highest that a sector's floor goes at a point, for
// a player who waits for lifts, and its ceiling there once an unlocked door has opened.
func (l *Level) Stops(sector int, p Vec) (low, high, ceil float64) { return l.view.Stops(sector, p) }

// Bounds returns the lowest and the highest that a sector's floor is anywhere, and
// the highest that its ceiling is. It leaves slabs out.
func (l *Level) Bounds(sector int) (low, high, ceil float64) { return l.view.Bounds(sector) }

// Cast returns the distance from a point, along the unit vector dir, to the
// first wall, step, floor, ceiling or solid slab, or limit if there is none that near.
// It returns 0 for a ray that starts in anything solid, has no direction, or
// is not finite, so a bad shot hits nobody. The limit may be +Inf.
func (l *Level) Cast(from, dir Vec, limit float64) float64 { return l.view.Cast(from, dir, limit) }

// Blocked reports whether a wall, a solid slab, or the step or lintel of a portal, lies
// strictly between two points. Grazing a corner blocks. So does a coordinate
// that is not finite.
func (l *Level) Blocked(from, to Vec) bool { return l.view.Blocked(from, to) }

// PadAt returns the velocity of the pad that some feet stand on, be it a floor or the top of a
// slab, or else nil. It is shared: never modify it.
func (l *Level) PadAt(feet Vec) *Vec { return l.view.PadAt(feet) }

// SectorAt returns the lowest-numbered sector that holds (x, z), its boundary
// included, or -1.
func (l *Level) SectorAt(x, z float64) int {
	sector, _ := l.view.Find(x, z)
	return sector
}

// PieceAt is [Level.SectorAt] for pieces.
func (l *Level) PieceAt(x, z float64) int {
	_, piece := l.view.Find(x, z)
	return piece
}

// Edges returns every edge, by sector, piece and corner. The slice is shared:
// never modify it.
func (l *Level) Edges() []Edge { return l.view.Edges }

// Near returns rising indexes into [Level.Edges] that include every edge
// within 0.4 m, a player's radius, of (x, z). The slice is shared: never
// modify it.
func (l *Level) Near(x, z float64) []int32 { return l.view.Near(x, z) }

// SectorEdges returns the part of [Level.Edges] that belongs to a sector.
// The slice is shared: never modify it.
func (l *Level) SectorEdges(sector int) []Edge { return l.view.SectorEdges(sector) }

// Pieces returns how many convex pieces the sectors are cut into. Pieces are for
// code that walks the map from portal to portal. They are numbered from 0, in
// the order of their sectors.
func (l *Level) Pieces() int { return l.view.Pieces() }

// PieceEdges returns the part of [Level.Edges] that goes round a piece.
// The slice is shared: never modify it.
func (l *Level) PieceEdges(piece int) []Edge { return l.view.PieceEdges(piece) }

// Destination returns where a player is teleported who crosses one of the level's
// edges from its front, if anywhere.
func (l *Level) Destination(e *Edge) (to Spawn, ok bool) { return l.view.Destination(e) }
