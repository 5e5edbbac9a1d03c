package main

import (
	"cmp"
	"math"
	"slices"

	"github.com/tinyfps/tinyfps/level"
)

func ends(e *level.Edge) (a, b [2]float64) { return [2]float64{e.AX, e.AZ}, [2]float64{e.BX, e.BZ} }

func (p plan) drawEdges(c *canvas) {
	edges, step := p.edges(), level.Hall().Motion().Step
	if p.Motion != nil {
		step = p.Motion.Step
	}
	for _, e := range edges {
		switch a, b := ends(&e); {
		case e.Back < 0:
			c.line("wall", a, b)
		case e.Back < e.Front: // drawn from the other side
		case e.Block, p.level != nil && p.level.Rail(&e) != nil:
			c.line("block", a, b)
		case e.Back == e.Front: // a cut between pieces
		case max(p.drop(&e, a), p.drop(&e, b)) > step+0.01:
			c.line("ledge", a, b)
		default:
			c.line("portal", a, b)
		}
	}
}

// floor returns the height of a sector's own floor at a point.
func (p plan) floor(sector int, at [2]float64) float64 {
	s := &p.Sectors[sector]
	return level.Plane{Height: s.Floor, Slope: s.FloorSlope}.At(at[0], at[1])
}

// drop returns how far apart the floors are on the two sides of an edge, at a point.
func (p plan) drop(e *level.Edge, at [2]float64) float64 {
	return math.Abs(p.floor(e.Front, at) - p.floor(e.Back, at))
}

// edges returns the level's edges. A refused map has no level to ask, so its
// edges are paired here.
func (p plan) edges() []level.Edge {
	if p.level != nil {
		return p.level.Edges()
	}
	var all [][2]float64
	for i := range p.Sectors {
		all = append(all, outline(&p.Sectors[i])...)
	}
	if len(all) > maxStitched {
		all = nil
	}
	var edges []level.Edge
	owners := map[[2][2]float64]int{}
	for i, s := range p.Sectors {
		for k, pts := range slices.Concat([][][2]float64{s.Pts}, s.Parts, s.Holes) {
			if pts = stitched(pts, all); k > len(s.Parts) {
				slices.Reverse(pts) // The sector is outside a hole.
			}
			for j, a := range pts {
				b := pts[(j+1)%len(pts)]
				owners[[2][2]float64{a, b}] = i
				edges = append(edges, level.Edge{AX: a[0], AZ: a[1], BX: b[0], BZ: b[1], Front: i, Back: -1})
			}
		}
	}
	for i := range edges {
		a, b := ends(&edges[i])
		if other, ok := owners[[2][2]float64{b, a}]; ok {
			edges[i].Back = other
		}
	}
	return edges
}

// maxStitched is the most corners for which each is tried against each edge.
const maxStitched = 5000

// stitched returns a polygon with those of the points that lie inside its edges.
func stitched(pts, points [][2]float64) (all [][2]float64) {
	distance := func(p, q [2]float64) float64 { return math.Hypot(p[0]-q[0], p[1]-q[1]) }
	for j, a := range pts {
		b, along := pts[(j+1)%len(pts)], [][2]float64{a}
		x, z, length := b[0]-a[0], b[1]-a[1], distance(a, b)
		for _, p := range points {
			if math.Abs(x*(p[1]-a[1])-z*(p[0]-a[0])) < 1e-9*length && max(distance(p, a), distance(p, b)) < length {
				along = append(along, p)
			}
		}
		slices.SortFunc(along, func(p, q [2]float64) int { return cmp.Compare(distance(a, p), distance(a, q)) })
		all = append(all, slices.Compact(along)...)
	}
	return all
}
