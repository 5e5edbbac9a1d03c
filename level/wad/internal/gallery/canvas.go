package gallery

import (
	"image"
	"image/color"
	"slices"

	"github.com/tinyfps/tinyfps/level/wad/internal/archive"
)

// maxSide limits the width and height of a texture, in pixels.
const maxSide = 4096

// A canvas is a picture of numbered colours, in which a pixel may be left clear.
type canvas struct {
	width, height int
	colours       []byte
	painted       []bool
}

// newCanvas returns nil for a size that no texture has.
func newCanvas(width, height int) *canvas {
	if !sizeFits(width, height) {
		return nil
	}
	return &canvas{width, height, make([]byte, width*height), make([]bool, width*height)}
}

func sizeFits(width, height int) bool { return min(width, height) > 0 && max(width, height) <= maxSide }

// flatCanvas reads a flat, which is a square of bytes with no header.
func flatCanvas(data []byte) *canvas {
	const usual = 64
	if len(data) < usual*usual {
		return nil
	}
	side := usual
	for 4*side*side <= len(data) && side < maxSide {
		side *= 2
	}
	return &canvas{side, side, slices.Clone(data[:side*side]), slices.Repeat([]bool{true}, side*side)}
}

// patchHeader is a patch's width, height and origin. The offset of each column follows.
const patchHeader = 8

// paste draws a patch, and reports whether it was sound. Each column is runs
// of pixels: the first row, a count, and the pixels between two bytes of padding.
// It takes what it reads from budget, and gives up when that is spent.
func (c *canvas) paste(patch []byte, left, top int, budget *int) bool {
	const endOfColumn = 0xff
	if len(patch) < patchHeader || len(patch) < patchHeader+4*archive.Uint16At(patch, 0) {
		return false
	}
	for x := max(left, 0); x < min(left+archive.Uint16At(patch, 0), c.width); x++ {
		column := patch[min(archive.Uint32At(patch, patchHeader+4*(x-left)), int64(len(patch))):]
		for row := -1; len(column) == 0 || column[0] != endOfColumn; {
			if len(column) < 2 || len(column) < 4+int(column[1]) || *budget < 0 {
				return false
			}
			// A tall patch counts on from the run before, since a byte is too small.
			if int(column[0]) <= row {
				row += int(column[0])
			} else {
				row = int(column[0])
			}
			run := column[3 : 3+int(column[1])]
			for i, colour := range run {
				if y := top + row + i; y >= 0 && y < c.height {
					c.colours[y*c.width+x], c.painted[y*c.width+x] = colour, true
				}
			}
			column, *budget = column[4+len(run):], *budget-4-len(run)
		}
		*budget--
	}
	return true
}

// image returns the picture, given 256 colours of three bytes. It spoils the canvas.
func (c *canvas) image(rgb []byte) image.Image {
	palette := make(color.Palette, 256)
	for i := range palette {
		palette[i] = color.NRGBA{rgb[3*i], rgb[3*i+1], rgb[3*i+2], 255}
	}
	if slices.Contains(c.painted, false) {
		// The colour that the picture uses least, which is nearly always one that it
		// does not use, stands for clear.
		uses := make([]int, len(palette))
		for _, colour := range c.colours {
			uses[colour]++
		}
		spare := slices.Index(uses, slices.Min(uses))
		palette[spare] = color.NRGBA{}
		for i, painted := range c.painted {
			if !painted {
				c.colours[i] = byte(spare)
			}
		}
	}
	return &image.Paletted{Pix: c.colours, Stride: c.width, Rect: image.Rect(0, 0, c.width, c.height), Palette: palette}
}
