package level

import (
	"github.com/tinyfps/tinyfps/level/internal/geom"
	"github.com/tinyfps/tinyfps/level/internal/mapfile"
)

// These types are declared in the packages that work on them, where each field has a
// comment of its own.

// A Map describes a level. Its JSON encoding is a map file. The fields of [mapfile.Map] are:
//   - Sectors, Spawns and Things.
//   - Motion, which players start with, or nil for the stock motion.
//   - Textures, the map's own. The method AddTexture(Image) adds an image and returns its [Texture].
//   - Sky, the path of a PNG file.
//   - NoLamps, which lights each sector evenly.
type Map = mapfile.Map

// A Sector is a polygonal area with a floor and a ceiling. The fields of [geom.Sector] are:
//   - Pts, its corners as (x, z). Parts are additional polygons, and Holes are cut out of it.
//   - Floor and Ceil, its heights, which FloorSlope and CeilSlope may tilt.
//   - Slabs, the additional floors inside it.
//   - FloorTexture, WallTexture and CeilTexture. The zero value of each is [Brick].
//   - Light, from 0 to 1, where nil means 1.
//   - Tag, the name by which a game locks or moves it.
//   - Door or Lift, but not both.
//   - Pad, the velocity of a jump pad, and Teleport, the destination of a teleporter.
//   - Hazard, and Gravity, a multiplier where zero means 1.
//   - Marks, which apply to some of its edges.
type Sector = geom.Sector

// A Slope tilts a floor, a ceiling or a face of a slab about the point (X, Z). The surface rises by DX
// per metre along x, and by DZ per metre along z. The zero value is horizontal.
type Slope = geom.Slope

// A Plane is a Height and a Slope. Its method At(x, z) returns the height at a point.
type Plane = geom.Plane

// A Slab is an additional floor inside a sector, such as a bridge. The fields of [geom.Slab] are:
//   - Top and Bottom, its heights, which TopSlope and BottomSlope may tilt.
//   - Pts and Parts, its outline. With neither, the slab spans the sector.
//   - Kind, a [SlabKind].
//   - TopTexture, SideTexture and BottomTexture.
//   - Alpha, its opacity. Zero means 1, or 0.5 for [Water].
//   - Light, the light below it, where nil means the sector's.
//   - Tag, Lift, Pad and Hazard, as in a [Sector].
type Slab = geom.Slab

// A SlabKind says what a slab stops.
type SlabKind = geom.SlabKind

// The kinds of slab.
const (
	Solid   = geom.Solid   // stops everything
	Grating = geom.Grating // stops bodies, but not sight or shots
	Water   = geom.Water   // stops nothing
)

// A Hazard is the harm that a floor does. Damage is per second, where full health is 100, and is for
// the game to apply. Kills means that the floor kills at once.
type Hazard = geom.Hazard

// A Door makes a sector's ceiling rise when a player comes near. It has a Speed in m/s (zero means 6)
// and a Wait in seconds (zero means 1), and may start Locked. See [geom.Door].
type Door = geom.Door

// A Lift makes a floor travel to the height To and back. It has a Speed in m/s (zero means 3) and a
// Wait at each end in seconds (zero means 1). See [geom.Lift].
type Lift = geom.Lift

// A Mark applies to the edges of its sector between the points From and To. In a map file it is an
// entry of "edges". The other fields of [geom.Mark] are:
//   - Block, which stops bodies but not sight or shots.
//   - Rail, which does the same between two heights. Block overrides it.
//   - Teleport, the destination of a player who leaves the sector across the edges.
//   - Wall, Upper and Screen, the textures of the wall, the lintel and the opening.
type Mark = geom.Mark

// A Spawn is a position (X, Z) where players appear. Yaw is in radians, and faces (-sin Yaw, -cos Yaw)
// in (x, z). If slabs make several floors there, the spawn is on the floor at or below the height Y.
type Spawn = geom.Spawn

// A Thing is a [Spawn] with a Kind, such as "flag". Its meaning is up to the game.
type Thing = geom.Thing

// A Motion holds a player's movement parameters, in metres and seconds. Zero fields do not mean
// defaults, so start from [Level.Motion]. The fields of [geom.Motion] are:
//   - Run, Sprint and Jump, which are speeds. A Sprint of zero disables sprinting.
//   - Gravity, and Step, the highest ledge that a player walks up.
//   - Friction and Drag, the rates at which a push decays on the ground and in the air.
//
// The method Frozen() returns a copy in which the movement keys have no effect. Check() returns an
// error if a field is out of range.
type Motion = geom.Motion

// A Texture identifies the look of a surface. Its String method returns its name in a map file.
type Texture = geom.Texture

// The built-in textures. A map's own textures are numbered after them.
const (
	Brick = geom.Brick
	Tile  = geom.Tile
	Lava  = geom.Lava
	Stone = geom.Stone
	Sky   = geom.Sky // shows the sky, but is as solid as any other surface
)

// An Image is one of a map's own textures. It has the path of a PNG File, an optional Name, and a
// Scale and an Offset in metres. See [mapfile.Image].
type Image = mapfile.Image

// A Paint is a Texture on a marked edge, shifted right and up by Offset, in metres. See [geom.Paint].
type Paint = geom.Paint

// A Vec is a point or a direction (X, Y, Z), in metres with Y up. Its JSON encoding is [x, y, z]. Its
// methods are Add, Sub, Scale, Dot, Length, Distance and Toward. See [geom.Vec].
type Vec = geom.Vec

// A Space is the open space at a point. Sector and Piece contain the point, and are -1 outside the
// map. Floor and Ceil are the heights below and above the point.
type Space = geom.Space

// A Layer is an open space from Floor to Ceil at one horizontal position. Under and Over are the slabs
// that bound it, or -1 where no slab does.
type Layer = geom.Layer

// A Passer says what has to pass through a layer: [Sight] or [Bodies].
type Passer = geom.Passer

// Gratings, rails and blocking edges stop Bodies, but not Sight or shots.
const (
	Sight  = geom.Sight
	Bodies = geom.Bodies
)

// An Edge is a wall or one side of a portal. The fields of [geom.Edge] are:
//   - AX, AZ, BX and BZ, its ends.
//   - Front and Piece, the sector and the convex piece that it belongs to.
//   - Back and Beyond, the sector and the piece on the other side, or -1 for a wall.
//   - Floor and Ceil, which bound its opening unless Varies is set. See [Level.Opening].
//   - Shaped, set if it has a rail, or a slope or a slab on either side.
//   - Moves, set if a mover is on either side.
//   - Block, set if it stops bodies but not sight or shots.
type Edge = geom.Edge

// An Error lists up to 100 Problems of a map, sorted by line. Its Map holds as much of the map as
// could be read. See [mapfile.Error].
type Error = mapfile.Error

// A Problem is one fault in a map. Text says what is wrong and how to fix it. Line, Sectors and At say
// where the fault is, if that is known. See [mapfile.Problem].
type Problem = mapfile.Problem

// The limits on a map. A map that exceeds one is refused.
const (
	MaxBytes      = mapfile.MaxBytes    // 8 MiB, of a map file and of a [Level.Message]
	MaxSectors    = mapfile.MaxSectors  // 20000
	MaxSpawns     = mapfile.MaxSpawns   // 20000
	MaxThings     = mapfile.MaxThings   // 20000
	MaxSlabs      = mapfile.MaxSlabs    // 256 in one sector
	MaxMovers     = geom.MaxMovers      // 1024 doors, lifts and tagged sectors; identical neighbours count as one
	MaxTextures   = mapfile.MaxTextures // 2048 of a map's own textures
	MaxCoordinate = geom.MaxCoordinate  // ±32000 m, for coordinates and heights
	MaxSpeed      = geom.MaxSpeed       // 100 m/s, for a motion and for each axis of a pad or a push
)
