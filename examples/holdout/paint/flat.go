package main

import (
	"image"
	"image/color"
)

// flat makes a picture from the colour at each point, in pixels from its lower left. All colours come
// from a few ramps, so they fit a palette, which keeps the files small.
func flat(width, height int, at func(x, y float64) color.NRGBA) image.Image {
	img := image.NewPaletted(image.Rect(0, 0, width, height), nil)
	indexes := map[color.NRGBA]int{}
	for y := range height {
		for x := range width {
			c := at(float64(x)+0.5, float64(height-y)-0.5)
			if _, known := indexes[c]; !known {
				indexes[c], img.Palette = len(indexes), append(img.Palette, c)
			}
			img.SetColorIndex(x, y, uint8(indexes[c]))
		}
	}
	return img
}
