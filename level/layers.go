package level

// This file is for code that walks a map with slopes and slabs from portal to portal.

// HasShapes reports whether the map has a slope, a slab or a rail.
func (l *Level) HasShapes() bool { return l.view.Shapes }

// IsShaped reports whether a sector has a slope or a slab. Any other is open from one
// height to another all over, as [Level.Heights] gives them.
func (l *Level) IsShaped(sector int) bool { return l.view.IsShaped(sector) }

// Planes returns a sector's own floor and ceiling as they stand. Where they have crossed,
// the sector is solid.
func (l *Level) Planes(sector int) (floor, ceil Plane) { return l.view.Planes(sector) }

// Slabs returns how many slabs the map has. They are numbered from 0, in the order of
// their sectors.
func (l *Level) Slabs() int { return l.view.Slabs() }

// Slab returns a slab as the map has it, with its defaults filled in. It is shared:
// never modify it.
func (l *Level) Slab(slab int) *Slab { return l.view.Slab(slab) }

// PieceSlabs returns the rising numbers of the slabs in a piece, water included. Each
// covers all of it. The slice is shared: never modify it.
func (l *Level) PieceSlabs(piece int) []int32 { return l.view.PieceSlabs(piece) }

// SlabPlanes returns a slab's faces as they stand. Where the bottom is above the top,
// the slab is its top alone.
func (l *Level) SlabPlanes(slab int) (bottom, top Plane) { return l.view.SlabPlanes(slab) }

// Layers appends to dst the open spaces of a piece at a point, from the lowest up. Slabs
// that touch or overlap leave none between them.
func (l *Level) Layers(dst []Layer, piece int, x, z float64, passer Passer) []Layer {
	return l.view.Layers(dst, piece, x, z, passer)
}

// Openings appends to dst the spaces that are open on both sides of an edge, from the
// lowest up, at its point nearest to (x, z). A wall has none.
func (l *Level) Openings(dst []Layer, e *Edge, x, z float64, passer Passer) []Layer {
	return l.view.Openings(dst, e, x, z, passer)
}

// Rail returns the two heights between which an edge stops bodies, or nil. They are
// shared: never modify them.
func (l *Level) Rail(e *Edge) *[2]float64 { return l.view.Rail(e) }
