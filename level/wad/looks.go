package wad

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"strconv"
	"testing/fstest"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/level/wad/internal/archive"
	"github.com/tinyfps/tinyfps/level/wad/internal/drawing"
	"github.com/tinyfps/tinyfps/level/wad/internal/gallery"
)

var unsafeInFile = regexp.MustCompile(`[^A-Z0-9_-]`)

// image adds a picture to the map's images, and returns its file name. That has a hash of
// the picture in it, since two WADs may each have their own by one name, and one page may show both.
func (c *conversion) image(folder, name string, p *gallery.Picture) string {
	plain := folder + unsafeInFile.ReplaceAllStringFunc(archive.Printable(name), func(s string) string { return fmt.Sprintf("~%X", s) })
	hash := sha256.Sum256(p.PNG)
	file := fmt.Sprintf("%s.%x.png", plain, hash[:6])
	c.images[file] = &fstest.MapFile{Data: p.PNG, Mode: 0o444}
	c.images[plain+".png"] = c.images[file] // A stored replay may ask for it without the hash.
	return file
}

// picture returns nil, and notes why, for one that cannot be had.
func (c *conversion) picture(name string, flat bool) *gallery.Picture {
	switch p, damaged := c.gallery.Picture(name, flat); {
	case p == nil && damaged:
		c.omitted.damaged = append(c.omitted.damaged, archive.Printable(name))
	case p == nil || len(c.out.Textures) == level.MaxTextures:
		c.omitted.textures = append(c.omitted.textures, archive.Printable(name))
	default:
		return p
	}
	return nil
}

// look returns nil for a texture that is blank or missing.
func (c *conversion) look(name string, flat bool) *look {
	key := lookKey{name, flat}
	if l, known := c.looks[key]; known || name == "" || name == "-" {
		return l
	}
	c.looks[key] = nil
	p := c.picture(name, flat)
	if p == nil {
		return nil
	}
	folder, l := "walls/", &look{width: p.Width, height: p.Height}
	if flat {
		folder = "flats/"
	}
	l.texture = c.out.AddTexture(level.Image{File: c.image(folder, name, p), Scale: [2]float64{metres(l.width), metres(l.height)}})
	c.looks[key] = l
	return l
}

func (c *conversion) flat(name string, otherwise level.Texture) level.Texture {
	if name == drawing.SkyFlat {
		return level.Sky
	}
	if l := c.look(name, true); l != nil {
		return l.texture
	}
	return otherwise
}

func (c *conversion) wallTexture(name string, otherwise level.Texture) level.Texture {
	if l := c.look(name, false); l != nil {
		return l.texture
	}
	return otherwise
}

// skyName returns the texture that Doom shows for the sky of a map.
func skyName(name string) string {
	var episode, number int
	if _, err := fmt.Sscanf(name, "E%dM%d", &episode, &number); err == nil {
		return "SKY" + strconv.Itoa(episode)
	}
	switch _, err := fmt.Sscanf(name, "MAP%d", &number); {
	case err != nil || number < 12:
		return "SKY1"
	case number < 21:
		return "SKY2"
	}
	return "SKY3"
}
