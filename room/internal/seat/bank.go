package seat

import (
	"bytes"
	"slices"

	"github.com/tinyfps/tinyfps/proto"
)

// MaxReplay is the most ticks that one wake-up makes up for.
const MaxReplay = 20

// A Bank holds a player to one input a tick, and so to one step. On a timer, ticks
// are counted in bunches and frames are read in bunches, and neither order may cost
// an honest player an input. So an input that finds the bank empty is parked until
// the ticks that have already passed are counted, and ticks that a late wake-up
// cannot fit in the bank stay as credit for the inputs that have not been read yet.
type Bank struct {
	// Credit is inputs on top of the bank, until the next wake-up.
	Credit       int
	inputs, size int
	parked       []Parked
	paid         int // of those
}

// Parked is an input, or a game message that must not overtake one.
type Parked struct {
	Input   proto.Input
	Message *proto.Message
}

// Spend pays for an input, if it can.
func (b *Bank) Spend() bool {
	switch {
	case b.Credit > 0:
		b.Credit--
	case b.inputs > 0:
		b.inputs--
	default:
		return false
	}
	return true
}

// Park keeps a copy of an input that could not be paid for, unless too many wait already.
func (b *Bank) Park(in proto.Input) bool {
	if len(b.parked) >= MaxReplay {
		return false
	}
	if borrowed := in.Aim; borrowed != nil {
		in.Aim = new(proto.Aim)
		borrowed.CopyTo(in.Aim)
	}
	b.parked = append(b.parked, Parked{Input: in})
	return true
}

// Flooded reports whether so much is parked that its inputs should be dropped.
func (b *Bank) Flooded() bool { return len(b.parked) >= 2*MaxReplay }

// ParkMessage keeps a copy of a message if any input is ahead of it, and reports that.
func (b *Bank) ParkMessage(m proto.Message) bool {
	if len(b.parked) == 0 {
		return false
	}
	b.parked = append(b.parked, Parked{Message: &proto.Message{Type: m.Type, JSON: bytes.Clone(m.JSON)}})
	return true
}

// Refill adds one tick's input, in a wake-up that is so many ticks late. If that pays
// for a parked input, it returns that one and the messages behind it.
func (b *Bank) Refill(late int) []Parked {
	from := b.paid
	switch {
	case from < len(b.parked):
		for b.paid++; b.paid < len(b.parked) && b.parked[b.paid].Message != nil; {
			b.paid++
		}
	case b.inputs < b.size:
		b.inputs++
	case b.Credit < late:
		b.Credit++
	}
	return b.parked[from:b.paid]
}

// Flush forgets all that is parked, and returns what no tick has paid for. It must end
// each wake-up.
func (b *Bank) Flush() []Parked {
	unpaid := slices.Clone(b.parked[b.paid:])
	b.parked, b.paid = slices.Delete(b.parked, 0, len(b.parked)), 0
	return unpaid
}
