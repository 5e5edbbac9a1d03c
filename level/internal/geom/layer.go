package geom

import "math"

// This file finds the open spaces that slabs leave above each other.
//
// Its JavaScript twin is transport/web/client/net/level/layer.js.

// A Layer is an open space between two heights at one point of the plan.
type Layer struct {
	Floor, Ceil float64
	// Under and Over are the slabs that bound it, or -1 for anything else.
	Under, Over int
}

// A Passer is what has to get through.
type Passer int

// Gratings, rails and blocking edges stop Bodies, but not Sight or shots.
const (
	Sight Passer = iota
	Bodies
)

// sole is how far under the top of a slab a point may be and still be on it. It is
// more than the rounding of feet in a snapshot.
const sole = 0.02

// A column is all that is solid at one point of the plan, in a piece or on an edge.
type column struct {
	view        *View
	x, z        float64
	floor, ceil float64
	slabs       [2][]int32
	rail        *[2]float64
	passer      Passer
}

func (v *View) pieceColumn(piece int, x, z float64, passer Passer) column {
	floor, ceil := v.shape(v.Edges[v.pieces[piece].first].Front, x, z)
	return column{v, x, z, floor, ceil, [2][]int32{v.PieceSlabs(piece)}, nil, passer}
}

// edgeColumn is at the point of a portal that is nearest to (x, z).
func (v *View) edgeColumn(e *Edge, x, z float64, passer Passer) column {
	ox, oz := e.offset(x, z)
	c := v.pieceColumn(e.Piece, x-ox, z-oz, passer)
	floor, ceil := v.shape(e.Back, c.x, c.z)
	c.floor, c.ceil, c.slabs[1] = max(c.floor, floor), min(c.ceil, ceil), v.PieceSlabs(e.Beyond)
	return c
}

// above returns the first layer that is over the solids at or under y. It is empty if
// they reach the ceiling.
func (c *column) above(y float64) Layer {
	l := Layer{Floor: c.floor, Under: -1}
	for again := true; again; {
		again, l.Ceil, l.Over = false, c.ceil, -1
		weigh := func(slab int, bottom, top float64) {
			switch {
			case bottom > y && bottom > l.Floor:
				if bottom < l.Ceil {
					l.Ceil, l.Over = bottom, slab
				}
			case top >= l.Floor:
				// Those that were taken to be overhead may touch this one.
				again = again || top > l.Floor && top > y
				l.Floor, l.Under = top, slab
			}
		}
		for _, slabs := range c.slabs {
			for _, slab := range slabs {
				if kind := c.view.slabs[slab].Kind; kind == Solid || kind == Grating && c.passer == Bodies {
					bottom, top := c.view.slabAt(slab, c.x, c.z)
					weigh(int(slab), bottom, top)
				}
			}
		}
		if c.rail != nil {
			weigh(-1, c.rail[0], c.rail[1])
		}
	}
	return l
}

// layers yields the layers from the lowest up.
func (c *column) layers(yield func(Layer) bool) {
	l := c.above(c.floor)
	for l.Ceil > l.Floor && yield(l) && l.Ceil < c.ceil {
		l = c.above(l.Ceil)
	}
}

// at returns the layer that holds y. From inside a solid that is the next one up, or
// else the highest. With none it is empty.
func (c *column) at(y float64) Layer {
	found := Layer{c.floor, min(c.floor, c.ceil), -1, -1}
	for l := range c.layers {
		if found.Ceil > found.Floor && y <= found.Ceil && y < l.Floor-sole {
			break
		}
		found = l
	}
	return found
}

// LayerAt returns the layer of a piece that holds a point, for bodies.
func (v *View) LayerAt(piece int, p Vec) Layer {
	c := v.pieceColumn(piece, p.X, p.Z, Bodies)
	return c.at(p.Y)
}

// Layers appends the layers of a piece at a point, from the lowest up.
func (v *View) Layers(dst []Layer, piece int, x, z float64, passer Passer) []Layer {
	c := v.pieceColumn(piece, x, z, passer)
	for l := range c.layers {
		dst = append(dst, l)
	}
	return dst
}

// Openings appends the layers that lead through an edge at its point nearest to (x, z).
func (v *View) Openings(dst []Layer, e *Edge, x, z float64, passer Passer) []Layer {
	if e.Back < 0 || e.Block && passer == Bodies {
		return dst
	}
	c := v.edgeColumn(e, x, z, passer)
	if passer == Bodies {
		c.rail = v.Rail(e)
	}
	for l := range c.layers {
		dst = append(dst, l)
	}
	return dst
}

// pieceBeside returns the piece of a sector that holds a point, or else is nearest to it.
func (g *Geometry) pieceBeside(sector int, x, z float64) int {
	found, piece := g.Find(x, z)
	if found == sector {
		return piece
	}
	piece, least := g.Edges[g.extents[sector].first].Piece, math.Inf(1)
	for _, i := range g.Near(x, z) {
		if e := &g.Edges[i]; e.Front == sector {
			if ox, oz := e.offset(x, z); Dot(ox, oz, ox, oz) < least {
				piece, least = e.Piece, Dot(ox, oz, ox, oz)
			}
		}
	}
	return piece
}
