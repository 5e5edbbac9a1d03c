package level

import (
	"cmp"
	"io/fs"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"
)

// A Texture is how a surface looks. It has no effect on play.
type Texture int

// The textures that every client has. A map's own follow them.
const (
	Brick Texture = iota
	Tile
	Lava
	Stone
	// Sky is no surface to the eye, but is as solid as any other.
	Sky

	firstOwn
)

var builtIn = [firstOwn]string{"brick", "tile", "lava", "stone", "sky"}

// MaxTextures limits a map's own textures.
const MaxTextures = 2048

// String returns the texture's name in a map file, or else its number.
func (t Texture) String() string {
	if t < 0 || t >= firstOwn {
		return strconv.Itoa(int(t))
	}
	return builtIn[t]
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

// A Paint is a texture on a marked edge. A copy of the image has its lower left
// corner at the left end of the mark, on the sector's floor, and is then moved
// right and up by Offset.
type Paint struct {
	Texture Texture
	Offset  [2]float64
}

// AddTexture returns the texture that shows an image, adding it if it is new.
func (m *Map) AddTexture(image Image) Texture {
	i := slices.Index(m.Textures, image)
	if i < 0 {
		i, m.Textures = len(m.Textures), append(m.Textures, image)
	}
	return firstOwn + Texture(i)
}

// Images returns the files that the level's textures and sky name, sorted and
// each once. Every one is valid for [fs.ReadFile].
func (l *Level) Images() []string {
	var files []string
	for _, image := range l.plan.Textures {
		files = append(files, image.File)
	}
	if l.plan.Sky != "" {
		files = append(files, l.plan.Sky)
	}
	slices.Sort(files)
	return slices.Compact(files)
}

// Art returns the part of a folder that a page may be given: the level's
// [Level.Images], and no other file.
func (l *Level) Art(folder fs.FS) fs.FS { return art{folder, l.Images()} }

type art struct {
	folder fs.FS
	images []string
}

func (a art) Open(name string) (fs.File, error) {
	if _, named := slices.BinarySearch(a.images, name); named {
		// A folder would list its files, and opening a pipe would wait.
		if info, err := fs.Stat(a.folder, name); err == nil && info.Mode().IsRegular() {
			return a.folder.Open(name)
		}
	}
	return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
}

func isPNG(file string) bool { return strings.EqualFold(path.Ext(file), ".png") }

// checkImages checks the map's own textures and sky, and fills in their defaults.
func (d *draft) checkImages() {
	if len(d.Textures) > MaxTextures {
		d.report(Problem{}, tooMany, MaxTextures, "textures")
		return
	}
	if d.Sky != "" {
		d.checkFile(d.Sky)
	}
	_, refused := d.textureNames()
	for _, i := range refused {
		d.report(Problem{}, "texture %d has the name %s, which is taken or is a number: choose another", i, quote(d.Textures[i].Name))
	}
	for i := range d.Textures {
		image := &d.Textures[i]
		d.checkFile(image.File)
		image.Scale[0] = cmp.Or(image.Scale[0], 2)
		for k, size := range image.Scale {
			if size != 0 && !within(size, 0.001, MaxCoordinate) || !inRange(image.Offset[k]) {
				d.report(Problem{}, `the texture %s has the "scale" %v and the "offset" %v: use metres, with a scale from 0.001 to %d`,
					quote(image.File), image.Scale, image.Offset, MaxCoordinate)
			}
		}
	}
}

// textureNames returns the textures by the names that a file may call them, in lower
// case, and the indexes of the map's own whose names cannot serve.
func (m *Map) textureNames() (named map[string]Texture, refused []int) {
	named = map[string]Texture{}
	for t, name := range builtIn {
		named[name] = Texture(t)
	}
	for i, image := range m.Textures {
		name := strings.ToLower(strings.TrimSpace(image.Name))
		if _, taken := named[name]; taken || !math.IsNaN(number(name)) {
			refused = append(refused, i)
		} else if name != "" {
			named[name] = firstOwn + Texture(i)
		}
	}
	return named, refused
}

// checkFile keeps a map from naming anything that its host should not hand out.
func (d *draft) checkFile(file string) {
	const longest = 255
	odd := func(r rune) bool { return r < ' ' || r == '\\' || r == ':' }
	if !isPNG(file) || !fs.ValidPath(file) || len(file) > longest || strings.ContainsFunc(file, odd) {
		d.report(Problem{}, `the image %s is not a PNG file in the map's folder: write a path such as "art/moss.png", with no ".." and no backslash`,
			quote(file))
	}
}

const textureCure = `use brick, tile, lava, stone or sky, a file that ends in .png, or a name from "textures"`

func (m *Map) has(t Texture) bool { return t >= 0 && int(t-firstOwn) < len(m.Textures) }

func (d *draft) checkTextures(i int) {
	s := &d.Sectors[i]
	check := func(p Paint) {
		if !d.has(p.Texture) {
			d.report(in(i), "sector %d has the unknown texture %d: %s", i, p.Texture, textureCure)
		}
		if !inRange(p.Offset[0]) || !inRange(p.Offset[1]) {
			d.report(in(i), "sector %d moves a texture by %v: keep offsets within ±%d m", i, p.Offset, MaxCoordinate)
		}
	}
	for _, t := range []Texture{s.FloorTexture, s.WallTexture, s.CeilTexture} {
		check(Paint{Texture: t})
	}
	for _, m := range s.Marks {
		for _, p := range []*Paint{m.Wall, m.Upper, m.Screen} {
			if p != nil {
				check(*p)
			}
		}
	}
}
