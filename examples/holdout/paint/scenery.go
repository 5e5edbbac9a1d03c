package main

import (
	"image/color"
	"math"
)

var (
	stone   = shades(20, 0x151428, 0x3c4264, 0x7884a8, 0xc4d0e4)
	paving  = shades(18, 0x181828, 0x424860, 0x848ca0, 0xc8ccd4)
	sand    = shades(16, 0x241c2c, 0x6a5c64, 0xb8a898, 0xe8dcc4)
	moss    = shades(10, 0x101e24, 0x2c5648, 0x6c9a68)
	glass   = shades(10, 0xb02818, 0xff9028, 0xfff0a0)
	flame   = shades(8, 0x381c28, 0xd03818, 0xff9828, 0xffe890, 0xffffff)
	heavens = shades(56, 0x0a0c28, 0x181c50, 0x3c2c78, 0x8c3c84, 0xe85c64, 0xffac60)
	moon    = shades(12, 0xa888b8, 0xf0d0c8, 0xfff8e4)
)

// masonry is the brightness of a wall of blocks, which repeats after so many pixels.
func masonry(x, y, width, height, period float64) float64 {
	row := math.Floor(y / height)
	x += math.Floor(width * (row/2 + 0.3*chance(wrap(row, period/height), 7)))
	u, w := wrap(x, width), wrap(y, height)
	grain := noise(x/period*12, y/period*12, 12, 3)
	light := 0.36 + 0.2*chance(wrap(x, period)/width, row) + 0.24*grain
	switch edge := 3 * grain; {
	case min(u, w) < edge:
		return 0.17
	case height-w < 2 || u < edge+1:
		return light + 0.15
	case w < edge+2 || width-u < 2:
		return light - 0.13
	}
	return light
}

func ashlar(rock ramp) func(x, y float64) color.NRGBA {
	return func(x, y float64) color.NRGBA {
		light := masonry(x, y, 48, 24, 192)
		if noise(x/48, y/48, 4, 4)-0.3*light > 0.54 {
			return moss.at(light)
		}
		return rock.at(light)
	}
}

// facade is one bay of a wall, 8 m high, with a lit lancet window.
func facade(x, y float64) color.NRGBA {
	u := math.Abs(x - 64)
	// How far outside the window a point is. Two arcs meet in its point.
	out := max(math.Hypot(u+22, max(y-178, 0))-35, 128-y)
	switch light := masonry(x, y, 32, 16, 128); {
	case out < 0 && (u < 1 || wrap(u+y, 12) < 1.5 || wrap(u-y, 12) < 1.5):
		return stone.at(0.08)
	case out < 0:
		return glass.at(1.15 - (y-128)/100 - u/40)
	case out < 2:
		return stone.at(0.1)
	case out < 7:
		return sand.at(0.35 + 0.6*light)
	case y > 104 && y < 112 || y > 232 && y < 242:
		return sand.at(0.55 + 0.3*noise(x/8, y/2, 16, 2))
	case y > 100 && y <= 104 || y > 222 && y <= 232 && wrap(x, 16) < 9:
		return stone.at(0.15)
	case y < 60*noise(x/16, y/16, 8, 3)-8:
		return moss.at(light)
	default:
		return stone.at(light + min(y/400, 0.08) - 0.06)
	}
}

func battlements(x, y float64) color.NRGBA {
	if y > 44 || y > 12 && wrap(x, 48) > 30 {
		return nothing
	}
	return stone.at(masonry(x, y, 24, 12, 96))
}

func railing(x, y float64) color.NRGBA {
	u := math.Abs(wrap(x, 16) - 8)
	switch {
	case y > 38 && y < 45 || y < 5:
		return sand.at(0.5 + wrap(y-38, 38)/25)
	case y <= 38 && u < 2.6+1.3*math.Sin(y/5-1):
		return sand.at(0.75 - wrap(x, 16)/28)
	}
	return nothing
}

// cobbles are the cells around scattered points, with moss between them.
func cobbles(x, y float64) color.NRGBA {
	const cells, size = 12, 256.0 / 12
	nearest, next, tone, slope := 9.0, 9.0, 0.0, 0.0
	for i := range 9 {
		cx, cy := math.Floor(x/size)+float64(i%3-1), math.Floor(y/size)+float64(i/3-1)
		kx, ky := wrap(cx, cells), wrap(cy, cells)
		dx, dy := x/size-cx-0.15-0.7*chance(kx, ky), y/size-cy-0.15-0.7*chance(kx+40, ky)
		if d := math.Hypot(dx, dy); d < nearest {
			nearest, next, tone, slope = d, nearest, chance(kx, ky+40), dy-dx
		} else {
			next = min(next, d)
		}
	}
	damp := noise(x/64, y/64, 4, 3)
	switch gap := next - nearest; {
	case damp > 0.55 && gap < (damp-0.48)*1.2:
		return moss.at(0.25 + 0.5*noise(x/4, y/4, 64, 1))
	case gap < 0.08:
		return paving.at(0.22)
	default:
		return paving.at(0.3 + 0.17*tone + 0.1*slope + 0.4*min(gap, 0.25) + 0.1*noise(x/8, y/8, 32, 2))
	}
}

func flags(x, y float64) color.NRGBA { return sand.at(masonry(x, y, 64, 48, 192) - 0.05) }

// sky is the last of a sunset, with a full moon to the north. It has 6.4 pixels to the degree upward.
func sky(x, y float64) color.NRGBA {
	const width = 3072
	ridge := func(peaks, seed float64) float64 { return noise(x/width*peaks, seed, peaks, 5) }
	glow := 0.5 + 0.5*math.Cos(2*math.Pi*x/width)
	light := mix(0.85, 1.12, glow) - (y-100)/290
	dx, dy := (wrap(x+width/2, width)-width/2-200)*0.655, y-272
	fromMoon := math.Hypot(dx, dy)
	light += 0.3 * math.Exp(-fromMoon/70)
	cloud := noise(x/width*20, y/17, 20, 4) - math.Abs(y-230)/900
	switch {
	case y < 95+85*ridge(30, 3):
		return heavens.at(0.2 + (150-y)/500)
	case y < 115+110*ridge(18, 9):
		return heavens.at(0.44 + (170-y)/400)
	case cloud > 0.6:
		return heavens.at(light*0.62 + 0.02)
	case cloud > 0.565:
		return heavens.at(light + 0.12)
	case fromMoon < 42:
		return moon.at(1.45 - 1.1*noise(dx/17+9, dy/17+9, 64, 3) - math.Pow(fromMoon/42, 6)/4)
	case y < 365 && chance(x, y) > 0.9975+light/200:
		return moon.at(chance(y, x))
	}
	return heavens.at(light)
}

// flash is the star at a muzzle.
func flash(x, y float64) color.NRGBA {
	turn := math.Atan2(y-64, x-64)/(2*math.Pi)*9 + 9
	reach := 24 + 38*math.Pow(math.Abs(2*wrap(turn, 1)-1), 2)*(0.4+0.6*chance(wrap(turn+0.5, 9), 1))
	if heat := 1 - math.Hypot(x-64, y-64)/reach; heat > 0 {
		return flame.at(0.45 + heat)
	}
	return nothing
}

// blast is six frames of a ball of fire, which swells, cools and breaks up.
func blast(x, y float64) color.NRGBA {
	age := math.Floor(x/96) / 5
	x, y = wrap(x, 96)-48, y-48
	billow := noise(x/13+20, y/13+20-age, 64, 3)
	heat := 1 - math.Hypot(x, y)/(mix(30, 46, math.Sqrt(age))*(0.65+0.4*billow))
	if heat < 0 || billow < 0.62*age*age {
		return nothing
	}
	return flame.at(0.3 + 0.8*heat + 0.5*billow - 0.95*age)
}
