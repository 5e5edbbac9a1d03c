package proto

import (
	"errors"
	"math"
	"math/bits"
	"slices"
)

// This file's JavaScript twin is transport/web/client/net/proto/compact.js.

// The compact snapshot, which docs/reference/protocol.md gives to the bit. This file
// reads it, and packer.go writes it.
const (
	compactType = 3

	placeUnits = 256 // to a metre
	// An upward speed is in place units a step, so that it predicts the last step's rise.
	speedUnits = float64(placeUnits) / TickRate
	yawBits    = 10 // for a whole turn
	pitchBits  = 8  // for half a turn
	viaBits    = 3

	// The usual widths of groups, which fit the stock game's speeds.
	usualOrigin = 7
	usualSpeed  = 6
	usualStride = 6 // a step's horizontal length
	usualChange = 3 // how much a step differs from the next
)

// farthest is the limit of a place, or a speed, in its units: 32,768 m.
const farthest = 1 << 23

// MaxVia is the largest number of intermediate positions that a snapshot has for one player.
const MaxVia = 1<<viaBits - 1

var errCompact = errors.New("proto: a compact snapshot is truncated")

// A cell is a place in place units, as x, y and z.
type cell [3]int64

// A box is the space in which a frame's players are.
type box struct {
	origin cell // in whole metres
	widths [3]int
}

// An extent is the lowest and the highest coordinates of some cells.
type extent struct{ low, high cell }

func emptyExtent() extent {
	return extent{cell{farthest, farthest, farthest}, cell{-farthest, -farthest, -farthest}}
}

func (e *extent) cover(c cell) {
	for axis, v := range c {
		e.low[axis], e.high[axis] = min(e.low[axis], v), max(e.high[axis], v)
	}
}

// box returns the smallest box around the cells, which are in some number of units to a metre.
func (e *extent) box(units int64) (b box) {
	for axis := range e.low {
		origin := int64(math.Floor(float64(e.low[axis]) / float64(units)))
		b.origin[axis], b.widths[axis] = origin, bits.Len64(uint64(e.high[axis]-origin*units))
	}
	return b
}

// viaWidths gives the usual widths for the nth step back from a player's place:
// horizontal, and vertical.
func viaWidths(n int, ground bool) (plan, up int) {
	plan, up = usualChange, usualChange
	if n == 0 {
		plan = usualStride
	}
	if ground {
		up = 0
	}
	return plan, up
}

// decodeCompact reads the new players in behind the old, which an error must
// leave as they are.
func (s *Snapshot) decodeCompact(frame []byte) error {
	next, r := *s, bitReader{bytes: frame[1:]}
	tick, others, idBits := uint16(r.read(16)), r.read(8), 1+int(r.read(3))
	if r.flag() {
		next.Players = append(next.Players, readOwn(&r, idBits))
	}
	if others > 0 {
		b := readBox(&r)
		for ; others > 0 && !r.short; others-- {
			next.readOther(&r, idBits, &b)
		}
	}
	if r.short || !wholeRecords(r.bytes) {
		return errCompact
	}
	*s = Snapshot{
		Tick:    tick,
		Players: slices.Delete(next.Players, 0, len(s.Players)),
		Via:     slices.Delete(next.Via, 0, len(s.Via)),
		Compact: true,
		Extras:  s.Extras,
	}
	s.Extras.decode(r.bytes)
	for look := range s.Extras.allLooks() {
		if i := slices.IndexFunc(s.Players, func(p Player) bool { return p.ID == look.ID }); i >= 0 {
			s.Players[i].Shape, s.Players[i].Gear = look.Shape, Gear(look.Gear)
		}
	}
	return nil
}

func readOwn(r *bitReader, idBits int) (p Player) {
	single := func() float64 { return float64(math.Float32frombits(r.read(32))) }
	p.ID = int(r.read(idBits))
	p.Ack = uint16(r.read(16))
	p.X, p.Y, p.Z = single(), single(), single()
	p.Yaw = unpackYaw(uint16(r.read(16)))
	p.Pitch = unpackPitch(uint16(r.read(16)))
	p.Ground = r.flag()
	if r.flag() {
		p.VY = single()
	}
	return p
}

func readBox(r *bitReader) (b box) {
	width := r.group(usualOrigin)
	for axis := range b.origin {
		b.origin[axis] = r.signed(width)
	}
	for axis := range b.widths {
		b.widths[axis] = int(r.read(widthBits))
	}
	return b
}

func (s *Snapshot) readOther(r *bitReader, idBits int, b *box) {
	var p Player
	p.ID = int(r.read(idBits))
	p.Ack = uint16(r.read(8))
	var at, stride cell
	for axis := range at {
		at[axis] = b.origin[axis]*placeUnits + int64(r.read(b.widths[axis]))
	}
	p.X, p.Y, p.Z = at.toMetres()
	p.Yaw = float64(r.read(yawBits)) * (2 * math.Pi / (1 << yawBits))
	p.Pitch = float64(r.signed(pitchBits)) * (math.Pi / (1 << pitchBits))
	if p.Ground = r.flag(); !p.Ground {
		stride[1] = r.signed(r.group(usualSpeed))
		p.VY = float64(stride[1]) / speedUnits
	}
	s.Players = append(s.Players, p)

	first := len(s.Via)
	for n := range int(r.read(viaBits)) {
		plan, up := viaWidths(n, p.Ground)
		plan = r.group(plan)
		stride[0] += r.signed(plan)
		stride[2] += r.signed(plan)
		stride[1] += r.signed(r.group(up))
		at = at.minus(stride)
		x, y, z := at.toMetres()
		s.Via = append(s.Via, Via{ID: p.ID, X: x, Y: y, Z: z})
	}
	slices.Reverse(s.Via[first:])
}

func (c cell) minus(d cell) cell { return cell{c[0] - d[0], c[1] - d[1], c[2] - d[2]} }

func (c cell) toMetres() (x, y, z float64) {
	return float64(c[0]) / placeUnits, float64(c[1]) / placeUnits, float64(c[2]) / placeUnits
}
