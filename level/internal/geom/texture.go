package geom

import "strconv"

// A Texture is how a surface looks. It has no effect on play.
type Texture int

// The textures that every client has. A map's own follow them.
const (
	Brick Texture = iota
	Tile
	Lava
	Stone
	// Sky shows the sky, but is as solid as any other surface.
	Sky

	// FirstOwn is the first texture of a map's own.
	FirstOwn
)

var builtIn = [FirstOwn]string{"brick", "tile", "lava", "stone", "sky"}

// String returns the texture's name in a map file, or else its number.
func (t Texture) String() string {
	if t < 0 || t >= FirstOwn {
		return strconv.Itoa(int(t))
	}
	return builtIn[t]
}

// A Paint is a texture on a marked edge. A copy of the image has its lower left
// corner at the left end of the mark, on the sector's floor, and is then moved
// right and up by Offset.
type Paint struct {
	Texture Texture
	Offset  [2]float64
}
