package sight

import (
	"math"

	"github.com/tinyfps/tinyfps/level"
)

// This file bounds a terrain's slopes and slabs.

// gentlest is a little less than the grade of any slope that a body slides down.
const gentlest = 1

// over returns the heights of a plane over one of the level's pieces.
func (t *terrain) over(p level.Plane, piece int) band {
	if p.IsLevel() {
		return band{p.Height, p.Height}
	}
	b, edges := band{math.Inf(1), math.Inf(-1)}, t.PieceEdges(piece)
	for i := range edges {
		y := p.At(edges[i].AX, edges[i].AZ)
		b = band{min(b.low, y), max(b.high, y)}
	}
	return b
}

// within is [terrain.over] for the part of the piece that is in a circle.
func (t *terrain) within(p level.Plane, piece int, c circle) band {
	b, middle, swing := t.over(p, piece), p.At(c.centre.x, c.centre.z), grade(p)*c.radius
	return band{max(b.low, middle-swing), min(b.high, middle+swing)}
}

func grade(p level.Plane) float64 { return math.Sqrt(p.DX*p.DX + p.DZ*p.DZ) }

// A footing is a surface that a body may stand on, at each height that it may soon have.
type footing struct {
	band
	// slip is how far a body goes on the plan for each metre that it slides down, or 0 if it does not.
	slip float64
	pad  *level.Vec // that throws whoever stands there
}

// footingOn returns the footing of a plane that may rise by as much as travel.
func (t *terrain) footingOn(p level.Plane, travel float64, piece int, c circle) footing {
	f := footing{band: t.within(p, piece, c)}
	f.high += travel
	if g := grade(p); g > gentlest {
		f.slip = 1 / g
	}
	return f
}

// ground returns a piece's own floor within a circle, and the highest that its ceiling is there.
func (t *terrain) ground(piece int, c circle) (_ footing, ceil float64) {
	sector := t.sectorOf(piece)
	floor, ceil := t.Heights(sector)
	raised := floor
	if t.Moves(sector) {
		raised, _ = t.raised.Heights(sector)
	}
	if !t.IsShaped(sector) {
		return footing{band: band{floor, raised}}, ceil
	}
	below, above := t.Planes(sector)
	return t.footingOn(below, raised-floor, piece, c), t.within(above, piece, c).high
}

// slabAtLowest returns a slab's faces as low as they may soon be, and how far they may rise from there.
func (t *terrain) slabAtLowest(slab int) (bottom, top level.Plane, travel float64) {
	bottom, top = t.SlabPlanes(slab)
	_, raised := t.raised.SlabPlanes(slab)
	low, high := top.Height, raised.Height
	if s := t.Slab(slab); s.Lift != nil {
		low, high = min(low, s.Top, s.Lift.To), max(high, s.Top, s.Lift.To)
	}
	bottom.Height, top.Height = bottom.Height+low-top.Height, low
	return bottom, top, high - low
}

// appendPerches appends the footings of a piece's slabs and rails within a circle.
func (t *terrain) appendPerches(dst []footing, piece int, c circle) []footing {
	for _, slab := range t.PieceSlabs(piece) {
		if t.Slab(int(slab)).Kind != level.Water {
			_, top, travel := t.slabAtLowest(int(slab))
			f := t.footingOn(top, travel, piece, c)
			f.pad = t.Slab(int(slab)).Pad
			dst = append(dst, f)
		}
	}
	edges := t.PieceEdges(piece)
	for i := range edges {
		if rail := t.Rail(&edges[i]); rail != nil {
			dst = append(dst, footing{band: band{rail[1], rail[1]}})
		}
	}
	return dst
}

// core returns the heights at which a slab stops sight all over a piece, wherever it may soon move.
// It leaves out as much as a head or feet may sink in, and may be empty.
func (t *terrain) core(slab, piece int) band {
	if s := t.Slab(slab); s.Kind != level.Solid || s.Alpha > 0 && s.Alpha < 1 {
		return band{1, 0}
	}
	bottom, top, travel := t.slabAtLowest(slab)
	return band{t.over(bottom, piece).high + travel + give, t.over(top, piece).low - give}
}

// seals reports whether a piece is solid all over at a height.
func (t *terrain) seals(piece int, y float64) bool {
	for _, slab := range t.PieceSlabs(piece) {
		if c := t.core(int(slab), piece); c.low <= y && y <= c.high {
			return true
		}
	}
	floor, ceil := t.Planes(t.sectorOf(piece))
	return y < t.over(floor, piece).low-give || y > t.over(ceil, piece).high+give
}

// storey returns the heights of the slabs under and over a body that it cannot get past, since
// they seal all the pieces that it can reach. The body is in one of those, at some heights.
func (t *terrain) storey(start int, at band, reach []piece) band {
	storey := everyHeight
slabs:
	for _, slab := range t.PieceSlabs(start) {
		c := t.core(int(slab), start)
		y := (c.low + c.high) / 2
		for _, p := range reach {
			if c.low > c.high || !t.seals(p.number, y) {
				continue slabs
			}
		}
		if at.low >= c.high {
			storey.low = max(storey.low, y)
		} else if at.high <= c.low {
			storey.high = min(storey.high, y)
		}
	}
	return storey
}

// unseal returns what is left of a storey's bounds for lines that enter a piece.
func (t *terrain) unseal(storey band, piece int) band {
	if storey.low > everyHeight.low && !t.seals(piece, storey.low) {
		storey.low = everyHeight.low
	}
	if storey.high < everyHeight.high && !t.seals(piece, storey.high) {
		storey.high = everyHeight.high
	}
	return storey
}
