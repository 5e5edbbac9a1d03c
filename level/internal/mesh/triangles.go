package mesh

import "slices"

// triangles is a Delaunay triangulation, apart from the edges that lines hold
// in place. Edges are directed and come in pairs: e^1 is e the other way. The
// triangle of an edge is on its left.
type triangles struct {
	points []Point
	out    []int   // for each point, an edge that leaves it
	from   []int   // for each edge, the point that it leaves
	next   []int   // for each edge, the next round its triangle
	lines  [][]int // for each edge, the lines that run its way along it
	snap   float64
	recent int // an edge near the last point looked for
	work   int // steps left before giving up
}

// The first three points and six edges are a frame round everything.
const framePoints, frameEdges = 3, 6

// newTriangles returns a frame round the box from low to high, with room for that many points.
func newTriangles(low, high Point, points int) *triangles {
	edges := 6 * points // Each brings three spokes, each way.
	pad := max(high[0]-low[0], high[1]-low[1]) + 1024
	return &triangles{
		points: []Point{{low[0] - pad, low[1] - pad}, {low[0] + 6*pad, low[1] - pad}, {low[0] - pad, low[1] + 6*pad}},
		out:    []int{0, 2, 4},
		from:   slices.Grow([]int{0, 1, 1, 2, 2, 0}, edges),
		next:   slices.Grow([]int{2, 5, 4, 1, 0, 3}, edges),
		lines:  make([][]int, frameEdges, frameEdges+edges),
	}
}

func (t *triangles) start(e int) Point  { return t.points[t.from[e]] }
func (t *triangles) end(e int) Point    { return t.points[t.from[e^1]] }
func (t *triangles) previous(e int) int { return t.next[t.next[e]] }

// apex returns the corner of e's triangle that is opposite e.
func (t *triangles) apex(e int) int { return t.from[t.previous(e)] }

// fixed reports whether an edge has to stay.
func (t *triangles) fixed(e int) bool {
	return e < frameEdges || len(t.lines[e])+len(t.lines[e^1]) > 0
}

// locate returns an edge of a triangle that holds p.
func (t *triangles) locate(p Point) int {
	e := t.recent
	for moved := true; moved && t.work > 0; t.work-- {
		// Varying the edge that is tried first breaks the circles that a walk can
		// otherwise run in among fixed edges.
		if uint32(t.work)*0x9e3779b1>>31 == 0 {
			e = t.next[e]
		}
		moved = false
		for range 3 {
			if e = t.next[e]; turn(t.start(e), t.end(e), p) < 0 {
				e, moved = e^1, true
				break
			}
		}
	}
	t.recent = e
	return e
}

// add returns the number of the point p, or of one within snapping distance.
func (t *triangles) add(p Point) int {
	e := t.locate(p)
	sides := [3]int{e, t.next[e], t.previous(e)}
	nearest := e
	for _, side := range sides {
		if p.Distance(t.start(side)) < p.Distance(t.start(nearest)) {
			nearest = side
		}
	}
	if p.Distance(t.start(nearest)) <= t.snap || t.work <= 0 {
		return t.from[nearest]
	}

	v, first := len(t.points), len(t.from)
	spoke := func(i int) int { return first + 2*(i%3) } // from the start of a side to v
	t.points, t.out = append(t.points, p), append(t.out, spoke(0)^1)
	for _, side := range sides {
		t.from = append(t.from, t.from[side], v)
		t.next = append(t.next, 0, 0)
		t.lines = append(t.lines, nil, nil)
	}
	for i, side := range sides {
		t.link(side, spoke(i+1), spoke(i)^1)
	}
	suspects := append(make([]int, 0, 16), sides[:]...)
	for i, side := range sides {
		if turn(t.start(side), t.end(side), p) != 0 {
			continue
		}
		// The point is on this side, so two spokes take the side's place.
		for _, half := range [2]int{spoke(i), spoke(i+1) ^ 1} {
			t.lines[half] = append(t.lines[half], t.lines[side]...)
			t.lines[half^1] = append(t.lines[half^1], t.lines[side^1]...)
		}
		t.lines[side], t.lines[side^1] = nil, nil
		suspects = append(suspects, t.next[side^1], t.previous(side^1))
		t.flip(side)
	}
	t.fatten(suspects)
	return v
}

func (t *triangles) link(a, b, c int) { t.next[a], t.next[b], t.next[c] = b, c, a }

// flip turns an edge into the other diagonal of its two triangles.
func (t *triangles) flip(e int) {
	e1, e2, f1, f2 := t.next[e], t.previous(e), t.next[e^1], t.previous(e^1)
	t.out[t.from[e]], t.out[t.from[e^1]] = f1, e1
	t.from[e], t.from[e^1] = t.from[f2], t.from[e2]
	t.link(e, e2, f1)
	t.link(e^1, f2, e1)
}

// fatten flips the suspect edges, and those that this makes suspect, until
// their triangles are as fat as they can be.
func (t *triangles) fatten(suspects []int) {
	for ; len(suspects) > 0 && t.work > 0; t.work-- {
		e := suspects[len(suspects)-1]
		suspects = suspects[:len(suspects)-1]
		if !t.fixed(e) && inCircle(t.start(e), t.end(e), t.points[t.apex(e)], t.points[t.apex(e^1)]) {
			suspects = append(suspects, t.next[e], t.previous(e), t.next[e^1], t.previous(e^1))
			t.flip(e)
		}
	}
}
