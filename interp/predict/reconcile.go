package predict

import (
	"math"
	"slices"

	"github.com/tinyfps/tinyfps/interp"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

// This file is what a snapshot does to the prediction.
// Its JavaScript twin is in transport/web/client/net/predict/predict.js.

// Take reconciles the prediction with a stock or compact snapshot, and keeps no reference to the snapshot. A
// correction of up to 2 m is smoothed, and a larger correction snaps.
//
// you is the client's id, or [proto.NoSeat] for a spectator, who also needs doors and lifts. actors is the
// list that [interp.Actors.Push] returned for this snapshot, or nil in a room without actors.
func (p *Predictor) Take(s proto.Snapshot, you int, actors *proto.ActorList) {
	before, wasSeated := p.stage.picture(), p.seated
	live := p.stage.live
	_ = p.stage.movers.Read(live, s.Extras.Movers, 0) // What cannot be read is left as the map has it.
	if p.stage.started {
		p.stage.follow(proto.Diff(s.Tick, p.stage.tick))
	} else {
		p.stage.clock = 0
	}
	if i := slices.IndexFunc(s.Players, func(q proto.Player) bool { return q.ID == you }); i >= 0 {
		p.obstacles.take(&s, you, actors)
		p.reconcile(s.Players[i], s.Tick, &s.Extras, s.Compact)
	}
	if !p.stage.started || p.seated != wasSeated {
		clear(p.stage.offsets)
		clear(p.stage.slabOffsets)
	} else if before != live {
		p.stage.easeFrom(before)
	}
	p.stage.started, p.stage.tick = true, s.Tick
}

func (p *Predictor) reconcile(me proto.Player, tick uint16, extras *proto.Extras, moves bool) {
	start, ok := physics.Unpack(p.stage.live, me.Body, extras)
	if !ok {
		return
	}
	fresh := !p.seated || me.ID != p.host.ID
	if fresh {
		*p = Predictor{
			stage: p.stage, obstacles: p.obstacles, stick: p.stick, corrections: p.corrections, play: p.play,
			seated: true, seq: me.Ack + 1, tick: tick,
		}
		// This snapshot's events do not count as new. They are of an earlier connection's inputs, and were shown then.
		p.play.ledger = ledger{}
		p.face(me.Yaw, me.Pitch)
	} else {
		p.pacer.add(proto.Diff(me.Ack, p.host.Ack), proto.Diff(tick, p.tick))
		p.acknowledge(me)
	}
	p.play.take(&me, extras, proto.Diff(tick, p.tick))
	limit := float64(snapMetres)
	p.moves = moves
	if moves {
		limit += surprise(&p.start, &start) * float64(len(p.pending)+2) / proto.TickRate
	}
	state, arrival := p.replay(start)
	dx, dy, dz := state.X-p.state.X, state.Y-p.state.Y, state.Z-p.state.Z
	miss, moved := math.Sqrt(dx*dx+dy*dy+dz*dz), fresh || p.respawned
	if !moved && miss > 0.001 {
		p.corrections++
	}
	if moved || miss > limit {
		p.before, p.offset = state.Body, level.Vec{}
		if !moved {
			p.face(arrival, 0)
		}
	} else {
		p.before.X, p.before.Y, p.before.Z = p.before.X+dx, p.before.Y+dy, p.before.Z+dz
		p.offset = level.Vec{X: p.offset.X - dx, Y: p.offset.Y - dy, Z: p.offset.Z - dz}
	}
	p.state, p.start, p.host, p.tick, p.respawned = state, start, me, tick, false
	p.setClock()
}

// surprise is the speed in m/s at which a push or a new motion may have taken the
// player from its predicted path. A correction that this explains is faded.
func surprise(was, is *physics.State) (speed float64) {
	for _, s := range []*physics.State{was, is} {
		speed += math.Sqrt(s.VX*s.VX + s.VY*s.VY + s.VZ*s.VZ)
		if was.Motion != is.Motion {
			speed += max(s.Motion.Run, s.Motion.Sprint)
		}
	}
	return speed
}

// replay returns where the server will have the player once it has had the pending
// inputs, and the yaw that a teleporter on the way gives it, or else NaN.
func (p *Predictor) replay(state physics.State) (_ physics.State, arrival float64) {
	arrival = math.NaN()
	for _, in := range p.pending {
		var outcome physics.Outcome
		if state, outcome, _ = p.step(state, in); outcome.Teleported {
			arrival = state.Yaw
		}
	}
	return state, arrival
}

// acknowledge drops the acked inputs. The server's angles are judged against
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
	// A full queue gives up one input, or a server that dropped them all would
	// never hear another.
	done := max(acked, len(p.pending)-maxPending+1, 0)
	p.pending, p.stale = slices.Delete(p.pending, 0, done), max(p.stale-done, 0)
	if !p.respawned && max(math.Abs(interp.Arc(yaw, me.Yaw)), math.Abs(pitch-me.Pitch)) > divergence {
		p.face(me.Yaw, me.Pitch)
	}
}
