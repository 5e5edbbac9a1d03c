// Package geom is the immutable geometry of a map, the state of its doors and lifts,
// and the queries on the two. It knows nothing of files, and checks nothing.
//
// Its JavaScript twin is transport/web/client/net/level.
package geom

// A Geometry is the shape of a map. It never changes once it is built, and has no
// state: a [View] adds where the doors and lifts stand.
type Geometry struct {
	Sectors []Sector
	Edges   []Edge // by sector, piece and corner
	Motion  Motion
	// Effects says that the map has something that the stock game lacks.
	Effects bool
	// Shapes says that it has a slope, a slab or a rail.
	Shapes bool
	// Hazards says that a floor or a slab has one.
	Hazards bool

	extents   []extent // by sector
	pieces    []span   // of edges
	reliefs   []relief // by sector, or nil if none is shaped
	slabs     []placedSlab
	covers    [][]int32 // the slabs of each piece, or nil if the map has none
	rails     [][2]float64
	index     index
	teleports []Spawn
	movers    []mover
	zones     grid
}

// An extent is the part of a sector that queries read.
type extent struct {
	floor, ceil float64
	first, end  int32 // its edges
	mover       int32 // its number plus one, or 0
	shaped      bool  // it has a slope or a slab
}

// HasMovers reports whether anything in the map can move.
func (g *Geometry) HasMovers() bool { return len(g.movers) > 0 }

// Moves reports whether a sector is part of a mover.
func (g *Geometry) Moves(sector int) bool { return g.extents[sector].mover != 0 }

// SectorEdges returns the edges of a sector.
func (g *Geometry) SectorEdges(sector int) []Edge {
	r := &g.extents[sector]
	return g.Edges[r.first:r.end:r.end]
}

// Pieces returns how many convex pieces there are.
func (g *Geometry) Pieces() int { return len(g.pieces) }

// PieceEdges returns the edges that go round a piece.
func (g *Geometry) PieceEdges(piece int) []Edge {
	r := g.pieces[piece]
	return g.Edges[r.first:r.end:r.end]
}

// Destination returns where crossing an edge teleports a player, if anywhere.
func (g *Geometry) Destination(e *Edge) (to Spawn, ok bool) {
	if e.teleport == 0 {
		return Spawn{}, false
	}
	return g.teleports[e.teleport-1], true
}

// Rail returns the heights between which an edge stops bodies, or nil.
func (g *Geometry) Rail(e *Edge) *[2]float64 {
	if e.rail == 0 {
		return nil
	}
	return &g.rails[e.rail-1]
}

// IsShaped reports whether a sector has a slope or a slab.
func (g *Geometry) IsShaped(sector int) bool { return g.extents[sector].shaped }

// Near returns rising indexes of edges that include all within a player's radius.
func (g *Geometry) Near(x, z float64) []int32 {
	c := g.index.cellAt(x, z)
	return g.index.edges[c.edges.first:c.edges.end:c.edges.end]
}

// Find returns the first sector and piece that hold (x, z), or -1 for both.
func (g *Geometry) Find(x, z float64) (sector, piece int) {
	p := g.locate(x, z, 0, 0)
	if p == nil {
		// Rounding can put a point on a slanted portal behind both of its edges.
		if p = g.locate(x, z, 0, Hair); p == nil {
			return -1, -1
		}
	}
	return int(p.sector), int(p.piece)
}

// locate takes a point as inside an edge unless its side is below zero by more
// than the slack for a wall or a portal.
func (g *Geometry) locate(x, z, wallSlack, portalSlack float64) *part {
	c := g.index.cellAt(x, z)
parts:
	for k := c.parts.first; k < c.parts.end; k++ {
		p := &g.index.parts[k]
		for _, i := range g.index.edges[p.first:p.end] {
			e := &g.Edges[i]
			if side := e.Side(x, z); side < -portalSlack || side < -wallSlack && e.Back < 0 {
				continue parts
			}
		}
		return p
	}
	return nil
}

// A placedSlab is a slab of the map. They are numbered in the order of their sectors.
type placedSlab struct {
	*Slab
	mover int32 // its number plus one, or 0
}

// Slabs returns how many slabs the map has.
func (g *Geometry) Slabs() int { return len(g.slabs) }

// Slab returns a slab as the map has it.
func (g *Geometry) Slab(slab int) *Slab { return g.slabs[slab].Slab }

// PieceSlabs returns the rising numbers of the slabs that cover a piece.
func (g *Geometry) PieceSlabs(piece int) []int32 {
	if g.covers == nil {
		return nil
	}
	return g.covers[piece]
}

// A relief is how far a sector's slopes take its floor down and up, and its ceiling up.
type relief struct{ low, high, ceil float64 }
