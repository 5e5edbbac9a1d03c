package wad

import (
	"errors"
	"iter"

	"github.com/tinyfps/tinyfps/level/internal/mesh"
)

// snap, in millimetres, closes the gaps and short wedges that package level would
// refuse as slips of the pen. At two fifths of a unit, it keeps walls one unit thick.
const snap = 13

// A floorPlan is a drawing's sectors as convex pieces, in millimetres.
type floorPlan struct {
	pieces [][][]mesh.Edge   // by sector
	owners map[mesh.Line]int // the sector of each edge
	least  mesh.Point        // no corner has a lower coordinate
}

func (v vertex) point() mesh.Point { return mesh.Point{millimetres(v.x), millimetres(-v.y)} }

func corner(p mesh.Point) [2]float64 { return [2]float64{float64(p[0]) / 1000, float64(p[1]) / 1000} }

// trace finds the sectors' shapes. Real maps have lines that cross, overlap or
// name the wrong sector, and Doom plays them, so no outline is trusted. The
// lines divide the plane, and each region goes to the sector that most of its
// border names.
func trace(d *drawing) (*floorPlan, error) {
	lines := make([]mesh.Line, len(d.lines))
	for i, l := range d.lines {
		// Turning Y over puts a line's front on its left, as a mesh has it.
		lines[i] = mesh.Line{d.vertices[l.ends[0]].point(), d.vertices[l.ends[1]].point()}
	}
	regions, err := mesh.Divide(lines, mesh.Options{Snap: snap, MayCross: true})
	if err != nil {
		return nil, errors.New("too many lines cross each other: check the map in an editor")
	}
	plan := &floorPlan{pieces: make([][][]mesh.Edge, len(d.sectors)), owners: make(map[mesh.Line]int, 4*len(lines))}
	plan.least = lines[0][0]
	for _, l := range lines {
		plan.least = mesh.Point{min(plan.least[0], l[0][0], l[1][0]), min(plan.least[1], l[0][1], l[1][1])}
	}
	for _, region := range regions[1:] {
		sector := d.elect(region)
		if sector == none {
			continue
		}
		plan.pieces[sector] = append(plan.pieces[sector], region.Pieces...)
		for _, piece := range region.Pieces {
			for _, e := range piece {
				plan.owners[mesh.Line{e.From, e.To}] = sector
			}
		}
	}
	return plan, nil
}

// elect returns the sector that a region is part of, or none.
func (d *drawing) elect(region mesh.Region) int {
	votes, winner := map[int]float64{}, none
	for _, piece := range region.Pieces {
		for _, e := range piece {
			for l, which := range d.linesOn(e) {
				sector, weight := d.sectorOn(l, which), e.From.Distance(e.To)
				// Mappers make invisible platforms with lines that name one sector on
				// both sides, so these have a say only where no other line does.
				if sector == d.sectorOn(l, 1-which) {
					weight /= 1e6
				}
				if votes[sector] += weight; votes[sector] > votes[winner] {
					winner = sector
				}
			}
		}
	}
	return winner
}

// linesOn yields the lines that run on an edge, each with its side that faces
// the edge's piece.
func (d *drawing) linesOn(e mesh.Edge) iter.Seq2[*line, int] {
	return func(yield func(*line, int) bool) {
		for which, lines := range [2][]int{e.Along, e.Against} {
			for _, i := range lines {
				if !yield(&d.lines[i], which) {
					return
				}
			}
		}
	}
}

// blocks reports whether a line on the edge stops Doom's player.
func (d *drawing) blocks(e mesh.Edge) bool {
	for l := range d.linesOn(e) {
		if l.blocks || l.sides[0] == none || l.sides[1] == none {
			return true
		}
	}
	return false
}

// beyond returns the sector on the other side of an edge, or none.
func (p *floorPlan) beyond(e mesh.Edge) int {
	if sector, ok := p.owners[mesh.Line{e.To, e.From}]; ok {
		return sector
	}
	return none
}
