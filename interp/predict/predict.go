// Package predict does client-side prediction and reconciliation for the local player.
//
// A [Predictor] moves the player at once, keeps the inputs that the server has not acknowledged, and
// replays them on each snapshot. The player controls the camera. The server's angles override it only for
// a new seat, a respawn or a teleporter, or when they differ from the acknowledged input's by more than
// 0.5 radians. The predictor also positions doors and lifts, since the player must collide with them where
// they are drawn.
package predict

import (
	"math"
	"slices"
	"time"

	"github.com/tinyfps/tinyfps/interp"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

// This file's JavaScript twin is transport/web/client/net/predict/predict.js.

const (
	maxBurst   = 8    // steps in one Advance: less than the server's bank
	maxPending = 120  // with this many unacked the player waits for the server
	fadeRate   = 12   // per second, of corrections and stairs
	snapMetres = 2    // a larger correction is not faded
	divergence = 0.5  // radians
	wallGap    = 0.15 // metres that a fading camera keeps from what is solid
)

// A Predictor predicts the local player, and reconciles it with the server's snapshots. It stops the
// player after 120 unacknowledged inputs. If the client's clock runs fast, it slows its steps by up to 9%,
// so that the server does not drop inputs. It is not safe for concurrent use.
type Predictor struct {
	stage       stage
	yaw, pitch  float64
	stick       [2]float64
	corrections int
	play        play

	seated    bool
	respawned bool
	host      proto.Player // as of the last snapshot
	tick      uint16
	// moves says that the server moves the player by physics.Move, from start.
	moves     bool
	start     physics.State
	obstacles obstacles // of the last snapshot

	seq     uint16
	pending []step
	stale   int // pending inputs sent before the server last turned the camera
	pacer   pacer

	started bool
	now     time.Time
	due     float64 // steps
	before  proto.Body
	state   physics.State // after the newest input
	offset  level.Vec     // what is left of corrections and stairs
}

// A step is an input that the server has not acked, and the bodies that the server will take it among.
type step struct {
	proto.Input
	among []proto.Body
}

// New returns a predictor with no seat. A nil level is Hall.
func New(l *level.Level) *Predictor {
	if l == nil {
		l = level.Hall()
	}
	movers := new(level.Movers)
	return &Predictor{stage: stage{movers: movers, live: l.With(movers), offsets: map[int][2]float64{}, slabOffsets: map[int]float64{}}}
}

// Turn turns the camera, by radians. A turn that is not finite is ignored.
func (p *Predictor) Turn(yaw, pitch float64) {
	if finite(yaw + pitch) {
		p.yaw, p.pitch = p.yaw+yaw, clampPitch(p.pitch+pitch)
	}
}

// Stick sets the position of an analogue stick, until the next call. Each axis is from -1 to 1. Unless
// both are zero, the stick overrides the direction keys.
func (p *Predictor) Stick(forward, right float64) { p.stick = [2]float64{forward, right} }

// Reset forgets the seat. Call it when the connection or the seat is lost. The next snapshot then sets the
// position, the angles and the numbering of inputs.
func (p *Predictor) Reset() { p.seated = false }

// Respawn handles the player's own [proto.Respawn]. The camera turns to yaw at once, and the body snaps
// with the next snapshot.
func (p *Predictor) Respawn(yaw float64) {
	p.face(yaw, 0)
	p.respawned = true
}

// Corrections counts the snapshots that have disagreed with the prediction.
func (p *Predictor) Corrections() int { return p.corrections }

// Motion returns the player's movement settings, as of the last snapshot.
func (p *Predictor) Motion() level.Motion { return p.start.Motion }

// step does what the server will do with an input, and reports whether that may emit an event.
func (p *Predictor) step(s physics.State, in step) (_ physics.State, outcome physics.Outcome, emits bool) {
	if p.moves {
		if p.play.rules != nil {
			s, outcome, emits = p.play.step(&p.stage, s, in.Input, in.among)
		} else {
			s, outcome = physics.Move(p.stage.live, s, in.Input, in.among)
			emits = in.Keys >= proto.Button
		}
		physics.Operate(p.stage.live, p.stage.movers, s)
		return s, outcome, emits
	}
	y := s.Y
	s.Body = physics.Step(p.stage.live, s.Body, in.Input)
	// A rise that no upward speed explains is a stair.
	if rise := s.Y - y; rise > 0.02+max(s.VY, 0)/proto.TickRate {
		outcome.Stair = rise
	}
	return s, outcome, false
}

// setClock draws the movers at the tick that the view shows.
func (p *Predictor) setClock() { p.stage.clock = float64(p.state.Tick-1) + p.due }

func (p *Predictor) face(yaw, pitch float64) {
	if finite(yaw + pitch) {
		p.yaw, p.pitch, p.stale = yaw, clampPitch(pitch), len(p.pending)
	}
}

// Advance runs the steps that are due by now with the given keys held. It appends their inputs to dst, for
// the caller to send in order. Call it once per frame. There are no steps until a snapshot has listed the
// player. One call runs at most 8 steps and drops any further time, so that a pause does not cause a flood
// of inputs. An input whose step may emit an event has an Aim, which the caller fills in with what it has
// drawn.
func (p *Predictor) Advance(now time.Time, keys proto.Keys, dst []proto.Input) []proto.Input {
	if !p.started {
		p.started, p.now = true, now
	}
	dt := now.Sub(p.now).Seconds()
	if dt <= 0 {
		return dst
	}
	left := interp.Smooth(1, 0, fadeRate, dt)
	p.now = now
	p.stage.advance(dt*proto.TickRate, left)
	if !p.seated {
		return dst
	}
	p.offset = p.offset.Scale(left)
	for p.due = min(p.due+dt*p.pacer.rate()*proto.TickRate, maxBurst); p.due >= 1; p.due-- {
		p.before = p.state.Body
		if len(p.pending) < maxPending {
			dst = append(dst, p.takeStep(keys))
		}
	}
	p.setClock()
	if p.moves {
		p.keepCameraClear()
	}
	return dst
}

func (p *Predictor) takeStep(keys proto.Keys) proto.Input {
	in := proto.Input{Seq: p.seq, Keys: keys, Yaw: p.yaw, Pitch: p.pitch}.Rounded()
	if p.stick != [2]float64{} {
		in = in.Toward(p.stick[0], p.stick[1])
	}
	if !p.moves {
		in = in.Stock()
	} else if p.obstacles.apply {
		in.Among, in.HasAmong = p.tick, true
	}
	p.seq++
	p.pending = append(p.pending, step{in, p.obstacles.around(&p.state, &p.start, len(p.pending)+1)})
	next, outcome, emits := p.step(p.state, p.pending[len(p.pending)-1])
	if emits {
		in.Aim = &proto.Aim{Yaw: in.Yaw, Pitch: in.Pitch}
	}
	if p.state = next; outcome.Teleported {
		p.before, p.offset = p.state.Body, level.Vec{}
		p.face(p.state.Yaw, 0)
	} else if outcome.Stair != 0 { // The camera follows it late.
		p.before.Y, p.offset.Y = p.before.Y+outcome.Stair, max(-1, min(p.offset.Y-outcome.Stair, 1))
	}
	return in
}

// keepCameraClear shortens an offset that would put the camera beyond a wall, a
// ceiling or a shut door.
func (p *Predictor) keepCameraClear() {
	o := p.offset
	if length := o.Distance(level.Vec{}); length > 0.001 {
		way := level.Vec{X: o.X / length, Y: o.Y / length, Z: o.Z / length}
		free := p.stage.picture().Cast(physics.Eye(p.eased()), way, length+wallGap)
		p.offset = o.Scale(max(free-wallGap, 0) / length)
	}
}

// eased is the body between its last two steps.
func (p *Predictor) eased() proto.Body {
	b := p.state.Body
	at := interp.Interpolate(
		interp.Sample[float64]{At: 0, X: p.before.X, Y: p.before.Y, Z: p.before.Z},
		interp.Sample[float64]{At: 1, X: b.X, Y: b.Y, Z: b.Z}, p.due)
	b.X, b.Y, b.Z = at.X, at.Y, at.Z
	if was, is := p.before.Shape, b.Shape; was != is {
		ease := func(was, is float64) float64 { return was + (is-was)*p.due }
		b.Shape = proto.NewShape(is.Radius(), ease(was.Height(), is.Height()), ease(was.Eye(), is.Eye()))
	}
	return b
}

// View returns the body to draw from, as of the last [Predictor.Advance]. The body is interpolated between
// steps, and has the camera's angles. View reports false if the player has no seat.
func (p *Predictor) View() (proto.Body, bool) {
	if !p.seated {
		return proto.Body{}, false
	}
	view := p.eased()
	view.X, view.Y, view.Z = view.X+p.offset.X, view.Y+p.offset.Y, view.Z+p.offset.Z
	view.Yaw, view.Pitch = p.yaw, p.pitch
	return view, true
}

// Scene returns the level with its doors and lifts at the heights to draw, as of the last
// [Predictor.Advance]. It also adjusts the heights in others and actors, so that those bodies stand on the
// lifts. Call it once per frame. The caller may keep the result.
func (p *Predictor) Scene(others []interp.Drawn, actors []interp.Actor) *level.Level {
	if len(actors) == 0 || !p.stage.live.HasEffects() && !p.stage.live.HasShapes() {
		return p.scene(others)
	}
	all := slices.Grow(slices.Clone(others), len(actors))
	for _, a := range actors {
		a.ID = -a.ID // which no player has
		all = append(all, interp.Drawn{Body: a.Body, Seen: a.Seen})
	}
	picture := p.scene(all)
	copy(others, all)
	for i := range actors {
		actors[i].Y = physics.Settled(picture, all[len(others)+i].Body, actors[i].Span)
	}
	return picture
}

func (p *Predictor) scene(others []interp.Drawn) *level.Level {
	picture := p.stage.picture()
	if picture != p.stage.live {
		p.stage.carry(picture, others)
	}
	settle(picture, others)
	return picture
}

func clampPitch(pitch float64) float64 { return max(-physics.MaxPitch, min(pitch, physics.MaxPitch)) }

func finite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }
