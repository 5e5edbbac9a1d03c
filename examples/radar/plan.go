package main

import (
	"math"
	"slices"

	"github.com/tinyfps/tinyfps/level"
)

// A cell is one character of the screen.
type cell struct {
	glyph rune
	style string // SGR parameters
}

// A plan is a level drawn in Braille, whose characters are 2 by 4 square dots.
type plan struct {
	level       *level.Level
	cols, rows  int
	x, z, scale float64 // the top left corner, and dots to the metre
	cells       []cell
}

func newPlan(l *level.Level, cols, rows int) *plan {
	minX, minZ, maxX, maxZ := math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)
	for _, e := range l.Edges() {
		minX, minZ, maxX, maxZ = min(minX, e.AX), min(minZ, e.AZ), max(maxX, e.AX), max(maxZ, e.AZ)
	}
	p := &plan{level: l, cols: cols, rows: rows, x: minX, z: minZ, cells: make([]cell, cols*rows)}
	p.scale = min(float64(2*cols-1)/(maxX-minX), float64(4*rows-1)/(maxZ-minZ))
	for _, e := range l.Edges() {
		if e.Back >= 0 && isStep(l, &e) {
			p.line(e, "2") // faint
		}
	}
	for _, e := range l.Edges() {
		if e.Back < 0 {
			p.line(e, "")
		}
	}
	return p
}

// isStep reports whether the floors differ on the two sides of a portal, as at the rim of a slab.
func isStep(l *level.Level, e *level.Edge) bool {
	x, z := (e.AX+e.BX)/2, (e.AZ+e.BZ)/2
	near := l.Layers(nil, e.Piece, x, z, level.Bodies)
	far := l.Layers(nil, e.Beyond, x, z, level.Bodies)
	return !slices.EqualFunc(near, far, func(a, b level.Layer) bool { return math.Abs(a.Floor-b.Floor) < 0.001 })
}

// dot returns the dot at a point, and whether it is on the plan.
func (p *plan) dot(x, z float64) (col, row int, ok bool) {
	u, v := math.Round((x-p.x)*p.scale), math.Round((z-p.z)*p.scale)
	return int(u), int(v), u >= 0 && v >= 0 && u < float64(2*p.cols) && v < float64(4*p.rows)
}

func (p *plan) line(e level.Edge, style string) {
	bits := [4][2]rune{{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}}
	steps := math.Ceil(max(math.Abs(e.BX-e.AX), math.Abs(e.BZ-e.AZ)) * p.scale)
	for i := 0.0; i <= steps; i++ {
		if u, v, ok := p.dot(e.AX+(e.BX-e.AX)*i/steps, e.AZ+(e.BZ-e.AZ)*i/steps); ok {
			c := &p.cells[v/4*p.cols+u/2]
			*c = cell{0x2800 | c.glyph | bits[v%4][u%2], style}
		}
	}
}
