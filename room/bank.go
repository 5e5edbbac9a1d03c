package room

import (
	"bytes"
	"slices"

	"github.com/tinyfps/tinyfps/proto"
)

// A player moves one step for each input, and the bank holds it to one input a
// tick. On a timer, ticks are counted in bunches and frames are read in bunches,
// and neither order may cost an honest player an input. So an input that finds
// the bank empty is parked until the ticks that have already passed are counted,
// and ticks that a late wake-up cannot fit in the bank stay as credit for the
// inputs that have not been read yet.

// parked is an input, or a game message that must not overtake one.
type parked struct {
	input   proto.Input
	message *proto.Message
}

func (r *rules) offer(p *Player, in proto.Input) {
	switch {
	case p.credit > 0:
		p.credit--
		r.step(p, in)
	case p.bank > 0:
		p.bank--
		r.step(p, in)
	case r.timed && len(p.parked) < maxReplay:
		p.parked = append(p.parked, parked{input: in})
	default:
		r.census.dropped.Add(1)
	}
}

func (r *rules) offerMessage(p *Player, m proto.Message) {
	if len(p.parked) >= 2*maxReplay { // a flood, which loses its inputs
		r.clearParked(p)
	}
	if len(p.parked) == 0 {
		r.tell(p, m)
		return
	}
	p.parked = append(p.parked, parked{message: &proto.Message{Type: m.Type, JSON: bytes.Clone(m.JSON)}})
}

// refill gives a player one tick's input, in a wake-up that is so many ticks late.
func (r *rules) refill(p *Player, late int) {
	switch {
	case len(p.parked) > 0:
		r.step(p, p.parked[0].input)
		done := 1
		for ; done < len(p.parked) && p.parked[done].message != nil; done++ {
			r.tell(p, *p.parked[done].message)
		}
		p.parked = slices.Delete(p.parked, 0, done)
	case p.bank < r.cfg.InputBank:
		p.bank++
	case p.credit < late:
		p.credit++
	}
}

// clearParked drops the inputs that no tick has paid for, and delivers the messages.
func (r *rules) clearParked(p *Player) {
	for _, item := range p.parked {
		if item.message != nil {
			r.tell(p, *item.message)
		} else {
			r.census.dropped.Add(1)
		}
	}
	p.parked = slices.Delete(p.parked, 0, len(p.parked))
}

func (r *rules) step(p *Player, in proto.Input) {
	if p.peer != nil && p.peer.loading > 0 { // It was parked as the level changed.
		return
	}
	p.ack = in.Seq
	if h := r.cfg.Hooks.Input; h != nil && !p.left {
		r.input = in
		r.hook("Input", func() { h(&r.game.world, p, &r.input) })
		in = r.input.Rounded()
	}
	r.applyInput(p, in)
}

func (r *rules) tell(p *Player, m proto.Message) {
	if !p.left && !r.game.failed {
		r.hook("Message", func() { r.cfg.Hooks.Message(&r.game.world, p, m) })
	}
}
