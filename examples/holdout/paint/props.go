package main

import "math"

// Each gun has its grip under the origin, and its muzzle 0.55 m along +Z.

func rifle(p pen) {
	p.block(iron, v(0, 0, 0.04), v(0.034, 0.045, 0.2))
	p.block(enamel, v(0, -0.004, 0.3), v(0.038, 0.04, 0.11))
	p.block(soot, v(0, -0.02, -0.22), v(0.026, 0.045, 0.1))
	p.at(0, -0.11, 0.12).pitch(-0.25).block(soot, vec{}, v(0.02, 0.08, 0.04))
	p.tube(iron, v(0, 0.005, 0.4), v(0, 0.005, 0.52), 0.015, 0.015)
	p.tube(soot, v(0, 0.005, 0.5), v(0, 0.005, 0.56), 0.023, 0.023)
	p.block(soot, v(0, 0.055, 0.4), v(0.005, 0.025, 0.008))
	for i := range 9 {
		p.block(soot, v(0, 0.047, -0.08+0.03*float64(i)), v(0.016, 0.006, 0.009))
	}
	p.tube(iron, v(0, 0.076, -0.02), v(0, 0.076, 0.09), 0.021, 0.025)
	p.ball(frost, v(0, 0.076, -0.02), v(0.015, 0.015, 0.005))
	p.both(func(p pen, _ float64) {
		p.block(frost, v(0.033, 0.012, 0.06), v(0.004, 0.006, 0.09))
		p.block(brass, v(0.033, -0.015, -0.05), v(0.006, 0.012, 0.035))
		for i := range 4 {
			p.block(soot, v(0.037, 0.005, 0.235+0.042*float64(i)), v(0.004, 0.016, 0.011))
		}
	})
}

func shotgun(p pen) {
	p.block(brass, v(0, -0.005, 0), v(0.048, 0.044, 0.085))
	p.limb(timber, v(0, -0.02, -0.08), v(0, -0.06, -0.26), 0.036, 0.048)
	p.rounded(timber, v(0, -0.025, 0.24), v(0.052, 0.032, 0.15), 0.5)
	p.ball(ember, v(0, 0.052, 0.53), v(0.007, 0.009, 0.007))
	p.both(func(p pen, _ float64) {
		p.tube(iron, v(0.024, 0.02, 0.06), v(0.024, 0.02, 0.55), 0.026, 0.024)
		p.tube(brass, v(0.024, 0.02, 0.4), v(0.024, 0.02, 0.42), 0.029, 0.029)
		p.horn(iron, v(0.022, 0.03, -0.04), v(0.022, 0.058, -0.055), v(0.022, 0.066, -0.09), 0.011)
		for i := range 3 {
			z := -0.04 + 0.034*float64(i)
			p.tube(hide, v(0.055, -0.04, z), v(0.055, 0.015, z), 0.013, 0.013)
		}
	})
}

func launcher(p pen) {
	p.tube(olive, v(0, 0.01, 0.12), v(0, 0.01, 0.5), 0.052, 0.052)
	p.tube(iron, v(0, 0.01, 0.46), v(0, 0.01, 0.55), 0.06, 0.07)
	p.tube(brass, v(0, 0.01, 0.3), v(0, 0.01, 0.325), 0.056, 0.056)
	p.block(olive, v(0, 0, -0.1), v(0.035, 0.045, 0.12))
	p.block(iron, v(0, 0.07, 0.12), v(0.014, 0.012, 0.16))
	for i := range 6 {
		x, y := math.Sincos(float64(i)*math.Pi/3 + 0.5)
		p.tube(iron, v(0.058*x, 0.058*y-0.025, 0.02), v(0.058*x, 0.058*y-0.025, 0.18), 0.032, 0.032)
		p.ball(venom, v(0.058*x, 0.058*y-0.025, 0.02), v(0.018, 0.018, 0.008))
	}
}

// hands hold a gun.
func hands(p pen) {
	p.limb(leather, v(0.03, -0.065, 0.27), v(0.07, -0.12, 0.18), 0.04, 0.036)
	p.limb(iron, v(0.075, -0.13, 0.17), v(0.17, -0.27, -0.03), 0.046, 0.065)
	for i := range 4 {
		z := 0.23 + 0.027*float64(i)
		p.limb(leather, v(0.05, -0.055, z), v(0.053, -0.012, z+0.012), 0.015, 0.013)
	}
	p.limb(leather, v(0, -0.085, -0.07), v(-0.03, -0.14, -0.16), 0.046, 0.045)
}

func medikit(p pen) {
	p = p.at(0, 0, 0.15).yaw(-0.9)
	p.block(enamel, vec{}, v(0.24, 0.17, 0.09))
	p.block(soot, v(0, 0.185, 0), v(0.09, 0.02, 0.02))
	p.block(venom, v(0, 0, 0.09), v(0.12, 0.04, 0.01))
	p.block(venom, v(0, 0, 0.09), v(0.04, 0.12, 0.01))
}
