package geom

import (
	"cmp"
	"math"
	"slices"
)

// A Builder makes a geometry of sectors that are cut into convex pieces. The steps are
// [Link], [Builder.MarkEdges], [Builder.FindMovers] and [Builder.Index], in that order.
// The JavaScript twins of the steps are in edge.js and effects.js.
type Builder struct {
	*Geometry
	edgeBetween map[[2][2]float64]int
}

// Link makes the edges of each sector's pieces, and pairs them into portals. It calls
// overlap with two sectors that have the same edge the same way round. A nil motion
// is the stock game's.
func Link(sectors []Sector, pieces [][]Piece, motion *Motion, overlap func(first, second int, at [2]float64)) *Builder {
	count := 0
	for _, own := range pieces {
		for _, piece := range own {
			count += len(piece.Pts)
		}
	}
	g := &Geometry{Sectors: sectors, Motion: *cmp.Or(motion, &StockMotion), Effects: motion != nil}
	g.Edges, g.extents = make([]Edge, 0, count), make([]extent, len(sectors))
	b := &Builder{g, make(map[[2][2]float64]int, count)}
	b.placeSlabs(pieces)
	for i, own := range pieces {
		s := &sectors[i]
		g.extents[i] = extent{floor: s.Floor, ceil: s.Ceil, first: int32(len(g.Edges))}
		for _, piece := range own {
			edges := span{int32(len(g.Edges)), int32(len(g.Edges) + len(piece.Pts))}
			for j, from := range piece.Pts {
				to := piece.Pts[(j+1)%len(piece.Pts)]
				// However thin the overlap, a portal would lead to two places.
				if k, ok := b.edgeBetween[[2][2]float64{from, to}]; ok {
					overlap(g.Edges[k].Front, i, from)
				}
				b.addEdge(i, from, to)
			}
			g.pieces = append(g.pieces, edges)
		}
		g.extents[i].end = int32(len(g.Edges))
		if s.Slopes() || len(s.Slabs) > 0 {
			if g.reliefs == nil {
				g.reliefs = make([]relief, len(sectors))
			}
			g.Shapes, g.extents[i].shaped, g.reliefs[i] = true, true, reliefOf(s, g.SectorEdges(i))
		}
	}
	return b
}

// placeSlabs numbers the slabs, and lists those of each piece.
func (b *Builder) placeSlabs(pieces [][]Piece) {
	if !slices.ContainsFunc(b.Sectors, func(s Sector) bool { return len(s.Slabs) > 0 }) {
		return
	}
	for i, own := range pieces {
		var all, cover, indexes []int32
		for k := range b.Sectors[i].Slabs {
			all, b.slabs = append(all, int32(len(b.slabs))), append(b.slabs, placedSlab{Slab: &b.Sectors[i].Slabs[k]})
		}
		for _, piece := range own {
			// Pieces that have the same slabs mostly come together, and share one list.
			if piece.Slabs == nil {
				cover = all
			} else if !slices.Equal(piece.Slabs, indexes) {
				cover, indexes = nil, piece.Slabs
				for _, k := range indexes {
					cover = append(cover, all[k])
				}
			}
			b.covers = append(b.covers, slices.Clip(cover))
		}
	}
}

// addEdge adds an edge to the piece that is being made.
func (b *Builder) addEdge(sector int, from, to [2]float64) {
	e := Edge{
		AX: from[0], AZ: from[1], BX: to[0], BZ: to[1],
		Front: sector, Back: -1, Piece: len(b.pieces), Beyond: -1,
		Floor: math.Inf(1), Ceil: math.Inf(-1),
	}
	b.edgeBetween[[2][2]float64{from, to}] = len(b.Edges)
	if k, ok := b.edgeBetween[[2][2]float64{to, from}]; ok {
		twin := &b.Edges[k]
		e.Back, e.Beyond, e.twin = twin.Front, twin.Piece, int32(k)
		twin.Back, twin.Beyond, twin.twin = e.Front, e.Piece, int32(len(b.Edges))
		b.open(&e)
		b.open(twin)
	}
	b.Edges = append(b.Edges, e)
}

// MarkEdges hands the sectors' marks and teleporters to their edges, and calls missed
// with each mark that lies on none. It returns the sector at which that became too
// much work, or -1.
func (b *Builder) MarkEdges(missed func(sector int, m Mark)) (gaveUp int) {
	for i := range b.Sectors {
		s := &b.Sectors[i]
		b.Effects = b.Effects || s.hasEffects()
		b.Hazards = b.Hazards || s.Hazard != Hazard{} || slices.ContainsFunc(s.Slabs, func(b Slab) bool { return b.Hazard != Hazard{} })
		if s.Teleport != nil {
			b.teleports = append(b.teleports, *s.Teleport)
			for _, e := range b.SectorEdges(i) {
				if e.Back >= 0 && !same(s.Teleport, b.Sectors[e.Back].Teleport) {
					b.Edges[e.twin].teleport = int32(len(b.teleports))
				}
			}
		}
	}
	budget := maxMarkWork
	for i := range b.Sectors {
		for _, m := range b.Sectors[i].Marks {
			edges := b.SectorEdges(i)
			// An editor's map has a mark for each edge, and needs no search.
			if k, ok := b.edgeBetween[[2][2]float64{m.From, m.To}]; ok && b.Edges[k].Front == i {
				edges = b.Edges[k : k+1]
			}
			if budget -= len(edges); budget < 0 {
				return i
			}
			if !b.mark(edges, m) && len(edges) > 0 {
				missed(i, m)
			}
		}
	}
	return -1
}

// maxMarkWork bounds how many pairs of a mark and an edge are compared.
const maxMarkWork = 20_000_000

// mark reports whether any of the edges lies on m.
func (b *Builder) mark(edges []Edge, m Mark) (found bool) {
	if m.Teleport != nil {
		b.teleports = append(b.teleports, *m.Teleport)
	}
	if m.Rail != nil {
		b.rails = append(b.rails, *m.Rail)
	}
	line := Edge{AX: m.From[0], AZ: m.From[1], BX: m.To[0], BZ: m.To[1]}
	for i := range edges {
		e := &edges[i]
		if !line.isNear(e.AX, e.AZ, Slip) || !line.isNear(e.BX, e.BZ, Slip) {
			continue
		}
		found = true
		if e.Back == e.Front && Dot(e.BX-e.AX, e.BZ-e.AZ, line.BX-line.AX, line.BZ-line.AZ) < 0 {
			continue
		}
		if e.Back >= 0 && m.Block {
			e.Block, b.Edges[e.twin].Block, b.Effects = true, true, true
		}
		if e.Back >= 0 && m.Rail != nil {
			for _, side := range [...]*Edge{e, &b.Edges[e.twin]} {
				side.rail, side.Shaped, side.Varies = int32(len(b.rails)), true, true
			}
			b.Effects, b.Shapes = true, true
		}
		if e.Back >= 0 && m.Teleport != nil {
			e.teleport, b.Effects = int32(len(b.teleports)), true
		}
	}
	return found
}

// FindMovers numbers the movers in the order of their first sectors, and then of their
// first slabs by piece. It returns the first sector that is past [MaxMovers], or -1.
func (b *Builder) FindMovers() (excess int) {
	for i := range b.Sectors {
		if !b.Sectors[i].moves() || b.Moves(i) {
			continue
		}
		if len(b.movers) == MaxMovers {
			return i
		}
		b.addMover(i)
	}
	for piece, slabs := range b.covers {
		for _, slab := range slabs {
			if s := &b.slabs[slab]; s.mover != 0 || s.Tag == "" && s.Lift == nil {
				continue
			}
			if len(b.movers) == MaxMovers {
				return b.PieceEdges(piece)[0].Front
			}
			b.addSlabMover(slab, piece)
		}
	}
	b.zones = newGrid(b.movers)
	return -1
}

func (b *Builder) addMover(first int) {
	m, number := mover{Sector: &b.Sectors[first], first: first}, int32(len(b.movers)+1)
	m.zone = noBox
	b.extents[first].mover = number
	for queue := []int{first}; len(queue) > 0; queue = queue[1:] {
		r := b.extents[queue[0]]
		for i := r.first; i < r.end; i++ {
			e := &b.Edges[i]
			if b.include(&m, e); e.Back < 0 {
				continue
			}
			if !m.movesWith(&b.Sectors[e.Back]) {
				m.portals = append(m.portals, i)
			} else if b.extents[e.Back].mover == 0 {
				b.extents[e.Back].mover = number
				queue = append(queue, e.Back)
			}
		}
	}
	b.movers = append(b.movers, m)
}

// addSlabMover makes a mover of a slab, whose first piece is given, and of the slabs
// like it in neighbouring sectors.
func (b *Builder) addSlabMover(first int32, firstPiece int) {
	s, number := &b.slabs[first], int32(len(b.movers)+1)
	m := mover{Sector: &Sector{Floor: s.Top, Ceil: MaxCoordinate, Tag: s.Tag, Lift: s.Lift}, first: int(first), isSlab: true, zone: noBox}
	type member struct {
		slab  int32
		piece int // any of its sector's
	}
	s.mover = number
	for queue := []member{{first, firstPiece}}; len(queue) > 0; queue = queue[1:] {
		r := b.extents[b.PieceEdges(queue[0].piece)[0].Front]
		for i := r.first; i < r.end; i++ {
			e := &b.Edges[i]
			if _, covered := slices.BinarySearch(b.covers[e.Piece], queue[0].slab); !covered {
				i = b.pieces[e.Piece].end - 1
				continue
			}
			if b.include(&m, e); e.Back < 0 {
				continue
			}
			goesOn := false
			for _, slab := range b.covers[e.Beyond] {
				if t := &b.slabs[slab]; t.Tag == s.Tag && t.Top == s.Top && same(t.Lift, s.Lift) {
					if goesOn = true; t.mover == 0 {
						t.mover, queue = number, append(queue, member{slab, e.Beyond})
					}
				}
			}
			if !goesOn {
				m.portals = append(m.portals, i)
			}
		}
	}
	b.movers = append(b.movers, m)
}

// include makes an edge a part of a mover's outline.
func (b *Builder) include(m *mover, e *Edge) {
	m.zone = m.zone.with(box{e.AX - farthestCall, e.AZ - farthestCall, e.AX + farthestCall, e.AZ + farthestCall})
	if e.Back >= 0 {
		twin := &b.Edges[e.twin]
		e.Moves, e.Varies, twin.Moves, twin.Varies = true, true, true, true
	}
}

// Index makes the geometry ready for queries, and returns it.
func (b *Builder) Index() *Geometry {
	b.index = newIndex(b.pieces, b.Edges)
	return b.Geometry
}
