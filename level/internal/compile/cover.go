package compile

import (
	"math"
	"slices"
	"strconv"

	"github.com/tinyfps/tinyfps/level/internal/geom"
	"github.com/tinyfps/tinyfps/level/internal/mapfile"
	"github.com/tinyfps/tinyfps/level/internal/mesh"
)

// This file cuts a sector along the outlines of its slabs, so that a slab covers
// all of a piece or none of it.

// maxCoverWork bounds how many corners are looked at, in a whole map, to find what
// slabs cover.
const maxCoverWork = 100_000_000

// cutAlongSlabs returns sector i's pieces, given those of its own outline. It returns
// nil if the sector is misshapen.
func (d *draft) cutAlongSlabs(i int, convex []geom.Polygon) (pieces []geom.Piece) {
	s := &d.Sectors[i]
	if len(s.Slabs) > mapfile.MaxSlabs {
		d.Report(mapfile.In(i), mapfile.TooMany, mapfile.MaxSlabs, "slabs in sector "+strconv.Itoa(i))
		return nil
	}
	pieces = slices.Grow(pieces, len(convex))
	for _, pts := range convex {
		pieces = append(pieces, geom.Piece{Pts: pts})
	}
	outlines, outlined := make([][]geom.Polygon, len(s.Slabs)), false
	for k := range s.Slabs {
		b := &s.Slabs[k]
		if len(b.Pts) > 0 && !d.tidy(item{i, "slab", k}, &b.Pts) {
			return nil
		}
		for j := range b.Parts {
			if !d.tidy(item{i, "slab", k}, &b.Parts[j]) {
				return nil
			}
		}
		outlines[k] = geom.Outlines(b)
		outlined = outlined || len(outlines[k]) > 0
	}
	if !outlined || pieces == nil || coverWhole(pieces, outlines) {
		return pieces
	}
	if pieces = d.cutAlong(i, outlines); pieces == nil {
		d.Report(mapfile.In(i), "sector %d's slabs have outlines that are too complex: split it into several sectors", i)
		return nil
	}
	covers := make([]bool, len(s.Slabs))
	for _, piece := range pieces {
		for _, k := range piece.Slabs {
			covers[k] = true
		}
	}
	if k := slices.Index(covers, false); k >= 0 {
		d.Report(mapfile.In(i, outlines[k][0][0]), "sector %d's slab %d lies outside the sector: move the slab, or list it in the sector that contains it", i, k)
	}
	return pieces
}

// coverWhole gives the pieces their slabs, and reports whether that is all there is to
// do, because each outline is a piece, as in a message.
func coverWhole(pieces []geom.Piece, outlines [][]geom.Polygon) bool {
	byFirstEdge := make(map[[2][2]float64]*geom.Piece, len(pieces))
	for j := range pieces {
		p := &pieces[j]
		p.Slabs, byFirstEdge[[2][2]float64(p.Pts)] = []int32{}, p
	}
	for k, polygons := range outlines {
		for j := 0; len(polygons) == 0 && j < len(pieces); j++ {
			pieces[j].Slabs = append(pieces[j].Slabs, int32(k))
		}
		for _, pts := range polygons {
			p := byFirstEdge[[2][2]float64(pts)]
			if p == nil || !slices.Equal(p.Pts, pts) || slices.Contains(p.Slabs, int32(k)) {
				return false
			}
			p.Slabs = append(p.Slabs, int32(k))
		}
	}
	return true
}

// cutAlong cuts sector i along its own polygons and its slabs' outlines together. It
// returns nil if that is too much work.
func (d *draft) cutAlong(i int, outlines [][]geom.Polygon) (pieces []geom.Piece) {
	s := &d.Sectors[i]
	own := append([]geom.Polygon{s.Pts}, s.Parts...)
	corners := map[mesh.Point][2]float64{}
	var lines []mesh.Line
	// The sector's corners come last, so that they are the ones to keep their digits.
	for _, pts := range slices.Concat(slices.Concat(outlines...), own, s.Holes) {
		for j, a := range pts {
			corners[onGrid(a)] = a
			lines = append(lines, mesh.Line{onGrid(a), onGrid(pts[(j+1)%len(pts)])})
		}
	}
	regions, err := mesh.Divide(lines, mesh.Options{Snap: geom.Hair * perMetre, MayCross: true})
	if err != nil {
		return nil
	}
	for _, region := range regions[1:] {
		if d.coverWork += len(lines); d.coverWork > maxCoverWork {
			return nil
		}
		polygons := d.polygonsOf(region, corners)
		inside := pointInside(polygons)
		if countHolding(own, inside) <= countHolding(s.Holes, inside) {
			continue
		}
		slabs := []int32{}
		for k, polygons := range outlines {
			if len(polygons) == 0 || countHolding(polygons, inside) > 0 {
				slabs = append(slabs, int32(k))
			}
		}
		for _, pts := range polygons {
			// Rounding a crossing may dent a piece.
			for _, part := range d.cut(i, []geom.Polygon{pts}, nil) {
				pieces = append(pieces, geom.Piece{Pts: part, Slabs: slabs})
			}
		}
	}
	return pieces
}

// polygonsOf returns a region's pieces in metres. Corners that the author wrote are kept as written.
func (d *draft) polygonsOf(region mesh.Region, written map[mesh.Point][2]float64) (polygons []geom.Polygon) {
	for _, edges := range region.Pieces {
		pts := make(geom.Polygon, len(edges))
		for j, e := range edges {
			p, ok := written[e.From]
			if !ok {
				p = d.crossing([2]float64{float64(e.From[0]) / perMetre, float64(e.From[1]) / perMetre})
			}
			pts[j] = p
		}
		if pts = withoutRepeats(pts); len(pts) >= 3 {
			polygons = append(polygons, pts)
		}
	}
	return polygons
}

// crossing returns the corner to use where two outlines cross. If only rounding parts it
// from another, such as the same crossing in the next sector, it is that one.
func (d *draft) crossing(p [2]float64) [2]float64 {
	square := func(p [2]float64) [2]int64 {
		const perMetre = 1e8
		return [2]int64{int64(math.Round(p[0] * perMetre)), int64(math.Round(p[1] * perMetre))}
	}
	if d.corners == nil {
		d.corners, d.crossings = map[[2]int64][2]float64{}, map[[2]float64]bool{}
		for i := range d.Sectors {
			s := &d.Sectors[i]
			for _, corner := range slices.Concat(s.Pts, slices.Concat(s.Parts...), slices.Concat(s.Holes...)) {
				d.corners[square(corner)] = corner
			}
		}
	}
	own := square(p)
	for i := range int64(9) {
		if corner, ok := d.corners[[2]int64{own[0] + i%3 - 1, own[1] + i/3 - 1}]; ok {
			return corner
		}
	}
	d.corners[own], d.crossings[p] = p, true
	return p
}

// pointInside returns a point that is well inside one of some convex polygons.
func pointInside(polygons []geom.Polygon) (inside [2]float64) {
	largest := math.Inf(-1)
	for _, pts := range polygons {
		for j := 2; j < len(pts); j++ {
			a, b, c := pts[0], pts[j-1], pts[j]
			if area := geom.Cross(b[0]-a[0], b[1]-a[1], c[0]-a[0], c[1]-a[1]); area > largest {
				largest, inside = area, [2]float64{(a[0] + b[0] + c[0]) / 3, (a[1] + b[1] + c[1]) / 3}
			}
		}
	}
	return inside
}

// countHolding returns how many of the polygons a point is in.
func countHolding(polygons []geom.Polygon, p [2]float64) (n int) {
	for _, pts := range polygons {
		in, a := false, pts[len(pts)-1]
		for _, b := range pts {
			if (a[1] > p[1]) != (b[1] > p[1]) && (geom.Cross(b[0]-a[0], b[1]-a[1], p[0]-a[0], p[1]-a[1]) > 0) == (b[1] > a[1]) {
				in = !in
			}
			a = b
		}
		if in {
			n++
		}
	}
	return n
}
