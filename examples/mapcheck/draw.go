package main

import (
	"bytes"
	"fmt"
	"html"
	"math"
	"slices"
	"strings"

	"github.com/tinyfps/tinyfps/level"
)

// The picture's measures, in pixels.
const (
	width      = 1100
	tallest    = 850
	border     = 50
	lineHeight = 20
)

const style = `text{font:13px sans-serif;fill:#222}
.grid{stroke:#e3e3e3}.axis{fill:#888;font-size:11px;text-anchor:middle}
.wall{stroke:#111;stroke-width:2.5;stroke-linecap:round}.portal{stroke:#0003}
.ledge{stroke:#333;stroke-width:1.5;stroke-dasharray:4 3}
polygon{fill-rule:evenodd}.block{stroke:#b05a00;stroke-width:3;stroke-dasharray:2 2}
.teleport{stroke:#c020c0;stroke-width:3}.leap{stroke:#c020c0;stroke-dasharray:2 4}.throw{stroke:#8a7400;stroke-width:2}
.thing{fill:#fff;stroke:#222}
.label{font-size:11px;text-anchor:middle}.spawn{fill:#087f3f}
.number{fill:#fff;font-size:11px;font-weight:bold;text-anchor:middle}
.fault{fill:#e0002025;stroke:#e00020;stroke-dasharray:6 4}.ring{fill:none;stroke:#e00020;stroke-width:2.5}
.problem{fill:#c00018;font-weight:bold}`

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
	c.printf(`"><title>%s</title></polygon>`, html.EscapeString(title))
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

// draw returns the plan as an SVG file.
func (p plan) draw() []byte {
	p.Sectors = slices.Clone(p.Sectors)
	var all [][2]float64
	for i := range p.Sectors {
		s := &p.Sectors[i]
		s.Pts, s.Parts, s.Holes = drawableCorners(s.Pts), drawablePolygons(s.Parts), drawablePolygons(s.Holes)
		all = append(all, outline(s)...)
	}
	for _, s := range p.Spawns {
		if at := [2]float64{s.X, s.Z}; drawable(at) {
			all = append(all, at)
		}
	}
	c := frame(all)
	c.drawGrid()
	p.drawFloors(c)
	p.drawEdges(c)
	p.drawEffects(c)
	p.drawThings(c)
	p.drawLabels(c)
	p.drawSpawns(c)
	height := p.drawProblems(c)
	return fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %.0f">
<style>%s</style>
<rect width="100%%" height="100%%" fill="#fff"/>
%s</svg>
`, width, height, style, c.Bytes())
}

// frame returns a canvas that fits the points.
func frame(pts [][2]float64) *canvas {
	c := &canvas{}
	for i, p := range pts {
		if i == 0 {
			c.x0, c.z0, c.x1, c.z1 = p[0], p[1], p[0], p[1]
		}
		c.x0, c.z0, c.x1, c.z1 = min(c.x0, p[0]), min(c.z0, p[1]), max(c.x1, p[0]), max(c.z1, p[1])
	}
	c.x0, c.z0, c.x1, c.z1 = c.x0-1, c.z0-1, c.x1+1, c.z1+1
	c.scale = min((width-2*border)/(c.x1-c.x0), (tallest-2*border)/(c.z1-c.z0))
	return c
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

func (p plan) drawFloors(c *canvas) {
	low, high := math.Inf(1), math.Inf(-1)
	for _, s := range p.Sectors {
		if math.Abs(s.Floor) <= level.MaxCoordinate {
			low, high = min(low, s.Floor), max(high, s.Floor)
		}
	}
	for i, s := range p.Sectors {
		lightness := 80.0
		if low < high && s.Floor >= low && s.Floor <= high {
			lightness = 62 + 32*(s.Floor-low)/(high-low)
		}
		hue, title := "210,45%", fmt.Sprintf("sector %d: floor %v, ceiling %v%s", i, s.Floor, s.Ceil, describeEffects(&s))
		if p.reached != nil && !p.reached[i] {
			hue, lightness = "0,0%", 60
		} else if effect := effectHue(&s); effect != "" {
			hue, lightness = effect, 60
		} else if s.FloorTexture == level.Lava {
			hue = "25,100%"
		}
		c.polygon(fmt.Sprintf(`fill="hsla(%s,%.0f%%,.85)"`, hue, lightness), outline(&s), title)
	}
}

// drawLabels numbers the sectors that have room for it.
func (p plan) drawLabels(c *canvas) {
	for i := range p.Sectors {
		if at, room := p.centre(i); room*c.scale >= 7 || room > 0 && len(p.Sectors) <= 20 {
			left, top := c.at(at)
			c.text("label", left, top+4, fmt.Sprint(i))
		}
	}
}

// centre returns the middle of a sector's roomiest piece, and how far that is from an edge.
func (p plan) centre(sector int) (at [2]float64, room float64) {
	pieces := [][][2]float64{p.Sectors[sector].Pts}
	if p.level != nil {
		edges := p.level.SectorEdges(sector)
		pieces = nil
		for piece := edges[0].Piece; piece <= edges[len(edges)-1].Piece; piece++ {
			pieces = append(pieces, corners(p.level, piece))
		}
	}
	for _, pts := range pieces {
		x, z := middle(pts)
		nearest := math.Inf(1)
		for j, a := range pts {
			if b := pts[(j+1)%len(pts)]; a != b {
				ex, ez := b[0]-a[0], b[1]-a[1]
				nearest = min(nearest, math.Abs(ex*(z-a[1])-ez*(x-a[0]))/math.Hypot(ex, ez))
			}
		}
		if len(pts) >= 3 && nearest > room {
			at, room = [2]float64{x, z}, nearest
		}
	}
	return at, room
}

func (p plan) drawSpawns(c *canvas) {
	for i, s := range p.Spawns {
		if at := [2]float64{s.X, s.Z}; drawable(at) {
			x, y := c.at(at)
			c.printf(`<g class="spawn" transform="translate(%.1f %.1f) rotate(%.0f)"><circle r="9"/><path d="M-7-5L0-19L7-5"/></g>`,
				x, y, -math.Mod(s.Yaw, 2*math.Pi)*180/math.Pi)
			c.text("number", x, y+4, fmt.Sprint(i))
		}
	}
}

// drawProblems marks the problems, lists them below the plan, and returns the
// height of the whole picture.
func (p plan) drawProblems(c *canvas) float64 {
	_, y := c.at([2]float64{0, c.z1})
	y += 1.5 * lineHeight
	c.text("key", border, y, "Paler floors are higher. Solid: wall. Dashed: more than a step. Orange: lava. Grey: out of reach. Green: spawn.")
	y += lineHeight
	c.text("key", border, y, "Brown: door. Violet: lift. Yellow: pad. Pink: teleporter, dotted to where it leads. Thick dots: blocking edge. Diamond: thing.")
	outlined := map[int]bool{}
	for i, problem := range p.problems {
		places := problem.At
		for _, s := range problem.Sectors {
			if s >= len(p.Sectors) || len(p.Sectors[s].Pts) == 0 {
				continue
			}
			if !outlined[s] {
				outlined[s] = true
				c.polygon(`class="fault"`, p.Sectors[s].Pts, problem.Text)
			}
			if len(places) == 0 {
				x, z := middle(p.Sectors[s].Pts)
				places = [][2]float64{{x, z}}
			}
		}
		for _, at := range places {
			if drawable(at) {
				x, y := c.at(at)
				c.printf(`<circle class="ring" cx="%.1f" cy="%.1f" r="13"/>`, x, y)
				c.text("problem", x+14, y-10+float64(i%3)*13, fmt.Sprint("#", i+1))
			}
		}
		for _, line := range wrap(fmt.Sprintf("#%d %s", i+1, problem), 120) {
			y += lineHeight
			c.text("problem", border, y, line)
		}
	}
	return y + lineHeight
}

func wrap(text string, columns int) []string {
	var lines []string
	for word := range strings.FieldsSeq(text) {
		if last := len(lines) - 1; last >= 0 && len(lines[last])+len(word) < columns {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}
