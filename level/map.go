package level

import (
	"slices"
	"strconv"
)

// The limits on a map. Past them it is refused before any costly work.
const (
	// MaxBytes limits a map file, and also a level's [Level.Message].
	MaxBytes   = 8 << 20
	MaxSectors = 20000
	MaxSpawns  = 20000
	// MaxCoordinate limits coordinates and heights either side of zero, in
	// metres. Positions travel as float32, whose grain there is 2 mm.
	MaxCoordinate = 32000
)

// A Map describes a level. Its JSON is a map file.
type Map struct {
	Sectors []Sector
	Spawns  []Spawn
	Motion  *Motion // that players start with; nil is the stock game's
}

// A Sector is a convex room with a flat floor and ceiling. Two sectors that
// have the same two corners in a row are open to each other between them.
type Sector struct {
	Pts         [][2]float64 // the corners as (x, z), either way round
	Floor, Ceil float64

	FloorTexture, WallTexture, CeilTexture Texture

	Light *float64 // from 0 to 1; nil means 1

	// Tag is the name by which a game locks or moves the sector. Several may share one.
	Tag  string
	Door *Door
	Lift *Lift
	// Pad is the velocity given to a player who stands here.
	Pad *Vec
	// Teleport is where a player goes who comes in.
	Teleport *Spawn
	Marks    []Mark
}

// A Spawn is a place where players appear. Yaw is in radians, and faces
// (-sin Yaw, -cos Yaw) in (x, z).
type Spawn struct{ X, Z, Yaw float64 }

// A Texture is how a surface looks. It has no effect on play.
type Texture int

// The textures.
const (
	Brick Texture = iota
	Tile
	Lava
	Stone
)

// String returns the texture's name in a map file.
func (t Texture) String() string {
	if !t.known() {
		return strconv.Itoa(int(t))
	}
	return [...]string{"brick", "tile", "lava", "stone"}[t]
}

func (t Texture) known() bool { return t >= Brick && t <= Stone }

func (m Map) clone() Map {
	c := Map{slices.Clone(m.Sectors), slices.Clone(m.Spawns), copyOf(m.Motion)}
	for i := range c.Sectors {
		s := &c.Sectors[i]
		s.Pts, s.Light = slices.Clone(s.Pts), copyOf(s.Light)
		s.cloneEffects()
	}
	return c
}

// appendJSON closes an object, already opened in dst, with the map's keys.
func (m Map) appendJSON(dst []byte) []byte {
	dst = append(dst, `"sectors":[`...)
	for _, s := range m.Sectors {
		dst = append(appendComma(dst), `{"pts":[`...)
		for _, p := range s.Pts {
			dst = appendList(dst, p[:]...)
		}
		dst = appendNumber(dst, `],"floor":`, s.Floor)
		dst = appendNumber(dst, `,"ceil":`, s.Ceil)
		dst = appendNumber(dst, `,"ft":`, float64(s.FloorTexture))
		dst = appendNumber(dst, `,"wt":`, float64(s.WallTexture))
		dst = appendNumber(dst, `,"ct":`, float64(s.CeilTexture))
		if s.Light != nil && *s.Light != 1 {
			dst = appendNumber(dst, `,"light":`, *s.Light)
		}
		dst = append(s.appendEffects(dst), '}')
	}
	dst = append(dst, `],"spawns":[`...)
	for _, s := range m.Spawns {
		dst = appendList(dst, s.X, s.Z, s.Yaw)
	}
	return append(appendMotion(append(dst, ']'), m.Motion), '}')
}

// MarshalJSON writes the map as a map file, without checking it.
func (m Map) MarshalJSON() ([]byte, error) { return m.appendJSON([]byte{'{'}), nil }

func appendComma(dst []byte) []byte {
	if last := dst[len(dst)-1]; last == '[' || last == '{' || last == ':' {
		return dst
	}
	return append(dst, ',')
}

func appendList(dst []byte, values ...float64) []byte {
	dst = append(appendComma(dst), '[')
	for _, v := range values {
		dst = appendNumber(appendComma(dst), "", v)
	}
	return append(dst, ']')
}

func appendNumber(dst []byte, prefix string, v float64) []byte {
	if v == 0 {
		v = 0 // -0 is the same place, and must give the same bytes
	}
	return strconv.AppendFloat(append(dst, prefix...), v, 'g', -1, 64)
}
