// Package wad turns Doom maps, as Ultimate Doom Builder, SLADE and Eureka save
// them, into levels with their art.
//
// It reads Doom's binary format, Hexen's and UDMF, from a WAD, a PK3 or a bare TEXTMAP.
// It works from lines and sectors, so a map needs no nodes. One unit is 0.032 m, with
// x = X and z = -Y. docs/guides/maps.md says what becomes of each feature, and gives the limits.
package wad

import (
	"errors"
	"fmt"
	"io/fs"
	"testing/fstest"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/level/wad/internal/archive"
	"github.com/tinyfps/tinyfps/level/wad/internal/drawing"
	"github.com/tinyfps/tinyfps/level/wad/internal/gallery"
)

// A Map is one of a file's maps, ready to play.
type Map struct {
	Name  string // such as MAP01, in upper case
	Level *level.Level
	// Art has a PNG file for each of the level's [level.Level.Images], and no
	// other picture. It goes in the page's Config.Art.
	Art fs.FS
	// Warning sums up what was left out, if anything.
	Warning string
}

// Map converts the map of that name, or the first if name is empty. Textures
// that f lacks come from art, which may be nil. The error wraps a [*level.Error] if
// the map was read, but makes no sound level.
func (f *File) Map(name string, art *File) (*Map, error) {
	source, err := f.find(name)
	if err != nil {
		return nil, fmt.Errorf("wad: %w", err)
	}
	files := []*archive.Archive{f.archive}
	if source.Own != nil {
		files = []*archive.Archive{source.Own, f.archive}
	}
	if art != nil {
		files = append(files, art.archive)
	}
	m, err := attempts[0].convert(source, files)
	if _, unsound := errors.AsType[*level.Error](err); unsound {
		for _, a := range attempts[1:] {
			if m, again := a.convert(source, files); again == nil {
				return m, nil
			}
		}
	}
	if err != nil {
		return nil, fmt.Errorf("wad: %s: %w", source.Name, err)
	}
	return m, nil
}

// An attempt is one way to turn a drawing into a level.
type attempt struct {
	// snap, in millimetres, closes the gaps and short wedges that package level would refuse as
	// slips of the pen. At two fifths of a unit, it keeps walls one unit thick.
	snap float64
	// bridges are the things that can be stood on, whose outlines cut the sectors further.
	bridges bool
}

// attempts has those after the first for the rare drawing in which it leaves a sliver.
var attempts = []attempt{{13, true}, {13, false}, {24, false}, {40, false}}

func (a attempt) convert(source archive.Map, files []*archive.Archive) (*Map, error) {
	d, err := drawing.Read(source.Lumps)
	if err != nil {
		return nil, err
	}
	addSwitchTripwires(d)
	c := &conversion{
		name: source.Name, Index: drawing.NewIndex(d), gallery: gallery.New(files...),
		arrivals: map[arrivalKey]level.Spawn{}, teleports: map[*drawing.Line]level.Spawn{},
		occupied: map[int]bool{}, scripted: map[int]bool{}, raised: map[int]float64{},
		looks: map[lookKey]*look{}, images: fstest.MapFS{},
	}
	if c.floorPlan, err = trace(d, a.snap); err != nil {
		return nil, err
	}
	if err := c.addOutlines(); err != nil {
		return nil, err
	}
	c.Tilt(c.sectorAt)
	c.Initialize()
	c.chooseMode()
	triggers := c.sectorTriggers()
	c.addHarm(triggers)
	c.removeControlSectors()
	c.addHeights()
	if err := c.addSlabs(); err != nil {
		return nil, err
	}
	c.addBridges(a.bridges)
	if c.addThings(); len(c.out.Spawns) == 0 {
		return nil, errors.New("there is nowhere to start: put a deathmatch start, a team start or a player start inside a sector")
	}
	c.addActions(triggers)
	c.dropUnfitStarts()
	c.addSurfaces()
	c.addGutterPads()
	c.openTraps()
	if err := c.Err(); err != nil {
		return nil, err
	}
	l, err := level.Compile(c.out)
	if err != nil {
		return nil, err
	}
	c.omitted.oddities, c.omitted.transforms = c.Oddities, c.Transforms
	return &Map{Name: source.Name, Level: l, Art: c.images, Warning: c.omitted.String()}, nil
}
