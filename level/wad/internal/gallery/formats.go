package gallery

import (
	"bytes"
	"image"
	_ "image/jpeg" // which archives often hold
	"image/png"
	"slices"

	"github.com/tinyfps/tinyfps/level/internal/pngfile"
	"github.com/tinyfps/tinyfps/level/wad/internal/archive"
)

// This file decodes image files and patches, and encodes PNG files.

func isPNG(data []byte) bool { return bytes.HasPrefix(data, []byte("\x89PNG")) }

func isJPEG(data []byte) bool { return bytes.HasPrefix(data, []byte("\xff\xd8\xff")) }

// measure returns the size of a PNG or a JPEG file, if it is sound and fits.
func (g *Gallery) measure(data []byte) (size image.Config, ok bool) {
	g.budget -= len(data) // A damaged file may be read to its end, under each of many names.
	size, _, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil || pngfile.Damaged(data) {
		g.sawDamage = true
		return size, false
	}
	if ok = sizeFits(size.Width, size.Height); ok {
		g.budget -= size.Width * size.Height
	}
	return size, ok
}

// ready returns a file that is a PNG already.
func (g *Gallery) ready(data []byte) *Picture {
	size, ok := g.measure(data)
	if !ok {
		return nil
	}
	return &Picture{slices.Clone(data), float64(size.Width), float64(size.Height)}
}

// decode returns a PNG, a JPEG or a patch, or nil.
func (g *Gallery) decode(data []byte) image.Image {
	if isPNG(data) || isJPEG(data) {
		if _, ok := g.measure(data); !ok {
			return nil
		}
		picture, _, err := image.Decode(bytes.NewReader(data))
		if err != nil {
			g.sawDamage = true
			return nil
		}
		return picture
	}
	if len(data) < patchHeader {
		g.sawDamage = g.sawDamage || data != nil
		return nil
	}
	c := g.canvas(archive.Uint16At(data, 0), archive.Uint16At(data, 2))
	if c == nil || !c.paste(data, 0, 0, &g.budget) {
		return nil
	}
	return g.coloured(c)
}

func (g *Gallery) coloured(c *canvas) image.Image {
	if c == nil || len(g.palette) < 3*256 {
		return nil
	}
	return c.image(g.palette)
}

func (g *Gallery) encode(picture image.Image) *Picture {
	if picture == nil {
		return nil
	}
	var file bytes.Buffer
	_ = g.encoder.Encode(&file, eightBit(picture)) // Neither a buffer nor a size that fits can make this fail.
	return &Picture{file.Bytes(), float64(picture.Bounds().Dx()), float64(picture.Bounds().Dy())}
}

// A oneBuffer saves an encoder from making a compressor for each picture.
type oneBuffer struct{ buffer *png.EncoderBuffer }

func (b *oneBuffer) Get() *png.EncoderBuffer       { return b.buffer }
func (b *oneBuffer) Put(buffer *png.EncoderBuffer) { b.buffer = buffer }
