// Package mesh finds the regions that a drawing of lines encloses, and cuts
// them into convex pieces.
//
// It makes a constrained Delaunay triangulation of the lines, floods it to find
// the regions, and joins triangles for as long as they stay convex. The pieces
// have no corners but the lines' own, so neighbours always meet corner to corner.
package mesh

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"slices"
)

// A Line runs from its first point to its second.
type Line [2]Point

// A Region is an area that no line divides.
type Region struct {
	// Pieces are convex and have a positive area. Each is its edges in order.
	Pieces [][]Edge
	// Winding is how many times the lines go round the region, keeping it on
	// their left, less how many times they do with it on their right.
	Winding int
}

// An Edge is one side of a piece, which is on its left.
type Edge struct {
	From, To Point
	// Along and Against number the lines that run on the edge, each way. A cut
	// through a region has neither.
	Along, Against []int
}

// Options say how to treat an untidy drawing.
type Options struct {
	// Snap is the distance within which two points are one, and a line bends to
	// go through a point.
	Snap float64
	// MayCross gives lines that cross a corner there. Otherwise they are an error.
	MayCross bool
}

// ErrTangled is the error for lines that would take more than linear time.
var ErrTangled = errors.New("the lines are too tangled")

// An ordinary drawing takes about 40 steps for each line.
const stepsPerLine, spareSteps = 400, 20000

// Divide returns the regions that the lines make. The first is all that lies
// outside them.
func Divide(lines []Line, o Options) ([]Region, error) {
	points := make([]Point, 0, 2*len(lines))
	var low, high Point
	for i, l := range lines {
		if i == 0 {
			low, high = l[0], l[0]
		}
		for _, p := range l {
			points = append(points, p)
			low, high = Point{min(low[0], p[0]), min(low[1], p[1])}, Point{max(high[0], p[0]), max(high[1], p[1])}
		}
	}
	points = inAddingOrder(points)
	t := newTriangles(low, high, len(points))
	t.snap, t.work = o.Snap, spareSteps+stepsPerLine*len(lines)
	numbers := make(map[Point]int, len(points))
	for _, p := range points {
		numbers[p] = t.add(p)
	}
	strokes := make([]stroke, len(lines))
	for i, l := range lines {
		strokes[len(lines)-1-i] = stroke{i, numbers[l[0]], numbers[l[1]]} // the last is drawn first
	}
	if crossing := t.draw(strokes, o.MayCross); crossing != nil {
		return nil, crossing
	}
	if t.work <= 0 {
		return nil, ErrTangled
	}
	return t.regions(t.join()), nil
}

// inAddingOrder returns the different points in rounds that double in size.
// Each round is a random sample, so that a point flips few edges, and follows a
// curve, so that each point is found near the one before.
func inAddingOrder(points []Point) []Point {
	slices.SortFunc(points, zOrder)
	points = slices.Compact(points)
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(points), func(i, j int) { points[i], points[j] = points[j], points[i] })
	for end := len(points); end > 1; end /= 2 {
		slices.SortFunc(points[end/2:end], zOrder)
	}
	return points
}

// join takes out every edge that it can without making a concave piece, the
// longest first. Afterwards next goes round pieces rather than triangles. It returns
// how many edges are left.
func (t *triangles) join() (left int) {
	previous, lengths := make([]int, len(t.next)), make([]float64, len(t.next))
	loose, left := make([]int, 0, len(t.next)/2), len(t.next)
	for e, next := range t.next {
		previous[next] = e
		if e&1 == 0 && !t.fixed(e) {
			loose, lengths[e] = append(loose, e), t.start(e).Distance(t.end(e))
		}
	}
	slices.SortFunc(loose, func(e, f int) int { return cmp.Or(cmp.Compare(lengths[f], lengths[e]), e-f) })
	convexWithout := func(e int) bool {
		a, b, c := t.start(previous[e]), t.start(e), t.end(t.next[e^1])
		bend := turn(a, b, c)
		return bend > 0 || bend == 0 && between(a, b, c)
	}
	for _, e := range loose {
		if convexWithout(e) && convexWithout(e^1) {
			left -= 2
			for _, e := range [2]int{e, e ^ 1} {
				before, after := previous[e], t.next[e^1]
				t.next[before], previous[after] = after, before
			}
		}
	}
	return left
}

// regions floods the pieces from the frame inward.
func (t *triangles) regions(edgeCount int) []Region {
	type seed struct{ edge, winding int }
	seen := make([]bool, len(t.next))
	seen[1], seen[3], seen[5] = true, true, true // beyond the frame
	edges := make([]Edge, 0, edgeCount)
	var regions []Region
	for seeds := []seed{{}}; len(seeds) > 0; seeds = seeds[1:] {
		region := Region{Winding: seeds[0].winding}
		for flood := []int{seeds[0].edge}; len(flood) > 0; flood = flood[1:] {
			first := len(edges)
			for e := flood[0]; !seen[e]; e = t.next[e] {
				seen[e] = true
				edges = append(edges, Edge{t.start(e), t.end(e), t.lines[e], t.lines[e^1]})
				if seen[e^1] {
					continue
				}
				if t.fixed(e) {
					seeds = append(seeds, seed{e ^ 1, region.Winding - len(t.lines[e]) + len(t.lines[e^1])})
				} else {
					flood = append(flood, e^1)
				}
			}
			if len(edges) > first {
				region.Pieces = append(region.Pieces, slices.Clip(edges[first:]))
			}
		}
		if len(region.Pieces) > 0 {
			regions = append(regions, region)
		}
	}
	return regions
}
