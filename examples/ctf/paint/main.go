// Paint draws the PNG files of examples/ctf. Run go generate in that folder after
// changing it. Textures have 32 pixels to the metre.
package main

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"log"
	"os"
)

// A picture gives the colour at each point, measured in pixels from its lower left.
type picture struct {
	width, height int
	at            func(x, y float64) ink
}

var (
	red, blue = rgb(0xd9432f), rgb(0x2f7fd9)
	sandstone = masonry{stone: rgb(0xd9a877), plaster: rgb(0xf0d6ae), window: rgb(0x3a2438)}
	slate     = masonry{stone: rgb(0x6f7c96), plaster: rgb(0x9fb0c8), window: rgb(0xffc866)}
)

var pictures = map[string]picture{
	"maps/textures/sandstone.png":      {128, 128, sandstone.blocks},
	"maps/textures/red-sandstone.png":  {128, 256, sandstone.facade(red)},
	"maps/textures/blue-sandstone.png": {128, 256, sandstone.facade(blue)},
	"maps/textures/slate.png":          {128, 128, slate.blocks},
	"maps/textures/red-slate.png":      {128, 256, slate.facade(red)},
	"maps/textures/blue-slate.png":     {128, 256, slate.facade(blue)},
	"maps/textures/red-tiles.png":      {64, 64, tiles(red)},
	"maps/textures/blue-tiles.png":     {64, 64, tiles(blue)},
	"maps/textures/paving.png":         {128, 128, paving(rgb(0xc9a488))},
	"maps/textures/flagstones.png":     {128, 128, paving(rgb(0x7d879e))},
	"maps/textures/sand.png":           {128, 128, drifts(rgb(0xe6bd85))},
	"maps/textures/snow.png":           {128, 128, drifts(rgb(0xd5e4f5))},
	"maps/textures/water.png":          {128, 128, veined(rgb(0x2aa5ad))},
	"maps/textures/ice.png":            {128, 128, veined(rgb(0x6fb2d9))},
	"maps/textures/beams.png":          {64, 64, beams},
	"maps/textures/gate.png":           {64, 96, gate},
	"maps/textures/plate.png":          {32, 32, plate},
	"maps/textures/pad.png":            {32, 32, pad},
	"maps/textures/dusk.png":           {skyWidth, skyHeight, dusk},
	"maps/textures/aurora.png":         {skyWidth, skyHeight, aurora},
	"web/sprites/red-flag.png":         {32, 48, banner(red)},
	"web/sprites/blue-flag.png":        {32, 48, banner(blue)},
	"web/sprites/medikit.png":          {24, 24, medikit},
	"web/sprites/rockets.png":          {24, 24, rockets},
	"web/sprites/fire-0.png":           {48, 48, fireball(0)},
	"web/sprites/fire-1.png":           {48, 48, fireball(1)},
	"web/sprites/fire-2.png":           {48, 48, fireball(2)},
	"web/sprites/fire-3.png":           {48, 48, fireball(3)},
	"web/sprites/smoke.png":            {16, 16, smoke},
}

func main() {
	for path, p := range pictures {
		var file bytes.Buffer
		err := (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&file, p.render())
		if err == nil {
			err = os.WriteFile(path, file.Bytes(), 0o644)
		}
		if err != nil {
			log.Fatal(err)
		}
	}
}

func (p picture) render() image.Image {
	img := image.NewNRGBA(image.Rect(0, 0, p.width, p.height))
	for y := range p.height {
		for x := range p.width {
			c := p.at(float64(x)+0.5, float64(p.height-y)-0.5)
			img.SetNRGBA(x, y, color.NRGBA{R: channel(c.r), G: channel(c.g), B: channel(c.b), A: channel(c.a)})
		}
	}
	return img
}

// channel keeps 86 levels, which look the same as 256 and make smaller files.
func channel(v float64) uint8 { return 3 * uint8(clamp(v)*85+0.5) }
