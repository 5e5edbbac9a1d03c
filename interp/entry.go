package interp

import (
	"math"

	"github.com/tinyfps/tinyfps/proto"
)

// This file's JavaScript twin is transport/web/client/net/interp/entry.js.

// An entry is what one snapshot says of one player.
type entry struct {
	proto.Player
	via     []proto.Via
	compact bool
	stride  float64 // more than anyone's step has lately covered
	tick    uint16
	ticks   int // since the last snapshot
}

// A sample is a player after one of its steps. At is on the player's own clock.
type sample struct {
	Sample[float64]
	vy     float64
	ground bool
	shape  proto.Shape
	gear   proto.Gear

	tick    uint16 // of the last snapshot that showed it
	since   uint16 // the tick of the snapshot before
	steps   int    // between those two
	back    int    // how many of them came after this one
	stepped bool   // it is of a compact snapshot, and one step on from the sample before
}

// cutVia splits one player's places off the front of a snapshot's.
func cutVia(via []proto.Via, id int) (own, rest []proto.Via) {
	n := 0
	for n < len(via) && via[n].ID == id {
		n++
	}
	return via[:n], via[n:]
}

func (e *entry) place() vec { return vec{e.X, e.Y, e.Z} }

func (e *entry) isFinite() bool {
	sum := e.X + e.Y + e.Z + e.VY + e.Yaw + e.Pitch
	for _, v := range e.via {
		sum += v.X + v.Y + v.Z
	}
	return !math.IsNaN(sum) && !math.IsInf(sum, 0)
}

// stepsSince returns how far the ack has moved on. A compact one has only 8
// bits, so of the counts that fit them it takes the nearest to the ticks.
func (e *entry) stepsSince(ack uint16) int {
	if e.compact {
		return e.ticks + int(int8(e.Ack-ack-uint16(e.ticks)))
	}
	return proto.Diff(e.Ack, ack)
}

// isNewcomer reports whether the ack is that of a player who has sent no input,
// which is how a reused id looks.
func (e *entry) isNewcomer() bool {
	return e.Ack == math.MaxUint16 || e.compact && e.Ack == math.MaxUint8
}

// lastStep is the player after its last step, at time zero.
func (e *entry) lastStep() sample {
	return sample{Sample: Sample[float64]{0, e.X, e.Y, e.Z, e.Yaw, e.Pitch}, vy: e.VY, ground: e.Ground, shape: e.Shape, gear: e.Gear, tick: e.tick}
}

// appendSamples adds a sample for each of so many steps after last whose place
// is known. With no step, it brings the newest of dst up to date.
func (e *entry) appendSamples(dst []sample, last *sample, steps int) []sample {
	end := e.lastStep()
	end.At = last.At + float64(steps)*tickMs
	if steps == 0 {
		end.since, end.steps, end.stepped = last.since, last.steps, last.stepped
		dst[len(dst)-1] = end
		return dst
	}
	end.since, end.steps = last.tick, steps
	known := min(len(e.via), steps-1)
	for back := known; back >= 0; back-- {
		s := end
		s.back, s.stepped = back, e.compact && (back < known || known == steps-1)
		if back > 0 {
			via := &e.via[len(e.via)-back]
			s.Sample = Interpolate(last.Sample, end.Sample, end.At-float64(back)*tickMs) // for the angles
			s.X, s.Y, s.Z = via.X, via.Y, via.Z
		}
		dst = append(dst, s)
	}
	return dst
}
