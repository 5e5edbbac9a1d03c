package room

import (
	"math"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

// snapshots is the scratch space in which a tick's frames are made.
type snapshots struct {
	all   proto.Snapshot
	stock []byte // all as a stock frame; empty until someone needs it

	packer proto.Packer
	packed bool         // the packer holds all
	framed *level.Level // that the packer has the corners of

	extras proto.Extras // the part that is the same for every viewer
	motion []byte       // of the viewer at hand

	shown []bool         // by the order of the players: whom Visible shows the viewer at hand
	some  proto.Snapshot // those alone
}

func (r *rules) broadcastSnapshot() {
	s := &r.snapshots
	s.all = proto.Snapshot{Tick: uint16(r.tick), Players: s.all.Players[:0], Via: s.all.Via[:0]}
	s.stock, s.packed = s.stock[:0], false
	for _, p := range r.players {
		s.all.Players = append(s.all.Players, proto.Player{ID: p.id, Ack: p.ack, Body: p.body.Body})
		s.all.Via = p.trail.appendVia(s.all.Via, p.ID())
	}
	r.gatherExtras()
	for _, p := range r.peers {
		if !p.live() {
			continue
		}
		var shown []bool // nil for everyone
		if !p.info.Observer {
			if shown = r.askVisible(p.player); r.game.failed {
				return
			}
		}
		p.conn.Send(Frame{Data: r.frameFor(p.can, p.player, shown), Kind: Snapshot})
	}
	if r.recording() {
		if shown := r.askVisible(nil); !r.game.failed {
			r.recordSnapshot(shown)
		}
	}
}

// askVisible says which players a viewer is told of, or nil for all. A spectator is nil.
func (r *rules) askVisible(viewer *Player) []bool {
	if r.cfg.Hooks.Visible == nil {
		return nil
	}
	s := &r.snapshots
	s.shown = s.shown[:0]
	r.hook("Visible", func() {
		for _, target := range r.players {
			s.shown = append(s.shown, target == viewer || r.cfg.Hooks.Visible(&r.game.world, viewer, target))
		}
	})
	return s.shown
}

// announce tells clients that a player has been placed anew. Its own client is
// told only to turn its camera. The way that it faces would name its spawn, so
// where players may be hidden the others are not told that.
func (r *rules) announce(p *Player, turn bool) {
	p.respawns++
	p.trail = trail{}
	m := proto.Respawn{ID: p.ID(), Yaw: p.body.Yaw}
	if turn {
		r.deliver(m, func(q *Peer) bool { return q.can&canRespawn != 0 && q.player == p })
	}
	if r.cfg.Hooks.Visible != nil {
		m.Yaw = 0
	}
	r.broadcast(m, canRespawn, p)
}

// frameFor returns a viewer's snapshot, in scratch space. A spectator is nil.
func (r *rules) frameFor(can features, viewer *Player, shown []bool) []byte {
	s := &r.snapshots
	switch {
	case can&canCompact != 0:
		you := proto.NoSeat
		if viewer != nil {
			you = viewer.ID()
		}
		r.buf = r.pack().Append(r.buf[:0], you, shown)
		r.buf = r.extrasFor(can, viewer).Append(r.buf)
		return r.buf
	case shown != nil:
		s.some.Tick, s.some.Players = s.all.Tick, s.some.Players[:0]
		for i, player := range s.all.Players {
			if shown[i] {
				s.some.Players = append(s.some.Players, player)
			}
		}
		r.buf = s.some.Append(r.buf[:0])
		return r.buf
	case len(s.stock) == 0:
		s.stock = s.all.Append(s.stock)
	}
	return s.stock
}

func (r *rules) gatherExtras() {
	e := &r.snapshots.extras
	*e = proto.Extras{Movers: r.movers.Append(r.cfg.Level, e.Movers[:0]), Solid: e.Solid[:0], Fastest: r.pace.fastest()}
	for _, p := range r.players {
		if p.body.solid {
			e.Solid = append(e.Solid, make([]byte, max(p.id/8+1-len(e.Solid), 0))...)
			e.Solid[p.id/8] |= 1 << (p.id % 8)
		}
	}
}

func (r *rules) extrasFor(can features, viewer *Player) proto.Extras {
	e := r.snapshots.extras
	if can&canMove == 0 {
		return proto.Extras{Fastest: e.Fastest}
	}
	if viewer != nil {
		e.Motion = r.snapshots.motion
		physics.Pack(r.cfg.Level, &viewer.body.State, int64(r.tick), &e)
		r.snapshots.motion = e.Motion
	}
	return e
}

// pack returns the packer, holding this tick's snapshot.
func (r *rules) pack() *proto.Packer {
	s := &r.snapshots
	if r.cfg.Hooks.Visible != nil && s.framed != r.cfg.Level {
		s.framed = r.cfg.Level
		s.packer.Low, s.packer.High = corners(s.framed)
	}
	if !s.packed {
		s.packed = true
		s.packer.Pack(s.all)
	}
	return &s.packer
}

// corners returns the box that a level fills.
func corners(l *level.Level) (low, high [3]float64) {
	inf := math.Inf(1)
	low, high = [3]float64{inf, inf, inf}, [3]float64{-inf, -inf, -inf}
	for _, e := range l.Edges() {
		floor, ceil := l.HeightsAt(e.Front, level.Vec{X: e.AX, Z: e.AZ})
		low = [3]float64{min(low[0], e.AX), min(low[1], floor), min(low[2], e.AZ)}
		high = [3]float64{max(high[0], e.AX), max(high[1], ceil), max(high[2], e.AZ)}
	}
	return low, high
}
