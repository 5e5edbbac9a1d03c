package main

import "math"

// wear is a faint mottling that repeats after 128 pixels.
func wear(x, y float64) float64 { return 0.92 + 0.16*steps(rough(x/16, y/16, 8), 7) }

// courses shades stones of a size, laid so that each row breaks the joints of the last.
func courses(x, y, width, height float64) float64 {
	row := math.Floor(y / height)
	along := wrap(x+row*width/2, 128)
	shade := wear(x, y) * (0.9 + 0.16*hash(along/width, row))
	switch u, v := wrap(along, width), wrap(y, height); {
	case u < 1 || v < 1:
		return 0.66
	case v > height-1 || u < 2:
		return shade * 1.1
	}
	return shade
}

// A masonry is what a fort is built of.
type masonry struct{ stone, plaster, window ink }

func (m masonry) blocks(x, y float64) ink { return m.stone.shade(courses(x, y, 32, 16)) }

// facade is a wall 8 m tall: stone up to a band of the team's tiles at 3 m, and
// above that plaster with a window, under a cornice.
func (m masonry) facade(team ink) func(x, y float64) ink {
	return func(x, y float64) ink {
		switch {
		case y < 32:
			return m.stone.shade(0.82 * courses(x, y, 64, 32))
		case y < 76:
			return m.blocks(x, y)
		case y < 96:
			return frieze(x, y-76, team)
		case y > 248:
			return m.stone.shade(1.08 * wear(x, y))
		case y > 236 && fold(x, 16) < 4:
			return m.stone.shade(0.9)
		case y > 236:
			return team.shade(0.6)
		}
		// The window is a pointed arch, and this is the distance outside it.
		outside := max(math.Hypot(fold(x, 128)+10, max(y-180, 0))-26, 140-y)
		switch {
		case outside < 0 && wrap(x+y, 8) > 1.5 && wrap(x-y, 8) > 1.5:
			return m.window
		case outside < 0:
			return m.stone.shade(0.5)
		case outside < 4:
			return team.shade(wear(x, y))
		case outside < 7:
			return m.stone
		case rough(x/32, y/32, 4) < 0.4-(y-96)/300: // where the plaster has fallen
			return m.blocks(x, y)
		}
		return m.plaster.shade(lerp(wear(x, y), 1, 0.5))
	}
}

// frieze is a row of diamonds, 20 pixels tall.
func frieze(x, y float64, team ink) ink {
	switch diamond := fold(x, 16) + fold(y, 20); {
	case fold(y, 20) > 8:
		return cream
	case diamond < 3:
		return brass
	case diamond > 5 && diamond < 7:
		return team.mix(cream, 0.55)
	}
	return team
}

func tiles(team ink) func(x, y float64) ink {
	return func(x, y float64) ink {
		u, v := fold(x, 32), fold(y, 32)
		c := team.shade(0.8)
		switch {
		case max(u, v) > 15:
			c = team.shade(0.5)
		case u+v < 4 || u+v > 25:
			c = cream
		case max(u, v) < 7 || u+v < 10: // a star of eight points
			c = team.mix(cream, 0.2)
		}
		return c.shade(0.9 + 0.1*hash(x/32, y/32))
	}
}

func paving(stone ink) func(x, y float64) ink {
	return func(x, y float64) ink { return stone.shade(lerp(courses(x, y, 32, 32), 1, 0.25)) }
}

// drifts is ground that the wind has rippled.
func drifts(ground ink) func(x, y float64) ink {
	return func(x, y float64) ink {
		ripple := wrap((x+y)/32+1.5*rough(x/32, y/32, 4), 1)
		if hash(x, y) < 0.015 {
			return ground.shade(0.86)
		}
		return ground.shade(0.94 + 0.09*steps(ripple, 3))
	}
}

// veined is water or ice, with pale lines through it.
func veined(deep ink) func(x, y float64) ink {
	return func(x, y float64) ink {
		depth := rough(x/16, y/16, 8)
		if math.Abs(depth-0.5) < 0.022 {
			return deep.mix(white, 0.45)
		}
		return deep.shade(0.8 + 0.4*steps(depth, 6))
	}
}

func planks(x, y float64) ink {
	if wrap(x, 8) < 1 {
		return rgb(0x40281c)
	}
	return rgb(0x94643c).shade(0.8 + 0.15*hash(x/8, 0) + 0.2*steps(noise(x/2, y/32, 32), 4))
}

func beams(x, y float64) ink {
	if wrap(y, 32) < 8 {
		return planks(y, x).shade(0.65)
	}
	return planks(x, y)
}

// gate is planks under studded bands.
func gate(x, y float64) ink {
	switch {
	case fold(y, 32) < 1 && fold(x, 8) < 1:
		return brass
	case fold(y, 32) < 4:
		return rgb(0x3c3a46)
	}
	return planks(x, y).shade(1.2)
}

func plate(x, y float64) ink {
	switch u, v := fold(x, 32), fold(y, 32); {
	case max(u, v) > 15:
		return rgb(0x2c2a33)
	case max(u, v) > 12 && wrap(x+y, 8) < 4:
		return brass
	case wrap(x+y, 4) < 1 && max(u, v) < 11:
		return rgb(0x77788a)
	}
	return rgb(0x515263)
}

func pad(x, y float64) ink {
	if wrap(fold(x, 32)+fold(y, 32), 8) < 3 {
		return rgb(0x5cf2a5)
	}
	return rgb(0x17463c)
}
