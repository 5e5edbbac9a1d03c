package nav

import (
	"math"

	"github.com/tinyfps/tinyfps/level"
)

// A Field is a flow field: the way to one place from every post that a search from there has come
// to. Its ways have no leaps. The search goes in small steps, and the place and their number say all
// that it has found. The zero value is ready for [Field.Fill].
type Field struct {
	frontier
	graph *Graph
	to    level.Vec
	goals []int // the pieces around the place
	progress
}

// progress is where a field's search has got to.
type progress struct {
	steps int
	draft *draft // the latest stage of a cell that is not ready
	// First it finds where each teleporter and pad leads, since it follows them backward.
	sender, post int
	surveyed     int // the steps that that has taken
	stage        *hops
	// Then it gathers the ways into one cell after another, which lead on to a visit, or with none to the place.
	goal     int // how many of those it has begun
	into     *cell
	next     int32
	way      int // counts the cell's posts, and then its arrivals
	arrivals []arrival
	whole    bool
}

// Fill makes the field the result of so many steps of a search outward from a place. That takes no time if
// it is already, or if they are none.
func (f *Field) Fill(g *Graph, to level.Vec, steps int) {
	if f.graph != g || f.to != to || f.steps > steps {
		if f.goals == nil {
			f.goals = make([]int, 0, mostAround)
		}
		f.reset(g.Pieces())
		f.graph, f.to, f.goals, f.progress = g, to, g.around(f.goals[:0], to), progress{}
	}
	effort := g.effort // These steps have been paid for.
	for f.steps < steps && !f.whole {
		f.step()
	}
	g.effort = effort
}

// Grow takes as many more steps as the room's pace allows, up to a total, and returns the total.
func (f *Field) Grow(most int) (steps int) {
	g := f.graph
	if f.Done(most) || g.Busy() {
		return f.steps
	}
	g.known, g.learned = g.pace.known(g.Class, g.Pieces()), 0
	spent := 0
	for from, effort := f.steps, g.effort; !f.Done(most) && spent < TickEffort; {
		f.step()
		spent = g.learned + g.effort - effort + lookEffort*(f.steps-from)
	}
	g.known, g.pace.Spent = nil, g.pace.Spent+spent
	return f.steps
}

// Done reports whether the search is over, or has taken so many steps outward.
func (f *Field) Done(most int) bool { return f.whole || f.steps-f.surveyed >= most }

// step tries at most one draft, link or flight.
func (f *Field) step() {
	g := f.graph
	switch f.steps++; {
	case f.sender < len(g.chart.senders):
		f.survey()
		f.surveyed++
	case f.into != nil && f.way < len(f.into.posts):
		if !f.prepare(int(f.into.posts[f.way].beyond)) {
			return
		}
		if from, twin := g.twin(f.into, f.way); twin >= 0 && !from.posts[twin].teleports {
			cost := 0.0
			if from.posts[twin].brink {
				cost = 2
			}
			f.consider(from, twin, f.into.from(f.way), cost, none)
		}
		f.way++
	case f.into != nil && f.way < len(f.into.posts)+len(f.arrivals):
		a := f.arrivals[f.way-len(f.into.posts)]
		f.consider(a.cell, a.post, a.hops.from(a.cell, a.post, a.hop), a.hops.list[a.hop].cost, a.hop)
		f.way++
	case f.goal < len(f.goals):
		if f.prepare(f.goals[f.goal]) {
			f.gather(g.cell(f.goals[f.goal]), none)
			f.goal++
		}
	case len(f.leads) > 0:
		if i := f.pop(); !f.visits[i].done {
			f.visits[i].done = true
			f.gather(f.visits[i].cell, i)
		}
	default:
		f.whole = true
	}
}

// prepare takes the next stage of finding a piece's posts, and reports whether it was the last.
func (f *Field) prepare(piece int) bool {
	if f.draft = f.graph.draft(piece, f.draft); f.draft.untried == 0 {
		f.draft = nil
	}
	return f.draft == nil
}

// survey takes the next stage of the hops from the map's teleporters and pads.
func (f *Field) survey() {
	piece := f.graph.chart.senders[f.sender]
	if f.post == 0 && f.stage == nil && !f.prepare(piece) {
		return
	}
	c := f.graph.cell(piece)
	for f.post < len(c.posts) && !c.posts[f.post].teleports && !c.posts[f.post].launches {
		f.post++
	}
	if f.post == len(c.posts) {
		f.sender, f.post = f.sender+1, 0
	} else if f.stage = f.graph.stage(c, f.post, f.stage); f.stage.untried == 0 {
		f.post, f.stage = f.post+1, nil
	}
}

func (f *Field) gather(c *cell, next int32) {
	f.into, f.next, f.way, f.arrivals = c, next, 0, f.graph.arrivalsIn(c.piece)
}

// reach is how near to the place a body must come: someone may be standing there.
func (f *Field) reach() float64 { return f.graph.Shape.Radius() + 0.5 }

// consider offers one way into the cell at hand, from a post of another.
func (f *Field) consider(from *cell, post int, o origin, cost float64, hop int) {
	g, c, to := f.graph, f.into, f.to
	if f.next != none {
		v := &f.visits[f.next]
		to, cost = c.posts[v.post].Vec, cost+float64(v.cost)
	}
	i := f.enter(from) + int32(post)
	if cost += o.at.Distance(to) + 0.01; !f.improves(i, cost) {
		return
	}
	var l link
	if f.next == none {
		l = g.try(c.piece, o.at, to, f.reach())
	} else {
		l = g.link(&o, c, int(f.visits[f.next].post))
	}
	f.offer(i, cost+l.toll(), 0, f.next, l, hop)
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
	cost, before := math.Inf(1), g.effort
	for range mostStarts {
		if spent := g.effort - before; spent > mostEffort || l != 0 && spent > startEffort {
			break
		}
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
