package nav

import (
	"math"

	"github.com/tinyfps/tinyfps/level"
)

// A Field is a flow field: the way to one place from every post that a search from there has come
// to. Its ways have no leaps. The zero value is ready for [Field.Fill].
type Field struct {
	frontier
	graph       *Graph
	to          level.Vec
	limit, work int
	goals       []int // the pieces around the place
}

// Fill searches outward from a place, unless the field is the result of that search already. It
// reports whether the search stopped at its limit.
func (f *Field) Fill(g *Graph, to level.Vec, limit int) (cut bool) {
	if f.graph == g && f.to == to && f.limit == limit {
		return len(f.leads) > 0
	}
	if f.goals == nil {
		f.goals = make([]int, 0, mostAround)
	}
	f.reset(g.Pieces())
	f.graph, f.to, f.limit, f.work, f.goals = g, to, limit, 0, g.around(f.goals[:0], to)
	for _, piece := range f.goals {
		f.gather(g.cell(piece), none)
	}
	for len(f.leads) > 0 && f.work < limit {
		if i := f.pop(); !f.visits[i].done {
			f.visits[i].done = true
			f.work += 1 + len(f.visits[i].cell.posts)
			f.gather(f.visits[i].cell, i)
		}
	}
	return len(f.leads) > 0
}

// reach is how near to the place a body must come: someone may be standing there.
func (f *Field) reach() float64 { return f.graph.Shape.Radius() + 0.5 }

// gather offers all the ways into a cell that lead on to one of its visits, or with none to the place.
func (f *Field) gather(c *cell, next int32) {
	g, to, left := f.graph, f.to, 0.0
	if next != none {
		v := &f.visits[next]
		to, left = c.posts[v.post].Vec, float64(v.cost)
	}
	consider := func(from *cell, post int, o origin, cost float64, hop int) {
		i := f.enter(from) + int32(post)
		if cost += left + o.at.Distance(to) + 0.01; !f.improves(i, cost) {
			return
		}
		var l link
		if next == none {
			l = g.try(c.piece, o.at, to, f.reach())
		} else {
			l = g.link(&o, c, int(f.visits[next].post))
		}
		f.work += l.effort()
		f.offer(i, cost+l.toll(), 0, next, l, hop)
	}
	for i := range c.posts {
		if from, twin := g.twin(c, i); twin >= 0 && !from.posts[twin].teleports {
			cost := 0.0
			if from.posts[twin].brink {
				cost = 2
			}
			consider(from, twin, c.from(i), cost, none)
		}
	}
	for _, a := range g.arrivalsIn(c.piece) {
		hops := g.hops(a.cell, a.post)
		consider(a.cell, a.post, hops.from(a.hop), hops.list[a.hop].cost, a.hop)
	}
}

// Route appends the waypoints of the first legs of the way from a point, up to a number. It appends none if the
// field has no way from there.
func (f *Field) Route(dst []Waypoint, from level.Vec, most int) []Waypoint {
	g := f.graph
	i, piece, l := f.start(from)
	for brink := false; most > 0 && l&passable != 0; most-- {
		if i == none {
			return g.appendLeg(dst, leg{piece: piece, from: from, to: f.to, link: l, risky: brink}, 0)
		}
		v := &f.visits[i]
		way, p := v.cell.legTo(int(v.post), from, l), &v.cell.posts[v.post]
		way.risky = brink
		dst = g.appendLeg(dst, way, float64(v.cost))
		if from, piece = p.Vec, int(p.beyond); v.hop != none {
			h := &g.hops(v.cell, int(v.post)).list[v.hop]
			dst, from, piece = append(dst, g.landing(v.cell, int(v.post), int(v.hop), float64(v.cost))), h.at, h.piece
		}
		i, l, brink = v.next, v.link, p.brink
	}
	return dst
}

// mostStarts is how many posts are tried from a point, the most promising first.
const mostStarts = 8

// start picks the visit to make for from a point, or none for the place itself.
func (f *Field) start(from level.Vec) (best int32, through int, l link) {
	g := f.graph
	var scratch [mostAround]int
	pieces, worst := g.around(scratch[:0], from), -1.0
	cost := math.Inf(1)
	for range mostStarts {
		pick, piece, to, within, least := int32(none), -1, f.to, f.reach(), cost
		for _, p := range pieces {
			for _, goal := range f.goals {
				if d := from.Distance(f.to); goal == p && d > worst && d < least {
					pick, piece, to, within, least = none, p, f.to, f.reach(), d
				}
			}
			for i := f.first[p] - 1; i >= 0 && int(i) < len(f.visits) && f.visits[i].cell.piece == p; i++ {
				if v := &f.visits[i]; v.done {
					at := v.cell.posts[v.post].Vec
					if d := from.Distance(at) + float64(v.cost); d > worst && d < least {
						pick, piece, to, within, least = i, p, at, touching, d
					}
				}
			}
		}
		if piece < 0 {
			break
		}
		way := g.try(piece, from, to, within)
		if worst = least; way&passable != 0 && least+way.toll() < cost {
			best, through, l, cost = pick, piece, way, least+way.toll()
		}
	}
	return best, through, l
}
