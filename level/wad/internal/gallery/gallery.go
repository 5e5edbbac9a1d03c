// Package gallery finds the textures in archives, and makes PNG files of them.
package gallery

import (
	"image"
	"image/png"
	"slices"

	"github.com/tinyfps/tinyfps/level/wad/internal/archive"
)

// maxPixels limits the work that one map's art may take. A large map takes 5 million.
const maxPixels = 64 << 20

// A Picture is a texture as a PNG file, with the size in units that one copy covers.
type Picture struct {
	PNG           []byte
	Width, Height float64
}

// A Gallery finds the pictures of one map.
type Gallery struct {
	files       []*archive.Archive // the first that has a picture gives it
	palette     []byte
	recipes     map[string]recipe
	definitions map[string]*definition
	encoder     png.Encoder
	budget      int  // pixels
	sawDamage   bool // in the search for the latest picture
}

// New returns a gallery of some archives, of which the earlier come first.
func New(files ...*archive.Archive) *Gallery {
	g := &Gallery{
		files:       files,
		recipes:     map[string]recipe{},
		definitions: map[string]*definition{},
		encoder:     png.Encoder{CompressionLevel: png.BestSpeed, BufferPool: &oneBuffer{}},
		budget:      maxPixels,
	}
	g.palette = g.find("PLAYPAL", archive.General)
	var names []byte
	for _, f := range slices.Backward(files) {
		if own := f.Find(archive.General, "PNAMES"); own != nil {
			names = own
		}
		readRecipes(g.recipes, f.Find(archive.General, "TEXTURE2"), names)
		readRecipes(g.recipes, f.Find(archive.General, "TEXTURE1"), names)
		for text := range f.Definitions() {
			readDefinitions(g.definitions, text)
		}
	}
	return g
}

func (g *Gallery) find(name string, sections ...archive.Section) []byte {
	for _, f := range g.files {
		for _, section := range sections {
			if data := f.Find(section, name); data != nil {
				return data
			}
		}
	}
	return nil
}

// Picture returns a flat or a wall texture. Editors let either stand in for the other.
// If it returns nil, it also says whether that is for a damaged file.
func (g *Gallery) Picture(name string, flat bool) (p *Picture, damaged bool) {
	sources := []func(string) *Picture{g.defined, g.whole, g.composed, g.flat, g.loose}
	if flat {
		sources = []func(string) *Picture{g.defined, g.whole, g.flat, g.composed, g.loose}
	}
	g.sawDamage = false
	for _, source := range sources {
		if p != nil || g.budget < 0 {
			break
		}
		p = source(name)
	}
	return p, g.sawDamage
}

// whole returns a texture that is one file or patch, as editors add them.
func (g *Gallery) whole(name string) *Picture {
	return g.single(g.find(name, archive.Textures, archive.Paths))
}

// loose returns a patch that is used as a texture, as ZDoom allows.
func (g *Gallery) loose(name string) *Picture { return g.single(g.find(name, archive.General)) }

func (g *Gallery) single(data []byte) *Picture {
	if isPNG(data) {
		return g.ready(data)
	}
	return g.encode(g.decode(data))
}

func (g *Gallery) flat(name string) *Picture {
	data := g.find(name, archive.Flats)
	if isPNG(data) || isJPEG(data) {
		return g.single(data)
	}
	g.budget -= len(data)
	return g.encode(g.coloured(flatCanvas(data)))
}

func (g *Gallery) composed(name string) *Picture {
	r := g.recipes[name]
	c := g.canvas(r.width, r.height)
	if c == nil {
		return nil
	}
	parts, ok := r.parts()
	if g.budget -= len(r.patches); !ok {
		return nil
	}
	for _, part := range parts {
		patch := g.find(part.name, archive.General, archive.Textures)
		if isPNG(patch) || isJPEG(patch) {
			return g.compose(&definition{r.width, r.height, [2]float64{1, 1}, parts}, g.patch)
		}
		if !c.paste(patch, part.left, part.top, &g.budget) {
			return nil
		}
	}
	return g.encode(g.coloured(c))
}

func (g *Gallery) defined(name string) *Picture {
	if d, ok := g.definitions[name]; ok {
		return g.compose(d, g.anyPatch)
	}
	return nil
}

// compose draws patches of any format in full colour.
func (g *Gallery) compose(d *definition, find func(name string) image.Image) *Picture {
	if !sizeFits(d.width, d.height) {
		return nil
	}
	g.budget -= d.width * d.height
	whole := image.NewNRGBA(image.Rect(0, 0, d.width, d.height))
	for _, part := range d.parts {
		patch := find(part.name)
		if patch == nil || g.budget < 0 {
			return nil
		}
		part.draw(whole, patch)
	}
	p := g.encode(whole)
	p.Width, p.Height = p.Width/d.scale[0], p.Height/d.scale[1]
	return p
}

func (g *Gallery) patch(name string) image.Image {
	return g.decode(g.find(name, archive.General, archive.Textures, archive.Paths))
}

// anyPatch also finds flats and composed textures, which a definition may use as patches.
func (g *Gallery) anyPatch(name string) image.Image {
	if patch := g.patch(name); patch != nil {
		return patch
	}
	p := g.flat(name)
	if p == nil {
		p = g.composed(name)
	}
	if p == nil {
		return nil
	}
	return g.decode(p.PNG)
}

func (g *Gallery) canvas(width, height int) *canvas {
	c := newCanvas(width, height)
	if c != nil {
		g.budget -= width * height
	}
	return c
}
