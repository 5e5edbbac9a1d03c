package wad

import (
	"errors"
	"iter"

	"github.com/tinyfps/tinyfps/level/internal/mesh"
	"github.com/tinyfps/tinyfps/level/wad/internal/drawing"
)

// A floorPlan is a drawing's sectors as convex pieces, in millimetres.
type floorPlan struct {
	drawn  *drawing.Drawing
	pieces [][][]mesh.Edge   // by sector
	areas  []float64         // by sector, in square units
	owners map[mesh.Line]int // the sector of each edge
	least  mesh.Point        // no corner has a lower coordinate
}

// trace finds the sectors' shapes. Real maps have lines that cross, overlap or
// name the wrong sector, and Doom plays them, so no outline is trusted. The
// lines divide the plane, and each region goes to the sector that most of its
// border names.
//
// Corners within snap millimetres of each other are one.
func trace(d *drawing.Drawing, snap float64) (*floorPlan, error) {
	lines := make([]mesh.Line, len(d.Lines))
	for i, l := range d.Lines {
		// Turning Y over puts a line's front on its left, as a mesh has it.
		lines[i] = mesh.Line{point(d.Vertices[l.Ends[0]]), point(d.Vertices[l.Ends[1]])}
	}
	regions, err := mesh.Divide(lines, mesh.Options{Snap: snap, MayCross: true})
	if err != nil {
		return nil, errors.New("too many lines cross each other: check the map in an editor")
	}
	plan := &floorPlan{drawn: d, areas: make([]float64, len(d.Sectors)), pieces: make([][][]mesh.Edge, len(d.Sectors)), owners: make(map[mesh.Line]int, 4*len(lines))}
	plan.least = lines[0][0]
	for _, l := range lines {
		plan.least = mesh.Point{min(plan.least[0], l[0][0], l[1][0]), min(plan.least[1], l[0][1], l[1][1])}
	}
	for _, region := range regions[1:] {
		sector := plan.elect(region)
		if sector == drawing.None {
			continue
		}
		plan.pieces[sector] = append(plan.pieces[sector], region.Pieces...)
		for _, piece := range region.Pieces {
			for _, e := range piece {
				plan.owners[mesh.Line{e.From, e.To}] = sector
				plan.areas[sector] += float64(e.From[0]*e.To[1]-e.From[1]*e.To[0]) / 2 / (millimetresPerUnit * millimetresPerUnit)
			}
		}
	}
	return plan, nil
}

// elect returns the sector that a region is part of, or none.
func (p *floorPlan) elect(region mesh.Region) int {
	votes, winner := map[int]float64{}, drawing.None
	for _, piece := range region.Pieces {
		for _, e := range piece {
			for l, which := range p.linesOn(e) {
				sector, weight := p.drawn.SectorOn(l, which), e.From.Distance(e.To)
				// Mappers make invisible platforms with lines that name one sector on
				// both sides, so these have a say only where no other line does.
				if sector == p.drawn.SectorOn(l, 1-which) {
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
func (p *floorPlan) linesOn(e mesh.Edge) iter.Seq2[*drawing.Line, int] {
	return func(yield func(*drawing.Line, int) bool) {
		for which, lines := range [2][]int{e.Along, e.Against} {
			for _, i := range lines {
				if !yield(&p.drawn.Lines[i], which) {
					return
				}
			}
		}
	}
}

// blocks reports whether a line on the edge stops Doom's player.
func (p *floorPlan) blocks(e mesh.Edge) bool {
	for l := range p.linesOn(e) {
		if l.Blocks || l.Sides[0] == drawing.None || l.Sides[1] == drawing.None {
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
	return drawing.None
}

// corners yields the corners of a sector's pieces.
func (p *floorPlan) corners(sector int) iter.Seq[mesh.Point] {
	return func(yield func(mesh.Point) bool) {
		for e := range p.edges(sector) {
			if !yield(e.From) {
				return
			}
		}
	}
}

// edges yields the edges of a sector's pieces.
func (p *floorPlan) edges(sector int) iter.Seq[mesh.Edge] {
	return func(yield func(mesh.Edge) bool) {
		for _, piece := range p.pieces[sector] {
			for _, e := range piece {
				if !yield(e) {
					return
				}
			}
		}
	}
}

// remove takes a sector off the plan.
func (p *floorPlan) remove(sector int) {
	for e := range p.edges(sector) {
		delete(p.owners, mesh.Line{e.From, e.To})
	}
	p.pieces[sector] = nil
}
