package compile

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/tinyfps/tinyfps/level/internal/geom"
	"github.com/tinyfps/tinyfps/level/internal/mapfile"
	"github.com/tinyfps/tinyfps/level/internal/mesh"
)

// This file cuts sectors into convex pieces, and stitches pieces to each other.

// split returns sector i's convex pieces, or nil if it is misshapen or the map is too large.
func (d *draft) split(i int) []geom.Polygon {
	s := &d.Sectors[i]
	if d.FromFile && s.Pts == nil {
		return nil
	}
	sound := d.tidy(item{sector: i}, &s.Pts)
	for j := range s.Parts {
		sound = d.tidy(item{i, "part", j}, &s.Parts[j]) && sound
	}
	for j := range s.Holes {
		sound = d.tidy(item{i, "hole", j}, &s.Holes[j]) && sound
	}
	if !sound {
		return nil
	}
	outlines := append([]geom.Polygon{s.Pts}, s.Parts...)
	if d.leastBytes += leastBytes(outlines, s.Holes); d.leastBytes > mapfile.MaxBytes {
		return nil
	}
	return d.cut(i, outlines, s.Holes)
}

// tidy reports whether an item's polygon goes once round an area. It
// drops repeated corners, and turns the rest the way that gives a positive area.
func (d *draft) tidy(it item, pts *geom.Polygon) bool {
	for _, p := range *pts {
		if !geom.InRange(p[0]) || !geom.InRange(p[1]) {
			d.Report(mapfile.In(it.sector), "%v's corner %s is out of range: keep coordinates within ±%d m", it, place(p), geom.MaxCoordinate)
			return false
		}
	}
	if *pts = withoutRepeats(*pts); len(*pts) < 3 {
		d.Report(mapfile.In(it.sector, *pts...), "%v has fewer than 3 distinct corners: add more", it)
		return false
	}
	total := 0.0
	for j, p := range *pts {
		angle := bend(*pts, j)
		if math.Abs(angle) > math.Pi-inLine {
			d.Report(mapfile.In(it.sector, p), "%v doubles back on itself at %s: list its corners in order around its outline", it, place(p))
			return false
		}
		total += angle
	}
	switch first := (*pts)[0]; math.Round(total / (2 * math.Pi)) {
	case 1:
	case -1:
		slices.Reverse(*pts)
	default:
		d.Report(mapfile.In(it.sector, first), "%v crosses itself: list its corners, from %s on, in order around its outline", it, place(first))
		return false
	}
	return true
}

func withoutRepeats(pts [][2]float64) [][2]float64 {
	kept := pts[:0]
	for _, p := range pts {
		if len(kept) == 0 || distance(p, kept[len(kept)-1]) > geom.Hair {
			kept = append(kept, p)
		}
	}
	for len(kept) > 1 && distance(kept[0], kept[len(kept)-1]) <= geom.Hair {
		kept = kept[:len(kept)-1]
	}
	return kept
}

// concave reports whether a tidy polygon cannot be a piece.
func concave(pts geom.Polygon) bool {
	for j := range pts {
		if angle := bend(pts, j); angle < -inLine || angle > math.Pi-inLine {
			return true
		}
	}
	return false
}

// perMetre is the grid on which sectors are cut. Numbers as people write them lie
// on it, so corners that were meant to be in a line are.
const perMetre = 1e12

// cut returns convex pieces that cover the tidy outlines but not the holes, or
// nil after a report on sector i.
func (d *draft) cut(i int, outlines, holes []geom.Polygon) []geom.Polygon {
	if len(holes) == 0 && !slices.ContainsFunc(outlines, concave) {
		return outlines
	}
	count := geom.CountCorners(outlines) + geom.CountCorners(holes)
	corners, lines := make(map[mesh.Point][2]float64, count), make([]mesh.Line, 0, count)
	for k, pts := range slices.Concat(outlines, holes) {
		for j, a := range pts {
			line := mesh.Line{onGrid(a), onGrid(pts[(j+1)%len(pts)])}
			if corners[line[0]] = a; k >= len(outlines) {
				slices.Reverse(line[:])
			}
			lines = append(lines, line)
		}
	}
	regions, err := mesh.Divide(lines, mesh.Options{Snap: geom.Hair * perMetre})
	if crossing, ok := errors.AsType[*mesh.Crossing](err); ok {
		at := rounded([2]float64{float64(crossing.At[0]) / perMetre, float64(crossing.At[1]) / perMetre})
		d.Report(mapfile.In(i, at), "sector %d crosses itself near %s: list its corners in order, and keep its holes inside it", i, place(at))
		return nil
	} else if err != nil {
		d.Report(mapfile.In(i), "sector %d is too complex to cut into convex pieces: split it into several sectors", i)
		return nil
	}

	var pieces []geom.Polygon
	for _, region := range regions {
		if region.Winding == 0 {
			continue
		}
		for _, edges := range region.Pieces {
			piece := make(geom.Polygon, len(edges))
			for j, e := range edges {
				piece[j] = corners[e.From]
			}
			switch at := piece[0]; {
			case region.Winding < 0:
				d.Report(mapfile.In(i, at), "sector %d has a hole at %s that is outside the sector or inside another hole: move the hole", i, place(at))
			case region.Winding > 1:
				d.reportOverlap(i, i, at)
			case concave(piece):
				d.Report(mapfile.In(i, at), "sector %d is too thin near %s: widen it", i, place(at))
			default:
				pieces = append(pieces, piece)
				continue
			}
			return nil
		}
	}
	if pieces == nil {
		d.Report(mapfile.In(i), "sector %d's holes cover the whole sector: remove or shrink a hole", i)
	}
	return pieces
}

func onGrid(p [2]float64) mesh.Point {
	return mesh.Point{int64(math.Round(p[0] * perMetre)), int64(math.Round(p[1] * perMetre))}
}

// stitch gives each wall the corners that lie inside it, so that it can become
// portals. A corner that is slightly off a slanted wall may dent the piece,
// which is then cut again.
func (d *draft) stitch(g *geom.Geometry) {
	next := 0
	for i, pieces := range d.pieces {
		var stitched []geom.Piece
		for _, piece := range pieces {
			edges := g.PieceEdges(next)
			next++
			var pts geom.Polygon
			for j, a := range piece.Pts {
				inside := d.stitches[&edges[j]]
				slices.SortFunc(inside, func(p, q [2]float64) int { return cmp.Compare(distance(a, p), distance(a, q)) })
				pts = append(append(pts, a), inside...)
			}
			for _, part := range d.cut(i, []geom.Polygon{withoutRepeats(pts)}, nil) {
				stitched = append(stitched, geom.Piece{Pts: part, Slabs: piece.Slabs})
			}
		}
		d.pieces[i] = stitched
	}
}

// reportLooseStitches reports what stitching could not join.
func (d *draft) reportLooseStitches(g *geom.Geometry) {
	for i := 0; i < len(g.Edges) && len(d.stitches) > 0; i++ {
		e := &g.Edges[i]
		for _, p := range d.stitches[e] {
			d.Report(mapfile.In(e.Front, p), "another sector meets sector %d in the middle of an edge: add the corner %s to sector %[1]d", e.Front, place(p))
		}
	}
}
