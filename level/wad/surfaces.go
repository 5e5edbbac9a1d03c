package wad

import (
	"math"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/level/internal/mesh"
	"github.com/tinyfps/tinyfps/level/wad/internal/drawing"
)

// addSurfaces adds the textures, and all that lines do to those who cross them.
func (c *conversion) addSurfaces() {
	outdoors := false
	for i, s := range c.Sectors {
		if c.pieces[i] == nil {
			continue
		}
		out := &c.out.Sectors[i]
		out.FloorTexture, out.CeilTexture = c.flat(s.FloorFlat, level.Tile), c.flat(s.CeilFlat, level.Stone)
		outdoors = outdoors || s.CeilFlat == drawing.SkyFlat || s.FloorFlat == drawing.SkyFlat
		for e := range c.edges(i) {
			m := c.mark(i, e)
			if m == (level.Mark{}) {
				continue
			}
			m.From, m.To = corner(e.From), corner(e.To)
			// Where the author left a wall blank, it looks like one near it.
			if out.Marks = append(out.Marks, m); m.Wall != nil {
				out.WallTexture = m.Wall.Texture
			}
		}
		c.paintSlabs(i)
	}
	if name := skyName(c.name); outdoors {
		if p, _ := c.gallery.Picture(name, false); p != nil {
			c.out.Sky = c.image("walls/", name, p)
		}
	}
	// Doom's art has its lamps painted on. Ours make a bare map look better.
	c.out.NoLamps = len(c.out.Textures) > 0
}

// mark returns what the lines on an edge of a sector make of it, without its ends.
func (c *conversion) mark(sector int, e mesh.Edge) (m level.Mark) {
	beyond := c.beyond(e)
	m.Block = beyond != drawing.None && c.blocks(e)
	for l, which := range c.linesOn(e) {
		if which == 0 && beyond != drawing.None {
			if to, ok := c.teleports[l]; ok {
				m.Teleport = &to
			}
		}
		if l.Sides[which] == drawing.None {
			continue
		}
		w := wall{c, l, c.Sides[l.Sides[which]], sector, e, point(c.Vertices[l.Ends[which]]).Distance(e.From) / millimetresPerUnit}
		if beyond == drawing.None {
			m.Wall = w.solid()
			continue
		}
		m.Wall, m.Upper, m.Screen = w.lower(beyond), w.upper(beyond), w.screen(beyond)
		if l.SolidMiddle && !m.Block {
			m.Rail = w.rail(beyond)
		}
	}
	return m
}

// A wall is the part of one side of a line that is on one edge.
type wall struct {
	c *conversion
	*drawing.Line
	side   drawing.Side
	sector int
	edge   mesh.Edge
	along  float64 // units from the left end of the line to that of the edge
}

func (w wall) solid() *level.Paint {
	s := w.c.Sectors[w.sector]
	if w.IsHorizon() && s.CeilFlat == drawing.SkyFlat {
		return &level.Paint{Texture: level.Sky}
	}
	if w.LowerUnpegged {
		return w.paint(w.side.Middle, s.Floor)
	}
	return w.paint(w.side.Middle, s.Ceil)
}

func (w wall) lower(beyond int) *level.Paint {
	s, next := w.c.Sectors[w.sector], w.c.Sectors[beyond]
	switch {
	case !w.isAbove(next.Planes[drawing.Floor], s.Planes[drawing.Floor]) && !w.moves(beyond):
		return nil
	case w.LowerUnpegged && s.CeilFlat == drawing.SkyFlat && next.CeilFlat == drawing.SkyFlat:
		return w.paint(w.side.Lower, next.Ceil) // as Doom does under an open sky
	case w.LowerUnpegged:
		return w.paint(w.side.Lower, s.Ceil)
	}
	return w.paint(w.side.Lower, next.Floor)
}

func (w wall) upper(beyond int) *level.Paint {
	s, next := w.c.Sectors[w.sector], w.c.Sectors[beyond]
	// Doom has a door shut and we have it open, so its texture has risen with it.
	risen := w.c.raised[beyond]
	switch {
	case !w.isAbove(s.Planes[drawing.Ceiling], next.Planes[drawing.Ceiling]) && !w.moves(beyond):
		return nil
	case w.UpperUnpegged:
		return w.paint(w.side.Upper, s.Ceil+risen)
	}
	return w.paint(w.side.Upper, next.Ceil+risen)
}

// isAbove reports whether one plane is above another at either end of the edge.
func (w wall) isAbove(high, low drawing.Plane) bool {
	const hair = 0.01
	from, to := vertex(w.edge.From), vertex(w.edge.To)
	return high.At(from) > low.At(from)+hair || high.At(to) > low.At(to)+hair
}

// moves reports whether a step or a lintel may come into sight later.
func (w wall) moves(beyond int) bool {
	own, next := &w.c.out.Sectors[w.sector], &w.c.out.Sectors[beyond]
	return own != next && (own.Tag != "" || next.Tag != "" || own.Lift != nil || next.Lift != nil)
}

func (w wall) screen(beyond int) *level.Paint {
	t := w.side.Middle
	p := w.paint(t, 0)
	if p != nil {
		p.Offset[1] = metres(w.middleBottom(beyond, t, w.c.look(t.Name, false).height) - w.base())
	}
	return p
}

// middleBottom returns the height of the lower edge of a texture in the opening.
func (w wall) middleBottom(beyond int, t drawing.WallTexture, height float64) float64 {
	s, next := w.c.Sectors[w.sector], w.c.Sectors[beyond]
	bottom := min(s.Ceil, next.Ceil) - height
	if w.LowerUnpegged {
		bottom = max(s.Floor, next.Floor)
	}
	return min(max(bottom+t.Y, -2*drawing.MaxUnits), 2*drawing.MaxUnits)
}

// rail returns the heights of a middle texture that is solid. The one on the front counts for both sides.
func (w wall) rail(beyond int) *[2]float64 {
	const unknownHeight = 64
	t, height := w.c.Sides[w.Sides[0]].Middle, float64(unknownHeight)
	if t.Name == "" || t.Name == "-" {
		return nil
	}
	if l := w.c.look(t.Name, false); l != nil {
		height = l.height
	}
	bottom := w.middleBottom(beyond, t, height)
	return &[2]float64{metres(bottom), metres(bottom + height)}
}

// base returns the height in units from which a level places the sector's wall textures.
func (w wall) base() float64 { return units(w.c.out.Sectors[w.sector].Floor) }

// paint places a texture so that two copies of it meet at the height of seam.
func (w wall) paint(t drawing.WallTexture, seam float64) *level.Paint {
	l := w.c.look(t.Name, false)
	if l == nil {
		return nil
	}
	right, up := -t.X-w.along, seam+t.Y-w.base()
	return &level.Paint{Texture: l.texture, Offset: [2]float64{metres(math.Mod(right, l.width)), metres(math.Mod(up, l.height))}}
}
