// Package nav finds ways through a level, for bots and for steered actors.
//
// Its graph has posts, which are places on portals where a body can stand, one above the other
// where slabs make several floors. Two posts of a piece are linked if a body that runs at one from
// the other gets there, which is tried with package physics itself. Teleporters, pads and leaps add
// hops. Nothing is worked out until a search comes to it, and then all rooms on the map share it.
//
// Whatever else this package keeps is a cache: an answer depends only on the map, the [Class], the
// exported fields of the [Atlas] and the question.
package nav

import (
	"math"
	"slices"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

// Slack allows for the rounding of a body's height.
const Slack = 0.01

// A Class is all the bodies that can take the same ways.
type Class struct {
	Shape  proto.Shape
	Motion level.Motion
	Flies  bool
}

// ClassOf rounds a size up and a speed down, so that bodies which differ little share a class.
func ClassOf(shape proto.Shape, m level.Motion, flies bool) Class {
	radius, height := math.Ceil(shape.Radius()*20-1e-6)/20, math.Ceil(shape.Height()*10-1e-6)/10
	if m.Run, m.Sprint = max(math.Floor(m.Run*2)/2, 0.5), 0; flies {
		m = level.Motion{Run: 6, Step: m.Step}
	}
	return Class{proto.NewShape(radius, height, height), m, flies}
}

// Stair is the highest ledge that the body walks up.
func (c *Class) Stair() float64 { return c.Motion.Step + Slack }

// Climb is the highest that it jumps, since a body steps up in mid-air too.
func (c *Class) Climb() float64 {
	return c.Motion.Jump*c.Motion.Jump/(2*max(c.Motion.Gravity, 1)) + c.Stair()
}

// A probe tries what a class of body can do in a level that stands still.
type probe struct {
	*level.Level
	Class
	effort int // so far
}

// standing returns a body that is at rest with its feet at a point.
func (p *probe) standing(at level.Vec) physics.State {
	// A step rounds the place, which must not take it across a teleporter's edge.
	x, z := float64(float32(at.X)), float64(float32(at.Z))
	return physics.State{Body: proto.Body{X: x, Y: at.Y, Z: z, Ground: !p.Flies, Shape: p.Shape}, Motion: p.Class.Motion}
}

// stands returns where the feet are of a body that is put at a point, if it stays there.
func (p *probe) stands(at level.Vec) (level.Vec, bool) {
	step := p.StepEffort(Flat(at))
	if p.effort += step / 2; p.isHemmedIn(at) {
		return at, false
	}
	p.effort += step
	s := p.standing(at)
	if p.Flies {
		s, _ = physics.Fly(p.Level, s, level.Vec{}, nil)
	} else {
		s, _ = physics.Move(p.Level, s, proto.Input{}, nil)
	}
	held := p.Flies || s.Ground || isThrown(s)
	return Flat(at).At(s.Y), held && Place(s.Body).Distance(Flat(at)) < 0.003
}

// isHemmedIn reports whether a body at a point overlaps a wall, a high ledge or a low lintel. A
// step does not tell, since it leaves a body that is between two of them where it is.
func (p *probe) isHemmedIn(feet level.Vec) bool {
	at, radius := Flat(feet), p.Shape.Radius()
	// The level lists the edges near a player, so a wider body asks at points a metre apart at most.
	width := 2 * max(radius-physics.Radius, 0)
	n := int(math.Ceil(width))
	for k := range (n + 1) * (n + 1) {
		offset := func(i int) float64 { return width * (float64(i)/float64(max(n, 1)) - 0.5) }
		for _, i := range p.Near(at.X+offset(k%(n+1)), at.Z+offset(k/(n+1))) {
			e := &p.Edges()[i]
			on := at.Nearest(e)
			distance := on.Distance(at)
			if distance >= radius-0.002 {
				continue
			}
			floor, ceil := p.Opening(e, on.At(feet.Y+Slack))
			spare := Slack
			if e.Shaped { // A body meets a slope with its middle.
				spare += physics.Steepest * distance
			}
			if e.Block || floor > feet.Y+p.Class.Motion.Step+spare || ceil < feet.Y+p.Shape.Height()-spare {
				return true
			}
		}
	}
	return false
}

// harm returns what the floor does to feet at a point. A flier is out of its reach.
func (p *probe) harm(feet level.Vec) level.Hazard {
	if p.Flies || !p.HasHazards() {
		return level.Hazard{}
	}
	return p.HazardAt(feet)
}

// isThrown reports whether a jump, a pad or a push has a body on its way.
func isThrown(s physics.State) bool { return s.VY > 0 || s.VX != 0 || s.VZ != 0 }

// hasPad reports whether a piece's floor or one of its slabs is a pad.
func hasPad(l *level.Level, piece int) bool {
	if !l.HasEffects() || piece < 0 {
		return false
	}
	return l.Sector(sectorOf(l, piece)).Pad != nil || slices.ContainsFunc(l.PieceSlabs(piece), func(slab int32) bool { return l.Slab(int(slab)).Pad != nil })
}

// onPad reports whether a space's floor is a pad.
func onPad(l *level.Level, s level.Space, at Point) bool {
	return s.Sector >= 0 && hasPad(l, s.Piece) && l.PadAt(at.At(s.Floor)) != nil
}

// landed reports whether a body has come down, and not on a pad that throws it again.
func landed(l *level.Level, b proto.Body) bool {
	space := l.Locate(physics.Feet(b))
	return b.Ground && (b.Y > space.Floor+Slack || !onPad(l, space, Place(b)))
}

// StepEffort returns that of a step of the physics at a point. Among slopes and slabs it
// grows with the portals that the body touches, and can be a hundred times the usual.
func (p *probe) StepEffort(at Point) int {
	near := p.Near(at.X, at.Z)
	effort := 6 + len(near)/2
	if p.HasShapes() {
		effort += 4 + len(near)/2
		for _, i := range near {
			e := &p.Edges()[i]
			if off := at.Nearest(e).Sub(at); e.Back >= 0 && off.Dot(off) < (p.Shape.Radius()+0.1)*(p.Shape.Radius()+0.1) {
				effort += 4 * (2 + len(p.PieceSlabs(e.Piece)) + len(p.PieceSlabs(e.Beyond)))
			}
		}
	}
	return effort
}

// countStep notes a step of the physics from a point.
func (p *probe) countStep(from level.Vec) { p.effort += p.StepEffort(Flat(from)) }
