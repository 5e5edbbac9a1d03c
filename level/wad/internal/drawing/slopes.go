package drawing

import (
	"math"
	"slices"
)

// The things that make slopes. Each is for the floor, and the next number for the ceiling.
const (
	vavoomSlopeThing  = 1500
	vertexHeightThing = 1504
	lineSlopeThing    = 9500
	tiltThing         = 9502
	copyPlaneThing    = 9510
)

// MakesSlope reports whether a thing is only an instruction to tilt a plane.
func (t Thing) MakesSlope() bool {
	return slices.Contains([]int{vavoomSlopeThing, vertexHeightThing, lineSlopeThing, tiltThing, copyPlaneThing}, t.Kind&^1)
}

// Tilt sets the sectors' Planes. The ways to make a slope build on each other, so they
// are taken in ZDoom's order. sectorAt returns the sector at a place, or None.
func (x *Index) Tilt(sectorAt func(Vertex) int) {
	x.alignPlanes()
	x.addDetailSlopes()
	if !x.flatThings {
		for _, t := range x.Things {
			x.tiltByThing(t, sectorAt)
		}
		for _, t := range x.Things {
			switch t.Kind &^ 1 {
			case copyPlaneThing:
				x.copyPlane(t.Args[0], x.sectorOf(t, sectorAt), t.Kind&1)
			case vertexHeightThing:
				if _, given := x.heights[t.Kind&1][t.Vertex]; !given {
					x.heights[t.Kind&1][t.Vertex] = t.Height
				}
			}
		}
	}
	for sector := range x.Sectors {
		x.tiltByVertices(sector, Floor)
		x.tiltByVertices(sector, Ceiling)
	}
	for i := range x.Lines {
		if l := &x.Lines[i]; l.Number == planeCopy {
			x.copyPlanes(l)
		}
	}
}

// sectorOf returns the sector that a thing is in. Slope things are often put right on a
// line, and an engine's node tree takes that for the line's front.
func (x *Index) sectorOf(t Thing, sectorAt func(Vertex) int) int {
	sector := sectorAt(t.Vertex)
	if sector == None {
		return None
	}
	for _, l := range spend(x, x.Borders[sector]) {
		a, b := x.EndsOf(l)
		if between := (t.X-a.X)*(t.X-b.X)+(t.Y-a.Y)*(t.Y-b.Y) < 0; between && side(a, b, t.Vertex) == 0 && l.Sides[0] != None {
			return x.SectorOn(l, 0)
		}
	}
	return sector
}

// A point is a place with a height.
type point struct {
	Vertex
	z float64
}

// side is twice the area of a triangle, and negative if c is to the right of the way from a to b.
func side(a, b, c Vertex) float64 { return (b.X-a.X)*(c.Y-a.Y) - (b.Y-a.Y)*(c.X-a.X) }

// passThrough lays the plane through three points, unless they are in line on the plan.
func (p *Plane) passThrough(a, b, c point) {
	area := side(a.Vertex, b.Vertex, c.Vertex)
	if math.Abs(area) < 1e-6 {
		return
	}
	dx := ((b.z-a.z)*(c.Y-a.Y) - (c.z-a.z)*(b.Y-a.Y)) / area
	dy := ((c.z-a.z)*(b.X-a.X) - (b.z-a.z)*(c.X-a.X)) / area
	*p = Plane{a.z - dx*a.X - dy*a.Y, dx, dy}
}

// alignPlanes follows Plane_Align, which makes a plane meet its neighbour's along the line.
func (x *Index) alignPlanes() {
	// Only a plane's last line counts.
	done := make([][2]bool, len(x.Sectors))
	for i := len(x.Lines) - 1; i >= 0; i-- {
		l := &x.Lines[i]
		sectors := [2]int{x.SectorOn(l, 0), x.SectorOn(l, 1)}
		if sectors[0] == None || sectors[1] == None {
			continue
		}
		for which := range 2 {
			if on := alignedSide(l, which); (on == 0 || on == 1) && !done[sectors[on]][which] {
				done[sectors[on]][which] = true
				x.hinge(sectors[on], which, l, x.Sectors[sectors[1-on]].Height(which))
			}
		}
	}
}

// alignedSide returns 0 if a line tilts the plane in front of it, and 1 for that behind.
func alignedSide(l *Line, which int) int {
	switch {
	case l.Number == planeAlign && which == Ceiling && l.Args[1]&3 == 0:
		return l.Args[0]>>2&3 - 1 // An old form has both in the first argument.
	case l.Number == planeAlign:
		return l.Args[which]&3 - 1
	}
	return None
}

// addDetailSlopes follows EDGE's slopes, which take the higher floor down to its neighbour, by no
// more than a step, and the lower ceiling up to its neighbour. Only a plane's first line counts.
func (x *Index) addDetailSlopes() {
	const step = 24
	done := make([][2]bool, len(x.Sectors))
	for i := range x.Lines {
		l := &x.Lines[i]
		if l.Number != edgeSlope || slices.Contains(l.Sides[:], None) {
			continue
		}
		for which := range 2 {
			sector, other := x.SectorOn(l, 0), x.SectorOn(l, 1)
			if (x.Sectors[sector].Height(which) > x.Sectors[other].Height(which)) != (which == Floor) {
				sector, other = other, sector
			}
			own, z := x.Sectors[sector].Height(which), x.Sectors[other].Height(which)
			if l.Args[which] == 0 || own == z || done[sector][which] {
				continue
			}
			if done[sector][which] = true; which == Floor {
				z = max(z, own-step)
			}
			x.hinge(sector, which, l, z)
		}
	}
}

// hinge gives a plane the height z along a line. It keeps its own at the sector's furthest corner.
func (x *Index) hinge(sector, which int, l *Line, z float64) {
	a, b := x.EndsOf(l)
	furthest := a
	for _, border := range x.Borders[sector] {
		for _, end := range border.Ends {
			if v := x.Vertices[end]; math.Abs(side(a, b, v)) > math.Abs(side(a, b, furthest)) {
				furthest = v
			}
		}
	}
	s := &x.Sectors[sector]
	s.Planes[which].passThrough(point{a, z}, point{b, z}, point{furthest, s.Height(which)})
}

// tiltByThing follows the things that a plane is to pass through.
func (x *Index) tiltByThing(t Thing, sectorAt func(Vertex) int) {
	kind, which := t.Kind&^1, t.Kind&1
	if kind != lineSlopeThing && kind != tiltThing && kind != vavoomSlopeThing {
		return
	}
	sector := x.sectorOf(t, sectorAt)
	if sector == None {
		x.odd("the slope thing at (%v, %v) is in no sector", t.X, t.Y)
		return
	}
	s := &x.Sectors[sector]
	at := point{t.Vertex, s.Planes[which].At(t.Vertex) + t.Height}
	switch kind {
	case lineSlopeThing:
		for _, l := range x.Named(t.Args[0]) {
			x.tiltAbout(l, which, at)
		}
	case tiltThing:
		// The argument is the angle of the normal above the way that the thing faces.
		fall := math.Tan(float64(90-min(max(t.Args[0], 1), 179)) * math.Pi / 180)
		sin, cos := math.Sincos(t.Degrees * math.Pi / 180)
		s.Planes[which] = Plane{at.z + fall*(cos*t.X+sin*t.Y), -fall * cos, -fall * sin}
	case vavoomSlopeThing:
		borders := spend(x, x.Borders[sector])
		if i := slices.IndexFunc(borders, func(l *Line) bool { return l.Args[0] == t.ID }); i >= 0 {
			a, b := x.EndsOf(borders[i])
			s.Planes[which].passThrough(point{a, s.Height(which)}, point{b, s.Height(which)}, point{t.Vertex, t.Height})
		}
	}
}

// tiltAbout turns a plane about a line, on the side where the point is, until it passes through the point.
func (x *Index) tiltAbout(l *Line, which int, at point) {
	a, b := x.EndsOf(l)
	sector := x.SectorOn(l, 0)
	if side(a, b, at.Vertex) > 0 {
		sector = x.SectorOn(l, 1)
	}
	if sector != None {
		p := &x.Sectors[sector].Planes[which]
		p.passThrough(point{a, p.At(a)}, point{b, p.At(b)}, at)
	}
}

// tiltByVertices lays a triangle's plane through the heights of its corners. EDGE-Classic
// also tilts a sector of four sides, if both ends of just one side have the same height.
func (x *Index) tiltByVertices(sector, which int) {
	s, borders, heights := &x.Sectors[sector], x.Borders[sector], x.heights[which]
	if len(borders) == 4 && x.namespace == edgeClassic {
		level := slices.DeleteFunc(slices.Clone(borders), func(l *Line) bool {
			a, b := x.EndsOf(l)
			za, hasA := heights[a]
			zb, hasB := heights[b]
			return !hasA || !hasB || za != zb
		})
		if len(level) == 1 {
			a, _ := x.EndsOf(level[0])
			x.hinge(sector, which, level[0], heights[a])
		}
	}
	if len(borders) != 3 {
		return
	}
	a, b := x.EndsOf(borders[0])
	c, other := x.EndsOf(borders[1])
	if c == a || c == b {
		c = other
	}
	corners, tilted := [3]point{}, false
	for i, v := range [3]Vertex{a, b, c} {
		corners[i] = point{v, s.Height(which)}
		if z, given := heights[v]; given {
			corners[i].z, tilted = z, true
		}
	}
	if tilted {
		s.Planes[which].passThrough(corners[0], corners[1], corners[2])
	}
}

// copyPlane gives a sector the plane of the first that has a tag.
func (x *Index) copyPlane(tag, to, which int) {
	if from := x.tagged[tag]; from != nil && to != None {
		x.Sectors[to].Planes[which] = x.Sectors[from[0]].Planes[which]
	}
}

// copyPlanes follows Plane_Copy. It has a tag for each plane in front and behind, and then
// two bits for each plane that say which way it is shared across the line.
func (x *Index) copyPlanes(l *Line) {
	for i, tag := range l.Args[:4] {
		x.copyPlane(tag, x.SectorOn(l, i/2), i%2)
	}
	if slices.Contains(l.Sides[:], None) {
		return
	}
	for which := range 2 {
		if from := l.Args[4]>>(2*which)&3 - 1; from == 0 || from == 1 {
			x.Sectors[x.SectorOn(l, 1-from)].Planes[which] = x.Sectors[x.SectorOn(l, from)].Planes[which]
		}
	}
}
