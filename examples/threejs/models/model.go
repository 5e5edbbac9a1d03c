package main

// A vec is in metres, with y up. A model stands on the origin and faces +z.
type vec = [3]float32

const x, y, z = 0, 1, 2

type (
	model struct {
		paints []paint
		root   joint
		clips  []clip
	}
	paint struct {
		name        string
		color, glow vec
	}
	// A joint is placed on the one that carries it, and its boxes on it.
	joint struct {
		name   string
		at     vec
		boxes  []box
		joints []joint
	}
	box struct {
		paint    string
		at, size vec
	}
	clip struct {
		name    string
		seconds float32
		swings  []swing
	}
	// A swing turns a joint to and fro about an axis, once in its clip. The angles are
	// in radians, and the phase is a share of the clip.
	swing struct {
		joint              string
		axis               int
		rest, reach, phase float64
	}
)
