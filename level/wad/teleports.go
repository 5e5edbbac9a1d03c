package wad

import (
	"math"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/level/wad/internal/drawing"
)

// offLine is how far from a line our player's middle is, in units, just before it touches.
const offLine = 16

// beside returns a place that is some units in front of a point on the line from a to b.
func beside(v, a, b drawing.Vertex, by float64) drawing.Vertex {
	by /= math.Hypot(b.X-a.X, b.Y-a.Y)
	return drawing.Vertex{X: v.X + by*(b.Y-a.Y), Y: v.Y - by*(b.X-a.X)}
}

// addSwitchTripwires deals with teleporters that are switches on a wall. Our player has no
// key for using things, so a line just before the switch takes whoever walks up to it.
func addSwitchTripwires(d *drawing.Drawing) {
	for i := range d.Lines {
		l := &d.Lines[i]
		a, b := d.EndsOf(l)
		if !l.Switch || l.Action().Verb != drawing.Teleport || l.Sides[0] == drawing.None || a == b || canCross(d, l) {
			continue
		}
		wire := drawing.Line{
			Ends: [2]int{len(d.Vertices), len(d.Vertices) + 1}, Sides: [2]int{len(d.Sides), len(d.Sides)},
			Special: l.Special, Written: l.Written,
		}
		l.Special = drawing.Special{}
		d.Vertices = append(d.Vertices, beside(a, a, b, offLine), beside(b, a, b, offLine))
		d.Sides = append(d.Sides, drawing.Side{Sector: d.SectorOn(l, 0)})
		d.Lines = append(d.Lines, wire)
	}
}

// canCross reports whether a player can walk over a line from its front.
func canCross(d *drawing.Drawing, l *drawing.Line) bool {
	if l.Blocks || l.Sides[1] == drawing.None {
		return false
	}
	front, back := d.Sectors[d.SectorOn(l, 0)], d.Sectors[d.SectorOn(l, 1)]
	return back.Floor-front.Floor <= playerStep && min(front.Ceil, back.Ceil)-max(front.Floor, back.Floor) >= playerHeight
}

// destination returns where a teleporting action leads. from is its line, if it has one.
func (c *conversion) destination(a drawing.Action, from *drawing.Line) (to level.Spawn, ok bool) {
	if a.Verb == drawing.Teleport {
		to, ok = c.arrivals[arrivalKey{a.ID, a.Tag}]
		return to, ok
	}
	// Here a player comes out at the middle of the other line, facing away from it.
	for _, l := range c.Named(a.ID) {
		start, end := c.EndsOf(l)
		if l == from || start == end {
			continue
		}
		if a.Reversed {
			start, end = end, start
		}
		v := beside(drawing.Vertex{X: (start.X + end.X) / 2, Y: (start.Y + end.Y) / 2}, start, end, offLine)
		if sector := c.sectorAt(v); sector != drawing.None {
			to = c.place(sector, v, 0, math.Atan2(start.X-end.X, end.Y-start.Y)*180/math.Pi)
			return to, c.admit(sector, to)
		}
	}
	return to, false
}
