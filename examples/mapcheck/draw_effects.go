package main

import (
	"fmt"
	"html"
	"math"

	"github.com/tinyfps/tinyfps/level"
)

// effectHue returns the hue and saturation of a sector that does something, or "".
func effectHue(s *level.Sector) string {
	switch {
	case s.Teleport != nil:
		return "300,80%"
	case s.Pad != nil:
		return "52,100%"
	case s.Lift != nil:
		return "262,70%"
	case s.Door != nil:
		return "28,40%"
	}
	return ""
}

// hazardHue is effectHue for a floor that does harm.
func hazardHue(h level.Hazard) string {
	switch {
	case h.Kills:
		return "350,75%"
	case h.Damage > 0:
		return "40,100%"
	}
	return ""
}

func describeHazard(h level.Hazard) string {
	switch {
	case h.Kills:
		return ", kills"
	case h.Damage > 0:
		return fmt.Sprintf(", does %v damage a second", h.Damage)
	}
	return ""
}

func describeEffects(s *level.Sector) (text string) {
	if s.Tag != "" {
		text += fmt.Sprintf(", tag %q", s.Tag)
	}
	if s.Door != nil {
		text += ", a door"
	}
	if s.Lift != nil {
		text += fmt.Sprintf(", a lift to %v", s.Lift.To)
	}
	if s.Pad != nil {
		text += fmt.Sprintf(", a pad of [%v, %v, %v]", s.Pad.X, s.Pad.Y, s.Pad.Z)
	}
	if s.Teleport != nil {
		text += fmt.Sprintf(", a teleporter to (%v, %v)", s.Teleport.X, s.Teleport.Z)
	}
	return text + describeHazard(s.Hazard)
}

// drawEffects shows where teleporters lead, and which way pads throw.
func (p plan) drawEffects(c *canvas) {
	if p.level == nil {
		return
	}
	type leap struct {
		sector int
		to     level.Spawn
	}
	drawn := map[leap]bool{}
	for _, e := range p.level.Edges() {
		to, ok := p.level.Destination(&e)
		if !ok {
			continue
		}
		a, b := ends(&e)
		if c.line("teleport", a, b); !drawn[leap{e.Back, to}] {
			drawn[leap{e.Back, to}] = true
			c.line("leap", [2]float64{(a[0] + b[0]) / 2, (a[1] + b[1]) / 2}, [2]float64{to.X, to.Z})
		}
	}
	for i, s := range p.Sectors {
		if s.Pad != nil {
			const seconds = 0.5
			at, _ := p.centre(i)
			c.line("throw", at, [2]float64{at[0] + seconds*s.Pad.X, at[1] + seconds*s.Pad.Z})
		}
	}
}

func (p plan) drawThings(c *canvas) {
	for i, t := range p.Things {
		if x, y, ok := c.pin([2]float64{t.X, t.Z}); ok {
			c.printf(`<path class="thing" d="M%.1f %.1fl4 4l-4 4l-4-4z"><title>thing %d: %s</title></path>`, x, y-4, i, html.EscapeString(fmt.Sprintf("%q", t.Kind)))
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
	return roomiest(pieces)
}

func roomiest(pieces [][][2]float64) (at [2]float64, room float64) {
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
