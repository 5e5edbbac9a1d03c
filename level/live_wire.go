package level

import (
	"encoding/binary"
	"errors"
	"math"
)

// The state of a live level as snapshots carry it, which docs/protocol.md gives
// to the bit. Most numbers are ones that the map has, and cost two bits.

const lockedBit = 1 << 2 // after one bit for each plane that is listed

var errMovers = errors.New("level: the state of the movers is damaged, or is that of another map")

// AppendMovers appends the state of a live level to dst, with times counted
// from its tick. That is nothing while everything is at rest.
func (l *Level) AppendMovers(dst []byte) []byte {
	for i := range l.moved {
		state := &l.moved[i]
		dst = binary.AppendUvarint(dst, uint64(state.number))
		flags, rest := len(dst), l.resting(state.number)
		dst = append(dst, 0)
		if state.locked {
			dst[flags] = lockedBit
		}
		for plane, c := range state.planes {
			if c != rest.planes[plane] {
				dst[flags] |= 1 << plane
				dst = l.appendCourse(dst, &l.movers[state.number], plane, c)
			}
		}
	}
	return dst
}

func (l *Level) appendCourse(dst []byte, m *mover, plane int, c course) []byte {
	rest, far, speed, _ := m.ends(plane)
	codes := len(dst)
	dst = append(dst, 0)
	give := func(shift int, v, zero, one float64) {
		switch v {
		case zero:
		case one:
			dst[codes] |= 1 << shift
		default:
			dst[codes] |= 2 << shift
			dst = binary.BigEndian.AppendUint64(dst, math.Float64bits(v))
		}
	}
	give(0, c.speed, 0, speed)
	give(2, c.from, rest, far)
	if c.speed == 0 {
		return dst
	}
	give(4, c.to, rest, far)
	give(6, c.then, rest, far)
	return binary.AppendVarint(binary.AppendVarint(dst, int64(c.start-l.tick)), int64(c.turn-l.tick))
}

// ReadMovers replaces the state of a live level by one from
// [Level.AppendMovers], whose tick becomes tick 0. After an error everything is
// at rest.
func (l *Level) ReadMovers(state []byte) error {
	if !l.live {
		if len(state) > 0 {
			return errMovers
		}
		return nil
	}
	l.tick, l.moved = 0, l.moved[:0]
	for r := (moverReader{rest: state}); len(r.rest) > 0; {
		number, flags := r.unsigned(), r.take(1)[0]
		if number >= uint64(len(l.movers)) {
			r.failed = true
		} else {
			state := l.edit(int(number))
			state.locked = flags&lockedBit != 0
			for plane := range state.planes {
				if flags&(1<<plane) != 0 {
					state.planes[plane] = r.course(&l.movers[number], plane)
				}
			}
		}
		if r.failed {
			l.moved = l.moved[:0]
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

func (r *moverReader) course(m *mover, plane int) (c course) {
	rest, far, speed, _ := m.ends(plane)
	codes := r.take(1)[0]
	c.speed, c.from = r.number(codes, 0, speed), r.number(codes>>2, rest, far)
	if c.speed == 0 {
		return still(c.from)
	}
	c.to, c.then = r.number(codes>>4, rest, far), r.number(codes>>6, rest, far)
	c.start, c.turn = r.signed(), r.signed()
	return c
}

func (r *moverReader) number(code byte, zero, one float64) float64 {
	switch code & 3 {
	case 0:
		return zero
	case 1:
		return one
	}
	v := math.Float64frombits(binary.BigEndian.Uint64(r.take(8)))
	r.failed = r.failed || !inRange(v)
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
