package gallery

import (
	"bytes"
	"image"
	"image/draw"
	"strconv"
	"strings"
	"text/scanner"
	"unicode"

	"github.com/tinyfps/tinyfps/level/wad/internal/archive"
)

// A definition composes a texture from patches, as ZDoom's TEXTURES lump has it.
type definition struct {
	width, height int
	scale         [2]float64 // pixels for each unit
	parts         []part
}

// A part is a patch in its place. It is flipped first, and then turned clockwise.
type part struct {
	name         string
	left, top    int
	flipX, flipY bool
	quarterTurns int
}

// readDefinitions reads entries such as `Texture WALL, 64, 128 { XScale 2 Patch BRICK, 0, 0 { FlipX } }`.
// It skips every word that it does not know, so a damaged entry costs the others nothing.
func readDefinitions(definitions map[string]*definition, text []byte) {
	const maxText, leastScale, mostScale = 8 << 20, 1.0 / 64, 16
	next := words(text[:min(len(text), maxText)])
	whole := func() int { n, _ := strconv.ParseInt(next(), 10, 16); return int(n) }
	d, p := new(definition), new(part)
	for word, depth := next(), 0; word != ""; word = next() {
		switch {
		case word == "{":
			depth++
		case word == "}":
			depth = max(depth-1, 0)
		case depth == 0:
			if d = new(definition); word == "TEXTURE" || word == "WALLTEXTURE" || word == "FLAT" {
				name := next()
				if name == "OPTIONAL" {
					name = next()
				}
				d.width, d.height, d.scale = whole(), whole(), [2]float64{1, 1}
				definitions[name] = d
			}
		case word == "XSCALE" || word == "YSCALE":
			if scale, _ := strconv.ParseFloat(next(), 64); scale >= leastScale && scale <= mostScale {
				d.scale[word[0]-'X'] = scale
			}
		case word == "PATCH" || word == "GRAPHIC":
			d.parts = append(d.parts, part{name: next(), left: whole(), top: whole()})
			p = &d.parts[len(d.parts)-1]
		case word == "FLIPX":
			p.flipX = true
		case word == "FLIPY":
			p.flipY = true
		case word == "ROTATE":
			p.quarterTurns = whole() / 90 & 3
		}
	}
}

// words returns a function that gives each word of a text in upper case, and then "". It
// drops comments, commas and quotes.
func words(text []byte) func() string {
	var s scanner.Scanner
	s.Init(bytes.NewReader(text))
	s.Mode = scanner.ScanIdents | scanner.ScanStrings | scanner.ScanComments | scanner.SkipComments
	s.Whitespace |= 1 << ','
	s.Error = func(*scanner.Scanner, string) {}
	s.IsIdentRune = func(r rune, _ int) bool {
		return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("_-.", r)
	}
	return func() string {
		s.Scan()
		return archive.Fold(strings.Trim(s.TokenText(), `"`))
	}
}

func (p part) draw(onto draw.Image, patch image.Image) {
	if p.flipX || p.flipY || p.quarterTurns != 0 {
		patch = p.turn(patch)
	}
	draw.Draw(onto, patch.Bounds().Add(image.Pt(p.left, p.top)), patch, image.Point{}, draw.Over)
}

// turn returns a patch flipped and turned as the part has it.
func (p part) turn(patch image.Image) image.Image {
	size := patch.Bounds().Size()
	turned := image.NewNRGBA(image.Rectangle{Max: size})
	if p.quarterTurns%2 == 1 {
		turned = image.NewNRGBA(image.Rect(0, 0, size.Y, size.X))
	}
	for y := range size.Y {
		for x := range size.X {
			to, box := image.Pt(x, y), size
			if p.flipX {
				to.X = size.X - 1 - x
			}
			if p.flipY {
				to.Y = size.Y - 1 - y
			}
			for range p.quarterTurns {
				to, box = image.Pt(box.Y-1-to.Y, to.X), image.Pt(box.Y, box.X)
			}
			turned.Set(to.X, to.Y, patch.At(x, y))
		}
	}
	return turned
}

// eightBit converts a JPEG's picture, which would be encoded slowly and with 16 bits for each colour.
func eightBit(picture image.Image) image.Image {
	if _, isJPEG := picture.(*image.YCbCr); !isJPEG {
		return picture
	}
	converted := image.NewRGBA(picture.Bounds())
	draw.Draw(converted, converted.Rect, picture, image.Point{}, draw.Src)
	return converted
}
