// Package physics moves bodies through a level, and tests rays against them.
//
// [Step] is the step of the stock game, and [Move] is the step that games and maps can configure. A game
// writes its own step as [Rules]: see docs/guides/rules.md.
//
// Step and Move are pure functions that the server and its clients all run. Their results are
// bit-identical to those of their JavaScript twins, so client-side prediction needs no correction. The
// arithmetic must therefore keep its order. Products are wrapped in float64(), because some processors
// would otherwise fuse them with the next addition.
package physics

import (
	"math"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
)

// This file's JavaScript twin is transport/web/client/net/physics/step.js.

// A standing player's size and motion, in metres, seconds and radians. Stock clients
// have the same values built in. A body's own size is its [proto.Shape].
const (
	Radius       = 0.4
	Height       = 1.8
	EyeHeight    = 1.6 // above the feet
	RunSpeed     = 6.0
	jumpSpeed    = 7.0
	stockGravity = 20.0
	maxStep      = 0.5 // the highest ledge climbed without a jump
	MaxPitch     = 1.55
)

// These are typed so that each operation on them rounds, as it does in
// JavaScript. Untyped constants are folded exactly.
const (
	stepSeconds float64 = 1.0 / proto.TickRate
	skin        float64 = 0.01
	turn        float64 = 2 * math.Pi
	touch               = float64(Radius) - 1e-6
)

// maxPushes is how many walls the stock step pushes a player out of.
const maxPushes = 4

// Step returns the body 1/60 s later, as the stock game moves it. An angle that is NaN counts as 0. Where
// the stock step would leave the map, as at the tip of a sharp corner, the body keeps its horizontal
// position. Like the stock game, Step treats every floor as flat and ignores slabs. Step does not
// allocate.
func Step(l *level.Level, b proto.Body, in proto.Input) proto.Body {
	b.Yaw, b.Pitch = wrapYaw(in.Yaw), clampPitch(in.Pitch)
	dx, dz := run(RunSpeed, b.Yaw, in.Keys)
	x, z, pushes := b.X+dx, b.Z+dz, 0

	edges := l.Edges()
	near := l.Near(x, z)
	for ; pushes < maxPushes && len(near) > 0; pushes++ {
		dx, dz, found := pushOut(l, near, x, b.Y, z)
		if !found {
			break
		}
		x, z = x+dx, z+dz
		near = l.Near(x, z)
	}

	sector := l.SectorAt(x, z)
	if (sector < 0 || pushes == maxPushes) && !isInMap(l, round(x), round(z)) && isInMap(l, b.X, b.Z) {
		x, z, sector, near = b.X, b.Z, l.SectorAt(b.X, b.Z), l.Near(b.X, b.Z)
	}
	sector = max(sector, 0)
	floor, ceil := l.Heights(sector)
	for _, i := range near {
		e := &edges[i]
		if e.Front != sector || e.Back < 0 || e.Floor <= floor && e.Ceil >= ceil || shut(l, e, b.Y) {
			continue
		}
		if _, _, squared := offset(e, x, z); squared < touch*touch {
			floor, ceil = max(floor, e.Floor), min(ceil, e.Ceil)
		}
	}

	if b.Ground && in.Keys&proto.Jump != 0 {
		b.VY = jumpSpeed
	}
	y, vy, ground := fall(b.Y, b.VY, stockGravity, Height, floor, ceil)
	return proto.Body{X: round(x), Y: round(y), Z: round(z), VY: round(vy), Yaw: b.Yaw, Pitch: b.Pitch, Ground: ground}
}

// isInMap reports whether a point is in a sector, and not right on a wall.
func isInMap(l *level.Level, x, z float64) bool {
	const least float64 = 0.001
	edges := l.Edges()
	for _, i := range l.Near(x, z) {
		if _, _, squared := offset(&edges[i], x, z); edges[i].Back < 0 && squared < least*least {
			return false
		}
	}
	return l.SectorAt(x, z) >= 0
}

// Spawn returns a body that stands on the floor at s, with the yaw of s.
func Spawn(l *level.Level, s level.Spawn) proto.Body {
	floor := l.Stand(s).Floor
	return proto.Body{X: round(s.X), Y: round(floor), Z: round(s.Z), Yaw: s.Yaw, Ground: true}
}

func wrapYaw(yaw float64) float64 {
	// Every yaw from the wire comes this way. math.Mod would give the same,
	// and cost as much as the rest of the step.
	if yaw >= 0 && yaw+turn < 2*turn {
		return yaw + turn - turn
	}
	if yaw = math.Mod(math.Mod(yaw, turn)+turn, turn); math.IsNaN(yaw) {
		return 0
	}
	return yaw
}

func clampPitch(pitch float64) float64 {
	switch {
	case pitch > MaxPitch:
		return MaxPitch
	case pitch < -MaxPitch:
		return -MaxPitch
	case math.IsNaN(pitch):
		return 0
	}
	return pitch
}

// run returns how far the keys take a player in one step.
func run(speed, yaw float64, keys proto.Keys) (dx, dz float64) {
	forward := int(keys&proto.Forward/proto.Forward) - int(keys&proto.Back/proto.Back)
	right := int(keys&proto.Right/proto.Right) - int(keys&proto.Left/proto.Left)
	if forward|right == 0 {
		return 0, 0
	}
	d := speed * stepSeconds
	if forward*right != 0 {
		d /= math.Sqrt2
	}
	return turned(float64(forward), float64(right), yaw, d)
}

// turned returns a way that is given as a player faces, times d, in x and z.
func turned(forward, right, yaw, d float64) (dx, dz float64) {
	sin, cos := math.Sincos(yaw)
	fx, fz := -sin, -cos
	return float64((float64(fx*forward) - float64(fz*right)) * d), float64((float64(fz*forward) + float64(fx*right)) * d)
}

// pushOut returns the move that frees a player from the shut edge that it is
// deepest in.
func pushOut(l *level.Level, near []int32, x, y, z float64) (dx, dz float64, found bool) {
	edges := l.Edges()
	deepest := 0.0
	for _, i := range near {
		e := &edges[i]
		if !shut(l, e, y) {
			continue
		}
		// The second test only saves work.
		ex, ez, aside := e.BX-e.AX, e.BZ-e.AZ, side(e, x, z)
		if aside < 0 || aside*aside > Radius*Radius*(float64(ex*ex)+float64(ez*ez)) {
			continue
		}
		ox, oz, squared := offset(e, x, z)
		if squared >= touch*touch {
			continue
		}
		distance := math.Sqrt(squared)
		depth := Radius - distance
		if depth <= deepest {
			continue
		}
		if distance == 0 {
			ox, oz, distance = -ez, ex, math.Sqrt(dot(ex, ez, ex, ez))
		}
		deepest, dx, dz = depth, float64(ox/distance*depth), float64(oz/distance*depth)
	}
	return dx, dz, deepest > 0
}

// shut reports whether the edge stops a player whose feet are at y.
func shut(l *level.Level, e *level.Edge, y float64) bool {
	if e.Ceil < y+Height-skin || e.Ceil-e.Floor < Height-skin { // every wall too
		return true
	}
	if e.Floor <= y+maxStep+skin {
		return false
	}
	behind, _ := l.Heights(e.Back)
	return behind > y+maxStep+skin
}

// offset returns the way from the edge's nearest point to (x, z), and the
// square of its length.
func offset(e *level.Edge, x, z float64) (ox, oz, squared float64) {
	ex, ez, rx, rz := e.BX-e.AX, e.BZ-e.AZ, x-e.AX, z-e.AZ
	t := dot(rx, rz, ex, ez) / dot(ex, ez, ex, ez)
	if t < 0 {
		t = 0
	} else if t > 1 {
		t = 1
	}
	ox, oz = rx-float64(t*ex), rz-float64(t*ez)
	return ox, oz, dot(ox, oz, ox, oz)
}

func fall(y, vy, gravity, height, floor, ceil float64) (_, _ float64, ground bool) {
	v := vy - float64(gravity*stepSeconds)
	y, vy = y+float64((vy+v)/2*stepSeconds), v
	if y+height > ceil {
		y, vy = ceil-height, min(vy, 0)
	}
	if vy <= 0 && y <= floor+skin {
		return floor, 0, true
	}
	if y < floor {
		y = floor
	}
	return y, vy, false
}

func dot(ux, uz, vx, vz float64) float64 { return float64(ux*vx) + float64(uz*vz) }

// round keeps only what a snapshot can carry.
func round(v float64) float64 { return float64(float32(v)) }

// side is the distance in front of an edge's line, times the edge's length.
func side(e *level.Edge, x, z float64) float64 {
	return float64((e.BX-e.AX)*(z-e.AZ)) - float64((e.BZ-e.AZ)*(x-e.AX))
}
