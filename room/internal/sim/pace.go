package sim

import (
	"math"

	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

// A Pace is the longest step lately taken in a room. Clients tell a leap from a
// run by it. It is kept for a second or two, since they may miss snapshots.
type Pace struct{ squared, before float64 }

func (p *Pace) note(dx, dz float64) { p.squared = max(p.squared, dx*dx+dz*dz) }

func (p *Pace) age(tick uint64) {
	if tick%proto.TickRate == 0 {
		*p = Pace{before: p.squared}
	}
}

// Fastest is a snapshot's [proto.Extras.Fastest].
func (p *Pace) Fastest() uint8 {
	speed := math.Ceil(math.Sqrt(max(p.squared, p.before)) * proto.TickRate)
	if speed <= physics.RunSpeed+1 { // which rounding can make of a run
		return 0
	}
	return uint8(min(speed, math.MaxUint8))
}
