package proto

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"
)

// This file's JavaScript twin is transport/web/client/net/proto/bits.js.

// widthBits is the size of a field that gives the width of others.
const widthBits = 5

// A bitWriter appends fields of up to 32 bits, high bit first.
type bitWriter struct {
	bytes   []byte
	waiting uint64 // its low n bits are not in bytes yet
	n       int
}

func (w *bitWriter) write(v uint32, width int) {
	w.waiting = w.waiting<<width | uint64(v)&(1<<width-1)
	if w.n += width; w.n >= 32 {
		w.n -= 32
		w.bytes = binary.BigEndian.AppendUint32(w.bytes, uint32(w.waiting>>w.n))
	}
}

func (w *bitWriter) flag(set bool) {
	var bit uint32
	if set {
		bit = 1
	}
	w.write(bit, 1)
}

// group writes signed numbers that share a width. It costs one bit to say that
// the width is the usual one, and six to name another.
func (w *bitWriter) group(usual int, values ...int64) {
	width := 0
	for _, v := range values {
		if v != 0 {
			width = max(width, 1+bits.Len64(uint64(max(v, ^v))))
		}
	}
	unusual := width > usual || widthBits+width*len(values) < usual*len(values)
	if w.flag(unusual); unusual {
		w.write(uint32(width), widthBits)
	} else {
		width = usual
	}
	for _, v := range values {
		w.write(uint32(v), width)
	}
}

// count writes a number below 2^30, in fewer bits the smaller it is: an exponential-Golomb code.
func (w *bitWriter) count(v int) {
	width := bits.Len32(uint32(v + 1))
	w.write(0, width-1)
	w.write(uint32(v+1), width)
}

// length is the number of bits in bytes and waiting.
func (w *bitWriter) length() int { return 8*len(w.bytes) + w.n }

// copy writes the first so many bits of src, which holds whole words of 32. It
// runs for each actor in each viewer's frame, and so keeps its state in locals.
func (w *bitWriter) copy(src []byte, length int) {
	bytes, waiting, n := w.bytes, w.waiting, w.n&31
	for ; length >= 32; src, length = src[4:], length-32 {
		waiting = waiting<<32 | uint64(binary.BigEndian.Uint32(src))
		bytes = binary.BigEndian.AppendUint32(bytes, uint32(waiting>>n))
	}
	w.bytes, w.waiting = bytes, waiting
	if length > 0 {
		w.write(binary.BigEndian.Uint32(src)>>(32-length), length)
	}
}

// splice writes the bits of src from one place up to another. It suits longer stretches than
// copy does, and src must go on for sixteen bytes after them.
func (w *bitWriter) splice(src []byte, from, to int) {
	// few writes up to 7 bits.
	few := func(width int) {
		w.write(uint32(binary.BigEndian.Uint16(src[from>>3:])<<(from&7))>>(16-width), width)
		from += width
	}
	few(min(-w.n&7, to-from))
	if whole := (to - from) >> 3; whole > 0 { // The writer is now at the start of a byte.
		start, shift := len(w.finish()), uint(from&7)
		w.bytes = slices.Grow(w.bytes, whole+7)[:start+whole]
		for in, out := src[from>>3:], w.bytes[start:start+whole+7]; len(out) >= 8 && len(in) > 8; in, out = in[8:], out[8:] {
			binary.BigEndian.PutUint64(out, binary.BigEndian.Uint64(in)<<shift|uint64(in[8])<<shift>>8)
		}
		from += 8 * whole
	}
	few(to - from)
}

// finish fills the last byte with zeros, and returns all the bytes.
func (w *bitWriter) finish() []byte {
	for w.write(0, -w.n&7); w.n > 0; w.n -= 8 {
		w.bytes = append(w.bytes, byte(w.waiting>>(w.n-8)))
	}
	return w.bytes
}

// A bitReader reads what a bitWriter wrote. Past the end it reads zeros, and
// sets short.
type bitReader struct {
	bytes   []byte // not yet begun
	waiting uint64
	n       int
	short   bool
}

func (r *bitReader) read(width int) uint32 {
	for ; r.n < width; r.n += 8 {
		r.waiting <<= 8
		if len(r.bytes) == 0 {
			r.short = true
			continue
		}
		r.waiting |= uint64(r.bytes[0])
		r.bytes = r.bytes[1:]
	}
	r.n -= width
	return uint32(r.waiting >> r.n & (1<<width - 1))
}

func (r *bitReader) flag() bool { return r.read(1) == 1 }

func (r *bitReader) signed(width int) int64 {
	return int64(r.read(width)) << (64 - width) >> (64 - width)
}

// group reads the start of a group, and returns the width of its numbers.
func (r *bitReader) group(usual int) int {
	if r.flag() {
		return int(r.read(widthBits))
	}
	return usual
}

func (r *bitReader) count() int {
	width := 0
	for ; !r.flag(); width++ {
		if width == 29 {
			r.short = true
			return 0
		}
	}
	return 1<<width + int(r.read(width)) - 1
}

// float reads a float32 that starts on a whole byte.
func float(b []byte) float64 { return float64(math.Float32frombits(binary.BigEndian.Uint32(b))) }
