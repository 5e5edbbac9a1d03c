package room

import (
	"slices"

	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

// maxReplay is the most ticks that one wake-up makes up for.
const maxReplay = 20

// offer applies an input if the player's bank allows.
//
// On a timer, the ticks since the last wake-up have passed but are not yet in
// the bank. An input that finds it empty is parked until they are counted, so
// that it matters neither how late the room wakes nor when its frames are read.
func (r *Room) offer(p *Player, in proto.Input) {
	switch {
	case p.bank > 0:
		r.step(p, in)
	case r.timer.running() && len(p.parked) < maxReplay:
		p.parked = append(p.parked, in)
	default:
		r.dropped.Add(1)
	}
}

func (r *Room) step(p *Player, in proto.Input) {
	p.bank--
	p.state.Ack = in.Seq
	if h := r.cfg.Hooks.Input; h != nil && !p.left {
		r.input = in
		r.hook("Input", func() { h(&r.game.world, p, &r.input) })
		in = r.input.Rounded()
	}
	p.state.Body = physics.Step(r.cfg.Level, p.state.Body, in)
}

func (r *Room) dropParked(p *Player) {
	if len(p.parked) > 0 {
		r.dropped.Add(uint64(len(p.parked)))
		p.parked = p.parked[:0]
	}
}

// advance runs some ticks, then sends one snapshot if any of them called for it.
func (r *Room) advance(ticks int) {
	due := false
	for ; ticks > 0 && len(r.players) > 0 && !r.game.failed; ticks-- {
		r.tick++
		for _, p := range r.players {
			if p.bank < r.cfg.InputBank {
				p.bank++
			}
			if len(p.parked) > 0 {
				r.step(p, p.parked[0])
				p.parked = slices.Delete(p.parked, 0, 1)
			}
		}
		r.expireHolds()
		if h := r.cfg.Hooks.Tick; h != nil && len(r.players) > 0 {
			r.hook("Tick", func() { h(&r.game.world) })
		}
		r.finishKicks()
		due = due || r.tick%uint64(r.interval()) == 0
	}
	for _, p := range r.players {
		r.dropParked(p)
	}
	if due {
		r.broadcastSnapshot()
	}
}

// interval is the number of ticks between snapshots.
func (r *Room) interval() int {
	if len(r.players) <= 2 && !r.cfg.StockRate {
		return 1
	}
	return 2
}

func (r *Room) broadcastSnapshot() {
	s := &r.snapshot
	s.Tick, s.Players = uint16(r.tick), s.Players[:0]
	for _, p := range r.players {
		s.Players = append(s.Players, p.state)
	}
	r.buf = s.Append(r.buf[:0])
	for _, p := range r.peers {
		if p.joined() {
			p.conn.Send(Frame{Data: r.buf, Kind: Snapshot})
		}
	}
}
