package level

// SectorEdges returns the part of [Level.Edges] that belongs to a sector, which
// must exist. The slice is shared: never modify it.
func (l *Level) SectorEdges(sector int) []Edge {
	r := &l.sectors[sector]
	return l.edges[r.first:r.end:r.end]
}

// Pieces returns how many convex pieces the sectors are cut into. Pieces are for
// code that walks the map from portal to portal. They are numbered from 0, in
// the order of their sectors.
func (l *Level) Pieces() int { return len(l.pieces) }

// PieceEdges returns the part of [Level.Edges] that goes round a piece, which
// must exist. The slice is shared: never modify it.
func (l *Level) PieceEdges(piece int) []Edge {
	r := l.pieces[piece]
	return l.edges[r.first:r.end:r.end]
}

// PieceAt is [Level.SectorAt] for pieces.
func (l *Level) PieceAt(x, z float64) int {
	if p := l.partAt(x, z); p != nil {
		return int(p.piece)
	}
	return -1
}
