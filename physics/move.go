package physics

import (
	"math"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
)

// This file's JavaScript twin is transport/web/client/net/physics/move.js.

// An Outcome reports the sudden changes of a step, which a camera must smooth or follow.
type Outcome struct {
	// Stair is the height by which the feet jumped up or down stairs.
	Stair float64
	// Teleported means that a teleporter has set the position and the angles.
	Teleported bool
}

const (
	// mostStrides is far more than any motion and push that a room allows.
	mostStrides float64 = 256
	// leastPush is the speed below which a push is over.
	leastPush float64 = 0.05
)

// Move returns the state 1/60 s later. It is the step that games and maps can configure. With the stock
// motion on an open floor, its result is bit-identical to that of [Step]. Unlike Step, it stays on the
// ground down stairs and ramps, and never leaves a player in a wall. others, which may be nil, are the
// solid bodies to collide with.
//
// A body stands on the floor under its centre, and on any ledge that it overlaps. Its horizontal speed is
// the same on a ramp as on level ground. On a slope steeper than [Steepest] it cannot stand, jump or
// climb, and slides down as fast as it would fall. A body that is wedged, as at the bottom of a gully, can
// stand and jump. Two solid bodies that overlap slide apart.
//
// Move has no side effects and does not allocate. Call [Operate] after it.
func Move(l *level.Level, s State, in proto.Input, others []proto.Body) (State, Outcome) {
	s.Tick++
	s.Yaw, s.Pitch = wrapYaw(in.Yaw), clampPitch(in.Pitch)
	w := walker{level: l.AtTick(float64(s.Tick)), others: others}
	if w.start(&s) {
		w.spare = new(edgeList)
	}
	if l.BusyNear(s.X, s.Z, w.radius) {
		w.ride()
	}
	if w.shapes {
		w.findOwnRoom(w.level)
	}
	jump := w.grounded && in.Keys&proto.Jump != 0 && s.Motion.Jump > 0
	if jump {
		s.VY, w.grounded = s.Motion.Jump, false
	}

	dx, dz := steer(pace(&s.Motion, in.Keys), s.Yaw, &in)
	if to, teleported := w.walk(dx+float64(s.VX*stepSeconds), dz+float64(s.VZ*stepSeconds)); teleported {
		return s.Placed(w.arrive(to)), Outcome{Teleported: true}
	}

	gravity := s.Motion.Gravity
	if l.HasEffects() && w.sector >= 0 && l.Sector(w.sector).Gravity != 0 {
		gravity *= l.Sector(w.sector).Gravity
	}
	y, vy, ground := fall(w.y, s.VY, gravity, w.height, w.floor, w.ceil)
	if ground && w.sliding {
		if y, vy, ground = fall(w.y, s.VY, gravity, w.height, math.Inf(-1), w.ceil); y < w.floor {
			dx, dz, drop := w.downhill(y)
			from := foot{w.x, w.floor, w.z, w.own.floorGrade}
			w.y, w.grounded = w.floor, true
			if to, teleported := w.walk(dx, dz); teleported {
				return s.Placed(w.arrive(to)), Outcome{Teleported: true}
			}
			y, vy, ground = w.afterSlip(from, drop, vy)
		}
	}
	vx, vz := slow(w.vx, w.vz, ground, &s.Motion)
	if pad := w.pad(y); ground && pad != nil {
		vx, vy, vz, ground = pad.X, pad.Y, pad.Z, pad.Y == 0
	}
	s.X, s.Y, s.Z, s.Ground = w.x, round(y), w.z, ground
	s.VX, s.VY, s.VZ = round(vx), round(vy), round(vz)
	return s, Outcome{Stair: w.stair}
}

func pace(m *level.Motion, keys proto.Keys) float64 {
	if keys&proto.Sprint != 0 && m.Sprint > 0 {
		return m.Sprint
	}
	return m.Run
}

// steer returns how far the keys, or a stick, take a player in one step.
func steer(speed, yaw float64, in *proto.Input) (dx, dz float64) {
	if in.Tilt == [2]uint8{} {
		return run(speed, yaw, in.Keys)
	}
	forward, right := in.Direction()
	return turned(forward, right, yaw, speed*stepSeconds)
}

// slow returns what is left of a push after one step.
func slow(vx, vz float64, ground bool, m *level.Motion) (_, _ float64) {
	rate := m.Drag
	if ground {
		rate = m.Friction
	}
	left := 1 - float64(rate*stepSeconds)
	if vx, vz = float64(vx*left), float64(vz*left); dot(vx, vz, vx, vz) < leastPush*leastPush {
		return 0, 0
	}
	return vx, vz
}

// ride lets floors and ceilings that have moved since the last step move the body.
func (w *walker) ride() {
	f := w.footingSince(w.level.AtTick(w.level.Tick() - 1))
	if f.sector < 0 {
		return
	}
	if w.shapes {
		f.floor = w.fitted(f, &w.own)
	}
	if w.grounded && w.y-f.floor <= maxStep {
		w.y = f.floor
	}
	// Rounding makes this a no-op once all is still, whenever each end forgets that it moved.
	w.y = round(max(min(w.y, f.ceil-w.height), f.floor))
}

// walk goes as much of a way as it can, and stops at a teleporter.
func (w *walker) walk(dx, dz float64) (to level.Spawn, teleported bool) {
	strides, longest := 1.0, longestStride*w.scale
	if squared := dot(dx, dz, dx, dz); squared > longest*longest {
		strides = math.Ceil(math.Sqrt(squared) / longest)
		dx, dz = dx/strides, dz/strides
	}
	if strides > mostStrides { // The state is damaged, and the walk might never end.
		return w.walk(0, 0)
	}
	buried := false
	for ; strides > 0; strides-- {
		x, z := w.x, w.z
		buried = w.stride(dx, dz)
		if to, teleported = w.crossed(x, z); teleported {
			return to, true
		}
	}
	// Only a body that was put in a wall is still in one. It comes out at once.
	for i := 0; buried && i < 3; i++ {
		buried = w.stride(0, 0)
	}
	return level.Spawn{}, false
}

// stride makes one short move, and reports whether the body is still in a wall.
func (w *walker) stride(dx, dz float64) (buried bool) {
	if w.shapes {
		return w.strideAmongShapes(dx, dz)
	}
	x, z, buried := w.slide(dx, dz)
	x, z = round(x), round(z)
	f := w.footingAt(x, z, w.level)
	if f.sector < 0 || w.isCramped(f.floor, f.ceil) {
		// A step and a lintel may each leave room, and the two together none.
		if here := w.footingAt(w.x, w.z, w.level); here.sector >= 0 && (f.sector < 0 || !w.isCramped(here.floor, here.ceil)) {
			x, z, f = w.x, w.z, here
		}
	}
	w.x, w.z, w.footing = x, z, f
	if rise := f.floor - w.y; rise > skin || w.grounded && rise < -skin && -rise <= w.step+skin {
		w.y, w.stair = f.floor, w.stair+rise
	}
	return buried
}

// crossed looks for a teleporter on the way from (x, z) to where the body is.
func (w *walker) crossed(x, z float64) (level.Spawn, bool) {
	if !w.level.HasEffects() {
		return level.Spawn{}, false
	}
	edges, way := w.level.Edges(), level.Edge{AX: x, AZ: z, BX: w.x, BZ: w.z}
	for _, i := range w.level.Near(w.x, w.z) {
		e := &edges[i]
		if to, found := w.level.Destination(e); found && side(e, x, z) >= 0 && side(e, w.x, w.z) < 0 &&
			side(&way, e.AX, e.AZ) <= 0 && side(&way, e.BX, e.BZ) >= 0 {
			return to, true
		}
	}
	return level.Spawn{}, false
}

// arrive stands the body at the far end of a teleporter.
func (w *walker) arrive(to level.Spawn) proto.Body {
	w.x, w.z, w.others, w.grounded = round(to.X), round(to.Z), nil, true
	if w.y = w.level.Stand(to).Floor; w.shapes {
		w.findOwnRoom(w.level)
	}
	w.walk(0, 0)
	return proto.Body{X: w.x, Y: round(w.y), Z: w.z, Yaw: wrapYaw(to.Yaw), Ground: true}
}

// pad returns the velocity of the pad that feet at y stand on, if any.
func (w *walker) pad(y float64) *level.Vec {
	if !w.level.HasEffects() || w.sector < 0 {
		return nil
	}
	if w.shapes {
		if pad := w.slabPad(y); pad != nil {
			return pad
		}
	}
	pad := w.level.Sector(w.sector).Pad
	if pad == nil {
		return nil
	}
	if floor, _ := w.level.Planes(w.sector); y > floor.At(w.x, w.z)+skin {
		return nil
	}
	return pad
}
