package geom

import (
	"encoding/binary"
	"errors"
	"math"
)

// The state of the movers as snapshots carry it, which docs/reference/protocol.md gives
// to the bit. Most numbers are ones that the map has, and cost two bits.
//
// Its JavaScript twin is transport/web/client/net/level/wire.js.

const lockedBit = 1 << 2 // after one bit for each plane that is listed

var errMovers = errors.New("level: the state of the doors and lifts is damaged or belongs to another map")

// Append appends the state of the movers to dst, with times counted from their tick.
func (d *Driver) Append(dst []byte) []byte {
	for i := range d.now.moved {
		state := &d.now.moved[i]
		dst = binary.AppendUvarint(dst, uint64(state.number))
		flags, rest := len(dst), d.resting(state.number)
		dst = append(dst, 0)
		if state.locked {
			dst[flags] = lockedBit
		}
		for plane, c := range state.planes {
			if c != rest.planes[plane] {
				dst[flags] |= 1 << plane
				dst = d.appendCourse(dst, &d.movers[state.number], plane, c)
			}
		}
	}
	return dst
}

func (d *Driver) appendCourse(dst []byte, m *mover, plane int, c course) []byte {
	rest, far, speed, _ := m.ends(plane)
	if !c.moves() {
		return appendChoices(dst, choice{c.from, rest, far})
	}
	dst = appendChoices(dst,
		choice{c.from, rest, far}, choice{c.first.speed, 0, speed}, choice{c.first.to, rest, far},
		choice{c.second.speed, c.first.speed, speed}, choice{c.second.to, rest, far})
	return binary.AppendVarint(binary.AppendVarint(dst, int64(c.first.start-d.now.tick)), int64(c.second.start-d.now.tick))
}

// A choice is a number, and the two that it is likely to be.
type choice struct{ value, zero, one float64 }

// appendChoices appends a varint with two bits for each number, and then those
// that have to be given in full.
func appendChoices(dst []byte, choices ...choice) []byte {
	var codes uint64
	for i, c := range choices {
		switch c.value {
		case c.zero:
		case c.one:
			codes |= 1 << (2 * i)
		default:
			codes |= 2 << (2 * i)
		}
	}
	dst = binary.AppendUvarint(dst, codes)
	for i, c := range choices {
		if codes>>(2*i)&2 != 0 {
			dst = binary.BigEndian.AppendUint64(dst, math.Float64bits(c.value))
		}
	}
	return dst
}

// Read replaces the state of the movers by one that was appended at a tick.
func (d *Driver) Read(state []byte, tick float64) error {
	if len(state) == 0 {
		d.now.moved = nil
	}
	d.now.tick, d.now.moved = tick, d.now.moved[:0]
	for r := (moverReader{rest: state}); len(r.rest) > 0; {
		number, flags := r.unsigned(), r.take(1)[0]
		if number >= uint64(len(d.movers)) {
			r.failed = true
		} else {
			state := d.edit(int(number))
			state.locked = flags&lockedBit != 0
			for plane := range state.planes {
				if flags&(1<<plane) != 0 {
					state.planes[plane] = r.course(&d.movers[number], plane, tick)
				}
			}
		}
		if r.failed {
			d.now.moved = nil
			return errMovers
		}
	}
	return nil
}

type moverReader struct {
	rest   []byte
	failed bool
	zeros  [8]byte // stands in for what is missing
}

func (r *moverReader) course(m *mover, plane int, tick float64) (c course) {
	rest, far, speed, _ := m.ends(plane)
	codes := r.unsigned()
	c.from, c.first.speed = r.number(codes, rest, far), r.number(codes>>2, 0, speed)
	if c.first.speed == 0 {
		return still(c.from)
	}
	c.first.to = r.number(codes>>4, rest, far)
	c.second.speed, c.second.to = r.number(codes>>6, c.first.speed, speed), r.number(codes>>8, rest, far)
	c.first.start, c.second.start = tick+r.signed(), tick+r.signed()
	return c
}

func (r *moverReader) number(code uint64, zero, one float64) float64 {
	switch code & 3 {
	case 0:
		return zero
	case 1:
		return one
	}
	v := math.Float64frombits(binary.BigEndian.Uint64(r.take(8)))
	r.failed = r.failed || !InRange(v)
	return v
}

func (r *moverReader) take(n int) []byte {
	if len(r.rest) < n {
		r.rest, r.failed = nil, true
		return r.zeros[:n]
	}
	taken := r.rest[:n]
	r.rest = r.rest[n:]
	return taken
}

func (r *moverReader) unsigned() uint64 {
	v, n := binary.Uvarint(r.rest)
	if n <= 0 {
		r.failed = true
		return 0
	}
	r.rest = r.rest[n:]
	return v
}

func (r *moverReader) signed() float64 {
	v := r.unsigned()
	return float64(int64(v>>1) ^ -int64(v&1))
}
