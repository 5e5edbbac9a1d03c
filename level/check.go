package level

import (
	"math"
	"slices"
)

func inRange(v float64) bool { return math.Abs(v) <= MaxCoordinate }

func distance(p, q [2]float64) float64 { return math.Hypot(p[0]-q[0], p[1]-q[1]) }

// checkSurfaces checks sector i's heights, textures and light.
func (d *draft) checkSurfaces(i int) {
	s := &d.Sectors[i]
	switch {
	case d.fromFile && math.IsNaN(s.Floor+s.Ceil):
	case !inRange(s.Floor) || !inRange(s.Ceil):
		d.report(in(i), "sector %d's floor (%v) or ceiling (%v) is out of range: keep heights within ±%d m", i, s.Floor, s.Ceil, MaxCoordinate)
	case s.Ceil <= s.Floor:
		d.report(in(i), `sector %d's ceiling is not above its floor: raise "ceil" (%v) above "floor" (%v)`, i, s.Ceil, s.Floor)
	}
	d.checkTextures(i)
	if s.Light != nil && (*s.Light < 0 || *s.Light > 1 || math.IsNaN(*s.Light) && !d.fromFile) {
		d.report(in(i), `sector %d's "light" is %v: use a number from 0 to 1`, i, *s.Light)
	}
	if s.Light != nil && *s.Light == 1 {
		s.Light = nil
	}
}

// checkPlaces checks the spawns and the things.
func (d *draft) checkPlaces(l *Level) {
	// A place that may be in a misshapen sector gets the benefit of the doubt.
	var doubts []box
	for i, s := range d.Sectors {
		if d.pieces[i] == nil {
			doubts = append(doubts, bounds(slices.Concat(s.Pts, slices.Concat(s.Parts...))))
		}
	}
	check := func(what string, i int, s Spawn, lines []int) {
		at := [2]float64{s.X, s.Z}
		p := Problem{At: [][2]float64{at}}
		if d.fromFile {
			p.Line = lines[i]
		}
		switch {
		case d.fromFile && math.IsNaN(s.X+s.Z+s.Yaw):
		case !finite(s.Yaw):
			d.report(p, "%s %d at %s has the yaw %v: give an angle in radians", what, i, place(at), s.Yaw)
		case len(d.Sectors) > 0 && l.SectorAt(s.X, s.Z) < 0 &&
			!slices.ContainsFunc(doubts, func(b box) bool { return b.holds(s.X, s.Z) }):
			d.report(p, "%s %d at %s is in no sector: move it into one", what, i, place(at))
		}
	}
	for i, s := range d.Spawns {
		check("spawn", i, s, d.spawnLines)
	}
	for i, t := range d.Things {
		check("thing", i, t.Spawn, d.thingLines)
		if t.Kind == "" && !d.fromFile {
			d.report(Problem{At: [][2]float64{{t.X, t.Z}}}, "thing %d has no kind: name what it is", i)
		}
	}
}

type box struct{ x0, z0, x1, z1 float64 }

func (b box) holds(x, z float64) bool { return x >= b.x0 && x <= b.x1 && z >= b.z0 && z <= b.z1 }

// bounds returns the box round a polygon, or the whole plane if the corners
// are too few to say where it is.
func bounds(pts [][2]float64) box {
	if len(pts) < 3 {
		return box{math.Inf(-1), math.Inf(-1), math.Inf(1), math.Inf(1)}
	}
	b := box{pts[0][0], pts[0][1], pts[0][0], pts[0][1]}
	for _, p := range pts {
		b = box{min(b.x0, p[0]), min(b.z0, p[1]), max(b.x1, p[0]), max(b.z1, p[1])}
	}
	return b
}
