package geom

import (
	"math"
	"slices"
)

// This file's JavaScript twin is transport/web/client/net/level/cells.js.

const (
	// reach is how far outside itself a cell lists edges: a player's radius,
	// and a margin for rounding.
	reach  = 0.4 + margin
	margin = 0.01
	// A cell with no more than fewEdges is not worth splitting.
	fewEdges = 3
	// copies bounds how many cells list an edge, on average. That keeps the
	// index linear in the map, however long and crowded its edges.
	copies = 16
	// spareCopies are shared out on top, so that a small map is cut finely.
	spareCopies = 8192
	// Edges past the first manyEdges get fewCopies each, to keep down the
	// memory that the largest maps take.
	manyEdges, fewCopies = 80000, 2
)

// An index is a quadtree of square cells, a metre or more wide. A table stands
// in for its upper levels, so that a look-up takes about the same time in a
// map of any size.
type index struct {
	x, z, size float64 // the root's least corner and its width, a power of two
	table      []node  // row by row
	shift      uint    // a square of the table is 1<<shift wide
	across     int     // squares in a row
	forks      [][4]node
	cells      []cell // cell 0 is empty, and stands for all outside the root
	edges      []int32
	parts      []part
}

// A node is the index of a cell, or the complement of the index of a fork.
type node int32

type cell struct {
	edges, parts span
	// No edge of the cell stops a sight line that stays between these heights.
	floor, ceil float64
	x, z, size  float32
	// parent stands for the fork above. It has a square and heights, but lists
	// nothing.
	parent node
}

// A part is what a cell holds of a piece. The piece is convex, so within the
// cell only the edges that the cell lists can rule a point out.
type part struct {
	piece, sector int32
	span
}

func (ix *index) cellAt(x, z float64) *cell {
	x, z = x-ix.x, z-ix.z
	if x >= 0 && z >= 0 && x < ix.size && z < ix.size {
		col, row, shift := int(x), int(z), ix.shift&63
		n := ix.table[row>>shift*ix.across+col>>shift]
		for n < 0 {
			shift = (shift - 1) & 63
			n = ix.forks[^n][row>>shift&1<<1|col>>shift&1]
		}
		return &ix.cells[n]
	}
	return &ix.cells[0]
}

// A square is a node under construction.
type square struct {
	x, z, size float64
	edges      []int32
	parts      []part // their spans are of edges above
}

type indexer struct {
	index
	all     []Edge
	scratch [32][4]square // by depth
}

func newIndex(pieces []span, edges []Edge) index {
	root := square{size: 1, edges: make([]int32, len(edges))}
	x0, z0, x1, z1 := math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)
	for i, e := range edges {
		root.edges[i] = int32(i)
		x0, z0, x1, z1 = min(x0, e.AX), min(z0, e.AZ), max(x1, e.AX), max(z1, e.AZ)
	}
	for i, r := range pieces {
		root.parts = append(root.parts, part{int32(i), int32(edges[r.first].Front), r})
	}
	depth := uint(0)
	if len(edges) > 0 {
		root.x, root.z = math.Floor(x0)-1, math.Floor(z0)-1
		for root.size < max(x1-root.x, z1-root.z)+1 {
			root.size *= 2
			depth++
		}
	}
	b := &indexer{all: edges}
	b.index = index{x: root.x, z: root.z, size: root.size, cells: make([]cell, 1), shift: depth, across: 1}
	budget := spareCopies + copies*min(len(edges), manyEdges) + fewCopies*max(0, len(edges)-manyEdges)
	b.table = []node{b.build(&root, 0, 0, float64(budget))}
	for b.shift > 0 && len(b.table) <= 2*len(b.cells) {
		b.refineTable()
	}
	b.edges, b.parts, b.cells = slices.Clone(b.edges), slices.Clone(b.parts), slices.Clone(b.cells)
	return b.index
}

// build indexes s, listing at most budget edges in all its cells.
func (b *indexer) build(s *square, parent node, depth int, budget float64) node {
	if len(s.edges) <= fewEdges || s.size <= 1 {
		return b.addCell(s, parent)
	}
	quarters, total := &b.scratch[depth], 0
	for i := range quarters {
		q := &quarters[i]
		q.size = s.size / 2
		q.x, q.z = s.x+float64(i&1)*q.size, s.z+float64(i>>1)*q.size
		b.fill(q, s)
		total += len(q.edges)
	}
	if float64(total) > budget {
		return b.addCell(s, parent)
	}
	var fork [4]node
	self := b.addCell(&square{x: s.x, z: s.z, size: s.size}, parent)
	b.bound(self, s.edges)
	for i := range quarters {
		q := &quarters[i]
		fork[i] = b.build(q, self, depth+1, budget*float64(len(q.edges))/float64(total))
	}
	b.forks = append(b.forks, fork)
	return ^node(len(b.forks) - 1)
}

// fill gives q, a quarter of s, its share of the edges and pieces.
func (b *indexer) fill(q, s *square) {
	q.edges, q.parts = q.edges[:0], q.parts[:0]
	half := q.size / 2
	x, z := q.x+half, q.z+half
	next := int32(0)
	keep := func(end int32) {
		for _, i := range s.edges[next:end] {
			if b.all[i].crossesSquare(x, z, half+reach) {
				q.edges = append(q.edges, i)
			}
		}
		next = end
	}
	for _, p := range s.parts {
		keep(p.first)
		first := len(q.edges)
		keep(p.end)
		// The piece is in q if its boundary is, or else if q's middle is.
		if slices.ContainsFunc(q.edges[first:], func(i int32) bool { return b.all[i].crossesSquare(x, z, half+margin) }) ||
			!slices.ContainsFunc(s.edges[p.first:p.end], func(i int32) bool { return b.all[i].Side(x, z) < 0 }) {
			q.parts = append(q.parts, part{p.piece, p.sector, span{int32(first), int32(len(q.edges))}})
		}
	}
	keep(int32(len(s.edges)))
}

func (b *indexer) addCell(s *square, parent node) node {
	edges, parts := int32(len(b.edges)), int32(len(b.parts))
	c := cell{
		edges: span{edges, edges + int32(len(s.edges))},
		parts: span{parts, parts + int32(len(s.parts))},
		x:     float32(s.x), z: float32(s.z), size: float32(s.size), parent: parent,
	}
	for _, p := range s.parts {
		b.parts = append(b.parts, part{p.piece, p.sector, span{edges + p.first, edges + p.end}})
	}
	b.edges = append(b.edges, s.edges...)
	b.cells = append(b.cells, c)
	n := node(len(b.cells) - 1)
	b.bound(n, s.edges)
	return n
}

// bound sets the heights of cell n from its edges.
func (b *indexer) bound(n node, edges []int32) {
	c := &b.cells[n]
	c.floor, c.ceil = math.Inf(-1), math.Inf(1)
	for _, i := range edges {
		if b.all[i].Varies { // A game, for one, can shut it at any height.
			c.floor, c.ceil = math.Inf(1), math.Inf(-1)
		}
		c.floor, c.ceil = max(c.floor, b.all[i].Floor), min(c.ceil, b.all[i].Ceil)
	}
}

// refineTable takes one more level of the tree into the table.
func (b *indexer) refineTable() {
	across := 2 * b.across
	table := make([]node, 0, across*across)
	for row := range across {
		for col := range across {
			n := b.table[row/2*b.across+col/2]
			if n < 0 {
				n = b.forks[^n][row&1<<1|col&1]
			}
			table = append(table, n)
		}
	}
	b.table, b.across, b.shift = table, across, b.shift-1
}
