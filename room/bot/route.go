package bot

import (
	"cmp"
	"slices"

	"github.com/tinyfps/tinyfps/level"
)

// A query asks for the way from one place to another.
type query struct {
	start    int // a piece
	from, to point
	limit    int
	shun     []*level.Edge // portals at which the bot has been stuck
	noDrops  bool          // take no fall that a jump cannot undo
	survey   bool          // go on past the goal
}

func (a *atlas) explore(q query) *search {
	s := &a.search
	goal := a.PieceAt(q.to.x, q.to.z)
	clear(s.visits)
	s.visits[q.start] = visit{at: q.from}
	s.open, s.nearest, s.work, s.cut = append(s.open[:0], lead{piece: q.start}), q.start, 0, false
	for len(s.open) > 0 {
		if s.cut = s.work >= q.limit; s.cut {
			break
		}
		piece := s.open[len(s.open)-1].piece
		s.open = s.open[:len(s.open)-1]
		here := s.visits[piece]
		if here.done {
			continue
		}
		here.done = true
		s.visits[piece] = here
		if piece == goal && !q.survey {
			s.nearest = goal
			break
		}
		nearer := here.at.distance(q.to) < s.visits[s.nearest].at.distance(q.to)
		if !a.avoid(a.sectorOf(piece)) && (nearer || a.avoid(a.sectorOf(s.nearest))) {
			s.nearest = piece
		}
		edges := a.PieceEdges(piece)
		s.work += len(edges)
		for i := range edges {
			a.cross(&q, here, &edges[i])
		}
	}
	return s
}

// cross offers the pieces to which an edge leads.
func (a *atlas) cross(q *query, here visit, e *level.Edge) {
	g, ok := a.gate(e)
	if !ok || q.noDrops && a.oneWay(g) {
		return
	}
	next := visit{at: g.at, portal: e, cost: here.cost + a.toll(q, here.at, e, g)}
	if to, teleports := a.Destination(e); teleports {
		next.at, next.sent = point{to.X, to.Z}, true
		a.offer(q, a.PieceAt(to.X, to.Z), next)
		return
	}
	if !a.launches(e) {
		a.offer(q, e.Beyond, next)
	}
	if a.launches(e) || a.oneWay(g) {
		for _, l := range a.landings(e, g) {
			cost := next.cost + float64(l.steps)*a.stride()
			if l.steered {
				cost += 3
			}
			if a.avoid(a.sectorOf(l.piece)) {
				cost += 50
			}
			a.offer(q, l.piece, visit{at: l.at, portal: e, cost: cost, sent: true, steered: l.steered})
		}
	}
}

// toll is the cost, in metres of plain running, of going to a gate and through it.
func (a *atlas) toll(q *query, from point, e *level.Edge, g gate) float64 {
	cost := from.distance(g.at)
	if a.avoid(e.Front) {
		cost *= 20
	}
	if a.avoid(e.Back) && e.Back != e.Front {
		cost += 50
	}
	if rise := g.to - g.from; rise > a.stair() || rise < -a.stair() {
		cost += 5 // People go round a small pit or a crate.
	}
	if e.Moves && e.Back != e.Front && a.Sector(e.Back).Lift != nil {
		cost += 10
	}
	if slices.Contains(q.shun, e) {
		cost += 200
	}
	return cost
}

// offer notes a way into a piece, if it is the best yet.
func (a *atlas) offer(q *query, piece int, v visit) {
	s := &a.search
	if known, seen := s.visits[piece]; known.done || seen && known.cost <= v.cost {
		return
	}
	s.visits[piece] = v
	// Overrating what is left carries a search further within its limit.
	next := lead{piece, v.cost + 1.5*v.at.distance(q.to)}
	i, _ := slices.BinarySearchFunc(s.open, next, func(a, b lead) int { return cmp.Compare(b.guess, a.guess) })
	s.open = slices.Insert(s.open, i, next)
}

func (a *atlas) oneWay(g gate) bool { return g.from-g.to > a.climb() }

// route appends the waypoints that lead into the piece nearest the goal, and
// returns that piece and the work done. It leads into no pit that a bot could
// never leave.
func (a *atlas) route(dst []waypoint, q query) (_ []waypoint, last, work int) {
	s := a.explore(q)
	last, work = s.nearest, s.work
	drops := false
	for piece := last; s.visits[piece].portal != nil; {
		v := s.visits[piece]
		e := v.portal
		g, _ := a.gate(e)
		drops = drops || a.oneWay(g)
		if v.sent {
			dst = append(dst, waypoint{point: v.at, floor: a.floor(a.sectorOf(piece), v.at), sent: true, steered: v.steered})
		}
		dst = append(dst, waypoint{point: g.at, floor: g.to, portal: e})
		if v.sent && a.oneWay(g) {
			dst[len(dst)-1].floor = g.from // It leaps from there.
		}
		// Two portals may lie in line with a wall between them. The middle of
		// a convex piece has a clear way to both.
		centre, _ := a.measure(e.Piece)
		if low, _, _ := a.Stops(e.Front, centre.at(0)); !a.avoid(e.Front) && a.fits(centre, low) {
			dst = append(dst, waypoint{point: centre, floor: low})
		}
		piece = e.Piece
	}
	if drops && a.trap(q, last) {
		q.noDrops = true
		return a.route(dst[:0], q)
	}
	slices.Reverse(dst)
	return dst, last, work
}

// trap reports whether going from the start of a query to a piece gives up, for
// good, more than half of the floor that can be reached.
func (a *atlas) trap(q query, piece int) bool {
	centre, _ := a.measure(piece)
	s := a.explore(query{start: piece, from: centre, to: q.from, limit: shortSearch})
	if s.cut || s.nearest == q.start {
		return false
	}
	below := a.area(s)
	return 2*below < a.area(a.explore(query{start: q.start, from: q.from, to: q.from, limit: shortSearch, survey: true}))
}

func (a *atlas) area(s *search) (square int) { // in whole dm², whose sum is the same in any order
	for piece := range s.visits {
		_, area := a.measure(piece)
		square += int(min(area*100, 1e6))
	}
	return square
}
