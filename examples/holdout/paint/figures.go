package main

import "math"

// A pose is one frame of a figure. But for the phase of its stride, each part goes from 0 to 1.
type pose struct{ phase, stride, windUp, strike, stoop, fall float64 }

func walk() (poses []pose) {
	for i := range 6 {
		poses = append(poses, pose{phase: float64(i) * math.Pi / 3, stride: 1})
	}
	return poses
}

// These are the columns of the sheets, which web/figures.js names.
var (
	monsterPoses = append(walk(),
		pose{windUp: 0.6}, pose{windUp: 1},
		pose{strike: 1, stride: 1, phase: 1.5}, pose{strike: 1, stride: 1, phase: 4.7},
		pose{stoop: 1},
		pose{fall: 0.25, windUp: 0.4}, pose{fall: 0.6, windUp: 0.3}, pose{fall: 1})
	survivorPoses = append(walk(), pose{}, pose{stoop: 1}, pose{stoop: 0.3, fall: 1})
)

// leg draws a thigh and a shin from the hip, and returns the pen at the ankle.
func (o pose) leg(hip pen, side float64, m *material, length, girth, bend float64) pen {
	swing, lift := math.Sincos(o.phase + side*math.Pi/2 - math.Pi/2)
	thigh, knee := -bend-0.6*swing*o.stride, 2*bend+0.9*max(lift, 0)*o.stride
	return hip.pitch(thigh).bone(m, length, girth, 0.7*girth).pitch(knee).bone(m, length, 0.75*girth, 0.5*girth).pitch(-thigh - knee)
}

// bob is how far the hips sink as the legs part.
func (o pose) bob() float64 { return o.stride * 0.06 * math.Abs(math.Sin(o.phase)) }

// topple lays a figure of some height on its back, about where it stood.
func (o pose) topple(p pen, height, thickness float64) pen {
	return p.at(0, thickness*o.fall, height/2*o.fall).pitch(-1.55 * o.fall)
}

func ghoul(p pen, o pose) {
	lean := (0.5 - 0.65*o.windUp + 0.3*o.strike + 0.3*o.stoop) * (1 - o.fall)
	hips := o.topple(p, 1.7, 0.18).at(0, 0.82-o.bob(), -0.15)
	hips.ball(leather, v(0, 0, 0), v(0.18, 0.13, 0.14))
	hips.both(func(p pen, side float64) {
		p.horn(leather, v(0.05, 0, 0.08), v(0.06, -0.15, 0.13), v(0.04, -0.38, 0.12), 0.08)
		foot := o.leg(p.at(0.12, 0, 0).roll(0.12), side, pallor, 0.43, 0.095, 0.45*(1-o.fall/2))
		for toe := -1.0; toe <= 1; toe++ {
			foot.horn(pallor, vec{}, v(0.05*toe, -0.01, 0.12), v(0.08*toe, -0.04, 0.24), 0.045)
		}
	})
	trunk := hips.pitch(lean).yaw(0.2 * o.stride * math.Sin(o.phase))
	trunk.limb(pallor, vec{}, v(0, 0.3, 0), 0.1, 0.12)
	trunk.ball(pallor, v(0, 0.42, 0), v(0.24, 0.22, 0.18))
	trunk.ball(venom, v(0, 0.3, 0.1), v(0.08, 0.13, 0.07))
	for i := range 4 {
		y := 0.2 + 0.11*float64(i)
		trunk.horn(ivory, v(0, y, -0.1), v(0, y+0.04, -0.22), v(0, y+0.16, -0.32), 0.045)
		trunk.both(func(p pen, _ float64) {
			p.horn(ivory, v(0.17, 0.26+0.06*float64(i), 0.05), v(0.12, 0.24+0.06*float64(i), 0.16), v(0.01, 0.21+0.06*float64(i), 0.2), 0.027)
		})
	}
	trunk.both(func(p pen, side float64) {
		swing := -0.7 + 0.55*side*o.stride*math.Sin(o.phase)*(1-o.strike) - 1.9*o.windUp - 1.0*o.strike + 0.6*o.fall
		arm := p.at(0.26, 0.52, 0).pitch(swing).roll(0.35 + 0.3*o.windUp - 0.5*o.strike + 0.5*o.fall)
		hand := arm.bone(pallor, 0.36, 0.085, 0.05).pitch(-0.7+0.6*o.fall).bone(pallor, 0.36, 0.065, 0.05)
		claws := ivory
		if o.windUp > 0.5 || o.strike > 0 {
			claws = ember
		}
		for finger := -1.0; finger <= 1; finger++ {
			hand.horn(claws, vec{}, v(0.08*finger, -0.14, 0.02), v(0.11*finger, -0.3, -0.08), 0.036)
		}
	})
	head := trunk.at(0, 0.72, 0.08).pitch(-lean - 0.2*o.windUp + 0.4*o.stoop)
	head.ball(pallor, v(0, 0.03, 0), v(0.17, 0.17, 0.19))
	head.ball(soot, v(0, -0.11, 0.09), v(0.1, 0.09, 0.09))
	jaw := head.at(0, -0.08, 0).pitch(0.55 + 0.4*(o.windUp+o.strike))
	jaw.ball(pallor, v(0, -0.04, 0.1), v(0.1, 0.04, 0.13))
	head.both(func(p pen, _ float64) {
		p.at(0.075, 0.03, 0.15).roll(0.4).ball(soot, vec{}, v(0.065, 0.05, 0.035))
		if o.fall < 1 {
			p.at(0.075, 0.03, 0.17).roll(0.4).ball(ember, vec{}, v(0.048, 0.028, 0.03))
		}
		p.horn(pallor, v(0.14, 0.02, -0.02), v(0.24, 0.08, -0.05), v(0.36, 0.2, -0.1), 0.06)
		p.tube(ivory, v(0.03, -0.06, 0.18), v(0.03, -0.13, 0.19), 0.02, 0.004)
		p.tube(ivory, v(0.08, -0.06, 0.15), v(0.075, -0.17, 0.17), 0.024, 0.004)
	})
}

func gazer(p pen, o pose) {
	flap := math.Sin(o.phase)*o.stride*0.6 + 0.8*o.windUp - 0.5*o.strike - 0.35*o.fall
	body := p.at(0, 0.95-0.06*flap-0.55*o.fall*o.fall, 0).pitch(0.3*o.strike - 0.2*o.windUp - 1.2*o.fall).roll(0.4 * o.fall)
	body.ball(plum, vec{}, v(0.4, 0.39, 0.38))
	if o.windUp > 0.5 {
		body.ball(ember, v(0, 0, 0.24), v(0.33, 0.33, 0.3).Scale(0.5+0.6*o.windUp))
	} else {
		body.ball(ivory, v(0, 0.02, 0.19), v(0.28, 0.24, 0.24))
		body.ball(ember, v(0, 0.02, 0.36), v(0.16, 0.16, 0.09).Scale(1-o.fall))
		body.ball(soot, v(0, 0.02, 0.43), v(0.035, 0.12, 0.035))
	}
	body.both(func(p pen, side float64) {
		p.limb(plum, v(0, 0.17, 0.38), v(0.26, 0.25, 0.24), 0.06, 0.07) // brow
		p.horn(ivory, v(0.2, 0.28, 0.05), v(0.3, 0.48, 0.05), v(0.22, 0.68, 0.12), 0.075)
		p.tube(ivory, v(0.12, -0.24, 0.27), v(0.1, -0.44, 0.32), 0.045, 0.005)
		for i, x := range []float64{0.07, 0.22} {
			sway := 0.1 * math.Sin(o.phase+side+2*float64(i))
			p.horn(wing, v(x, -0.28, -0.05), v(x+sway, -0.58, -0.12), v(x-sway, -0.88, -0.22), 0.07)
		}
		arm := p.at(0.33, 0.08, -0.08).yaw(0.25).roll(flap)
		wrist := v(0.3, 0.25, 0)
		tips := []vec{v(0.82, 0.2, 0), v(0.7, -0.22, -0.12), v(0.36, -0.38, -0.18), v(-0.05, -0.25, -0.1)}
		arm.limb(plum, vec{}, wrist, 0.06, 0.04)
		for i, tip := range tips[:3] {
			arm.limb(plum, wrist, tip, 0.035, 0.012)
			arm.web(wing, wrist, tip, tips[i+1])
		}
	})
}

func brute(p pen, o pose) {
	lean := (0.22 - 0.45*o.windUp + 0.55*o.strike + 0.45*o.stoop) * (1 - o.fall)
	hips := o.topple(p, 2.8, 0.55).at(0, 1.12-o.bob()-0.15*o.stoop, -0.2)
	hips.ball(leather, vec{}, v(0.5, 0.3, 0.4))
	hips.block(iron, v(0, -0.2, 0.36), v(0.2, 0.32, 0.05))
	hips.ball(brass, v(0, 0.1, 0.45), v(0.16, 0.14, 0.07))
	hips.both(func(p pen, side float64) {
		foot := o.leg(p.at(0.34, 0, 0).roll(0.12), side, hide, 0.52, 0.28, 0.3+0.45*o.stoop)
		foot.tube(iron, v(0, 0.2, 0), v(0, -0.12, 0.04), 0.2, 0.29)
	})
	trunk := hips.pitch(lean).yaw(0.14 * o.stride * math.Sin(o.phase))
	trunk.ball(hide, v(0, 0.35, 0.03), v(0.52, 0.45, 0.44))
	trunk.ball(hide, v(0, 0.9, -0.08), v(0.74, 0.55, 0.52))
	trunk.ball(ember, v(0, 0.68, 0.36), v(0.2, 0.27, 0.15))
	trunk.both(func(p pen, side float64) {
		p.at(0.34, 0.86, 0.33).yaw(0.35).roll(0.2).rounded(iron, vec{}, v(0.31, 0.25, 0.14), 0.55)
		p.at(0.25, 0.48, 0.37).yaw(0.4).roll(0.25).rounded(iron, vec{}, v(0.2, 0.1, 0.1), 0.55)
		p.horn(ivory, v(0.25, 1.0, -0.5), v(0.32, 1.2, -0.75), v(0.35, 1.55, -0.85), 0.12)
		shoulder := p.at(0.8, 1.08, 0)
		shoulder.roll(-0.35).rounded(iron, v(0, 0.08, 0), v(0.4, 0.27, 0.38), 0.75)
		shoulder.roll(-0.35).rounded(brass, v(0, -0.05, 0), v(0.43, 0.06, 0.41), 0.75)
		shoulder.horn(ivory, v(0.15, 0.22, 0), v(0.3, 0.42, 0), v(0.32, 0.7, 0), 0.1)
		swing := -0.15 + 0.4*side*o.stride*math.Sin(o.phase) - 1.9*o.windUp + 0.3*o.strike - 0.5*o.stoop
		elbow := shoulder.pitch(swing).roll(0.28+0.35*o.windUp).bone(hide, 0.65, 0.28, 0.2).pitch(-0.65 + 0.6*o.fall)
		elbow.tube(iron, v(0, -0.15, 0), v(0, -0.5, 0), 0.25, 0.29)
		elbow.bone(hide, 0.68, 0.22, 0.2).rounded(hide, vec{}, v(0.26, 0.24, 0.26), 0.65)
	})
	head := trunk.at(0, 1.42, 0.24).pitch(-0.6*lean + 0.3*o.strike)
	head.rounded(ivory, vec{}, v(0.26, 0.26, 0.28), 0.8)
	head.ball(ember, v(0, -0.19, 0.17), v(0.17, 0.07+0.1*o.windUp, 0.13))
	head.rounded(hide, v(0, -0.3-0.14*o.windUp, 0.13), v(0.24, 0.09, 0.21), 0.6)
	horns := ivory
	if o.windUp > 0.5 || o.strike > 0 {
		horns = ember
	}
	head.both(func(p pen, _ float64) {
		p.at(0.12, 0.02, 0.25).roll(0.45).ball(soot, vec{}, v(0.11, 0.075, 0.05))
		p.at(0.12, 0.02, 0.28).roll(0.45).ball(ember, vec{}, v(0.075, 0.04, 0.04).Scale(1-o.fall))
		p.horn(horns, v(0.2, 0.14, 0), v(0.52, 0.26, 0.1), v(0.56, 0.68, 0.3), 0.12)
		p.tube(ivory, v(0.15, -0.27-0.14*o.windUp, 0.31), v(0.19, -0.08-0.14*o.windUp, 0.37), 0.045, 0.006)
	})
}

func survivor(p pen, o pose) {
	bend := 0.15 + 1.1*o.stoop
	hips := o.topple(p, 1.7, 0.16).at(0, 0.08+0.84*math.Cos(bend)-o.bob(), 0)
	hips.block(soot, vec{}, v(0.18, 0.1, 0.13))
	hips.both(func(p pen, side float64) {
		foot := o.leg(p.at(0.11, 0, 0).roll(0.07), side, iron, 0.42, 0.115, bend)
		foot.rounded(iron, v(0, 0, 0.05), v(0.08, 0.08, 0.15), 0.6)
		foot.limb(livery, v(0, 0.08, 0), v(0, 0.2, 0), 0.08, 0.095)
	})
	trunk := hips.pitch(0.1 + 0.5*o.stoop + 0.3*o.fall)
	trunk.limb(soot, vec{}, v(0, 0.3, 0), 0.14, 0.16)
	trunk.rounded(livery, v(0, 0.38, 0.01), v(0.23, 0.19, 0.17), 0.65)
	trunk.block(iron, v(0, 0.36, -0.21), v(0.16, 0.2, 0.08))
	trunk.both(func(p pen, side float64) {
		p.limb(frost, v(0.07, 0.26, -0.29), v(0.07, 0.46, -0.29), 0.025, 0.025)
		p.ball(livery, v(0.28, 0.5, 0), v(0.13, 0.11, 0.13))
		p.limb(iron, v(0.28, 0.45, 0), v(0.28, 0.25, 0.14), 0.07, 0.06)
		p.limb(livery, v(0.28, 0.25, 0.14), v(-0.1*side, 0.3, 0.36+0.1*side), 0.07, 0.055)
	})
	neck := trunk.at(0, 0.5, 0).pitch(-0.1 - 0.5*o.stoop)
	rifle(neck.at(-0.1, -0.1, 0.36))
	neck.rounded(enamel, v(0, 0.21, 0.02), v(0.16, 0.17, 0.18), 0.85)
	neck.rounded(soot, v(0, 0.2, 0.1), v(0.14, 0.08, 0.12), 0.6)
	neck.rounded(frost, v(0, 0.21, 0.14), v(0.12, 0.03, 0.095), 0.6)
}
