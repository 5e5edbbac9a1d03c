package nav

import (
	"slices"
	"sync/atomic"

	"github.com/tinyfps/tinyfps/level"
)

// A Graph is the ways of one class of body in one room. It takes them from the map's shared
// chart, except near what the room's game has changed.
type Graph struct {
	probe              // in the room's level, posed
	Live  *level.Level // the same as it stands
	rest  probe        // in the map as every room has it
	chart *chart
	table *table
	pace  *Pace

	changed  []box
	ownCells map[int]*cell
	ownHops  map[*post]*hops
	arrivals map[int][]arrival // by piece; nil until it is needed
}

// mostPosts bounds the square table of a piece's links. A piece with more tries them afresh.
const mostPosts = 256

// isChanged reports whether the game has changed something that a body in an area could touch.
func (g *Graph) isChanged(area box) bool {
	return slices.ContainsFunc(g.changed, func(b box) bool { return b.distance(area) < 2*g.Shape.Radius()+1 })
}

func (g *Graph) probeFor(own bool) *probe {
	if own {
		return &g.probe
	}
	return &g.rest
}

func (g *Graph) cell(piece int) *cell {
	c := g.table.cells[piece].Load()
	if c == nil {
		g.table.cells[piece].CompareAndSwap(nil, g.newCell(piece, false))
		c = g.table.cells[piece].Load()
	}
	if len(g.changed) == 0 || !g.isChanged(c.extent) {
		return c
	}
	if c = g.ownCells[piece]; c == nil {
		c = g.newCell(piece, true)
		g.ownCells[piece] = c
	}
	return c
}

func (g *Graph) newCell(piece int, own bool) *cell {
	c := &cell{piece: piece, sector: sectorOf(g.Level, piece), extent: boxOf(g.Level, piece), own: own}
	c.posts = slices.Clone(g.probeFor(own).posts(piece))
	c.hops = make([]atomic.Pointer[hops], len(c.posts))
	if n := len(c.posts); n <= mostPosts {
		c.links = make([]atomic.Uint32, n*n)
	}
	return c
}

// twin returns the cell beyond a post, and the number that the post has there, or -1.
func (g *Graph) twin(c *cell, i int) (*cell, int) {
	p := &c.posts[i]
	beyond := g.cell(int(p.beyond))
	for j := range beyond.posts {
		if q := &beyond.posts[j]; q.X == p.X && q.Vec == p.Vec && int(q.beyond) == c.piece {
			return beyond, j
		}
	}
	return beyond, -1
}

// An origin is where a body comes into a cell, with the links from there to each post.
type origin struct {
	at    level.Vec
	links []atomic.Uint32 // nil if they are not kept
	own   bool
}

func (c *cell) from(i int) origin {
	o := origin{at: c.posts[i].Vec, own: c.own}
	if c.links != nil {
		o.links = c.links[i*len(c.posts):][:len(c.posts)]
	}
	return o
}

func (h *hops) from(i int) origin { return origin{h.list[i].at, h.list[i].links, h.own} }

// link returns the way from an origin in a cell to one of its posts.
func (g *Graph) link(o *origin, c *cell, to int) link {
	if o.links == nil {
		return g.probeFor(o.own).try(c.piece, o.at, c.posts[to].Vec, touching)
	}
	l := link(o.links[to].Load())
	if l == 0 {
		l = g.probeFor(o.own).try(c.piece, o.at, c.posts[to].Vec, touching)
		o.links[to].Store(uint32(l))
	}
	return l
}

// hops returns those from a post.
func (g *Graph) hops(c *cell, i int) *hops {
	h := c.hops[i].Load()
	if h == nil {
		c.hops[i].CompareAndSwap(nil, g.newHops(c, i, c.own))
		h = c.hops[i].Load()
	}
	if c.own || !g.isChanged(h.extent) {
		return h
	}
	if h = g.ownHops[&c.posts[i]]; h == nil {
		h = g.newHops(c, i, true)
		g.ownHops[&c.posts[i]] = h
	}
	return h
}

func (g *Graph) newHops(c *cell, i int, own bool) *hops {
	p := g.probeFor(own)
	h := p.hops(&g.PieceEdges(c.piece)[c.posts[i].edge], &c.posts[i])
	h.own = own
	for n := range h.list {
		landing := &h.list[n]
		// Links that all rooms share must not go by this room's cell.
		if there := g.cell(landing.piece); there.own && !own {
			landing.links = make([]atomic.Uint32, len(g.table.cells[landing.piece].Load().posts))
		} else {
			landing.links = make([]atomic.Uint32, len(there.posts))
		}
	}
	return h
}

// An arrival is a teleporter's or a pad's hop, seen from the piece in which it ends.
type arrival struct {
	cell      *cell
	post, hop int
}

// arrivalsIn returns those that end in a piece.
func (g *Graph) arrivalsIn(piece int) []arrival {
	if len(g.chart.senders) == 0 {
		return nil
	}
	if g.arrivals == nil {
		g.arrivals = map[int][]arrival{}
		for _, sender := range g.chart.senders {
			c := g.cell(sender)
			for i, p := range c.posts {
				if p.teleports || p.launches {
					for n, h := range g.hops(c, i).list {
						g.arrivals[h.piece] = append(g.arrivals[h.piece], arrival{c, i, n})
					}
				}
			}
		}
	}
	return g.arrivals[piece]
}

// around appends the pieces from which a body at a point may set out, or by which one may come to
// it: the one that it stands on, and any others that it overlaps.
func (g *Graph) around(dst []int, feet level.Vec) []int {
	dst = append(dst, g.support(feet))
	for _, i := range g.Near(feet.X, feet.Z) {
		e := &g.Edges()[i]
		if len(dst) < cap(dst) && !slices.Contains(dst, e.Piece) && Flat(feet).Nearest(e).Distance(Flat(feet)) < 0.39 {
			dst = append(dst, e.Piece)
		}
	}
	return dst
}

// mostAround bounds what [Graph.around] gives.
const mostAround = 6
