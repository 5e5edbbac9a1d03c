package compile

import (
	"math"
	"slices"

	"github.com/tinyfps/tinyfps/level/internal/geom"
	"github.com/tinyfps/tinyfps/level/internal/mapfile"
)

// checkSurfaces checks sector i's heights, textures and light.
func (d *draft) checkSurfaces(i int) {
	s := &d.Sectors[i]
	switch {
	case d.FromFile && math.IsNaN(s.Floor+s.Ceil):
	case !geom.InRange(s.Floor) || !geom.InRange(s.Ceil):
		d.Report(mapfile.In(i), "sector %d's floor (%v) or ceiling (%v) is out of range: keep heights within ±%d m", i, s.Floor, s.Ceil, geom.MaxCoordinate)
	case s.Ceil <= s.Floor:
		d.Report(mapfile.In(i), `sector %d's ceiling is not above its floor: raise "ceil" (%v) above "floor" (%v)`, i, s.Ceil, s.Floor)
	}
	d.checkTextures(i)
	d.checkLight(item{sector: i}, s.Light)
	if s.Light != nil && *s.Light == 1 {
		s.Light = nil
	}
}

func (d *draft) checkLight(it item, light *float64) {
	if light != nil && !geom.Within(*light, 0, 1) {
		d.invalid(it, "light", "is %v: use a number from 0 to 1", *light)
	}
}

// checkPlaces checks the spawns and the things.
func (d *draft) checkPlaces(g *geom.Geometry) {
	// A place that may be in a misshapen sector gets the benefit of the doubt.
	var doubts []box
	for i, s := range d.Sectors {
		if d.pieces[i] == nil {
			doubts = append(doubts, bounds(slices.Concat(s.Pts, slices.Concat(s.Parts...))))
		}
	}
	check := func(what string, i int, s geom.Spawn, lines []int) {
		at := [2]float64{s.X, s.Z}
		p := mapfile.Problem{At: [][2]float64{at}}
		if d.FromFile {
			p.Line = lines[i]
		}
		switch sector, _ := g.Find(s.X, s.Z); {
		case d.FromFile && math.IsNaN(s.X+s.Z+s.Yaw):
		case !geom.Finite(s.Yaw):
			d.Report(p, "%s %d at %s has the yaw %v: give an angle in radians", what, i, place(at), s.Yaw)
		case !geom.InRange(s.Y):
			d.Report(p, "%s %d at %s has the height %v: keep heights within ±%d m", what, i, place(at), s.Y, geom.MaxCoordinate)
		case len(d.Sectors) > 0 && sector < 0 &&
			!slices.ContainsFunc(doubts, func(b box) bool { return s.X >= b.x0 && s.X <= b.x1 && s.Z >= b.z0 && s.Z <= b.z1 }):
			d.Report(p, "%s %d at %s is in no sector: move it into one", what, i, place(at))
		}
	}
	for i, s := range d.Spawns {
		check("spawn", i, s, d.SpawnLines)
	}
	for i, t := range d.Things {
		check("thing", i, t.Spawn, d.ThingLines)
		if t.Kind == "" && !d.FromFile {
			d.Report(mapfile.Problem{At: [][2]float64{{t.X, t.Z}}}, `thing %d has no kind: give it one, such as "flag"`, i)
		}
	}
}

type box struct{ x0, z0, x1, z1 float64 }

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
