package geom

import "math"

// MaxCoordinate limits coordinates and heights either side of zero, in
// metres. Positions travel as float32, whose grain there is 2 mm.
const MaxCoordinate = 32000

// Hair is a distance that rounding cannot reach and nobody can see.
const Hair = 1e-9

// Slip is the tolerance for an author's small mistakes. Facing walls that are closer than
// this were meant to be a portal, and an overlap that is thinner does not count as one.
const Slip = 0.005

// Cross rounds each product, which stops the compiler from fusing one with the
// subtraction: answers must match JavaScript's on every processor.
func Cross(ux, uz, vx, vz float64) float64 { return float64(ux*vz) - float64(uz*vx) }

// Dot rounds as Cross does.
func Dot(ux, uz, vx, vz float64) float64 { return float64(ux*vx) + float64(uz*vz) }

// Within is false for NaN.
func Within(v, least, most float64) bool { return v >= least && v <= most }

// InRange reports whether a number may be a coordinate or a height.
func InRange(v float64) bool { return math.Abs(v) <= MaxCoordinate }

// Finite is false for NaN and the infinities.
func Finite(v float64) bool { return math.Abs(v) <= math.MaxFloat64 }

// nudge is how far along a ray its start is looked for, so that a ray that starts on a
// boundary belongs to the side that it heads for.
const nudge = 100 * Hair
