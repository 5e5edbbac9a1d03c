// Package wad turns Doom maps, as Ultimate Doom Builder, SLADE and Eureka save
// them, into levels with their art.
//
// It reads Doom's binary format and UDMF, and works from lines and sectors, so
// a map needs no nodes. One unit is 0.032 m, with x = X and z = -Y.
// docs/editors.md says what becomes of each feature, and gives the limits.
package wad

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"strconv"
	"testing/fstest"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/level/internal/mesh"
)

// A Map is one of a WAD's maps, ready to play.
type Map struct {
	Name  string // such as MAP01, in upper case
	Level *level.Level
	// Art has a PNG file for each of the level's [level.Level.Images], and no
	// other. It goes in the page's Config.Art.
	Art fs.FS
	// Warning sums up what was left out, if anything.
	Warning string
}

// Map converts the map of that name, or the first if name is empty. Textures
// that f lacks come from art, which may be nil. The error wraps a [*level.Error] if
// the map was read, but makes no sound level.
func (f *File) Map(name string, art *File) (*Map, error) {
	d, err := f.drawing(name)
	if err != nil {
		return nil, fmt.Errorf("wad: %w", err)
	}
	files := []*File{f}
	if art != nil {
		files = append(files, art)
	}
	c := &conversion{drawing: d, gallery: newGallery(files...), images: fstest.MapFS{}, looks: map[lookKey]*look{}}
	l, err := c.convert()
	if err != nil {
		return nil, fmt.Errorf("wad: %s: %w", d.name, err)
	}
	return &Map{Name: d.name, Level: l, Art: c.images, Warning: c.omitted.String()}, nil
}

func (c *conversion) convert() (*level.Level, error) {
	var err error
	if c.floorPlan, err = trace(c.drawing); err != nil {
		return nil, err
	}
	if c.addSectors(); len(c.omitted.empty) == len(c.sectors) {
		return nil, errors.New("no sector is closed: draw a room")
	}
	// The bare sectors make a level of their own, which says where things are.
	bare, err := level.Compile(level.Map{Sectors: c.out.Sectors, Spawns: []level.Spawn{middle(c.out.Sectors[0].Pts)}})
	if err != nil {
		return nil, err
	}
	if c.addThings(bare); len(c.out.Spawns) == 0 {
		return nil, errors.New("there is nowhere to start: put a deathmatch start or a player start inside a sector")
	}
	c.addMovers()
	c.addSurfaces()
	motion := bare.Motion()
	motion.Step = metres(playerStep)
	c.out.Motion = &motion
	c.addGutterPads(motion)
	c.omitted.slopes, c.omitted.transforms = c.slopes, c.transforms
	return level.Compile(c.out)
}

// addSectors adds them all, so that each keeps the number that its editor shows.
func (c *conversion) addSectors() {
	for i, s := range c.sectors {
		var polygons [][][2]float64
		for _, piece := range c.pieces[i] {
			pts := make([][2]float64, len(piece))
			for j, e := range piece {
				pts[j] = corner(e.From)
			}
			polygons = append(polygons, pts)
		}
		if polygons == nil {
			c.out.Sectors = append(c.out.Sectors, c.standIn(len(c.omitted.empty)))
			c.omitted.empty = append(c.omitted.empty, strconv.Itoa(i))
			continue
		}
		if s.special != 0 {
			c.omitted.effects++
		}
		c.out.Sectors = append(c.out.Sectors, level.Sector{
			Pts: polygons[0], Parts: polygons[1:],
			// Doom fills a sector by giving it no height. A millimetre does as well.
			Floor: metres(s.floor), Ceil: metres(max(s.ceil, s.floor+1.0/millimetresPerUnit)),
			Light: new(math.Round(float64(min(max(s.light, 0), 255))/2.55) / 100),
		})
	}
}

// standIn returns a speck outside the map, to take the place of the nth sector
// that has no area.
func (c *conversion) standIn(n int) level.Sector {
	const perRow, pitch, size = 128, 40, 20 // the last two in millimetres
	x, z := c.least[0]-pitch*int64(1+n%perRow), c.least[1]-pitch*int64(1+n/perRow)
	return level.Sector{Pts: [][2]float64{corner(mesh.Point{x, z}), corner(mesh.Point{x + size, z}), corner(mesh.Point{x, z + size})}, Ceil: 0.001}
}

// middle returns a place inside a convex polygon.
func middle(pts [][2]float64) (s level.Spawn) {
	for _, p := range pts {
		s.X, s.Z = s.X+p[0]/float64(len(pts)), s.Z+p[1]/float64(len(pts))
	}
	return s
}
