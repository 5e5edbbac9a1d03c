package wad

import (
	"errors"
	"slices"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/level/wad/internal/drawing"
)

// faintest is the alpha of a slab that its author made invisible.
const faintest = 0.001

// addSlabs makes slabs of the 3D floors.
func (c *conversion) addSlabs() error {
	const maxWork = 1 << 22
	work := 0
	c.extraFloors = c.ExtraFloors()
	for i, floors := range c.extraFloors {
		// One that is neither seen nor felt only changes the light.
		floors = slices.DeleteFunc(floors, func(f *drawing.ExtraFloor) bool {
			return c.pieces[i] == nil || !f.Solid && !f.Liquid && f.Alpha == 0
		})
		c.omitted.slabs += max(len(floors)-level.MaxSlabs, 0)
		c.extraFloors[i] = floors[:min(len(floors), level.MaxSlabs)]
		for range c.corners(i) {
			work += len(c.extraFloors[i])
		}
		if work > maxWork {
			return errors.New("the map's 3D floors have more than 4 million corners in all, which is the limit: remove some")
		}
		for _, f := range c.extraFloors[i] {
			c.out.Sectors[i].Slabs = append(c.out.Sectors[i].Slabs, c.slab(i, f))
		}
	}
	return nil
}

func (c *conversion) slab(sector int, f *drawing.ExtraFloor) level.Slab {
	control := &c.Sectors[f.Control]
	b := level.Slab{Kind: level.Water, Alpha: max(round(f.Alpha, 2), faintest), Hazard: hazard(control)}
	if f.Solid && f.StopsShots {
		b.Kind = level.Solid
	} else if f.Solid {
		b.Kind = level.Grating
	}
	top, bottom := c.tame(sector, control, f.Top), c.tame(sector, control, f.Bottom)
	pivot := c.tallest(sector, bottom, top)
	b.Top, b.TopSlope = tilt(top, pivot)
	if b.Bottom, b.BottomSlope = tilt(bottom, pivot); b.Bottom > b.Top {
		b.Bottom, b.BottomSlope = b.Top, b.TopSlope
	}
	// EDGE's liquids are a surface alone, and all that is under it is in them.
	if f.Liquid && f.Top == f.Bottom {
		floor := c.Sectors[sector].Planes[drawing.Floor]
		b.Bottom, b.BottomSlope = min(b.Top, metres(floor.At(vertex(c.tallest(sector, floor, drawing.Plane{}))))), level.Slope{}
	}
	if f.Lights && control.Light != c.Sectors[sector].Light {
		b.Light = light(control.Light)
	}
	return b
}

// paintSlabs gives a sector's slabs the textures of their control sectors.
func (c *conversion) paintSlabs(sector int) {
	out := &c.out.Sectors[sector]
	for k, f := range c.extraFloors[sector] {
		if b := &out.Slabs[k]; f.Alpha > 0 {
			control := &c.Sectors[f.Control]
			b.TopTexture, b.BottomTexture = c.flat(control.Flat(f.Top), level.Tile), c.flat(control.Flat(f.Bottom), level.Stone)
			b.SideTexture = c.wallTexture(f.Sides, b.TopTexture)
		}
	}
}

// addBridges makes an unseen slab of each bridge thing, in the sectors under its middle and its corners.
func (c *conversion) addBridges(wanted bool) {
	const largest = 512
	for _, t := range c.Things {
		size, isBridge := bridges[t.Kind]
		if !isBridge {
			continue
		}
		for i, given := range t.Args[:2] {
			if t.Kind == customBridge && given > 0 {
				size[i] = float64(min(given, largest))
			}
		}
		sector := c.sectorAt(t.Vertex)
		if !wanted || sector == drawing.None {
			c.omitted.slabs++
			continue
		}
		bottom := c.Sectors[sector].Planes[drawing.Floor].At(t.Vertex) + t.Height
		b := level.Slab{Bottom: metres(bottom), Top: metres(bottom + size[1]), Kind: level.Grating, Alpha: faintest}
		var under []int
		for _, way := range [][2]float64{{-1, -1}, {-1, 1}, {1, 1}, {1, -1}} {
			out := func(by float64) drawing.Vertex { return drawing.Vertex{X: t.X + way[0]*by, Y: t.Y + way[1]*by} }
			b.Pts, under = append(b.Pts, corner(point(out(size[0])))), append(under, c.sectorAt(out(size[0]-0.5)))
		}
		for _, i := range slices.Compact(slices.Sorted(slices.Values(append(under, sector)))) {
			if i != drawing.None && len(c.out.Sectors[i].Slabs) < level.MaxSlabs {
				c.out.Sectors[i].Slabs = append(c.out.Sectors[i].Slabs, b)
			}
		}
	}
}
