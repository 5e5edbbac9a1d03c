// Package leveltest generates difficult maps for property tests. The same random numbers give the same
// map on every machine.
package leveltest

import (
	"math/rand/v2"
	"slices"

	"github.com/tinyfps/tinyfps/level"
)

// Tag is the tag of at least one sector in every generated map, for a test to move or lock.
const Tag = "moved"

const side = 6 // cells

// Below returns a random number from 0 up to limit, which is the same on every processor. The
// conversion rounds the product, so that arm64 and GOAMD64=v3 cannot fuse it with a later addition.
func Below(r *rand.Rand, limit float64) float64 { return float64(limit * r.Float64()) }

// Flat returns an irregular grid of small polygons, about 20 m wide and starting at (origin, origin).
// It has holes, doors, lifts, pads and teleporters. The cells on its diagonal are plain, and each has
// a spawn.
func Flat(r *rand.Rand, origin float64) (m level.Map) {
	size := 2.5 + Below(r, 2)
	near := func(line int) float64 { return origin + float64(size*(float64(line)+Below(r, 0.45))) }
	var corners [side + 1][side + 1][2]float64
	for x := range corners {
		for z := range corners[x] {
			corners[x][z] = [2]float64{near(x), near(z)}
		}
	}
	for i := range side {
		a, b := corners[i][i], corners[i+1][i+1]
		m.Spawns = append(m.Spawns, level.Spawn{X: (a[0] + b[0]) / 2, Z: (a[1] + b[1]) / 2, Yaw: float64(i)})
	}
	for x := range side {
		for z := range side {
			quad := [][2]float64{corners[x][z], corners[x+1][z], corners[x+1][z+1], corners[x][z+1]}
			switch {
			case x == z:
				m.Sectors = append(m.Sectors, level.Sector{Pts: quad, Floor: 0.25 * float64(r.IntN(3)), Ceil: 6})
			case x == 0 && z == 1:
				m.Sectors = append(m.Sectors, level.Sector{Pts: quad, Ceil: 5, Tag: Tag})
			case r.IntN(4) == 0: // one with a notch, which is not convex
				middle := [2]float64{(quad[0][0] + quad[2][0]) / 2, (quad[0][1] + quad[2][1]) / 2}
				middle[0] -= size / 8
				m.Sectors = furnish(m.Sectors, r, m.Spawns, append(quad[:4:4], middle))
				m.Sectors = furnish(m.Sectors, r, m.Spawns, [][2]float64{quad[3], quad[0], middle})
			case r.IntN(2) == 0:
				m.Sectors = furnish(m.Sectors, r, m.Spawns, quad)
			default:
				m.Sectors = furnish(m.Sectors, r, m.Spawns, quad[:3])
				m.Sectors = furnish(m.Sectors, r, m.Spawns, [][2]float64{quad[2], quad[3], quad[0]})
			}
		}
	}
	return m
}

// furnish adds a sector of some kind, or leaves a hole.
func furnish(sectors []level.Sector, r *rand.Rand, spawns []level.Spawn, pts [][2]float64) []level.Sector {
	s := level.Sector{Pts: slices.Clone(pts), Floor: Below(r, Below(r, 1.5))}
	s.Ceil = s.Floor + 1.5 + Below(r, 4)
	if r.IntN(8) == 0 {
		s.Tag = Tag
	}
	switch to := &spawns[r.IntN(len(spawns))]; r.IntN(24) {
	case 0, 1, 2:
		return sectors
	case 3, 4, 5:
		s.Door = &level.Door{Speed: 1 + Below(r, 10), Wait: 0.5 + r.Float64()}
	case 6, 7, 8, 9:
		s.Lift = &level.Lift{To: s.Ceil - Below(r, 7), Speed: 1 + Below(r, 10), Wait: 0.5}
	case 10:
		s.Pad = &level.Vec{X: Below(r, 20) - 10, Y: Below(r, 15), Z: Below(r, 20) - 10}
	case 11:
		s.Teleport = to
	case 12:
		s.Marks = []level.Mark{{From: pts[0], To: pts[1], Teleport: to}}
	case 13, 14:
		s.Marks = []level.Mark{{From: pts[1], To: pts[2], Block: true}}
	}
	return append(sectors, s)
}
