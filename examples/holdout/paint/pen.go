package main

import (
	"math"

	"github.com/tinyfps/tinyfps/level"
)

type vec = level.Vec

func v(x, y, z float64) vec { return vec{X: x, Y: y, Z: z} }
func cross(a, b vec) vec    { return v(a.Y*b.Z-a.Z*b.Y, a.Z*b.X-a.X*b.Z, a.X*b.Y-a.Y*b.X) }
func unit(a vec) vec        { return a.Scale(1 / math.Sqrt(a.Dot(a)+1e-30)) }

// A material is a ramp, and how it takes the light.
type material struct {
	ramp
	glows bool
	gloss float64
}

// A pen draws solids about a joint of a model, in metres. Y is up, and the model faces +Z.
type pen struct {
	place func(vec) vec // from the joint's axes to the camera's
	// surface takes a skin whose two parameters run from 0 to 1.
	surface func(m *material, at func(s, t float64) vec)
}

func (p pen) through(f func(vec) vec) pen {
	return pen{func(a vec) vec { return p.place(f(a)) }, p.surface}
}

func (p pen) at(x, y, z float64) pen { return p.through(v(x, y, z).Add) }

// pitch leans the top forward, yaw turns the front to +X, and roll lifts +X.
func (p pen) pitch(angle float64) pen {
	s, c := math.Sincos(angle)
	return p.through(func(a vec) vec { return v(a.X, c*a.Y-s*a.Z, s*a.Y+c*a.Z) })
}

func (p pen) yaw(angle float64) pen {
	s, c := math.Sincos(angle)
	return p.through(func(a vec) vec { return v(c*a.X+s*a.Z, a.Y, c*a.Z-s*a.X) })
}

func (p pen) roll(angle float64) pen {
	s, c := math.Sincos(angle)
	return p.through(func(a vec) vec { return v(c*a.X-s*a.Y, s*a.X+c*a.Y, a.Z) })
}

// both draws something and its mirror image, for sides 1 and -1.
func (p pen) both(draw func(p pen, side float64)) {
	draw(p, 1)
	draw(p.through(func(a vec) vec { return v(-a.X, a.Y, a.Z) }), -1)
}

// ball and block draw an ellipsoid and a box with round edges. The size reaches from the centre to the sides.
func (p pen) ball(m *material, centre, size vec)  { p.rounded(m, centre, size, 1) }
func (p pen) block(m *material, centre, size vec) { p.rounded(m, centre, size, 0.25) }

func (p pen) rounded(m *material, centre, size vec, roundness float64) {
	bend := func(a float64) float64 { return math.Copysign(math.Pow(math.Abs(a), roundness), a) }
	p.surface(m, func(s, t float64) vec {
		x, z := math.Sincos(2 * math.Pi * s)
		ring, y := math.Sincos(math.Pi * t)
		return p.place(centre.Add(v(size.X*bend(ring)*bend(x), size.Y*bend(y), size.Z*bend(ring)*bend(z))))
	})
}

// tube draws a cone with flat ends, from radius ra at a to rb at b.
func (p pen) tube(m *material, a, b vec, ra, rb float64) {
	across := unit(cross(b.Sub(a), v(0.31, 0.17, 0.93)))
	up := unit(cross(b.Sub(a), across))
	rim := func(s, along, share float64) vec {
		x, y := math.Sincos(2 * math.Pi * s)
		out := across.Scale(x).Add(up.Scale(y)).Scale(share * mix(ra, rb, along))
		return p.place(a.Add(b.Sub(a).Scale(along)).Add(out))
	}
	p.surface(m, func(s, t float64) vec { return rim(s, t, 1) })
	p.surface(m, func(s, t float64) vec { return rim(s, 0, t) })
	p.surface(m, func(s, t float64) vec { return rim(s, 1, t) })
}

// limb is a tube with round ends.
func (p pen) limb(m *material, a, b vec, ra, rb float64) {
	p.tube(m, a, b, ra, rb)
	p.ball(m, a, v(ra, ra, ra))
	p.ball(m, b, v(rb, rb, rb))
}

// bone draws a limb that hangs from the joint, and returns the pen at its end.
func (p pen) bone(m *material, length, ra, rb float64) pen {
	p.limb(m, vec{}, v(0, -length, 0), ra, rb)
	return p.at(0, -length, 0)
}

// horn draws a spike that curves from a to c, by way of b.
func (p pen) horn(m *material, a, b, c vec, radius float64) {
	p.limb(m, a, b, radius, radius*0.65)
	p.tube(m, b, c, radius*0.65, radius*0.05)
}

// web draws skin between two fingers that run from a, with a scalloped edge.
func (p pen) web(m *material, a, b, c vec) {
	p.surface(m, func(s, t float64) vec {
		edge := b.Add(c.Sub(b).Scale(s))
		return p.place(a.Add(edge.Sub(a).Scale(t * (1 - 0.22*math.Sin(math.Pi*s)))))
	})
}
