package wad

import (
	"errors"
	"math"
	"slices"
	"strconv"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/level/internal/mesh"
	"github.com/tinyfps/tinyfps/level/wad/internal/drawing"
)

// addOutlines adds every sector, so that each keeps the number that its editor shows.
func (c *conversion) addOutlines() (err error) {
	for i := range c.Sectors {
		var polygons [][][2]float64
		for _, piece := range c.pieces[i] {
			pts := make([][2]float64, len(piece))
			for j, e := range piece {
				pts[j] = corner(e.From)
			}
			polygons = append(polygons, pts)
		}
		if polygons == nil {
			c.out.Sectors = append(c.out.Sectors, c.standIn(i))
			c.omitted.empty = append(c.omitted.empty, strconv.Itoa(i))
			continue
		}
		c.out.Sectors = append(c.out.Sectors, level.Sector{Pts: polygons[0], Parts: polygons[1:], Ceil: 1})
	}
	if len(c.omitted.empty) == len(c.Sectors) {
		return errors.New("no sector is closed: draw a room whose lines form a loop")
	}
	if c.bare, err = level.Compile(level.Map{Sectors: c.out.Sectors, Spawns: []level.Spawn{middle(c.out.Sectors[0].Pts)}}); err != nil {
		return err
	}
	c.out.Motion = new(c.bare.Motion())
	c.out.Motion.Step = metres(playerStep)
	return nil
}

// standIn returns a speck outside the map, to take the place of a sector that is left out.
func (c *conversion) standIn(sector int) level.Sector {
	const perRow, pitch, size = 128, 40, 20 // the last two in millimetres
	x, z := c.least[0]-pitch*int64(1+sector%perRow), c.least[1]-pitch*int64(1+sector/perRow)
	return level.Sector{Pts: [][2]float64{corner(mesh.Point{x, z}), corner(mesh.Point{x + size, z}), corner(mesh.Point{x, z + size})}, Ceil: 0.001}
}

// middle returns a place inside a convex polygon.
func middle(pts [][2]float64) (s level.Spawn) {
	for _, p := range pts {
		s.X, s.Z = s.X+p[0]/float64(len(pts)), s.Z+p[1]/float64(len(pts))
	}
	return s
}

// removeControlSectors takes away each closed group of sectors that lends its heights
// or its light to others, unless there is something in it for a player.
func (c *conversion) removeControlSectors() {
	inPlay := make([]bool, len(c.Sectors))
	for _, t := range c.Things {
		if sector := c.sectorAt(t.Vertex); sector != drawing.None && isForPlayers(t) {
			c.flood(sector, inPlay)
		}
	}
	for i := range c.Lines {
		if l := &c.Lines[i]; l.Action().Verb == drawing.TeleportToLine {
			if to := c.Named(l.Action().ID); len(to) > 0 && to[0].Sides[0] != drawing.None {
				c.flood(c.SectorOn(to[0], 0), inPlay)
			}
		}
	}
	seen := slices.Clone(inPlay)
	for i := range c.Lines {
		if l := &c.Lines[i]; l.Controls() && l.Sides[0] != drawing.None {
			c.flood(c.SectorOn(l, 0), seen)
		}
	}
	for i := range c.Sectors {
		if seen[i] && !inPlay[i] {
			c.remove(i)
			c.out.Sectors[i] = c.standIn(i)
		}
	}
}

// flood marks a sector, and all that are joined to it.
func (c *conversion) flood(from int, seen []bool) {
	for next := []int{from}; len(next) > 0; next = next[1:] {
		if sector := next[0]; !seen[sector] {
			seen[sector] = true
			next = append(next, c.Neighbours(sector)...)
		}
	}
}

// addHeights gives the sectors their planes, their light, and what they do to a player.
func (c *conversion) addHeights() {
	const leastGravity, mostGravity = 0.01, 10
	for i := range c.Sectors {
		if c.pieces[i] == nil {
			continue
		}
		s, out := &c.Sectors[i], &c.out.Sectors[i]
		floor, ceil := c.tame(i, s, drawing.Floor), c.tame(i, s, drawing.Ceiling)
		s.Planes = [2]drawing.Plane{floor, ceil}
		pivot := c.tallest(i, floor, ceil)
		out.Floor, out.FloorSlope = tilt(floor, pivot)
		// Doom fills a sector by giving it no height. A millimetre does as well.
		if out.Ceil, out.CeilSlope = tilt(ceil, pivot); out.Ceil <= out.Floor {
			out.Ceil, out.CeilSlope = round(out.Floor+0.001, 3), out.FloorSlope
		}
		out.Light, out.Hazard, out.Gravity = light(s.Light), hazard(s), round(min(max(s.Gravity, leastGravity), mostGravity), 3)
		if s.Special != 0 {
			c.omitted.effects++
		}
	}
}

// tallest returns the corner of a sector at which one plane is furthest above another.
func (c *conversion) tallest(sector int, low, high drawing.Plane) (at mesh.Point) {
	most := math.Inf(-1)
	for p := range c.corners(sector) {
		if room := high.At(vertex(p)) - low.At(vertex(p)); room > most {
			at, most = p, room
		}
	}
	return at
}

// tame returns one of a sector's planes for use over a sector, which may be another. It is
// made level if it is all but upright, or goes out of range there.
func (c *conversion) tame(over int, of *drawing.Sector, which int) drawing.Plane {
	const steepest, furthest = 1000, 16 * drawing.MaxUnits
	plane := of.Planes[which]
	if !plane.Sloped() && math.Abs(plane.Z) <= furthest {
		return plane
	}
	fits := math.Hypot(plane.DX, plane.DY) <= steepest
	for p := range c.corners(over) {
		fits = fits && math.Abs(plane.At(vertex(p))) <= furthest
	}
	if fits {
		return plane
	}
	c.omitted.slopes++
	return drawing.Plane{Z: of.Height(which)}
}
