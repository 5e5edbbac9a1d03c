// Package mapfile reads and writes map files and map messages, which docs/reference/map-format.md
// describes, and lists a map's problems. It leaves the geometry unchecked.
package mapfile

import (
	"slices"

	"github.com/tinyfps/tinyfps/level/internal/geom"
)

// The limits on a map. Past them it is refused before any costly work.
const (
	// MaxBytes limits a map file, and also a level's message.
	MaxBytes   = 8 << 20
	MaxSectors = 20000
	MaxSpawns  = 20000
	MaxThings  = 20000
	// MaxSlabs limits the slabs of one sector.
	MaxSlabs = 256
	// MaxTextures limits a map's own textures.
	MaxTextures = 2048
)

// A Map describes a level. Its JSON is a map file.
type Map struct {
	Sectors []geom.Sector
	Spawns  []geom.Spawn
	Motion  *geom.Motion // that players start with; nil is the stock game's
	Things  []geom.Thing // each inside a sector

	// Textures are the map's own. Their numbers, which [Map.AddTexture] gives, count
	// on from that of the texture Sky.
	Textures []Image
	// Sky is the PNG file that Sky surfaces show. With none they show clouds.
	Sky string
	// NoLamps lights each sector evenly, and hangs no lamps in it.
	NoLamps bool
}

// An Image is a texture of a map's own. It repeats without end.
type Image struct {
	// Name is what a map file may call it, if anything. Whatever its case, it must
	// differ from every other texture's, and not be a number.
	Name string
	// File is a PNG, as a path with forward slashes that stays within the map's folder.
	File string
	// Scale is the metres that one copy covers, across and down. A zero width is 2,
	// and a zero height keeps the pixels square.
	Scale [2]float64
	// Offset moves it right and up by metres.
	Offset [2]float64
}

// AddTexture returns the texture that shows an image, adding it if it is new.
func (m *Map) AddTexture(image Image) geom.Texture {
	i := slices.Index(m.Textures, image)
	if i < 0 {
		i, m.Textures = len(m.Textures), append(m.Textures, image)
	}
	return geom.FirstOwn + geom.Texture(i)
}

// Clone returns a copy of a map that shares nothing with it.
func Clone(m Map) Map {
	m.Sectors, m.Spawns = slices.Clone(m.Sectors), slices.Clone(m.Spawns)
	m.Things, m.Textures = slices.Clone(m.Things), slices.Clone(m.Textures)
	for i, s := range m.Sectors {
		m.Sectors[i] = geom.CloneSector(s)
	}
	if m.Motion != nil {
		m.Motion = new(*m.Motion)
	}
	return m
}
