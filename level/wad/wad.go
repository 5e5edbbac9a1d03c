// Package wad converts Doom maps, as saved by Ultimate Doom Builder, SLADE and Eureka, into levels
// with their textures. docs/guides/maps.md has an overview; this comment has the details.
//
// # Files
//
// The package reads maps in Doom's binary format, Hexen's format and UDMF. A map needs no nodes. In
// UDMF, the namespaces doom, heretic, strife, zdoomtranslated, boom, mbf, mbf21, woof, edge and
// edge-classic use Doom's numbers for specials, and all others use Hexen's.
//
// A map can be in a WAD, in a bare TEXTMAP under any name, or in a ZIP archive such as a PK3. An
// archive may hold WADs in any folder, or another archive. A WAD in maps/ gives its own name to its
// map. Letter case, a top-level folder and __MACOSX make no difference. Doom 64 maps, 7z and RAR
// archives, and Quake files are refused with an error that names the format.
//
// Textures come from TEXTURE1, TEXTURE2 and TEXTURES, from between a WAD's F_ and TX_ markers, and
// from an archive's textures/, flats/ and patches/. They may be PNG files, JPEG files or Doom
// pictures. Doom pictures need a PLAYPAL.
//
// # Geometry
//
// One unit is 0.032 m, with x = X and z = -Y. Sectors keep the editor's numbers. Lines may cross,
// overlap or name the wrong sector: each enclosed area goes to the sector that most of its border
// names. Invalid records are skipped.
//
//   - F_SKY1 becomes sky, which shows SKY1, SKY2 and so on according to the map's name.
//   - Slopes come from Plane_Align, Plane_Copy, vertex heights, plane equations and slope things, and
//     from Doom-format specials 340 to 347, 386 to 396 and 567 to 569.
//   - Slabs come from Sector_Set3DFloor and the 3D floors of EDGE and Legacy, with their slopes,
//     opacity, light and damage. A solid 3D floor that shots pass through becomes a grating. A
//     non-solid 3D floor becomes water.
//   - A control sector is removed, unless it is connected to a start, a teleport destination or a
//     pickup.
//   - A bridge thing becomes an invisible grating.
//   - A midtex3d line becomes a rail as tall as its texture, or 64 units tall if the texture is
//     missing.
//   - A ceiling at or below its floor is put 1 mm above the floor.
//
// # Actions
//
//   - A door opens when a player comes near, whatever its key or switch. It starts fully closed.
//   - A lift or any other moving floor becomes a lift, which always returns. An elevator's ceiling
//     stays at its highest position. A control sector that moves makes its slabs lifts.
//   - A teleport line becomes a teleporting edge. A teleport switch triggers when a player walks up to
//     it. A line-to-line teleporter leads to the middle of the other line.
//   - ThrustThing and ThrustThingZ become a pad with the same arc, if they are on a sector action or
//     on the lines around a small sector. In a control sector, they put the pad on top of its 3D
//     floors.
//   - A damaging floor keeps its damage per second, and also kills if that is 100 or more.
//   - A sector's first tag becomes its Tag, as text. Except on doors and lifts, tags that only apply a
//     3D floor, a slope, light, gravity or damage are skipped. Specials find a sector by any of its
//     tags.
//
// A tinyfps player has no health without a game, cannot swim, and is narrower than Doom's player.
// These changes keep players from being trapped:
//   - A damaging floor kills if it has no route to a start or a pickup. So does a floor of sky or a
//     scripted floor with no such route. On a map with only player starts, a route to any harmless
//     floor is enough.
//   - A pool that only a swimmer could leave gets a pad at the bottom. So does a deep trench that is
//     too narrow for Doom's player to fall into.
//
// # Things
//
// Deathmatch starts and team starts become spawns. A map with neither uses the last start of each
// player. Things that are absent in deathmatch (or, on such a map, in cooperative play) are omitted.
// The others become a [level.Thing] whose Kind is its type number or one of these names:
//   - Team starts: blue start, red start, green start, gold start.
//   - Flags: blue flag, red flag, green flag, gold flag, white flag.
//   - Weapons: chainsaw, pistol, shotgun, super shotgun, chaingun, minigun, rocket launcher, grenade
//     launcher, plasma gun, railgun, bfg, bfg10k.
//   - Ammunition: clip, bullet box, shells, shell box, rocket, rocket box, cell, cell pack, backpack.
//   - Health and armour: health bonus, stimpack, medikit, soulsphere, megasphere, armor bonus, green
//     armor, blue armor.
//   - Power-ups: berserk, invisibility, invulnerability, radiation suit.
//
// # Limits
//
// The limits of package level apply, and also these:
//   - A file: 256 MiB, and 131,072 lumps or entries.
//   - An unpacked archive: 512 MiB, by the sizes that it declares. No entry is read past its declared
//     size.
//   - Vertices, linedefs, sidedefs and things: 131,072 of each.
//   - Coordinates and heights: ±32,768 units.
//   - Sectors and lines that specials act on, summed over all specials: 2 million.
//   - Corners of all 3D floors: 4 million.
//   - A texture: 4,096 pixels on a side.
//   - All of a map's textures: 67 million pixels. Textures beyond that count as missing.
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

// A Map is a converted map, ready to play.
type Map struct {
	Name  string // such as MAP01, in upper case
	Level *level.Level
	// Art holds a PNG file for each path in [level.Level.Images], and no other picture. Pass it as
	// web.Config.Art.
	Art fs.FS
	// Warning summarises what could not be converted or found. It is empty if nothing is missing.
	Warning string
}

// Map converts the named map, or the first map if name is empty. Textures that f lacks come from art,
// which may be nil. If the map can be read but does not make a valid level, the error wraps a
// [*level.Error].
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
	// failed portals. At two fifths of a unit, it keeps walls one unit thick.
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
		return nil, errors.New("the map has no starts: put a deathmatch start, a team start or a player start inside a sector")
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
