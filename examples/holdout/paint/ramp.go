package main

import (
	"image/color"
	"math"
)

// A ramp is the shades of one material, from dark to light.
type ramp []color.NRGBA

var nothing color.NRGBA

// shades returns a ramp of n colours that passes through some, given as 0xrrggbb.
func shades(n int, stops ...int) (r ramp) {
	for i := range n {
		place := float64(i*(len(stops)-1)) / float64(n-1)
		from := min(int(place), len(stops)-2)
		channel := func(shift int) uint8 {
			return uint8(mix(float64(stops[from]>>shift&255), float64(stops[from+1]>>shift&255), place-float64(from)))
		}
		r = append(r, color.NRGBA{R: channel(16), G: channel(8), B: channel(0), A: 255})
	}
	return r
}

// at returns the shade for a brightness from 0 to 1.
func (r ramp) at(v float64) color.NRGBA { return r[int(clamp(v)*float64(len(r)-1)+0.5)] }

func clamp(v float64) float64     { return max(0, min(v, 1)) }
func mix(a, b, t float64) float64 { return a + (b-a)*t }
func wrap(v, period float64) float64 {
	return v - period*math.Floor(v/period)
}

// chance returns a number from 0 to 1 that is always the same for one cell of a grid.
func chance(x, y float64) float64 {
	h := uint32(int32(math.Floor(x)))*0x9e3779b1 + uint32(int32(math.Floor(y)))*0x85ebca77 + 1
	h = (h ^ h>>15) * 0x2c1b3c6d
	h = (h ^ h>>13) * 0x297a2d39
	return float64(h>>8) / (1 << 24)
}

// noise varies smoothly from 0 to 1, with finer and finer detail. It repeats after a period on both axes.
func noise(x, y, period float64, octaves int) (sum float64) {
	ease := func(t float64) float64 { return t * t * (3 - 2*t) }
	corner := func(dx, dy float64) float64 { return chance(wrap(x+dx, period), wrap(y+dy, period)) }
	u, v := ease(wrap(x, 1)), ease(wrap(y, 1))
	sum = mix(mix(corner(0, 0), corner(1, 0), u), mix(corner(0, 1), corner(1, 1), u), v)
	if octaves > 1 {
		return mix(sum, noise(2*x, 2*y, 2*period, octaves-1), 0.42)
	}
	return sum
}
