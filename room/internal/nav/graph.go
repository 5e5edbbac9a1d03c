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
	ledger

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

// probeFor returns a probe for work that is kept. Its effort is counted apart from the graph's, which
// must not depend on who did that work.
func (g *Graph) probeFor(own bool) probe {
	if own {
		return probe{Level: g.Level, Class: g.Class}
	}
	return g.rest
}

// unpaidDraft is [probe.draft] for the map that all rooms share, and keeps the result.
func (g *Graph) unpaidDraft(piece int, before *draft) *draft {
	kept := &g.table.drafts[piece]
	if before != nil {
		kept = &before.next
	}
	if kept.Load() == nil {
		p := g.probeFor(false)
		kept.CompareAndSwap(nil, p.draft(piece, before))
	}
	return kept.Load()
}

func (g *Graph) draft(piece int, before *draft) *draft {
	d := g.unpaidDraft(piece, before)
	g.pay(fact{piece, d.stage, false}, d.effort)
	return d
}

func (g *Graph) cell(piece int) *cell {
	c := g.unpaidCell(piece)
	if g.known == nil {
		return c
	}
	for d := g.draft(piece, nil); d.untried > 0; {
		d = g.draft(piece, d)
	}
	if c.own {
		g.pay(fact{piece, 0, true}, c.effort)
	}
	return c
}

func (g *Graph) unpaidCell(piece int) *cell {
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
	p := g.probeFor(own)
	for d := (*draft)(nil); d == nil || d.untried > 0; {
		if own {
			d = p.draft(piece, d)
		} else {
			d = g.unpaidDraft(piece, d)
		}
		if c.posts == nil {
			c.posts = slices.Clip(d.posts)
		} else {
			c.posts = append(c.posts, d.posts...)
		}
	}
	c.effort = p.effort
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

// A cell's set has a bit for each draft, then those for its links, and then for each post's flights
// a bit each and some for the links from where it lands.
const landingBits = 63

func (c *cell) linkFact(from int) fact { return fact{c.piece, mostDrafts + from*len(c.posts), c.own} }

func (c *cell) flightFact(post, n int, own bool) fact {
	return fact{c.piece, mostDrafts + len(c.links) + (post*mostFlights+n)*(1+landingBits), own}
}

// An origin is where a body comes into a cell, with the links from there to each post.
type origin struct {
	at    level.Vec
	links []atomic.Uint32 // nil if they are not kept
	fact                  // that of the first link
	bits  int             // how many facts the links have between them
}

func (c *cell) from(i int) origin {
	o := origin{at: c.posts[i].Vec, fact: c.linkFact(i), bits: len(c.posts)}
	if c.links != nil {
		o.links = c.links[i*len(c.posts):][:len(c.posts)]
	}
	return o
}

// from returns the end of one of the hops from a post of a cell.
func (h *hops) from(c *cell, post, n int) origin {
	first := c.flightFact(post, n, h.own)
	first.bit++
	return origin{h.list[n].at, h.list[n].links, first, landingBits}
}

// link returns the way from an origin in a cell to one of its posts.
func (g *Graph) link(o *origin, c *cell, to int) link {
	if o.links == nil {
		return g.try(c.piece, o.at, c.posts[to].Vec, touching)
	}
	l := link(o.links[to].Load())
	if l == 0 {
		p := g.probeFor(o.own)
		l = p.try(c.piece, o.at, c.posts[to].Vec, touching)
		o.links[to].Store(uint32(l))
	}
	g.pay(fact{o.piece, o.bit + to%o.bits, o.own}, l.effort())
	return l
}

// hops returns all those from a post.
func (g *Graph) hops(c *cell, i int) *hops {
	h := g.stage(c, i, nil)
	for h.untried > 0 {
		h = g.stage(c, i, h)
	}
	return h
}

// stage returns the stage of a post's hops that follows one, or with nil the first.
func (g *Graph) stage(c *cell, i int, before *hops) *hops {
	kept, own := &c.hops[i], c.own
	if before != nil {
		kept, own = &before.next, before.own
	}
	if kept.Load() == nil {
		kept.CompareAndSwap(nil, g.newStage(c, i, before, own))
	}
	h := kept.Load()
	if !own && g.isChanged(h.extent) { // The room starts again, in its own level.
		g.pay(c.flightFact(i, h.stage, false), h.effort)
		if h = g.ownHops[&c.posts[i]]; h == nil {
			h = g.newStage(c, i, nil, true)
			g.ownHops[&c.posts[i]] = h
		}
	}
	g.pay(c.flightFact(i, h.stage, h.own), h.effort)
	if n := len(h.list); n > 0 {
		g.cell(h.list[n-1].piece) // The stage needed that too.
	}
	return h
}

func (g *Graph) newStage(c *cell, i int, before *hops, own bool) *hops {
	p := g.probeFor(own)
	h := p.hops(&g.PieceEdges(c.piece)[c.posts[i].edge], &c.posts[i], before)
	h.own, h.effort = own, p.effort
	if n := len(h.list); n > 0 && h.list[n-1].links == nil {
		landing := &h.list[n-1]
		there := g.unpaidCell(landing.piece)
		if !own { // Links that all rooms share must not go by this room's cell.
			there = g.table.cells[landing.piece].Load()
		}
		landing.links = make([]atomic.Uint32, len(there.posts))
	}
	return h
}

// An arrival is a teleporter's or a pad's hop, seen from the piece in which it ends.
type arrival struct {
	cell      *cell
	hops      *hops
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
			c := g.unpaidCell(sender)
			for i, p := range c.posts {
				if p.teleports || p.launches {
					hops := g.hops(c, i)
					for n, h := range hops.list {
						g.arrivals[h.piece] = append(g.arrivals[h.piece], arrival{c, hops, i, n})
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

// Effort is a running count of what the room's own questions have taken, apart from what is shared.
func (g *Graph) Effort() int { return g.effort }

// Busy reports whether the room's searches must wait for a later tick.
func (g *Graph) Busy() bool { return g.pace.Spent >= TickEffort/2 }
