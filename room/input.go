package room

import (
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room/internal/seat"
)

// This file takes a player's inputs and messages through its bank, to the game's hooks
// and the simulation.

func (w *World) receiveInput(p *Player, in proto.Input) {
	p.seat.HearInput(in, w.sim.Tick, p.actor.Respawns)
	if bank := &p.seat.Bank; bank.Spend() {
		w.step(p, in)
	} else if !w.timed || !bank.Park(in) {
		w.census.dropped.Add(1)
	}
}

func (w *World) receiveMessage(p *Player, m proto.Message) {
	p.seat.HearMessage()
	if p.seat.Bank.Flooded() {
		w.flushBank(p)
	}
	if !p.seat.Bank.ParkMessage(m) {
		w.runMessage(p, m)
	}
}

// refillBank gives a player one tick's input, in a wake-up that is so many ticks late.
func (w *World) refillBank(p *Player, late int) {
	w.unpark(p, p.seat.Bank.Refill(late), true)
}

// flushBank drops the inputs that no tick has paid for, and delivers the messages.
func (w *World) flushBank(p *Player) { w.unpark(p, p.seat.Bank.Flush(), false) }

func (w *World) unpark(p *Player, parked []seat.Parked, paid bool) {
	for _, item := range parked {
		switch {
		case item.Message != nil:
			w.runMessage(p, *item.Message)
		case paid:
			w.step(p, item.Input)
		default:
			w.census.dropped.Add(1)
		}
	}
}

func (w *World) step(p *Player, in proto.Input) {
	if p.peer != nil && p.peer.viewer.Loading() { // It was parked as the level changed.
		return
	}
	p.seat.Ack = in.Seq
	if h := w.cfg.Hooks.Input; h != nil && !p.seat.Left {
		w.input = in
		w.hook("Input", func() { h(w, p, &w.input) })
		in = w.input.Rounded()
	}
	w.sim.Step(&p.actor, in)
	if in.Aim != nil {
		if p.aim == nil {
			p.aim = new(proto.Aim)
		}
		in.Aim.CopyTo(p.aim)
		p.aimedAt = p.actor.Tick
	}
	w.afterSteps(p)
}

func (w *World) runMessage(p *Player, m proto.Message) {
	if !p.seat.Left && !w.failed {
		w.hook("Message", func() { w.cfg.Hooks.Message(w, p, m) })
	}
}
