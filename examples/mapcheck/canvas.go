package main

import (
	"bytes"
	"fmt"
	"html"
	"math"
	"slices"

	"github.com/tinyfps/tinyfps/level"
)

// The picture's measures, in pixels.
const (
	width      = 1100
	tallest    = 850
	border     = 50
	lineHeight = 20
)

// A canvas draws in metres, with x to the right and z down, so yaw 0 faces up.
type canvas struct {
	bytes.Buffer
	x0, z0, x1, z1 float64
	scale          float64
}

func (c *canvas) at(p [2]float64) (x, y float64) {
	return border + (p[0]-c.x0)*c.scale, border + (p[1]-c.z0)*c.scale
}

func (c *canvas) printf(format string, args ...any) { fmt.Fprintf(c, format+"\n", args...) }

func (c *canvas) text(class string, x, y float64, text string) {
	c.printf(`<text class="%s" x="%.1f" y="%.1f">%s</text>`, class, x, y, html.EscapeString(text))
}

func (c *canvas) line(class string, a, b [2]float64) {
	x1, y1 := c.at(a)
	x2, y2 := c.at(b)
	c.printf(`<path class="%s" d="M%.1f %.1fL%.1f %.1f"/>`, class, x1, y1, x2, y2)
}

func (c *canvas) polygon(attribute string, pts [][2]float64, title string) {
	fmt.Fprintf(c, `<polygon %s points="`, attribute)
	for _, p := range pts {
		x, y := c.at(p)
		fmt.Fprintf(c, "%.1f,%.1f ", x, y)
	}
	if title != "" {
		title = "<title>" + html.EscapeString(title) + "</title>"
	}
	c.printf(`">%s</polygon>`, title)
}

func (c *canvas) drawGrid() {
	pitch := 1.0
	for i := 0; pitch*c.scale < 50; i++ {
		pitch *= []float64{2, 2.5, 2}[i%3]
	}
	for x := math.Ceil(c.x0/pitch) * pitch; x <= c.x1; x += pitch {
		c.line("grid", [2]float64{x, c.z0}, [2]float64{x, c.z1})
		left, _ := c.at([2]float64{x, 0})
		c.text("axis", left, border-8, fmt.Sprint("x ", int(x)))
	}
	for z := math.Ceil(c.z0/pitch) * pitch; z <= c.z1; z += pitch {
		c.line("grid", [2]float64{c.x0, z}, [2]float64{c.x1, z})
		_, top := c.at([2]float64{0, z})
		c.text("axis", border/2, top+4, fmt.Sprint("z ", int(z)))
	}
}

// pin returns where a place is drawn: at the rim of the plan, if it is beyond that.
func (c *canvas) pin(p [2]float64) (x, y float64, ok bool) {
	x, y = c.at([2]float64{min(max(p[0], c.x0), c.x1), min(max(p[1], c.z0), c.z1)})
	return x, y, !math.IsNaN(x + y)
}

// frame returns a canvas that fits the points. It grows a little toward the
// strays, but not so far that the map would be lost.
func frame(pts, strays [][2]float64) *canvas {
	c := &canvas{}
	for i, p := range pts {
		if i == 0 {
			c.x0, c.z0, c.x1, c.z1 = p[0], p[1], p[0], p[1]
		}
		c.x0, c.z0, c.x1, c.z1 = min(c.x0, p[0]), min(c.z0, p[1]), max(c.x1, p[0]), max(c.z1, p[1])
	}
	slack := max(c.x1-c.x0, c.z1-c.z0) / 4
	left, near, right, far := c.x0-slack, c.z0-slack, c.x1+slack, c.z1+slack
	for _, p := range strays {
		if x, z := min(max(p[0], left), right), min(max(p[1], near), far); !math.IsNaN(x + z) {
			c.x0, c.z0, c.x1, c.z1 = min(c.x0, x), min(c.z0, z), max(c.x1, x), max(c.z1, z)
		}
	}
	c.x0, c.z0, c.x1, c.z1 = c.x0-1, c.z0-1, c.x1+1, c.z1+1
	c.scale = min((width-2*border)/(c.x1-c.x0), (tallest-2*border)/(c.z1-c.z0))
	return c
}

// drawable is false for what a refused map may hold: NaN, or a wild number.
func drawable(p [2]float64) bool {
	return math.Abs(p[0]) <= level.MaxCoordinate && math.Abs(p[1]) <= level.MaxCoordinate
}

func drawableCorners(pts [][2]float64) [][2]float64 {
	return slices.DeleteFunc(slices.Clone(pts), func(p [2]float64) bool { return !drawable(p) })
}

func drawablePolygons(polygons [][][2]float64) (kept [][][2]float64) {
	for _, pts := range polygons {
		if pts = drawableCorners(pts); len(pts) > 0 {
			kept = append(kept, pts)
		}
	}
	return kept
}

// outline returns all of a sector as one polygon, which goes out to each part
// and hole and comes back the same way.
func outline(s *level.Sector) [][2]float64 {
	pts := slices.Clone(s.Pts)
	for _, other := range slices.Concat(s.Parts, s.Holes) {
		if len(pts) > 0 {
			pts = append(pts, pts[0])
		}
		pts = append(append(pts, other...), other[0])
	}
	return pts
}
