package wad

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"testing/fstest"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/level/internal/mesh"
)

var unsafeInFile = regexp.MustCompile(`[^A-Z0-9_-]`)

// image adds a picture to the map's images, and returns its file name.
func (c *conversion) image(folder, name string, p *picture) string {
	file := folder + unsafeInFile.ReplaceAllStringFunc(name, func(s string) string { return fmt.Sprintf("~%X", s) }) + ".png"
	c.images[file] = &fstest.MapFile{Data: p.png, Mode: 0o444}
	return file
}

// look returns nil for a texture that is blank or missing.
func (c *conversion) look(name string, flat bool) *look {
	key := lookKey{name, flat}
	if l, known := c.looks[key]; known || name == "" || name == "-" {
		return l
	}
	c.looks[key] = nil
	p := c.gallery.picture(name, flat)
	if p == nil || len(c.out.Textures) == level.MaxTextures {
		c.omitted.textures = append(c.omitted.textures, name)
		return nil
	}
	folder, l := "walls/", &look{width: float64(p.width), height: float64(p.height)}
	if flat {
		folder = "flats/"
	}
	l.texture = c.out.AddTexture(level.Image{File: c.image(folder, name, p), Scale: [2]float64{metres(l.width), metres(l.height)}})
	c.looks[key] = l
	return l
}

const skyFlat = "F_SKY1"

func (c *conversion) flat(name string, otherwise level.Texture) level.Texture {
	if name == skyFlat {
		return level.Sky
	}
	if l := c.look(name, true); l != nil {
		return l.texture
	}
	return otherwise
}

// skyName returns the texture that Doom shows for the sky of a map.
func skyName(name string) string {
	var episode, number int
	if _, err := fmt.Sscanf(name, "E%dM%d", &episode, &number); err == nil {
		return "SKY" + strconv.Itoa(episode)
	}
	switch _, err := fmt.Sscanf(name, "MAP%d", &number); {
	case err != nil || number < 12:
		return "SKY1"
	case number < 21:
		return "SKY2"
	}
	return "SKY3"
}

// addSurfaces adds the textures, and all that lines do to those who cross them.
func (c *conversion) addSurfaces() {
	outdoors := false
	for i, s := range c.sectors {
		if c.pieces[i] == nil {
			continue
		}
		out := &c.out.Sectors[i]
		out.FloorTexture, out.CeilTexture = c.flat(s.floorFlat, level.Tile), c.flat(s.ceilFlat, level.Stone)
		outdoors = outdoors || s.ceilFlat == skyFlat || s.floorFlat == skyFlat
		for _, piece := range c.pieces[i] {
			for _, e := range piece {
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
		}
	}
	if name := skyName(c.name); outdoors {
		if p := c.gallery.picture(name, false); p != nil {
			c.out.Sky = c.image("walls/", name, p)
		}
	}
	// Doom's art has its lamps painted on. Ours make a bare map look better.
	c.out.NoLamps = len(c.out.Textures) > 0
}

// mark returns what the lines on an edge of a sector make of it, without its ends.
func (c *conversion) mark(sector int, e mesh.Edge) (m level.Mark) {
	beyond := c.beyond(e)
	m.Block = beyond != none && c.blocks(e)
	for l, which := range c.linesOn(e) {
		if a, _ := c.action(l); a == teleport && which == 0 && beyond != none {
			if to, ok := c.arrivals[c.arrival(l)]; ok {
				m.Teleport = &to
			}
		}
		if l.sides[which] == none {
			continue
		}
		w := wall{c, l, c.sides[l.sides[which]], sector, c.vertices[l.ends[which]].point().Distance(e.From) / millimetresPerUnit}
		if beyond == none {
			m.Wall = w.solid()
		} else {
			m.Wall, m.Upper, m.Screen = w.lower(beyond), w.upper(beyond), w.screen(beyond)
		}
	}
	return m
}

// A wall is the part of one side of a line that is on one edge.
type wall struct {
	c *conversion
	*line
	side   side
	sector int
	along  float64 // units from the left end of the line to that of the edge
}

func (w wall) solid() *level.Paint {
	s := w.c.sectors[w.sector]
	if w.lowerUnpegged {
		return w.paint(w.side.middle, s.floor)
	}
	return w.paint(w.side.middle, s.ceil)
}

func (w wall) lower(beyond int) *level.Paint {
	s, next := w.c.sectors[w.sector], w.c.sectors[beyond]
	switch {
	case next.floor <= s.floor && !w.moves(beyond):
		return nil
	case w.lowerUnpegged && s.ceilFlat == skyFlat && next.ceilFlat == skyFlat:
		return w.paint(w.side.lower, next.ceil) // as Doom does under an open sky
	case w.lowerUnpegged:
		return w.paint(w.side.lower, s.ceil)
	}
	return w.paint(w.side.lower, next.floor)
}

func (w wall) upper(beyond int) *level.Paint {
	s, next := w.c.sectors[w.sector], w.c.sectors[beyond]
	// Doom has a door shut and we have it open, so its texture has risen with it.
	risen := w.c.out.Sectors[beyond].Ceil*1000/millimetresPerUnit - next.ceil
	switch {
	case next.ceil >= s.ceil && !w.moves(beyond):
		return nil
	case w.upperUnpegged:
		return w.paint(w.side.upper, s.ceil+risen)
	}
	return w.paint(w.side.upper, next.ceil+risen)
}

// moves reports whether a step or a lintel may come into sight later.
func (w wall) moves(beyond int) bool {
	own, next := &w.c.out.Sectors[w.sector], &w.c.out.Sectors[beyond]
	return own != next && (own.Tag != "" || next.Tag != "" || own.Lift != nil || next.Lift != nil)
}

func (w wall) screen(beyond int) *level.Paint {
	s, next, t := w.c.sectors[w.sector], w.c.sectors[beyond], w.side.middle
	p := w.paint(t, 0)
	if p == nil {
		return nil
	}
	bottom := min(s.ceil, next.ceil) - w.c.look(t.name, false).height
	if w.lowerUnpegged {
		bottom = max(s.floor, next.floor)
	}
	p.Offset[1] = metres(min(max(bottom+t.y-s.floor, -2*maxUnits), 2*maxUnits))
	return p
}

// paint places a texture so that two copies of it meet at the height of seam.
func (w wall) paint(t wallTexture, seam float64) *level.Paint {
	l := w.c.look(t.name, false)
	if l == nil {
		return nil
	}
	right, up := -t.x-w.along, seam+t.y-w.c.sectors[w.sector].floor
	return &level.Paint{Texture: l.texture, Offset: [2]float64{metres(math.Mod(right, l.width)), metres(math.Mod(up, l.height))}}
}
