package physics

import (
	"math"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
)

// A State is all that [Move] knows of a player.
type State struct {
	proto.Body
	// VX and VZ are what is left of pushes, in m/s. Running adds to them.
	VX, VZ float64
	Motion level.Motion
	// Tick is the player's own clock, which each step advances by one. A step
	// meets doors and lifts as they are at that tick, however late the host
	// comes to take it. A room keeps every clock close to its own.
	Tick int64
}

// An Outcome is what a step did that a camera should know of.
type Outcome struct {
	// Stair is how far the feet went up or down stairs, at once.
	Stair float64
	// Teleported says that a teleporter has set the place and the angles.
	Teleported bool
}

const (
	// longestStride keeps each part of a fast step well under a radius, so that
	// nothing can be passed unnoticed.
	longestStride float64 = 0.25
	// mostStrides is far more than any motion and push that a room allows.
	mostStrides float64 = 256
	// leastPush is the speed below which a push is over.
	leastPush float64 = 0.05
	// foothold is how near an edge must be to be stood on or under. One that a
	// body only leans on is further, however its place was rounded.
	foothold float64 = Radius - 0.002
)

// Move returns the state 1/60 s later. It is the step that games and maps can
// change: with the stock motion on an open floor it gives the same bits as
// [Step]. Unlike Step it keeps to the ground down stairs, and never leaves a
// player in a wall. The others, which may be nil, are players who are solid.
//
// Move changes nothing and does not allocate. Follow it with [Operate].
func Move(l *level.Level, s State, in proto.Input, others []proto.Body) (State, Outcome) {
	s.Tick++
	s.Yaw, s.Pitch = wrapYaw(in.Yaw), clampPitch(in.Pitch)
	w := walker{
		level: l, others: others, tick: float64(s.Tick), step: s.Motion.Step,
		x: s.X, y: s.Y, z: s.Z, startX: s.X, startZ: s.Z, vx: s.VX, vz: s.VZ,
		grounded: s.Ground && s.VY <= 0,
	}
	if l.Movers().BusyNear(s.X, s.Z) {
		w.ride()
	}
	jump := w.grounded && in.Keys&proto.Jump != 0 && s.Motion.Jump > 0
	if jump {
		s.VY, w.grounded = s.Motion.Jump, false
	}

	dx, dz := run(pace(&s.Motion, in.Keys), s.Yaw, in.Keys)
	if to, teleported := w.walk(dx+float64(s.VX*dt), dz+float64(s.VZ*dt)); teleported {
		s.Body, s.VX, s.VZ = w.arrive(to), 0, 0
		return s, Outcome{Teleported: true}
	}

	y, vy, ground := fall(w.y, s.VY, s.Motion.Gravity, w.floor, w.ceil)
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

// slow returns what is left of a push after one step.
func slow(vx, vz float64, ground bool, m *level.Motion) (_, _ float64) {
	rate := m.Drag
	if ground {
		rate = m.Friction
	}
	left := 1 - float64(rate*dt)
	if vx, vz = float64(vx*left), float64(vz*left); dot(vx, vz, vx, vz) < leastPush*leastPush {
		return 0, 0
	}
	return vx, vz
}

// A walker is a player in the course of one Move.
type walker struct {
	level  *level.Level
	others []proto.Body
	tick   float64
	step   float64

	x, y, z        float64
	startX, startZ float64
	vx, vz         float64
	grounded       bool // it keeps to the floor down a stair
	stair          float64

	footing // at (x, z)
}

// A footing is what is under and over a body.
type footing struct {
	sector      int
	floor, ceil float64 // of all that the body overlaps
}

func (f footing) cramped() bool { return f.ceil-f.floor < Height-skin }

// footingAt returns the heights at the walker's tick of the sectors that a body
// overlapped at the tick since. It has the sector -1 outside the map.
func (w *walker) footingAt(x, z, since float64) footing {
	l := w.level
	f := footing{sector: l.SectorAt(x, z)}
	f.floor, f.ceil = l.HeightsAt(max(f.sector, 0), w.tick)
	edges := l.Edges()
	for _, i := range l.Near(x, z) {
		e := &edges[i]
		if e.Back < 0 || !e.Moves && e.Floor <= f.floor && e.Ceil >= f.ceil {
			continue
		}
		if within(e, x, z, foothold) && !w.shut(e, since) {
			floor, ceil := l.Opening(e, w.tick)
			f.floor, f.ceil = max(f.floor, floor), min(f.ceil, ceil)
		}
	}
	return f
}

// ride lets floors and ceilings that have moved since the last step move the body.
func (w *walker) ride() {
	f := w.footingAt(w.x, w.z, w.tick-1)
	if f.sector < 0 {
		return
	}
	if w.grounded && w.y-f.floor <= MaxStep {
		w.y = f.floor
	}
	// Rounding makes this a no-op once all is still, whenever each end forgets that it moved.
	w.y = round(max(min(w.y, f.ceil-Height), f.floor))
}

// walk goes as much of a way as it can, and stops at a teleporter.
func (w *walker) walk(dx, dz float64) (to level.Spawn, teleported bool) {
	strides := 1.0
	if squared := dot(dx, dz, dx, dz); squared > longestStride*longestStride {
		strides = math.Ceil(math.Sqrt(squared) / longestStride)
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
	x, z, buried := w.slide(dx, dz)
	x, z = round(x), round(z)
	f := w.footingAt(x, z, w.tick)
	if f.sector < 0 || f.cramped() {
		// A step and a lintel may each leave room, and the two together none.
		if here := w.footingAt(w.x, w.z, w.tick); here.sector >= 0 && (f.sector < 0 || !here.cramped()) {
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
func (w *walker) crossed(x, z float64) (to level.Spawn, found bool) {
	if !w.level.HasEffects() {
		return to, false
	}
	edges, way := w.level.Edges(), level.Edge{AX: x, AZ: z, BX: w.x, BZ: w.z}
	for _, i := range w.level.Near(w.x, w.z) {
		e := &edges[i]
		if to, found = w.level.Destination(e); found && side(e, x, z) >= 0 && side(e, w.x, w.z) < 0 &&
			side(&way, e.AX, e.AZ) <= 0 && side(&way, e.BX, e.BZ) >= 0 {
			return to, true
		}
	}
	return to, false
}

// arrive stands the body at the far end of a teleporter.
func (w *walker) arrive(to level.Spawn) proto.Body {
	w.x, w.z, w.others, w.grounded = round(to.X), round(to.Z), nil, true
	w.y, _ = w.level.HeightsAt(max(w.level.SectorAt(to.X, to.Z), 0), w.tick)
	w.walk(0, 0)
	return proto.Body{X: w.x, Y: round(w.y), Z: w.z, Yaw: wrapYaw(to.Yaw), Ground: true}
}

// pad returns the velocity of the pad that feet at y stand on, if any.
func (w *walker) pad(y float64) *level.Vec {
	if !w.level.HasEffects() || w.sector < 0 {
		return nil
	}
	pad := w.level.Sector(w.sector).Pad
	if pad == nil {
		return nil
	}
	if floor, _ := w.level.HeightsAt(w.sector, w.tick); y > floor+skin {
		return nil
	}
	return pad
}
