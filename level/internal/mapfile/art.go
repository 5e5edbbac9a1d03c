package mapfile

import (
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/tinyfps/tinyfps/level/internal/geom"
)

// This file reads and writes the keys that say how a map looks.

func (r *reader) readSky() {
	if file := r.text(); IsPNG(file) || !r.message {
		r.Sky = file
	}
}

func (r *reader) readLamps() {
	switch text := r.text(); {
	case strings.EqualFold(text, "false"):
		r.NoLamps = true
	case text != "" && !strings.EqualFold(text, "true") && !r.message:
		r.invalid("is %s: write true or false", Quote(text))
	}
}

func (r *reader) readImage() {
	if len(r.Textures) == MaxTextures {
		r.fail(TooMany, MaxTextures, "textures")
		return
	}
	var image Image
	owner := "texture " + strconv.Itoa(len(r.Textures))
	_, isObject := r.fields(owner, Problem{}, []string{"name", "image", "scale", "offset"}, func(key string) {
		switch {
		case key == "name":
			image.Name = r.text()
		case key == "image":
			image.File = r.text()
		case key == "scale" && r.peek() != '[':
			image.Scale[0] = r.number(0)
		case key == "scale" && !r.pair(&image.Scale), key == "offset" && !r.pair(&image.Offset):
			r.invalid("is not two numbers: write a pair in metres, such as [2, 1]")
		}
	})
	if !isObject {
		r.expected(`the "{" that starts ` + owner)
	}
	if image.File == "" && image.Name != "" {
		image.File = image.Name + ".png"
	}
	r.Textures = append(r.Textures, image)
}

func (r *reader) readTexture(sector int, paint *geom.Paint, slab int) {
	if !r.takeNull() { // It may be the first item of a list.
		text := strings.TrimSpace(r.value())
		r.later = append(r.later, textureUse{r.field, text, sector, r.line, paint, slab})
	}
}

// readPaint reads a texture, or [texture, right, up].
func (r *reader) readPaint(sector int) *geom.Paint {
	p, n, uses := &geom.Paint{}, 0, len(r.later)
	isList := r.list(func() {
		if n++; n == 1 {
			r.readTexture(sector, p, 0)
		} else if v := number(r.value()); n > 3 || math.IsNaN(v) {
			r.invalid("is not a texture and two offsets: write [texture, right, up]")
		} else {
			p.Offset[n-2] = v
		}
	})
	if !isList {
		r.readTexture(sector, p, 0)
	}
	if len(r.later) == uses {
		return nil
	}
	return p
}

// resolveTextures gives every use its texture, now that the map's own are known.
func (r *reader) resolveTextures() {
	listed := len(r.Textures)
	named, _ := r.TextureNames() // The compiler reports those that it refuses.
	files := map[string]geom.Texture{}
	for _, use := range r.later {
		if use.sector >= len(r.Sectors) {
			continue
		}
		t, known := named[strings.ToLower(use.text)]
		if n, err := strconv.ParseFloat(use.text, 64); err == nil && n == math.Trunc(n) && n >= 0 && n < float64(int(geom.FirstOwn)+listed) {
			t, known = geom.Texture(n), true
		} else if !known && IsPNG(use.text) {
			if t, known = files[use.text]; !known {
				t, known = geom.FirstOwn+geom.Texture(len(r.Textures)), true
				files[use.text], r.Textures = t, append(r.Textures, Image{File: use.text})
			}
		}
		if known {
			*use.target(&r.Sectors[use.sector]) = t
		} else if !r.message {
			r.complain(Problem{Line: use.line, Sectors: []int{use.sector}},
				"%s is the unknown texture %s: %s", use.String(), Quote(use.text), TextureAdvice)
		}
	}
}

func (use textureUse) target(s *geom.Sector) *geom.Texture {
	if use.paint != nil {
		return &use.paint.Texture
	}
	which := slices.Index([]string{"ft", "wt", "ct"}, use.key)
	if use.slab > 0 {
		b := &s.Slabs[use.slab-1]
		return []*geom.Texture{&b.TopTexture, &b.SideTexture, &b.BottomTexture}[which]
	}
	return []*geom.Texture{&s.FloorTexture, &s.WallTexture, &s.CeilTexture}[which]
}

// appendPaints adds to a mark's object the paints that it has.
func appendPaints(dst []byte, m *geom.Mark) []byte {
	keys := [...]string{`,"wt":`, `,"upper":`, `,"screen":`}
	for i, p := range [...]*geom.Paint{m.Wall, m.Upper, m.Screen} {
		if p != nil {
			dst = appendList(append(dst, keys[i]...), float64(p.Texture), p.Offset[0], p.Offset[1])
		}
	}
	return dst
}

// appendArt adds to the map's object its sky, lamps and textures, if it has any.
func (m *Map) appendArt(dst []byte) []byte {
	if m.Sky != "" {
		dst = appendString(dst, `,"sky":`, m.Sky)
	}
	if m.NoLamps {
		dst = append(dst, `,"lamps":false`...)
	}
	if len(m.Textures) == 0 {
		return dst
	}
	dst = append(dst, `,"textures":[`...)
	for _, image := range m.Textures {
		if dst = appendString(appendComma(dst), `{"image":`, image.File); image.Name != "" {
			dst = appendString(dst, `,"name":`, image.Name)
		}
		if dst = appendList(append(dst, `,"scale":`...), image.Scale[:]...); image.Offset != [2]float64{} {
			dst = appendList(append(dst, `,"offset":`...), image.Offset[:]...)
		}
		dst = append(dst, '}')
	}
	return append(dst, ']')
}

// IsPNG goes by a file's name.
func IsPNG(file string) bool { return strings.EqualFold(path.Ext(file), ".png") }

// TextureNames returns the textures by the names that a file may call them, in lower
// case, and the indexes of the map's own whose names cannot serve.
func (d *Draft) TextureNames() (named map[string]geom.Texture, refused []int) {
	named = map[string]geom.Texture{}
	for t := range geom.FirstOwn {
		named[t.String()] = t
	}
	for i, image := range d.Textures {
		name := strings.ToLower(strings.TrimSpace(image.Name))
		if _, taken := named[name]; taken || !math.IsNaN(number(name)) {
			refused = append(refused, i)
		} else if name != "" {
			named[name] = geom.FirstOwn + geom.Texture(i)
		}
	}
	return named, refused
}

// TextureAdvice ends a problem with an unknown texture.
const TextureAdvice = `use brick, tile, lava, stone or sky, a file that ends in .png, or a name from "textures"`
