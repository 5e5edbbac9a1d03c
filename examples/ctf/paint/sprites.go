package main

import "math"

// banner hangs from a bar, and has a swallow's tail and a sun.
func banner(team ink) func(x, y float64) ink {
	return func(x, y float64) ink {
		u := fold(x, 32)
		inside := min(14-u, y-10+0.7*u)
		folds := 1.08 + 0.1*steps(math.Sin(x/2.5+y/14), 2)
		switch sun := math.Hypot(u, y-28); {
		case y > 45:
			return brass.shade(0.8)
		case inside < 0:
			return ink{}
		case inside < 2:
			return brass.shade(folds)
		case sun < 4.5 || sun > 6 && sun < 9 && math.Cos(8*math.Atan2(y-28, u)) > 0:
			return cream
		}
		return team.shade(folds)
	}
}

// medikit is a flask of green, with a cross on it.
func medikit(x, y float64) ink {
	u, v := fold(x, 24), math.Abs(y-9)
	switch round := math.Hypot(u, v); {
	case max(u, v) < 5 && min(u, v) < 2:
		return white
	case round < 8:
		return rgb(0x3ddc74).shade(0.75 + 0.4*steps((y-x+16)/28, 4))
	case round < 9:
		return rgb(0x14452a)
	case u < 2 && y < 21:
		return cream
	case u < 3 && y > 21:
		return rgb(0x94643c)
	}
	return ink{}
}

// rockets is three of them, strapped together.
func rockets(x, y float64) ink {
	u := fold(x, 8)
	round := 1.1 - 0.08*wrap(x, 8)
	switch {
	case y > 8 && y < 11:
		return rgb(0x40281c)
	case y > 17 && u < (25-y)/2.6:
		return rgb(0xff7a30).shade(round)
	case y < 4 && u > y-3:
		return rgb(0x515263).shade(round)
	case y < 17 && u < 3:
		return cream.shade(round)
	}
	return ink{}
}

// fireball burns out from the middle over four frames.
func fireball(frame float64) func(x, y float64) ink {
	return func(x, y float64) ink {
		billow, out := rough(x/8+frame, y/8-frame, 8), math.Hypot(x-24, y-24)/24
		if out > 0.62+0.45*billow || billow < 0.2*frame-0.08-0.1*out {
			return ink{}
		}
		heat := steps(1.05-0.85*out+0.5*(billow-0.5)-0.17*frame, 6)
		return rgb(0x4a3440).mix(rgb(0xe8441c), heat*4+0.6).mix(rgb(0xffc23d), heat*3-0.6).mix(white, heat*4-2.4)
	}
}

func smoke(x, y float64) ink {
	if math.Hypot(x-8, y-8) > 5+4*noise(x/3, y/3, 8) {
		return ink{}
	}
	puff := white.shade(0.75 + 0.25*steps(y/16, 3))
	puff.a = 0.45
	return puff
}
