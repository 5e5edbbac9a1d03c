package level

// SectorEdges returns the part of [Level.Edges] that bounds a sector, which
// must exist. The slice is shared: never modify it.
func (l *Level) SectorEdges(sector int) []Edge {
	r := &l.sectors[sector]
	return l.edges[r.first:r.end:r.end]
}
