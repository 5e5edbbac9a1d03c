package physics

import (
	"math"
	"slices"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
)

// This file is a body in the course of a move, and what it knows of its place.

// longestStride keeps each part of a fast step well under a radius, so that
// nothing can be passed unnoticed.
const longestStride float64 = 0.25

// A walker is a body in the course of one Move.
type walker struct {
	level  *level.Level // at the tick of the step
	others []proto.Body
	step   float64

	radius, height float64
	scale          float64   // of its strides: 1, or less for a body that is thinner than a player
	spare          *edgeList // for a body that is wider than a player

	x, y, z        float64
	startX, startZ float64
	vx, vz         float64
	grounded       bool // it keeps to the floor down a stair
	stair          float64

	footing // at (x, z)

	// shapes says that the map has slopes, slabs or rails. The rest is only kept then.
	shapes  bool
	sliding bool // nothing holds the body up but a floor that is too steep
	own     room // at its middle
}

// A footing is what is under and over a body.
type footing struct {
	sector      int
	floor, ceil float64 // of all that the body overlaps
}

// An edgeList has room for the edges near a wide body. More of them would allocate.
type edgeList [128]int32

// start puts the walker where a state has the body. The caller gives it its level, the
// others, and a spare list if it is wide, which then stay on the caller's stack.
func (w *walker) start(s *State) (wide bool) {
	w.step, w.radius, w.height, w.scale = s.Motion.Step, Radius, Height, 1
	if s.Shape != (proto.Shape{}) {
		w.radius, w.height, w.scale = s.Shape.Radius(), s.Shape.Height(), min(s.Shape.Radius()/Radius, 1)
	}
	w.x, w.y, w.z, w.startX, w.startZ, w.vx, w.vz = s.X, s.Y, s.Z, s.X, s.Z, s.VX, s.VZ
	w.grounded, w.shapes = s.Ground && s.VY <= 0, w.level.HasShapes()
	return w.radius > Radius
}

// near returns rising indexes of edges that include all that the body could touch at (x, z).
// They hold until the next call.
func (w *walker) near(x, z float64) []int32 {
	if w.radius <= Radius {
		return w.level.Near(x, z)
	}
	return w.nearWide(x, z)
}

// nearWide asks at points that are at most a metre apart, since no cell of a level's index is smaller.
func (w *walker) nearWide(x, z float64) []int32 {
	near, width := w.spare[:0], 2*(w.radius-Radius)
	n := math.Ceil(width)
	for i := 0.0; i <= n; i++ {
		for j := 0.0; j <= n; j++ {
			near = append(near, w.level.Near(x+width*(i/n-0.5), z+width*(j/n-0.5))...)
		}
		slices.Sort(near)
		near = slices.Compact(near)
	}
	return near
}

// foothold is how near an edge must be to be stood on or under. One that a
// body only leans on is further, however its place was rounded.
func (w *walker) foothold() float64 { return w.radius - 0.002 }

// isCramped reports whether the body is too tall for the space between two heights.
func (w *walker) isCramped(floor, ceil float64) bool { return ceil-floor < w.height-skin }

// at returns a point at the height of the body's feet.
func (w *walker) at(x, z float64) level.Vec { return level.Vec{X: x, Y: w.y, Z: z} }

// Steepest is the steepest slope that a body can walk on, as rise per metre: about 46°.
const Steepest float64 = 1.05

// A grade is how much a surface rises for each metre along x and along z.
type grade struct{ x, z float64 }

func gradeOf(p level.Plane) grade { return grade{p.DX, p.DZ} }

func (g grade) isSteep() bool { return dot(g.x, g.z, g.x, g.z) > Steepest*Steepest }

func (g grade) rise(dx, dz float64) float64 { return dot(g.x, g.z, dx, dz) }

// A room is the floor and the ceiling that a body would have at one point of a piece.
type room struct {
	floor, ceil           float64
	floorGrade, ceilGrade grade
}

// isWithin reports whether (x, z) is nearer to an edge than a distance.
func isWithin(e *level.Edge, x, z, distance float64) bool {
	// The first test only saves work.
	ex, ez, aside := e.BX-e.AX, e.BZ-e.AZ, side(e, x, z)
	if aside*aside > 1.01*distance*distance*(ex*ex+ez*ez) {
		return false
	}
	_, _, squared := offset(e, x, z)
	return squared < distance*distance
}
