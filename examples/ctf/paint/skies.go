package main

import "math"

// A sky goes once round, from 13° below the horizon to 47° above. The forts' walls
// hide its lower half, so what there is to see is high up.
const skyWidth, skyHeight = 1536, 192

func dusk(x, y float64) ink {
	up := y / skyHeight
	sky := rgb(0xffc46b).mix(rgb(0xf2766b), (up-0.3)/0.3).mix(rgb(0x5b4a9e), (up-0.55)/0.42)
	// The moon is drawn tall, since the sky is stretched sideways less near its top.
	moon := math.Hypot((x-430)/22, (y-150)/14)
	sky = sky.mix(cream.shade(0.9+0.15*rough(x/8, y/6, 192)), (1-moon)*14)
	cloud := rough(x/96, y/12, 16)
	cover := clamp((cloud-0.55)*12) * clamp((0.92-up)*8)
	return sky.mix(rgb(0xffd9a0).mix(rgb(0xc9608a), (cloud-0.58)*7), 0.85*cover)
}

func aurora(x, y float64) ink {
	up := y / skyHeight
	sky := rgb(0x2b5080).mix(rgb(0x0d1436), (up-0.2)/0.7)
	if hash(x, y) < 0.004 && up < 0.9 {
		sky = sky.mix(white, 0.2+0.5*hash(y, x))
	}
	for i, glow := range []ink{rgb(0x4dffb0), rgb(0x4fd0ff)} {
		hem := 0.42 + 0.1*float64(i) + 0.3*noise(x/128, 5*float64(i), 12)
		curtain := clamp((up-hem)*30) * math.Exp((hem-up)*8) * (0.5 + 0.6*noise(x/6, float64(i), 256))
		sky = sky.mix(glow.mix(rgb(0xb05cff), (up-hem)*4), curtain*clamp((0.95-up)*8))
	}
	return sky
}
