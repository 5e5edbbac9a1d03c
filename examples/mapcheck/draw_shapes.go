package main

import (
	"cmp"
	"fmt"
	"html"
	"math"
	"strings"

	"github.com/tinyfps/tinyfps/level"
)

// labelRoom is how many pixels from its rim the middle of a shape must be, to be written in.
const labelRoom = 12

func describeSector(i int, s *level.Sector) string {
	return fmt.Sprintf("sector %d: floor %s, ceiling %s%s", i,
		describePlane(s.Floor, s.FloorSlope, outline(s)), describePlane(s.Ceil, s.CeilSlope, outline(s)), describeEffects(s))
}

func describeSlab(i int, b *level.Slab, pts [][2]float64) string {
	kind := map[level.SlabKind]string{level.Grating: ", a grating", level.Water: ", water"}[b.Kind]
	effects := describeEffects(&level.Sector{Tag: b.Tag, Lift: b.Lift, Hazard: b.Hazard})
	return fmt.Sprintf("slab %d: top %s, bottom %s%s%s", i,
		describePlane(b.Top, b.TopSlope, pts), describePlane(b.Bottom, b.BottomSlope, pts), kind, effects)
}

func describePlane(height float64, slope level.Slope, pts [][2]float64) string {
	if degrees(slope) == 0 {
		return fmt.Sprint(height)
	}
	return fmt.Sprintf("%s at %.0f°", describeHeights(level.Plane{Height: height, Slope: slope}, pts), degrees(slope))
}

func describeHeights(p level.Plane, pts [][2]float64) string {
	low, high := heightsOf(p, pts)
	if low, high = math.Round(low*100)/100+0, math.Round(high*100)/100+0; low == high {
		return fmt.Sprint(low)
	}
	return fmt.Sprint(low, " to ", high)
}

// drawSlabs draws each within its sector. Its tooltip tells of all that it covers, too.
func (p plan) drawSlabs(c *canvas) {
	number := 0
	for i := range p.Sectors {
		s := &p.Sectors[i]
		if len(s.Slabs) == 0 {
			continue
		}
		outlines, title := make([][][2]float64, len(s.Slabs)), []string{describeSector(i, s)}
		for k := range s.Slabs {
			b := &s.Slabs[k]
			if outlines[k] = outline(&level.Sector{Pts: drawableCorners(b.Pts), Parts: drawablePolygons(b.Parts)}); len(outlines[k]) == 0 {
				outlines[k] = outline(s)
			}
			title = append(title, describeSlab(k, b, outlines[k]))
		}
		c.printf(`<clipPath id="sector%d" clip-rule="evenodd">`, i)
		c.polygon("", outline(s), "")
		c.printf(`</clipPath><g clip-path="url(#sector%d)"><title>%s</title>`, i, html.EscapeString(strings.Join(title, "\n")))
		for k := range s.Slabs {
			reached := p.level == nil || p.reachedSlabs[number+k]
			c.polygon(fmt.Sprintf(`class="slab" fill="hsla(%s,60%%,.4)"`, slabHue(&s.Slabs[k], reached)), outlines[k], "")
		}
		c.printf("</g>")
		p.labelSlabs(c, i, outlines)
		number += len(s.Slabs)
	}
}

func slabHue(b *level.Slab, reached bool) string {
	switch harm := hazardHue(b.Hazard); {
	case harm != "":
		return harm
	case b.Kind == level.Water:
		return "185,90%"
	case !reached:
		return "0,0%"
	}
	return cmp.Or(effectHue(&level.Sector{Lift: b.Lift}), "215,90%")
}

// labelSlabs writes the heights of a sector's slabs where they have room, one under another.
func (p plan) labelSlabs(c *canvas, sector int, outlines [][][2]float64) {
	lines := map[[2]float64]float64{}
	for k, b := range p.Sectors[sector].Slabs {
		at, room := roomiest([][][2]float64{drawableCorners(b.Pts)})
		if len(b.Pts) == 0 {
			at, room = p.centre(sector)
		}
		if room*c.scale < labelRoom {
			continue
		}
		lines[at]++
		x, y := c.at(at)
		c.text("height", x, y+5+11*lines[at], "↥ "+describeHeights(level.Plane{Height: b.Top, Slope: b.TopSlope}, outlines[k]))
		drawSlope(c, at, room, b.TopSlope)
	}
}

func (p plan) drawSlopes(c *canvas) {
	for i, s := range p.Sectors {
		at, room := p.centre(i)
		drawSlope(c, at, room, s.FloorSlope)
	}
}

// drawSlope draws an arrow that points uphill, if there is room for it.
func drawSlope(c *canvas, at [2]float64, room float64, slope level.Slope) {
	if !(degrees(slope) > 0) || room*c.scale < labelRoom/3 {
		return
	}
	class := "slope"
	if isSteep(slope) {
		class = "steep"
	}
	x, y := c.at(at)
	half := min(room*c.scale*0.9, 24)
	c.printf(`<path class="%s" transform="translate(%.1f %.1f) rotate(%.0f)" d="M%.1f 0H%.1fm-5 -4l5 4l-5 4"/>`,
		class, x, y, math.Atan2(slope.DZ, slope.DX)*180/math.Pi, -half, half)
}
