package level

import (
	"github.com/tinyfps/tinyfps/level/internal/geom"
	"github.com/tinyfps/tinyfps/level/internal/mapfile"
)

// These types are declared in the packages that work on them, where each field has a
// comment of its own.

// A Map describes a level, and its JSON is a map file. It has Sectors, Spawns and
// Things; the Motion that players start with, or nil for the stock game's; Textures
// of its own, which AddTexture(Image) adds to and numbers; the PNG file of its Sky;
// and NoLamps, which lights each sector evenly. See [mapfile.Map].
type Map = mapfile.Map

// A Sector is a room of any shape. Pts are its corners as (x, z), Parts are more
// polygons of it, and Holes are cut out of it. It has the heights Floor and Ceil; a
// FloorTexture, WallTexture and CeilTexture; and a Light from 0 to 1, where nil is 1.
// It may have a Tag by which a game locks or moves it, a Door or a Lift, the velocity
// of a Pad, a place to Teleport to, and Marks on its edges. It may also have a FloorSlope, a
// CeilSlope, Slabs, a Hazard and a Gravity. See [geom.Sector].
type Sector = geom.Sector

// A Slope tilts a floor, a ceiling or a face of a slab about the point (X, Z). The
// surface rises by DX for each metre along x, and by DZ along z. The zero value is level.
type Slope = geom.Slope

// A Plane is a Height and a Slope. At(x, z) gives its height at a point.
type Plane = geom.Plane

// PlaneThrough returns the plane through three points, or the one through two that is
// level across the line between them. It reports false if there is no such plane.
func PlaneThrough(points ...Vec) (p Plane, ok bool) { return geom.PlaneThrough(points...) }

// A Slab is a floor inside a sector, such as a bridge. It has a Top and a Bottom, each
// with a slope and a texture, a Kind and a Hazard. It may have an outline Pts, a Tag and
// a Lift. See [geom.Slab].
type Slab = geom.Slab

// A SlabKind says what a slab stops.
type SlabKind = geom.SlabKind

// The kinds of slab.
const (
	Solid   = geom.Solid   // stops everything
	Grating = geom.Grating // stops bodies, but not sight or shots
	Water   = geom.Water   // stops nothing
)

// A Hazard is the harm that a floor does: its Damage in a second, where a player has 100,
// and whether it Kills outright.
type Hazard = geom.Hazard

// A Door is a sector whose ceiling rises as someone comes near. It has a Speed in m/s
// (zero is 6) and a Wait in seconds (zero is 1), and may start Locked. See [geom.Door].
type Door = geom.Door

// A Lift is a sector whose floor goes To another height and back. It has a Speed in
// m/s (zero is 3) and a Wait at each end in seconds (zero is 1). See [geom.Lift].
type Lift = geom.Lift

// A Mark applies to its sector's edges between the points From and To. It can Block
// bodies, or be a Rail that does so between two heights. It can Teleport those who leave, and paint the Wall, the Upper wall or a Screen in
// the opening. See [geom.Mark].
type Mark = geom.Mark

// A Spawn is a place, X and Z, where players appear. Its Yaw is in radians, and faces
// (-sin Yaw, -cos Yaw) in (x, z). Among slabs, it is on the floor at or under the height Y.
type Spawn = geom.Spawn

// A Thing is a Spawn with a Kind, which means something to a game, such as a flag.
type Thing = geom.Thing

// A Motion is how a player moves, in metres and seconds: its Run, Sprint and Jump
// speeds, Gravity, the highest Step, and the Friction and Drag that end a push. Start
// from [Level.Motion]. Frozen() returns one whose keys do nothing, and Check() names a
// field that is out of range. See [geom.Motion].
type Motion = geom.Motion

// A Texture is how a surface looks. String() gives its name in a map file.
type Texture = geom.Texture

// The textures that every client has. A map's own follow them.
const (
	Brick = geom.Brick
	Tile  = geom.Tile
	Lava  = geom.Lava
	Stone = geom.Stone
	Sky   = geom.Sky // no surface to the eye, but as solid as any other
)

// An Image is a texture of a map's own: a PNG File, with an optional Name, and a Scale
// and an Offset in metres. See [mapfile.Image].
type Image = mapfile.Image

// A Paint is a Texture on a marked edge, moved right and up by Offset. See [geom.Paint].
type Paint = geom.Paint

// A Vec is a point or a direction, X, Y and Z, in metres with Y up. In JSON it is
// [x, y, z]. It has the methods Add, Sub, Scale, Distance and Toward. See [geom.Vec].
type Vec = geom.Vec

// A Space is the open air at a point: the Sector and the Piece that hold it, which are
// -1 outside the map, and the heights of the Floor and the Ceil there.
type Space = geom.Space

// A Layer is an open space from Floor to Ceil at one point of the plan. Under and Over
// are the slabs that bound it, or -1.
type Layer = geom.Layer

// A Passer is what has to get through a layer.
type Passer = geom.Passer

// Gratings, rails and blocking edges stop Bodies, but not Sight or shots.
const (
	Sight  = geom.Sight
	Bodies = geom.Bodies
)

// An Edge is a wall or one side of a portal. It runs from (AX, AZ) to (BX, BZ) round
// the convex Piece of the sector Front. Beyond and Back are the piece and the sector on
// the other side, or -1. Unless it Varies, it is open from Floor to Ceil. It is Shaped if
// it has a rail, or a slope or a slab on either side. It Moves if
// a mover is on either side, and may Block bodies. See [geom.Edge].
type Edge = geom.Edge

// An Error lists the Problems of a map in order of line, up to 100, and has as much of
// the Map as could be read. See [mapfile.Error].
type Error = mapfile.Error

// A Problem is one fault in a map: its Text for people, and the Line, the Sectors and
// the places that it is At, if any. See [mapfile.Problem].
type Problem = mapfile.Problem

// The limits on a map. Past them it is refused before any costly work.
const (
	MaxBytes      = mapfile.MaxBytes    // 8 MiB, of a map file and of a [Level.Message]
	MaxSectors    = mapfile.MaxSectors  // 20000
	MaxSpawns     = mapfile.MaxSpawns   // 20000
	MaxThings     = mapfile.MaxThings   // 20000
	MaxSlabs      = mapfile.MaxSlabs    // 256 in one sector
	MaxMovers     = geom.MaxMovers      // 1024 doors, lifts and tagged sectors; alike neighbours count as one
	MaxTextures   = mapfile.MaxTextures // 2048 of a map's own
	MaxCoordinate = geom.MaxCoordinate  // 32000 m either side of zero, heights too
	MaxSpeed      = geom.MaxSpeed       // 100 m/s, of a motion and on each axis of a pad or a push
)
