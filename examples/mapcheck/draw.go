package main

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/tinyfps/tinyfps/level"
)

// Only what has a tooltip takes the pointer, so that nothing hides another's.
const style = `*{pointer-events:none}.floor,.slab,.thing{pointer-events:visiblePainted}
text{font:13px sans-serif;fill:#222}
.grid{stroke:#e3e3e3}.axis{fill:#888;font-size:11px;text-anchor:middle}
.wall{stroke:#111;stroke-width:2.5;stroke-linecap:round}.portal{stroke:#0003}
.ledge{stroke:#333;stroke-width:1.5;stroke-dasharray:4 3}
polygon{fill-rule:evenodd}.block{stroke:#b05a00;stroke-width:3;stroke-dasharray:2 2}
.teleport{stroke:#c020c0;stroke-width:3}.leap{stroke:#c020c0;stroke-dasharray:2 4}.throw{stroke:#8a7400;stroke-width:2}
.slab{stroke:#1b4f8a;stroke-width:1.5}.height{font-size:10px;fill:#1b4f8a;text-anchor:middle}
.slope,.steep{fill:none;stroke:#222;stroke-width:1.5}.steep{stroke:#b05a00;stroke-width:3}
.thing{fill:#fff;stroke:#222}
.label{font-size:11px;stroke:#fffa;stroke-width:3;paint-order:stroke;text-anchor:middle}.spawn{fill:#087f3f}
.number{fill:#fff;font-size:11px;font-weight:bold;text-anchor:middle}
.fault{fill:#e0002025;stroke:#e00020;stroke-dasharray:6 4}.ring{fill:none;stroke:#e00020;stroke-width:2.5}
.problem{fill:#c00018;font-weight:bold}`

// draw returns the plan as an SVG file.
func (p plan) draw() []byte {
	p.Sectors = slices.Clone(p.Sectors)
	var all [][2]float64
	for i := range p.Sectors {
		s := &p.Sectors[i]
		s.Pts, s.Parts, s.Holes = drawableCorners(s.Pts), drawablePolygons(s.Parts), drawablePolygons(s.Holes)
		all = append(all, outline(s)...)
	}
	c := frame(all, p.places())
	c.drawGrid()
	p.drawFloors(c)
	p.drawSlabs(c)
	p.drawEdges(c)
	p.drawSlopes(c)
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

// places returns those of the spawns, the things and the problems.
func (p plan) places() (all [][2]float64) {
	for _, s := range p.Spawns {
		all = append(all, [2]float64{s.X, s.Z})
	}
	for _, t := range p.Things {
		all = append(all, [2]float64{t.X, t.Z})
	}
	for _, problem := range p.problems {
		all = append(all, problem.At...)
	}
	return all
}

func (p plan) drawFloors(c *canvas) {
	low, high := math.Inf(1), math.Inf(-1)
	heights := make([]float64, len(p.Sectors))
	for i := range p.Sectors {
		at, _ := p.centre(i)
		if heights[i] = p.floor(i, at); math.Abs(heights[i]) <= level.MaxCoordinate {
			low, high = min(low, heights[i]), max(high, heights[i])
		}
	}
	for i, s := range p.Sectors {
		lightness := 80.0
		if low < high && heights[i] >= low && heights[i] <= high {
			lightness = 62 + 32*(heights[i]-low)/(high-low)
		}
		hue, title := "210,45%", describeSector(i, &s)
		if harm := hazardHue(s.Hazard); harm != "" {
			hue, lightness = harm, 45
		} else if p.reached != nil && !p.reached[i] {
			hue, lightness = "0,0%", 60
		} else if effect := effectHue(&s); effect != "" {
			hue, lightness = effect, 60
		} else if s.FloorTexture == level.Lava {
			hue = "25,100%"
		}
		c.polygon(fmt.Sprintf(`class="floor" fill="hsla(%s,%.0f%%,.85)"`, hue, lightness), outline(&s), title)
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

func (p plan) drawSpawns(c *canvas) {
	for i, s := range p.Spawns {
		if x, y, ok := c.pin([2]float64{s.X, s.Z}); ok {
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
	c.text("key", border, y, "Paler floors are higher. Solid line: wall. Dashed: ledge. Orange: lava. Grey: out of reach. Green: spawn.")
	y += lineHeight
	c.text("key", border, y, "Brown: door. Violet: lift. Yellow: pad. Pink: teleporter, dotted to its destination. Thick dots: blocking edge. Diamond: thing.")
	y += lineHeight
	c.text("key", border, y, "Arrow: uphill; thick if too steep. Blue outline: slab, with the height of its top. Dark red: kills. Amber: does damage.")
	outlined := map[int]bool{}
	for i, problem := range p.problems {
		places := problem.At
		for _, s := range problem.Sectors {
			if s >= len(p.Sectors) || len(p.Sectors[s].Pts) == 0 {
				continue
			}
			if !outlined[s] {
				outlined[s] = true
				c.polygon(`class="fault"`, outline(&p.Sectors[s]), "")
			}
			if len(places) == 0 {
				x, z := middle(p.Sectors[s].Pts)
				places = [][2]float64{{x, z}}
			}
		}
		for _, at := range places {
			if x, y, ok := c.pin(at); ok {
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
