package level

import "slices"

// The limits on a map. Past them it is refused before any costly work.
const (
	// MaxBytes limits a map file, and also a level's [Level.Message].
	MaxBytes   = 8 << 20
	MaxSectors = 20000
	MaxSpawns  = 20000
	MaxThings  = 20000
	// MaxCoordinate limits coordinates and heights either side of zero, in
	// metres. Positions travel as float32, whose grain there is 2 mm.
	MaxCoordinate = 32000
)

// A Map describes a level. Its JSON is a map file.
type Map struct {
	Sectors []Sector
	Spawns  []Spawn
	Motion  *Motion // that players start with; nil is the stock game's
	Things  []Thing // each inside a sector

	// Textures are the map's own. Their numbers, which [Map.AddTexture] gives, count
	// on from that of the texture [Sky].
	Textures []Image
	// Sky is the PNG file that [Sky] surfaces show. With none they show clouds.
	Sky string
	// NoLamps lights each sector evenly, and hangs no lamps in it.
	NoLamps bool
}

// A Sector is a room of any shape with a flat floor and ceiling. Two sectors
// are open to each other wherever their edges run together.
type Sector struct {
	Pts         [][2]float64 // the corners as (x, z), either way round
	Floor, Ceil float64
	// Parts are more polygons that belong to the sector, and Holes are polygons
	// that are cut out of it.
	Parts, Holes [][][2]float64

	FloorTexture, WallTexture, CeilTexture Texture

	Light *float64 // from 0 to 1; nil means 1

	// Tag is the name by which a game locks or moves the sector. Several may share one.
	Tag string
	// A sector may be a Door or a Lift, but not both.
	Door *Door
	Lift *Lift
	// Pad is the velocity given to a player who stands here.
	Pad *Vec
	// Teleport is where a player goes who comes in.
	Teleport *Spawn
	// Marks say what is special about some of its edges. A file calls them "edges".
	Marks []Mark
}

// A Spawn is a place where players appear. Yaw is in radians, and faces
// (-sin Yaw, -cos Yaw) in (x, z).
type Spawn struct{ X, Z, Yaw float64 }

// A Thing is a place that means something to a game, such as a flag or a pickup.
// The library only carries it.
type Thing struct {
	Kind string // not empty
	Spawn
}

func (m Map) clone() Map {
	c := m
	c.Sectors, c.Spawns, c.Motion = slices.Clone(m.Sectors), slices.Clone(m.Spawns), copyOf(m.Motion)
	c.Things, c.Textures = slices.Clone(m.Things), slices.Clone(m.Textures)
	for i := range c.Sectors {
		s := &c.Sectors[i]
		s.Pts, s.Light = slices.Clone(s.Pts), copyOf(s.Light)
		s.Parts, s.Holes = clonePolygons(s.Parts), clonePolygons(s.Holes)
		s.cloneEffects()
	}
	return c
}

func clonePolygons(polygons []polygon) []polygon {
	polygons = slices.Clone(polygons)
	for i, p := range polygons {
		polygons[i] = slices.Clone(p)
	}
	return polygons
}
