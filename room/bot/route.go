package bot

import (
	"cmp"
	"slices"

	"github.com/tinyfps/tinyfps/level"
)

// searchLimit is how many edges one search looks at. A goal that lies further
// off is reached in several legs.
const searchLimit = 2000

// A waypoint is a place to pass, and the floor to be on by then.
type waypoint struct {
	point
	floor  float64
	portal *level.Edge // the one that it lies on, if any
}

// A visit is the cheapest known way into a sector.
type visit struct {
	at     point
	portal *level.Edge // nil in the first sector
	cost   float64
	done   bool
}

type lead struct {
	sector int
	guess  float64 // the cost of a whole route through it
}

// A search is A* over sectors. Its memory is kept from one to the next.
type search struct {
	visits map[int]visit
	open   []lead // the most promising last

	nearest int  // the sector that holds the goal, or else came closest
	cut     bool // it stopped at searchLimit
}

// A query asks for the way from one place to another.
type query struct {
	from, to point
	shun     []*level.Edge // portals at which the bot has been stuck
	noDrops  bool          // take no fall that a jump cannot undo
	survey   bool          // go on past the goal
}

func (a *atlas) explore(q query) *search {
	s := &a.search
	start, goal := max(a.SectorAt(q.from.x, q.from.z), 0), a.SectorAt(q.to.x, q.to.z)
	clear(s.visits)
	s.visits[start] = visit{at: q.from}
	s.open, s.nearest, s.cut = append(s.open[:0], lead{sector: start}), start, false
	for budget := searchLimit; len(s.open) > 0; {
		if s.cut = budget <= 0; s.cut {
			break
		}
		sector := s.open[len(s.open)-1].sector
		s.open = s.open[:len(s.open)-1]
		here := s.visits[sector]
		if here.done {
			continue
		}
		here.done = true
		s.visits[sector] = here
		if sector == goal && !q.survey {
			s.nearest = goal
			break
		}
		if !a.avoid(sector) && (a.avoid(s.nearest) || here.at.distance(q.to) < s.visits[s.nearest].at.distance(q.to)) {
			s.nearest = sector
		}
		edges := a.outline(sector)
		budget -= len(edges)
		for i := range edges {
			a.offer(q, here, &edges[i])
		}
	}
	return s
}

// offer notes the way through e, if it is the best yet into the sector beyond.
func (a *atlas) offer(q query, here visit, e *level.Edge) {
	s := &a.search
	known, seen := s.visits[e.Back]
	if known.done || slices.Contains(q.shun, e) {
		return
	}
	at, ok := a.gate(e)
	if !ok || q.noDrops && a.oneWay(e) {
		return
	}
	cost := here.at.distance(at)
	if a.avoid(e.Front) {
		cost *= 20
	}
	if a.avoid(e.Back) {
		cost += 50
	}
	if rise := a.floor(e.Back) - a.floor(e.Front); rise > stair || rise < -stair {
		cost += 5 // People go round a small pit or a crate.
	}
	if cost += here.cost; seen && known.cost <= cost {
		return
	}
	s.visits[e.Back] = visit{at: at, portal: e, cost: cost}
	// Overrating what is left carries a search further within its limit.
	next := lead{e.Back, cost + 1.5*at.distance(q.to)}
	i, _ := slices.BinarySearchFunc(s.open, next, func(a, b lead) int { return cmp.Compare(b.guess, a.guess) })
	s.open = slices.Insert(s.open, i, next)
}

func (a *atlas) oneWay(e *level.Edge) bool { return a.floor(e.Front)-a.floor(e.Back) > maxClimb }

// route appends the waypoints that lead into the sector nearest the goal, and
// returns that sector. It leads into no pit that a bot could never leave.
func (a *atlas) route(dst []waypoint, q query) (_ []waypoint, last int) {
	s := a.explore(q)
	last, drops := s.nearest, false
	for v := s.visits[last]; v.portal != nil; v = s.visits[v.portal.Front] {
		e := v.portal
		drops = drops || a.oneWay(e)
		dst = append(dst, waypoint{v.at, a.floor(e.Back), e})
		// Two portals may lie in line with a wall between them. The middle of
		// a convex sector has a clear way to both.
		if centre, _ := a.measure(e.Front); !a.avoid(e.Front) && a.fits(centre, a.floor(e.Front)) {
			dst = append(dst, waypoint{centre, a.floor(e.Front), nil})
		}
	}
	if drops && a.trap(q.from, last) {
		q.noDrops = true
		return a.route(dst[:0], q)
	}
	slices.Reverse(dst)
	return dst, last
}

// trap reports whether going from a place to a sector gives up, for good, more
// than half of the floor that can be reached.
func (a *atlas) trap(from point, sector int) bool {
	centre, _ := a.measure(sector)
	s := a.explore(query{from: centre, to: from})
	if s.cut || s.nearest == a.SectorAt(from.x, from.z) {
		return false
	}
	below := a.area(s)
	return 2*below < a.area(a.explore(query{from: from, to: from, survey: true}))
}

func (a *atlas) area(s *search) (square int) { // in whole dm², whose sum is the same in any order
	for sector := range s.visits {
		_, area := a.measure(sector)
		square += int(min(area*100, 1e6))
	}
	return square
}
