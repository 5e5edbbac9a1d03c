// Package predict says where to draw the local player, and whose look angles
// win.
//
// A [Predictor] moves the player at once, keeps the inputs that the host has
// not acked, and replays them on each snapshot. The camera belongs to the
// player: the host's angles are taken only with a new seat, on a respawn, or
// when they are far from those that the host was sent.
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

const (
	maxBurst   = 8   // steps in one Advance: less than the host's bank
	maxPending = 120 // with this many unacked the player waits for the host
	fadeRate   = 12  // per second, of corrections and stairs
	snapMetres = 2   // a larger correction is not faded
	divergence = 0.5 // radians
)

// A Predictor moves the local player at once, and keeps it in line with the
// host. It is not safe for concurrent use.
type Predictor struct {
	level       *level.Level
	yaw, pitch  float64
	corrections int

	seated    bool
	respawned bool
	host      proto.Player // as of the last snapshot
	tick      uint16

	seq     uint16
	pending []proto.Input
	stale   int // pending inputs sent before the host last turned the camera
	pacer   pacer

	started      bool
	now          time.Time
	due          float64 // steps
	before, body proto.Body
	offset       level.Vec // what is left of corrections and stairs
}

// New returns a predictor with no seat. A nil level is Hall.
func New(l *level.Level) *Predictor {
	if l == nil {
		l = level.Hall()
	}
	return &Predictor{level: l}
}

// Turn turns the camera, by radians. A turn that is not finite is ignored.
func (p *Predictor) Turn(yaw, pitch float64) {
	if finite(yaw + pitch) {
		p.yaw, p.pitch = p.yaw+yaw, clampPitch(p.pitch+pitch)
	}
}

// Reset forgets the seat. Call it when the connection or the seat is lost; the
// next snapshot then sets the place, the angles and the numbering of inputs.
func (p *Predictor) Reset() { p.seated = false }

// Respawn takes the yaw of the player's own [proto.Respawn]. The camera turns
// at once, and the body snaps with the next snapshot.
func (p *Predictor) Respawn(yaw float64) {
	p.face(yaw, 0)
	p.respawned = true
}

// Corrections counts the snapshots that have disagreed with the prediction.
func (p *Predictor) Corrections() int { return p.corrections }

// Reconcile takes the player's own entry of a snapshot, and that snapshot's
// tick. A small correction fades out of the view, and a large one snaps.
func (p *Predictor) Reconcile(me proto.Player, tick uint16) {
	if !finite(me.X + me.Y + me.Z + me.VY) {
		return
	}
	fresh := !p.seated || me.ID != p.host.ID
	if fresh {
		*p = Predictor{level: p.level, corrections: p.corrections, seated: true, seq: me.Ack + 1}
		p.face(me.Yaw, me.Pitch)
	} else {
		p.pacer.add(proto.Diff(me.Ack, p.host.Ack), proto.Diff(tick, p.tick))
		p.acknowledge(me)
	}
	body := me.Body
	for _, in := range p.pending {
		body = physics.Step(p.level, body, in)
	}
	dx, dy, dz := body.X-p.body.X, body.Y-p.body.Y, body.Z-p.body.Z
	miss, moved := math.Sqrt(dx*dx+dy*dy+dz*dz), fresh || p.respawned
	if !moved && miss > 0.001 {
		p.corrections++
	}
	if moved || miss > snapMetres {
		p.before, p.offset = body, level.Vec{}
	} else {
		p.before.X, p.before.Y, p.before.Z = p.before.X+dx, p.before.Y+dy, p.before.Z+dz
		p.offset = level.Vec{X: p.offset.X - dx, Y: p.offset.Y - dy, Z: p.offset.Z - dz}
	}
	p.body, p.host, p.tick, p.respawned = body, me, tick, false
}

// acknowledge drops the acked inputs. The host's angles are judged against
// those that it was sent, so that a flick is no divergence.
func (p *Predictor) acknowledge(me proto.Player) {
	acked := len(p.pending) + proto.Diff(me.Ack, p.seq-1)
	yaw, pitch := me.Yaw, me.Pitch
	switch {
	case acked > len(p.pending): // inputs from an earlier connection
		p.seq, acked = me.Ack+1, len(p.pending)
	case me.Ack == p.host.Ack:
		yaw, pitch = p.host.Yaw, p.host.Pitch
	case acked > p.stale:
		yaw, pitch = p.pending[acked-1].Yaw, p.pending[acked-1].Pitch
	}
	// A full queue gives up one input, or a host that dropped them all would
	// never hear another.
	done := max(acked, len(p.pending)-maxPending+1, 0)
	p.pending, p.stale = slices.Delete(p.pending, 0, done), max(p.stale-done, 0)
	if !p.respawned && max(math.Abs(interp.Arc(yaw, me.Yaw)), math.Abs(pitch-me.Pitch)) > divergence {
		p.face(me.Yaw, me.Pitch)
	}
}

func (p *Predictor) face(yaw, pitch float64) {
	if finite(yaw + pitch) {
		p.yaw, p.pitch, p.stale = yaw, clampPitch(pitch), len(p.pending)
	}
}

// Advance takes the steps that are due by now with the given keys held, and
// appends their inputs to dst, to be sent in order. Call it once a frame. There
// are none until a snapshot has shown the player. Time beyond a few steps is
// dropped, so that no flood follows a pause.
func (p *Predictor) Advance(now time.Time, keys proto.Keys, dst []proto.Input) []proto.Input {
	if !p.started {
		p.started, p.now = true, now
	}
	dt := now.Sub(p.now).Seconds()
	if !p.seated || dt <= 0 {
		return dst
	}
	left := interp.Smooth(1, 0, fadeRate, dt)
	p.offset = level.Vec{X: p.offset.X * left, Y: p.offset.Y * left, Z: p.offset.Z * left}
	p.now, p.due = now, min(p.due+dt*p.pacer.rate()*proto.TickRate, maxBurst)
	for ; p.due >= 1; p.due-- {
		p.before = p.body
		if len(p.pending) >= maxPending {
			continue
		}
		in := proto.Input{Seq: p.seq, Keys: keys, Yaw: p.yaw, Pitch: p.pitch}.Rounded()
		p.seq++
		p.pending, dst = append(p.pending, in), append(dst, in)
		p.body = physics.Step(p.level, p.body, in)
		// A rise that no upward speed explains is a stair: the camera follows it late.
		if rise := p.body.Y - p.before.Y; rise > 0.02+max(p.body.VY, 0)/proto.TickRate {
			p.before.Y, p.offset.Y = p.body.Y, max(p.offset.Y-rise, -1)
		}
	}
	return dst
}

// View returns the body to draw from as of the last [Predictor.Advance], eased
// between steps and with the camera's angles. It reports false with no seat.
func (p *Predictor) View() (proto.Body, bool) {
	if !p.seated {
		return proto.Body{}, false
	}
	at := interp.Interpolate(
		interp.Sample[float64]{At: 0, X: p.before.X, Y: p.before.Y, Z: p.before.Z},
		interp.Sample[float64]{At: 1, X: p.body.X, Y: p.body.Y, Z: p.body.Z}, p.due)
	view := p.body
	view.X, view.Y, view.Z = at.X+p.offset.X, at.Y+p.offset.Y, at.Z+p.offset.Z
	view.Yaw, view.Pitch = p.yaw, p.pitch
	return view, true
}

func clampPitch(pitch float64) float64 { return max(-physics.MaxPitch, min(pitch, physics.MaxPitch)) }

func finite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }
