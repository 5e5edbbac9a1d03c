package drawing

import (
	"errors"
	"fmt"
	"slices"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/level/wad/internal/archive"
)

// Read reads the lumps that follow a map's name.
func Read(lumps []archive.Lump) (*Drawing, error) {
	d := &Drawing{heights: [2]map[Vertex]float64{{}, {}}}
	var err error
	if lumps[0].Name == "TEXTMAP" {
		err = d.readText(lumps[0].Data)
	} else {
		err = d.readBinary(lumps)
	}
	if err != nil {
		return nil, err
	}
	return d, d.mend()
}

// mend brings every number into range, so that nothing later has to check it. Engines
// play a map with a few bad records, so only one with many is refused.
func (d *Drawing) mend() error {
	switch {
	case len(d.Sectors) > level.MaxSectors:
		return fmt.Errorf("the map has more than %d sectors, which is the limit: remove some", level.MaxSectors)
	case len(d.Sectors) == 0 || len(d.Lines) == 0:
		return errors.New("the map has no sectors: draw a room")
	}
	var sound []Line
	for i, l := range d.Lines {
		if d.mendLine(i, &l) {
			sound = append(sound, l)
		}
	}
	if 2*len(sound) <= len(d.Lines) {
		return fmt.Errorf("at least half of the linedefs are invalid (first problem: %s): check the map in an editor and save it again", d.Oddities[0])
	}
	d.Lines = sound
	for i := range d.Sectors {
		if s := &d.Sectors[i]; !inRange(s.Floor, s.Ceil) {
			d.odd("sector %d has a height beyond ±%d units", i, MaxUnits)
			s.Floor, s.Ceil = min(max(s.Floor, -MaxUnits), MaxUnits), min(max(s.Ceil, -MaxUnits), MaxUnits)
			s.Planes = [2]Plane{{Z: s.Floor}, {Z: s.Ceil}}
		}
	}
	d.Things = slices.DeleteFunc(d.Things, func(t Thing) bool {
		if inRange(t.X, t.Y) && inRange(t.Height, 0) {
			return false
		}
		d.odd("a thing of type %d is not within ±%d units", t.Kind, MaxUnits)
		return true
	})
	return nil
}

// mendLine takes a line's bad sides away, and reports whether anything of it is left.
func (d *Drawing) mendLine(i int, l *Line) bool {
	for _, v := range l.Ends {
		if v < 0 || v >= len(d.Vertices) {
			d.odd("linedef %d uses vertex %d, but the map has %d vertices", i, v, len(d.Vertices))
			return false
		}
		if at := d.Vertices[v]; !inRange(at.X, at.Y) {
			d.odd("linedef %d uses vertex %d, which is not within ±%d units", i, v, MaxUnits)
			return false
		}
	}
	if l.Sides == [2]int{None, None} {
		d.odd("linedef %d has no sidedef", i)
	}
	for which, s := range l.Sides {
		switch {
		case s == None:
		case s < 0 || s >= len(d.Sides):
			d.odd("linedef %d uses sidedef %d, but the map has %d sidedefs", i, s, len(d.Sides))
			l.Sides[which] = None
		case d.Sides[s].Sector < 0 || d.Sides[s].Sector >= len(d.Sectors):
			d.odd("sidedef %d uses sector %d, but the map has %d sectors", s, d.Sides[s].Sector, len(d.Sectors))
			l.Sides[which] = None
		}
	}
	return l.Sides != [2]int{None, None}
}
