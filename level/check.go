package level

import (
	"math"
	"slices"
)

func inRange(v float64) bool { return math.Abs(v) <= MaxCoordinate }

func distance(p, q [2]float64) float64 { return math.Hypot(p[0]-q[0], p[1]-q[1]) }

// checkShape reports whether sector i is a convex polygon. It drops repeated
// corners, and turns the rest the way that gives a positive area.
func (d *draft) checkShape(i int) bool {
	s := &d.Sectors[i]
	if d.fromFile && s.Pts == nil {
		return false
	}
	for _, p := range s.Pts {
		if !inRange(p[0]) || !inRange(p[1]) {
			d.report(in(i), "sector %d's corner %s is out of range: keep coordinates within ±%d m", i, place(p), MaxCoordinate)
			return false
		}
	}
	s.Pts = withoutRepeats(s.Pts)
	if len(s.Pts) < 3 {
		d.report(in(i, s.Pts...), "sector %d has fewer than 3 different corners: add some", i)
		return false
	}

	// straight is the angle that rounding may put in a straight line.
	const straight = 1e-9
	total := 0.0
	for j, p := range s.Pts {
		angle := bend(s.Pts, j)
		if math.Abs(angle) > math.Pi-straight {
			d.report(in(i, p), "sector %d doubles back on itself at %s: list its corners in order round an area", i, place(p))
			return false
		}
		total += angle
	}
	switch math.Round(total / (2 * math.Pi)) {
	case 1:
	case -1:
		slices.Reverse(s.Pts)
	default:
		d.report(in(i, s.Pts[0]), "sector %d, with a corner at %s, crosses itself: list its corners in order round it", i, place(s.Pts[0]))
		return false
	}
	for j, p := range s.Pts {
		switch angle := bend(s.Pts, j); {
		case angle < -0.02:
			d.report(in(i, p), "sector %d is not convex at %s: split it", i, place(p))
		case angle < -straight:
			d.report(in(i, p), "sector %d is not convex at %s, by %.2g°: put the corner in line with its neighbours, or split it",
				i, place(p), -angle*180/math.Pi)
		default:
			continue
		}
		return false
	}
	return true
}

func withoutRepeats(pts [][2]float64) [][2]float64 {
	kept := pts[:0]
	for _, p := range pts {
		if len(kept) == 0 || distance(p, kept[len(kept)-1]) > hair {
			kept = append(kept, p)
		}
	}
	for len(kept) > 1 && distance(kept[0], kept[len(kept)-1]) <= hair {
		kept = kept[:len(kept)-1]
	}
	return kept
}

// bend returns the angle by which a polygon turns at corner i.
func bend(pts [][2]float64, i int) float64 {
	a, b, c := pts[(i+len(pts)-1)%len(pts)], pts[i], pts[(i+1)%len(pts)]
	ux, uz, vx, vz := b[0]-a[0], b[1]-a[1], c[0]-b[0], c[1]-b[1]
	return math.Atan2(cross(ux, uz, vx, vz), float64(ux*vx)+float64(uz*vz))
}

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
	for _, t := range []Texture{s.FloorTexture, s.WallTexture, s.CeilTexture} {
		if !t.known() {
			d.report(in(i), "sector %d has the unknown texture %d: %s", i, t, textureCure)
		}
	}
	if s.Light != nil && (*s.Light < 0 || *s.Light > 1 || math.IsNaN(*s.Light) && !d.fromFile) {
		d.report(in(i), `sector %d's "light" is %v: use a number from 0 to 1`, i, *s.Light)
	}
	if s.Light != nil && *s.Light == 1 {
		s.Light = nil
	}
}

const textureCure = "use brick, tile, lava or stone, or 0 to 3"

func (d *draft) checkSpawns(l *Level, sound []bool) {
	// A spawn that may be in a misshapen sector gets the benefit of the doubt.
	var doubts []box
	for i, s := range d.Sectors {
		if !sound[i] {
			doubts = append(doubts, bounds(s.Pts))
		}
	}
	for i, s := range d.Spawns {
		at := [2]float64{s.X, s.Z}
		p := Problem{At: [][2]float64{at}}
		if d.fromFile {
			p.Line = d.spawnLines[i]
		}
		switch {
		case d.fromFile && math.IsNaN(s.X+s.Z+s.Yaw):
		case !finite(s.Yaw):
			d.report(p, "spawn %d at %s has the yaw %v: give an angle in radians", i, place(at), s.Yaw)
		case len(d.Sectors) > 0 && l.SectorAt(s.X, s.Z) < 0 &&
			!slices.ContainsFunc(doubts, func(b box) bool { return b.holds(s.X, s.Z) }):
			d.report(p, "spawn %d at %s is in no sector: move it into one", i, place(at))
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
