package level

// This file is for code that walks a map with slopes and slabs from portal to portal.

// HasShapes reports whether the map has a slope, a slab or a rail.
func (l *Level) HasShapes() bool { return l.view.Shapes }

// IsShaped reports whether a sector has a slope or a slab. If it has neither, [Level.Heights] gives
// its floor and ceiling at every point.
func (l *Level) IsShaped(sector int) bool { return l.view.IsShaped(sector) }

// Planes returns a sector's current floor and ceiling, ignoring slabs. The sector is solid wherever
// the floor is above the ceiling.
func (l *Level) Planes(sector int) (floor, ceil Plane) { return l.view.Planes(sector) }

// Slabs returns the number of slabs in the map. Slabs are numbered from 0, in the order of their
// sectors.
func (l *Level) Slabs() int { return l.view.Slabs() }

// Slab returns a slab as the map defines it, with defaults filled in. The result is shared and must
// not be modified.
func (l *Level) Slab(slab int) *Slab { return l.view.Slab(slab) }

// PieceSlabs returns the numbers of the slabs in a piece, including water, in ascending order. Each
// slab covers the whole piece. The result is shared and must not be modified.
func (l *Level) PieceSlabs(piece int) []int32 { return l.view.PieceSlabs(piece) }

// SlabPlanes returns a slab's current bottom and top faces. Wherever the bottom is above the top, only
// the top counts.
func (l *Level) SlabPlanes(slab int) (bottom, top Plane) { return l.view.SlabPlanes(slab) }

// Layers appends to dst the open spaces of a piece at (x, z), from the lowest up. There is no layer
// between slabs that touch or overlap.
func (l *Level) Layers(dst []Layer, piece int, x, z float64, passer Passer) []Layer {
	return l.view.Layers(dst, piece, x, z, passer)
}

// Openings appends to dst the spaces that are open on both sides of an edge, from the lowest up. It
// measures them at the point of the edge nearest to (x, z). A wall has no openings.
func (l *Level) Openings(dst []Layer, e *Edge, x, z float64, passer Passer) []Layer {
	return l.view.Openings(dst, e, x, z, passer)
}

// Rail returns the two heights between which an edge's rail stops bodies, or nil if the edge has no
// rail. The result is shared and must not be modified.
func (l *Level) Rail(e *Edge) *[2]float64 { return l.view.Rail(e) }
