package nav

import (
	"math"
	"slices"
	"sync"

	"github.com/tinyfps/tinyfps/level"
)

// These are how many links a search may look at. A goal that lies further off is reached in several legs.
const ShortSearch, LongSearch = 3000, 300000

const (
	// mostLooks bounds the links that a paced search looks at, however well they are known.
	mostLooks = 25000
	// effortAsWork is how much of a trial's effort counts toward a search's limit as one look does. It
	// counts whoever made the trial, so that a search ends alike whatever was known.
	effortAsWork = 128
	// Trials from a query's start, to its goal, and to places near its goal cannot be kept. Each kind
	// may take so much effort, after which a search makes do without.
	startEffort, goalEffort, nearEffort = 6000, 20000, 4000
)

// A Query asks for the way from one place to another. Both are for feet.
type Query struct {
	From, To level.Vec
	Limit    int
	// Paced holds the search to the room's [Pace].
	Paced bool
	// Leaps lets the body leap gaps.
	Leaps bool
	// Avoid, if set, reports the sectors to keep out of unless there is no other way.
	Avoid func(sector int) bool
	// Shun has portals at which the body has been stuck.
	Shun []Portal

	noDrops bool // take no fall that a jump cannot undo
	survey  bool // go on past the goal
}

// An ending is the last stretch of a route, from a post or from the start.
type ending struct {
	at    level.Vec
	piece int
	last  int32 // the visit of the post, or none
	hop   int
	link  link
}

// A search is A* from a query's start.
type search struct {
	*Graph
	Query
	frontier
	goals []int // the pieces around the goal

	end     ending  // at the goal, or else as near as it has come
	miss    float64 // by how much
	cost    float64 // of the route, if it ends at the goal
	work    int
	looks   int                             // in all the searches for one route
	spent   struct{ start, goal, near int } // likewise
	started bool                            // a link from the start is passable
	cut     bool                            // it stopped at its limit
	paused  bool                            // it, or one before it for the same route, was stopped by the pace
	scratch [2][mostAround]int
}

// searches are shared, so that a room keeps no memory for one.
var searches = sync.Pool{New: func() any { return new(search) }}

// Route appends the waypoints to a goal, or to as near as the body can get, and returns the work
// done and whether the pace cut it short, so that it is worth asking again soon. It leads into no pit
// that the body could never leave. A paced query should wait while the graph is [Graph.Busy].
func (g *Graph) Route(dst []Waypoint, q Query) (_ []Waypoint, work int, paused bool) {
	s, before := searches.Get().(*search), g.effort
	defer s.release()
	if g.learned = 0; q.Paced {
		g.known = g.pace.known(g.Class, g.Pieces())
	}
	s.paused, s.looks, s.spent.start, s.spent.goal, s.spent.near = false, 0, 0, 0, 0
	s.explore(g, q)
	route, safe := s.route(dst)
	work = s.work
	switch drops := safe < len(route); {
	case drops && !s.paused && s.isTrap(q, s.end.at) && !s.paused:
		q.noDrops = true
		s.explore(g, q)
		route, _ = s.route(dst)
		work += s.work
	case s.paused: // It is not yet known where a drop would leave the body.
		route = route[:safe]
	}
	if g.known = nil; q.Paced {
		g.pace.Spent += g.learned + g.effort - before + s.looks*lookEffort
	}
	return route, work, s.paused
}

func (s *search) release() {
	s.reset(0)
	s.Graph, s.Query = nil, Query{}
	searches.Put(s)
}

func (s *search) explore(g *Graph, q Query) {
	s.reset(g.Pieces())
	s.Graph, s.Query, s.goals = g, q, nil
	s.end, s.miss, s.cost, s.work, s.cut = ending{q.From, g.support(q.From), none, none, open}, math.Inf(1), math.Inf(1), 0, false
	s.started = false
	if !q.survey && g.PieceAt(q.To.X, q.To.Z) >= 0 {
		s.goals = g.around(s.scratch[0][:0], q.To)
	}
	for _, piece := range g.around(s.scratch[1][:0], q.From) {
		c := g.cell(piece)
		s.finish(c, q.From, 0, none, none)
		// The first links are not kept, so each is tried only when its turn comes.
		first := s.enter(c)
		for i := range c.posts {
			at := c.posts[i].Vec
			s.push(lead{float32(q.From.Distance(at) + s.guess(at)), ^(first + int32(i))})
		}
	}
	for looks := s.looks + mostLooks; len(s.leads) > 0 && float64(s.leads[0].guess) < s.cost && !s.paused; {
		if s.cut = s.work >= q.Limit || q.Paced && s.looks >= looks; s.cut {
			return
		}
		if i := s.pop(); i < 0 {
			s.setOut(^i)
		} else if !s.visits[i].done {
			s.visits[i].done = true
			s.cross(i)
		}
	}
	s.cut = s.paused
}

// mustPause reports whether the search has broken as much new ground as it may in one tick.
func (s *search) mustPause() bool {
	s.paused = s.learned >= TickEffort
	return s.paused
}

// setOut tries the link from the start to a post. Once one has served, others can be reached through it.
func (s *search) setOut(i int32) {
	if s.Paced && (s.started && s.spent.start > startEffort || s.spent.start > 2*mostEffort) {
		return
	}
	before := s.effort
	s.work += 10
	s.relax(&origin{at: s.From}, i, 0, none, none)
	s.spent.start += s.effort - before
	s.started = s.started || s.visits[i].cost < math.MaxFloat32
}

// guess overrates what is left, which carries a search further within its limit.
func (s *search) guess(from level.Vec) float64 { return 1.5 * from.Distance(s.To) }

func (s *search) avoids(c *cell) bool { return s.Avoid != nil && s.Avoid(c.sector) }

// cross goes on from a post to wherever it leads.
func (s *search) cross(i int32) {
	v := s.visits[i]
	p, cost := &v.cell.posts[v.post], float64(v.cost)
	if len(s.Shun) > 0 && slices.Contains(s.Shun, v.cell.portal(int(v.post))) {
		cost += 200
	}
	if p.brink {
		cost += 2
	}
	for d := s.draft(int(p.beyond), nil); d.untried > 0; d = s.draft(int(p.beyond), d) {
		if s.mustPause() {
			return
		}
	}
	if beyond, twin := s.twin(v.cell, int(v.post)); twin >= 0 && !p.teleports {
		s.spread(v.cell, beyond, beyond.from(twin), cost, i, none)
	}
	if p.teleports || p.launches || s.Leaps && !s.noDrops && (p.brink || s.HasHazards()) {
		s.hop(i, cost)
	}
}

// hop goes on from a post by its teleporter, its pad or its leaps.
func (s *search) hop(i int32, cost float64) {
	c, post := s.visits[i].cell, int(s.visits[i].post)
	var h *hops
	for h == nil || h.untried > 0 {
		if s.mustPause() {
			return
		}
		h = s.stage(c, post, h)
		s.work, s.looks = s.work+h.effort/effortAsWork, s.looks+1
	}
	for n := range h.list {
		s.spread(c, s.cell(h.list[n].piece), h.from(c, post, n), cost+h.list[n].cost, i, n)
	}
}

// spread offers the posts of a cell to a body that has come into it.
func (s *search) spread(from, c *cell, o origin, cost float64, last int32, hop int) {
	if c.sector != from.sector && s.avoids(c) {
		cost += 50
	}
	s.finish(c, o.at, cost, last, hop)
	s.work, s.looks = s.work+1+len(c.posts), s.looks+4+len(c.posts)
	first := s.enter(c)
	for i := range c.posts {
		s.relax(&o, first+int32(i), cost, last, hop)
	}
}

func (s *search) relax(o *origin, i int32, cost float64, last int32, hop int) {
	c, post := s.visits[i].cell, int(s.visits[i].post)
	at := c.posts[post].Vec
	if cost += s.length(c, o.at, at); s.improves(i, cost) && !s.mustPause() {
		if l := s.link(o, c, post); s.allows(l) {
			s.offer(i, cost+l.toll(), s.guess(at), last, l, hop)
		}
	}
}

func (s *search) length(c *cell, from, to level.Vec) float64 {
	if s.avoids(c) {
		return 20 * from.Distance(to)
	}
	return from.Distance(to) + 0.01 // Turning back at a post is not free.
}

// allows counts the work of a link, and reports whether the route may take it.
func (s *search) allows(l link) bool {
	s.work += l.effort() / effortAsWork
	return l&passable != 0 && (!s.noDrops || l&drops == 0)
}

// finish tries to end the route in a cell: at the goal, or else nearer to it than any ending so far.
func (s *search) finish(c *cell, from level.Vec, cost float64, last int32, hop int) {
	if cost += s.length(c, from, s.To); cost < s.cost && slices.Contains(s.goals, c.piece) {
		if l := s.tryEnding(c, from, s.To, &s.spent.goal, goalEffort); s.allows(l) && cost+l.toll() < s.cost {
			s.end, s.miss, s.cost = ending{s.To, c.piece, last, hop, l}, 0, cost+l.toll()
		}
	}
	if s.survey || c.extent.distance(boxAt(Flat(s.To))) >= s.miss-0.25 {
		return
	}
	at := s.nearestIn(c, from.Y)
	if s.looks += 20; s.Paced && s.spent.near > nearEffort && s.harm(from) == (level.Hazard{}) {
		at = from
	}
	miss := at.Distance(s.To)
	if s.avoids(c) {
		miss += 1e6
	}
	if miss < s.miss-0.25 {
		s.work += 10
		if l := s.tryEnding(c, from, at, &s.spent.near, nearEffort); s.allows(l) && l>>harmShift == 0 {
			s.end, s.miss = ending{at, c.piece, last, hop, l}, miss
		}
	}
}

// tryEnding finds the last link of a route, unless more than some effort has been spent on its kind.
func (s *search) tryEnding(c *cell, from, to level.Vec, spent *int, most int) link {
	switch {
	case from == to:
		return open
	case s.Paced && *spent > most:
		return tried
	}
	l := s.try(c.piece, from, to, s.Shape.Radius()+0.05)
	*spent += l.effort()
	return l
}

// nearestIn returns a place in a cell that is near the goal, and away from the cell's edges.
func (s *search) nearestIn(c *cell, y float64) level.Vec {
	edges, goal := s.PieceEdges(c.piece), Flat(s.To)
	centre, _ := Measure(s.Level, c.piece)
	nearest := centre
	for i := range edges {
		if p := goal.Nearest(&edges[i]); p.Distance(goal) < nearest.Distance(goal) {
			nearest = p
		}
	}
	if s.PieceAt(goal.X, goal.Z) == c.piece {
		nearest = goal
	}
	return s.Goal(nearest.Along(nearest.Toward(centre), min(s.Shape.Radius()+0.6, nearest.Distance(centre))).At(y + Slack))
}

// route appends the waypoints to the search's ending, and returns the length up to the first that drops out of reach.
func (s *search) route(dst []Waypoint) (_ []Waypoint, safe int) {
	// It is built from the end, with each leg's own waypoints turned round.
	start, left, unsafe := len(dst), 0.0, 0
	l, last, hop := leg{piece: s.end.piece, to: s.end.at, link: s.end.link}, s.end.last, s.end.hop
	for {
		var v *visit
		if l.from = s.From; last != none {
			v = &s.visits[last]
			p := &v.cell.posts[v.post]
			if l.from, l.risky = p.Vec, p.brink || s.avoids(s.cell(l.piece)); hop != none {
				l.from = s.hops(v.cell, int(v.post)).list[hop].at
			}
		}
		n := len(dst)
		dst = s.appendLeg(dst, l, left)
		slices.Reverse(dst[n:])
		if l.link&drops != 0 {
			unsafe = len(dst) - start
		}
		if left += l.from.Distance(l.to); v == nil {
			break
		}
		if hop != none {
			dst = append(dst, s.landing(v.cell, int(v.post), hop, left))
			if dst[len(dst)-1].Way == Leaping {
				unsafe = len(dst) - start
			}
		}
		l, last, hop = v.cell.legTo(int(v.post), level.Vec{}, v.link), v.next, int(v.hop)
	}
	slices.Reverse(dst[start:])
	return dst, len(dst) - unsafe
}

// isTrap reports whether going from the start of a query to a place gives up, for good, more than
// half of the floor that can be reached.
func (s *search) isTrap(q Query, end level.Vec) bool {
	if s.explore(s.Graph, Query{From: end, To: q.From, Limit: ShortSearch, Leaps: q.Leaps, Paced: q.Paced}); s.cut || s.miss == 0 {
		return false
	}
	below := s.area()
	s.explore(s.Graph, Query{From: q.From, To: q.From, Limit: ShortSearch, Leaps: q.Leaps, Paced: q.Paced, survey: true})
	return 2*below < s.area()
}

// area is that of the pieces that the search has got across.
func (s *search) area() (sum float64) {
	var last *cell
	for i := range s.visits {
		if v := &s.visits[i]; v.done && v.cell != last {
			_, area := Measure(s.Level, v.cell.piece)
			last, sum = v.cell, sum+min(area, 1e4)
		}
	}
	return sum
}
