package compile

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/tinyfps/tinyfps/level/internal/geom"
	"github.com/tinyfps/tinyfps/level/internal/mapfile"
)

// checkNeighbours finds overlaps, failed portals and stitches. It sweeps a line across
// the plan and compares only pieces that are next to each other on the line,
// which takes n log n time whatever their shapes. A sweep cannot judge edges
// that lie along its line, so there is one along each axis.
func (d *draft) checkNeighbours(g *geom.Geometry) {
	for _, turned := range []bool{false, true} {
		s := sweep{draft: d, turned: turned}
		s.run(g)
	}
}

// A sweep moves along u, and orders pieces by v.
type sweep struct {
	*draft
	turned bool     // (u, v) is (z, x) rather than (x, z)
	line   []*strip // the pieces that the line is in
}

// A strip is a piece as a sweep sees it.
type strip struct {
	piece, sector int
	u0, u1        float64   // its extent, less half a slip at each end
	chains        [2][]rail // its lower and upper boundary
	now           [2]int    // the rail of each chain that the line is on
	below, above  *strip
	gone          bool
}

// A rail is an edge, with u0 < u1.
type rail struct {
	u0, v0, u1, v1 float64
	edge           *geom.Edge
}

func (r *rail) at(u float64) float64 { return r.v0 + (r.v1-r.v0)*((u-r.u0)/(r.u1-r.u0)) }

// flatness turns a gap along v into a distance from the rail.
func (r *rail) flatness() float64 { return (r.u1 - r.u0) / math.Hypot(r.u1-r.u0, r.v1-r.v0) }

// The kinds of event, in their order at one u.
const (
	leave = iota
	nextLower
	nextUpper
	enter
)

type event struct {
	u     float64
	kind  int
	strip *strip
}

func (s *sweep) run(g *geom.Geometry) {
	var events []event
	for i := range g.Pieces() {
		b := s.newStrip(g.PieceEdges(i))
		if b == nil {
			continue
		}
		events = append(events, event{b.u0, enter, b}, event{b.u1, leave, b})
		for side, chain := range b.chains {
			for _, r := range chain[1:] {
				events = append(events, event{r.u0, nextLower + side, b})
			}
		}
	}
	slices.SortFunc(events, func(a, b event) int {
		if a.u != b.u {
			return cmp.Compare(a.u, b.u)
		}
		return cmp.Or(a.kind-b.kind, a.strip.piece-b.strip.piece)
	})
	for _, e := range events {
		switch b := e.strip; {
		case s.Full():
			return
		case b.gone:
		case e.kind == enter:
			s.insert(b)
			s.settle(b.below, b)
			s.settle(b, b.above)
		case e.kind == nextLower:
			b.now[0]++
			s.settle(b.below, b)
		case e.kind == nextUpper:
			b.now[1]++
			s.settle(b, b.above)
		default:
			s.remove(b)
			s.settle(b.below, b.above)
		}
	}
}

// newStrip returns nil for a piece too narrow to matter to this sweep.
func (s *sweep) newStrip(edges []geom.Edge) *strip {
	b := &strip{piece: edges[0].Piece, sector: edges[0].Front, u0: math.Inf(1), u1: math.Inf(-1)}
	for i := range edges {
		e := &edges[i]
		r := rail{e.AX, e.AZ, e.BX, e.BZ, e}
		if s.turned { // a mirror image, so the edge is reversed too
			r = rail{e.BZ, e.BX, e.AZ, e.AX, e}
		}
		b.u0, b.u1 = min(b.u0, r.u0+geom.Slip/2), max(b.u1, r.u0-geom.Slip/2)
		if r.u0 < r.u1 {
			b.chains[0] = append(b.chains[0], r)
		} else if r.u0 > r.u1 {
			b.chains[1] = append(b.chains[1], rail{r.u1, r.v1, r.u0, r.v0, e})
		}
	}
	if b.u0 >= b.u1 {
		return nil
	}
	for side, chain := range b.chains {
		chain = slices.DeleteFunc(chain, func(r rail) bool { return r.u1 <= b.u0 || r.u0 >= b.u1 })
		slices.SortFunc(chain, func(a, b rail) int { return cmp.Compare(a.u0, b.u0) })
		b.chains[side] = chain
	}
	return b
}

// middle returns the v half way up the strip at u.
func (b *strip) middle(u float64) float64 {
	sum := 0.0
	for _, chain := range b.chains {
		sum += chain[sort.Search(len(chain)-1, func(i int) bool { return chain[i].u1 >= u })].at(u)
	}
	return sum / 2
}

// order compares two strips away from their ends, where they might touch.
func order(a, b *strip) int {
	u := (max(a.u0, b.u0) + min(a.u1, b.u1)) / 2
	return cmp.Compare(a.middle(u), b.middle(u))
}

func (s *sweep) insert(b *strip) {
	i, _ := slices.BinarySearchFunc(s.line, b, order)
	if i > 0 {
		b.below, s.line[i-1].above = s.line[i-1], b
	}
	if i < len(s.line) {
		b.above, s.line[i].below = s.line[i], b
	}
	s.line = slices.Insert(s.line, i, b)
}

func (s *sweep) remove(b *strip) {
	i, _ := slices.BinarySearchFunc(s.line, b, order)
	if i == len(s.line) || s.line[i] != b { // overlaps confuse the order
		i = slices.Index(s.line, b)
	}
	s.line, b.gone = slices.Delete(s.line, i, i+1), true
	if b.below != nil {
		b.below.above = b.above
	}
	if b.above != nil {
		b.above.below = b.below
	}
}

// settle compares two neighbours. If they overlap it takes one off the line,
// which keeps the rest in order and reports a stray piece only once.
func (s *sweep) settle(low, high *strip) {
	for low != nil && high != nil && !low.gone && !high.gone && s.overlap(low, high) {
		stray := low
		if high.piece > low.piece {
			stray = high
		}
		s.remove(stray)
		low, high = stray.below, stray.above
	}
}

// overlap reports what is wrong between the current rails of two neighbours,
// and whether that is an overlap.
func (s *sweep) overlap(low, high *strip) bool {
	top, bottom := &low.chains[1][low.now[1]], &high.chains[0][high.now[0]]
	u0, u1 := max(top.u0, bottom.u0, low.u0, high.u0), min(top.u1, bottom.u1, low.u1, high.u1)
	if u0 >= u1 {
		return false
	}
	flatness := min(top.flatness(), bottom.flatness())
	gap0, gap1 := (bottom.at(u0)-top.at(u0))*flatness, (bottom.at(u1)-top.at(u1))*flatness
	if min(gap0, gap1) < -geom.Slip {
		u := u0
		if gap1 < gap0 {
			u = u1
		}
		at := [2]float64{u, (max(bottom.at(u), 2*low.middle(u)-top.at(u)) + min(top.at(u), 2*high.middle(u)-bottom.at(u))) / 2}
		if s.turned {
			at[0], at[1] = at[1], at[0]
		}
		s.reportOverlap(min(low.sector, high.sector), max(low.sector, high.sector), at)
		return true
	}
	if max(gap0, gap1) <= geom.Slip && flatness > 0.6 && u1-u0 > geom.Slip && top.edge.Back < 0 && bottom.edge.Back < 0 {
		s.reportSeam(top.edge, bottom.edge)
		s.reportSeam(bottom.edge, top.edge)
	}
	return false
}

// onEdge is how far a corner may be from an edge and still lie on it. A slanted
// edge has few points that can be written exactly, and this allows for rounding
// to the millimetre.
const onEdge = 0.00075

// reportSeam says which ends of the wall e keep it from making a portal with
// the wall f, which it lies against. An end that lies inside f only needs a stitch.
func (d *draft) reportSeam(e, f *geom.Edge) {
	a, b := [2]float64{f.AX, f.AZ}, [2]float64{f.BX, f.BZ}
	length, pair := distance(a, b), []int{e.Front, f.Front}
	for _, p := range [][2]float64{{e.BX, e.BZ}, {e.AX, e.AZ}} {
		end := a
		if distance(p, b) < distance(p, a) {
			end = b
		}
		switch {
		case p == end:
		case distance(p, end) <= 2*geom.Slip && !d.crossings[p] && !d.crossings[end]:
			if e.Piece > f.Piece { // it is the same problem from the other side
				d.Report(mapfile.Problem{Sectors: pair, At: [][2]float64{p}},
					"sector %d's corner %s almost meets sector %d's %s, leaving a wall where a portal was meant: make the two corners equal",
					e.Front, place(p), f.Front, place(end))
			}
		case max(distance(p, a), distance(p, b)) > length: // beyond f
		case math.Abs(f.Side(p[0], p[1])) > onEdge*length:
			d.Report(mapfile.Problem{Sectors: pair, At: [][2]float64{p}},
				"sector %d's corner %s almost meets sector %d's edge from %s to %s: move the corner onto that edge",
				e.Front, place(p), f.Front, place(a), place(b))
		default:
			d.stitches[f] = append(d.stitches[f], p)
		}
	}
}
