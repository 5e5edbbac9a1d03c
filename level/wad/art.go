package wad

import (
	"bytes"
	"image/png"
	"slices"
)

// maxPixels limits the work that one map's art may take. A large map takes 5 million.
const maxPixels = 64 << 20

// A picture is a texture as a PNG file.
type picture struct {
	png           []byte
	width, height int
}

// A gallery finds pictures in WADs.
type gallery struct {
	files   []*File // the first that has a picture gives it
	palette []byte
	recipes map[string]recipe
	encoder png.Encoder
	budget  int // pixels
}

// A recipe composes a wall texture from patches.
type recipe struct {
	width, height int
	patches       []byte // records: left, top, and the number of a name
	names         []byte // the PNAMES lump
}

func newGallery(files ...*File) *gallery {
	g := &gallery{
		files:   files,
		recipes: map[string]recipe{},
		encoder: png.Encoder{CompressionLevel: png.BestSpeed, BufferPool: &oneBuffer{}},
		budget:  maxPixels,
	}
	g.palette = g.find(general, "PLAYPAL")
	var names []byte
	for _, f := range slices.Backward(files) {
		if own := f.find(general, "PNAMES"); own != nil {
			names = own
		}
		g.readRecipes(f.find(general, "TEXTURE2"), names)
		g.readRecipes(f.find(general, "TEXTURE1"), names)
	}
	return g
}

func (g *gallery) find(section, name string) []byte {
	for _, f := range g.files {
		if data := f.find(section, name); data != nil {
			return data
		}
	}
	return nil
}

const patchRecord = 10

// readRecipes reads a count, that many offsets, and the recipe at each. A
// damaged recipe is skipped, so its texture is reported as missing.
func (g *gallery) readRecipes(data, names []byte) {
	const headerSize = 22
	if len(data) < 4 {
		return
	}
	offsets, _ := within(data, 4, 4*min(uint32At(data, 0), maxRecords))
	for i := len(offsets) - 4; i >= 0; i -= 4 { // the first of a name wins
		header, ok := within(data, uint32At(offsets, i), headerSize)
		if !ok {
			continue
		}
		if patches, ok := within(data, uint32At(offsets, i)+headerSize, int64(patchRecord*uint16At(header, 20))); ok {
			g.recipes[nameAt(header, 0)] = recipe{uint16At(header, 12), uint16At(header, 14), patches, names}
		}
	}
}

// picture returns a flat or a wall texture, or nil if it is missing or damaged.
// Editors let either stand in for the other.
func (g *gallery) picture(name string, flat bool) *picture {
	sources := []func(string) *picture{g.whole, g.composed, g.flat}
	if flat {
		sources = []func(string) *picture{g.whole, g.flat, g.composed}
	}
	for _, source := range sources {
		if g.budget < 0 {
			break
		}
		if p := source(name); p != nil {
			return p
		}
	}
	return nil
}

// whole returns a texture that is one PNG or patch, as editors add them.
func (g *gallery) whole(name string) *picture {
	data := g.find(pictures, name)
	if p := g.ready(data); p != nil || len(data) < patchHeader {
		return p
	}
	c := g.canvas(uint16At(data, 0), uint16At(data, 2))
	if c == nil || !c.paste(data, 0, 0, &g.budget) {
		return nil
	}
	return g.finish(c)
}

func (g *gallery) flat(name string) *picture {
	data := g.find(flats, name)
	if p := g.ready(data); p != nil {
		return p
	}
	g.budget -= len(data)
	return g.finish(flatCanvas(data))
}

func (g *gallery) composed(name string) *picture {
	r := g.recipes[name]
	c := g.canvas(r.width, r.height)
	if c == nil {
		return nil
	}
	for record := range slices.Chunk(r.patches, patchRecord) {
		g.budget -= patchRecord
		patchName, ok := within(r.names, int64(4+8*uint16At(record, 4)), 8)
		if !ok || g.budget < 0 {
			return nil
		}
		patch := g.find(general, nameAt(patchName, 0))
		if len(r.patches) == patchRecord { // A PNG serves only as a texture's one patch.
			if p := g.ready(patch); p != nil {
				return p
			}
		}
		if !c.paste(patch, int16At(record, 0), int16At(record, 2), &g.budget) {
			return nil
		}
	}
	return g.finish(c)
}

func (g *gallery) canvas(width, height int) *canvas {
	c := newCanvas(width, height)
	if c != nil {
		g.budget -= width * height
	}
	return c
}

// ready returns data if it is a PNG already.
func (g *gallery) ready(data []byte) *picture {
	r := bytes.NewReader(data)
	size, err := png.DecodeConfig(r)
	if err != nil || !sizeFits(size.Width, size.Height) {
		// A damaged file may be read to its end, under each of many names.
		g.budget -= len(data) - r.Len()
		return nil
	}
	g.budget -= max(size.Width*size.Height, len(data))
	return &picture{slices.Clone(data), size.Width, size.Height}
}

func (g *gallery) finish(c *canvas) *picture {
	if c == nil || len(g.palette) < 3*256 {
		return nil
	}
	return &picture{c.encode(g.palette, &g.encoder), c.width, c.height}
}
