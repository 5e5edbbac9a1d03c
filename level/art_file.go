package level

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// This file reads and writes the keys that say how a map looks.

func (r *reader) readSky() {
	if file := r.text(Problem{}, `the map's "sky"`); isPNG(file) || !r.message {
		r.Sky = file
	}
}

func (r *reader) readLamps() {
	switch text := r.text(Problem{}, `the map's "lamps"`); {
	case strings.EqualFold(text, "false"):
		r.NoLamps = true
	case text != "" && !strings.EqualFold(text, "true") && !r.message:
		r.complain(Problem{}, `the map's "lamps" is %s: write true or false`, quote(text))
	}
}

func (r *reader) readImage() {
	if len(r.Textures) == MaxTextures {
		r.fail(tooMany, MaxTextures, "textures")
		return
	}
	var image Image
	owner := "texture " + strconv.Itoa(len(r.Textures))
	_, isObject := r.fields(owner, Problem{}, []string{"name", "image", "scale", "offset"}, func(key string) {
		switch {
		case key == "name":
			image.Name = r.text(Problem{}, owner+`'s "name"`)
		case key == "image":
			image.File = r.text(Problem{}, owner+`'s "image"`)
		case key == "scale" && r.peek() != '[':
			r.setNumber(&image.Scale[0], Problem{}, owner, key)
		case key == "scale" && !r.pair(&image.Scale), key == "offset" && !r.pair(&image.Offset):
			r.complain(Problem{}, "%s's %q is not two numbers: write metres, such as [2, 1]", owner, key)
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

// A textureUse is a place where a file names a texture.
type textureUse struct {
	text, key    string
	sector, line int
	paint        *Paint // or nil for one of the sector's own three
}

func (r *reader) readTexture(sector int, key string, paint *Paint) {
	if text := r.value(); text != "null" {
		r.later = append(r.later, textureUse{strings.TrimSpace(text), key, sector, r.line, paint})
	}
}

// readPaint reads a texture, or [texture, right, up].
func (r *reader) readPaint(sector int, key string) *Paint {
	p, n, uses := &Paint{}, 0, len(r.later)
	isList := r.list(func() {
		if n++; n == 1 {
			r.readTexture(sector, key, p)
		} else if v := number(r.value()); n > 3 || math.IsNaN(v) {
			r.complain(in(sector), "sector %d has an edge whose %q is not a texture and two offsets: write [texture, right, up]", sector, key)
		} else {
			p.Offset[n-2] = v
		}
	})
	if !isList {
		r.readTexture(sector, key, p)
	}
	if len(r.later) == uses {
		return nil
	}
	return p
}

// resolveTextures gives every use its texture, now that the map's own are known.
func (r *reader) resolveTextures() {
	listed := len(r.Textures)
	named, _ := r.textureNames() // checkImages reports those that it refuses.
	files := map[string]Texture{}
	for _, use := range r.later {
		if use.sector >= len(r.Sectors) {
			continue
		}
		t, known := named[strings.ToLower(use.text)]
		if n, err := strconv.ParseFloat(use.text, 64); err == nil && n == math.Trunc(n) && n >= 0 && n < float64(int(firstOwn)+listed) {
			t, known = Texture(n), true
		} else if !known && isPNG(use.text) {
			if t, known = files[use.text]; !known {
				t, known = firstOwn+Texture(len(r.Textures)), true
				files[use.text], r.Textures = t, append(r.Textures, Image{File: use.text})
			}
		}
		if known {
			*use.target(&r.Sectors[use.sector]) = t
		} else if !r.message {
			r.complain(Problem{Line: use.line, Sectors: []int{use.sector}},
				"sector %d's %q is the unknown texture %s: %s", use.sector, use.key, quote(use.text), textureCure)
		}
	}
}

func (use textureUse) target(s *Sector) *Texture {
	if use.paint != nil {
		return &use.paint.Texture
	}
	return []*Texture{&s.FloorTexture, &s.WallTexture, &s.CeilTexture}[slices.Index([]string{"ft", "wt", "ct"}, use.key)]
}

// appendPaints adds to a mark's object the paints that it has.
func (m *Mark) appendPaints(dst []byte) []byte {
	keys := [...]string{`,"wt":`, `,"upper":`, `,"screen":`}
	for i, p := range [...]*Paint{m.Wall, m.Upper, m.Screen} {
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
