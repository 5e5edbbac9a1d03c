package leveltest

import (
	"math/rand/v2"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/level/internal/geom"
)

// Shaped is like [Flat], with slopes, slabs and rails. Some slopes continue across sectors, some are
// too steep to walk on, and some cross their ceilings. Slabs may be thin, sloped, transparent or
// moving, and may overlap each other and the floor. One spawn is on a slab.
func Shaped(r *rand.Rand, origin float64) level.Map {
	m := Flat(r, origin)
	hills, roughness := map[[2]float64]float64{}, Below(r, 5)
	hill := func(p [2]float64) level.Vec {
		if _, known := hills[p]; !known {
			hills[p] = Below(r, roughness) - roughness/2
		}
		return level.Vec{X: p[0], Y: hills[p], Z: p[1]}
	}
	plain := 0
	for i := range m.Sectors {
		s := &m.Sectors[i]
		if s.Ceil == 6 { // It has a spawn.
			if plain++; plain == 3 {
				s.Slabs, m.Spawns[2].Y = []level.Slab{{Top: 3, Bottom: 2.75}}, 3
			}
			continue
		}
		if s.Door == nil && r.IntN(2) == 0 {
			s.Ceil += 4
		}
		if s.Door == nil && s.Lift == nil && r.IntN(3) > 0 {
			floor, _ := geom.PlaneThrough(hill(s.Pts[0]), hill(s.Pts[1]), hill(s.Pts[2]))
			s.Floor, s.FloorSlope, s.Ceil = floor.Height, floor.Slope, floor.Height+s.Ceil-s.Floor
		} else {
			s.FloorSlope = tilt(r, s.Pts[0])
		}
		s.CeilSlope = tilt(r, s.Pts[0])
		for range r.IntN(4) {
			s.Slabs = append(s.Slabs, slab(r, s))
		}
		if low := s.Floor + Below(r, 3) - 1; r.IntN(6) == 0 {
			s.Marks = append(s.Marks, level.Mark{From: s.Pts[2], To: s.Pts[3%len(s.Pts)], Rail: &[2]float64{low, low + Below(r, 1.5)}})
		}
		if r.IntN(10) == 0 {
			s.Gravity = 0.25 + Below(r, 2)
		}
	}
	return m
}

// tilt is mostly level, and now and then steep.
func tilt(r *rand.Rand, about [2]float64) level.Slope {
	most := [...]float64{0, 0, 0, 0, 0.3, 0.8, 3}[r.IntN(7)]
	return level.Slope{X: about[0], Z: about[1], DX: Below(r, 2*most) - most, DZ: Below(r, 2*most) - most}
}

func slab(r *rand.Rand, s *level.Sector) level.Slab {
	b := level.Slab{Top: s.Floor + Below(r, 4.5) - 0.5, TopSlope: tilt(r, s.Pts[0])}
	b.Bottom, b.BottomSlope = b.Top-[...]float64{0, 0.01, 0.25, 1}[r.IntN(4)], b.TopSlope
	if r.IntN(4) == 0 {
		b.BottomSlope = tilt(r, s.Pts[0])
	}
	b.Kind = [...]level.SlabKind{level.Solid, level.Solid, level.Solid, level.Grating, level.Water}[r.IntN(5)]
	switch r.IntN(8) {
	case 0, 1:
		b.Lift = &level.Lift{To: b.Top + Below(r, 6) - 3, Speed: 1 + Below(r, 10), Wait: 0.5}
	case 2:
		b.Tag = Tag
	case 3:
		if b.Kind != level.Water {
			b.Pad = &level.Vec{X: 2, Y: 7, Z: -3}
		}
	}
	if r.IntN(3) == 0 { // It covers the corner between the first two sides, and overhangs them.
		a, corner, c := s.Pts[0], s.Pts[1], s.Pts[2]
		at := func(u, v float64) (p [2]float64) {
			for k := range p {
				p[k] = corner[k] + float64(u*(a[k]-corner[k])) + float64(v*(c[k]-corner[k]))
			}
			return p
		}
		// The sizes are in steps, so that no two outlines almost meet.
		u, v := float64(2+r.IntN(3))/11, float64(2+r.IntN(3))/11
		b.Pts = [][2]float64{at(-0.1, -0.1), at(u, -0.1), at(u, v), at(-0.1, v)}
	}
	return b
}
