package main

import "math"

// An ink is a colour and its opacity, each from 0 to 1. The zero value is clear.
type ink struct{ r, g, b, a float64 }

var white, cream, brass = rgb(0xffffff), rgb(0xf7e8c8), rgb(0xe8b04a)

func rgb(hex int) ink {
	return ink{float64(hex>>16) / 255, float64(hex>>8&255) / 255, float64(hex&255) / 255, 1}
}

func (c ink) shade(by float64) ink { return ink{c.r * by, c.g * by, c.b * by, c.a} }

func (c ink) mix(d ink, share float64) ink {
	s := clamp(share)
	return ink{lerp(c.r, d.r, s), lerp(c.g, d.g, s), lerp(c.b, d.b, s), lerp(c.a, d.a, s)}
}

func clamp(v float64) float64 { return max(0, min(v, 1)) }

func lerp(a, b, share float64) float64 { return a + (b-a)*share }

// steps rounds down to one of n levels, for the flat bands of pixel art.
func steps(v, n float64) float64 { return math.Floor(v*n) / n }

// wrap is a remainder that is never negative.
func wrap(v, period float64) float64 { return v - period*math.Floor(v/period) }

// fold is the distance from the middle of a period.
func fold(v, period float64) float64 { return math.Abs(wrap(v, period) - period/2) }

// hash gives each square of the grid a number from 0 to 1.
func hash(x, y float64) float64 {
	h := uint32(int32(math.Floor(x)))*0x9e3779b1 ^ uint32(int32(math.Floor(y))+77)*0x85ebca6b
	h = (h ^ h>>15) * 0x2c1b3c6d
	h = (h ^ h>>13) * 0x297a2d39
	return float64(h>>8) / (1 << 24)
}

// noise goes smoothly between the hashes of a grid, and repeats after a period.
func noise(x, y, period float64) float64 {
	ease := func(v float64) float64 { v = wrap(v, 1); return v * v * (3 - 2*v) }
	corner := func(dx, dy float64) float64 { return hash(wrap(x+dx, period), wrap(y+dy, period)) }
	return lerp(lerp(corner(0, 0), corner(1, 0), ease(x)), lerp(corner(0, 1), corner(1, 1), ease(x)), ease(y))
}

// rough is noise with finer noise on it.
func rough(x, y, period float64) float64 {
	return 0.55*noise(x, y, period) + 0.3*noise(2*x, 2*y, 2*period) + 0.15*noise(4*x, 4*y, 4*period)
}
