package compile

import (
	"cmp"
	"io/fs"
	"strings"

	"github.com/tinyfps/tinyfps/level/internal/geom"
	"github.com/tinyfps/tinyfps/level/internal/mapfile"
)

// checkImages checks the map's own textures and sky, and fills in their defaults.
func (d *draft) checkImages() {
	if len(d.Textures) > mapfile.MaxTextures {
		d.Report(mapfile.Problem{}, mapfile.TooMany, mapfile.MaxTextures, "textures")
		return
	}
	if d.Sky != "" {
		d.checkFile(d.Sky)
	}
	_, refused := d.TextureNames()
	for _, i := range refused {
		d.Report(mapfile.Problem{}, "texture %d has the name %s, which is already in use or is a number: choose another name", i, mapfile.Quote(d.Textures[i].Name))
	}
	for i := range d.Textures {
		image := &d.Textures[i]
		d.checkFile(image.File)
		image.Scale[0] = cmp.Or(image.Scale[0], 2)
		for k, size := range image.Scale {
			if size != 0 && !geom.Within(size, 0.001, geom.MaxCoordinate) || !geom.InRange(image.Offset[k]) {
				d.Report(mapfile.Problem{}, `the texture %s has its "scale" (%v) or "offset" (%v) out of range: use a scale from 0.001 to %d m`,
					mapfile.Quote(image.File), image.Scale, image.Offset, geom.MaxCoordinate)
			}
		}
	}
}

// checkFile keeps a map from naming anything that its host should not hand out.
func (d *draft) checkFile(file string) {
	const longest = 255
	odd := func(r rune) bool { return r < ' ' || r == '\\' || r == ':' }
	if !mapfile.IsPNG(file) || !fs.ValidPath(file) || len(file) > longest || strings.ContainsFunc(file, odd) {
		d.Report(mapfile.Problem{}, `the image %s is not a PNG file in the map's folder: write a path such as "art/moss.png", with no ".." and no backslash`,
			mapfile.Quote(file))
	}
}

func (d *draft) checkTextures(i int) {
	s := &d.Sectors[i]
	check := func(p geom.Paint) {
		if p.Texture < 0 || int(p.Texture-geom.FirstOwn) >= len(d.Textures) {
			d.Report(mapfile.In(i), "sector %d has the unknown texture %d: %s", i, p.Texture, mapfile.TextureAdvice)
		}
		if !geom.InRange(p.Offset[0]) || !geom.InRange(p.Offset[1]) {
			d.Report(mapfile.In(i), "sector %d has the texture offset %v: keep offsets within ±%d m", i, p.Offset, geom.MaxCoordinate)
		}
	}
	for _, t := range []geom.Texture{s.FloorTexture, s.WallTexture, s.CeilTexture} {
		check(geom.Paint{Texture: t})
	}
	for _, b := range s.Slabs {
		for _, t := range []geom.Texture{b.TopTexture, b.SideTexture, b.BottomTexture} {
			check(geom.Paint{Texture: t})
		}
	}
	for _, m := range s.Marks {
		for _, p := range []*geom.Paint{m.Wall, m.Upper, m.Screen} {
			if p != nil {
				check(*p)
			}
		}
	}
}
