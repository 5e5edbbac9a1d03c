package proto

import (
	"math"
	"math/bits"
	"slices"
)

// A Packer makes compact snapshots, which the native protocol uses. It encodes each player once, and then
// assembles a frame for each viewer. The zero value is ready, and allocates only while it grows.
type Packer struct {
	// Low and High, unless they are equal, are opposite corners of the map, as x, y and z. Each frame
	// describes a box that contains every player. Without the corners, the box is the smallest that fits,
	// which reveals something about hidden players.
	Low, High [3]float64

	tick    uint16
	idBits  int
	box     box
	entries []entry
	encoded []byte
	runs    [][2]int // the stretches of its bits that the viewer at hand gets
}

// An entry is a player, and where its bits are in encoded.
type entry struct {
	Player
	at       cell
	from, to int
}

// Pack sets the snapshot that later calls to Append encode, and keeps no reference to it. It omits players
// beyond [MaxPlayers], and all but the last [MaxVia] of each player's entries in s.Via.
func (p *Packer) Pack(s Snapshot) {
	p.tick, p.idBits, p.entries = s.Tick, 1, p.entries[:0]
	for _, player := range s.Players[:min(len(s.Players), MaxPlayers)] {
		p.idBits = max(p.idBits, bits.Len8(uint8(player.ID)))
		p.entries = append(p.entries, entry{Player: player, at: cellAt(player.X, player.Y, player.Z)})
	}
	p.fitBox()
	w, via := bitWriter{bytes: p.encoded[:0]}, s.Via
	for i := range p.entries {
		e, n := &p.entries[i], 0
		for n < len(via) && via[n].ID == e.ID {
			n++
		}
		e.from = w.length()
		p.writeOther(&w, e, via[max(n-MaxVia, 0):n])
		e.to, via = w.length(), via[n:]
	}
	p.encoded = append(w.finish(), make([]byte, 16)...) // for splice
}

// Append appends one viewer's frame to dst. you is the viewer's id, or [NoSeat].
// shown says, for each of the snapshot's players in turn, whether to list it;
// nil lists all. The viewer itself is always listed.
func (p *Packer) Append(dst []byte, you int, shown []bool) []byte {
	var own *Player
	others, from := len(p.entries), 0
	p.runs = p.runs[:0]
	for i := range p.entries {
		e := &p.entries[i]
		if e.ID == you {
			own = &e.Player
		} else if shown == nil || shown[i] {
			continue
		}
		if from < e.from {
			p.runs = append(p.runs, [2]int{from, e.from})
		}
		others, from = others-1, e.to
	}
	if n := len(p.entries); n > 0 {
		p.runs = append(p.runs, [2]int{from, p.entries[n-1].to})
	}

	w := bitWriter{bytes: append(dst, compactType)}
	w.write(uint32(p.tick), 16)
	w.write(uint32(others), 8)
	w.write(uint32(p.idBits-1), 3)
	if w.flag(own != nil); own != nil {
		p.writeOwn(&w, own)
	}
	if others > 0 {
		w.box(&p.box)
	}
	for _, run := range p.runs {
		w.splice(p.encoded, run[0], run[1])
	}
	return w.finish()
}

func (w *bitWriter) box(b *box) {
	w.group(usualOrigin, b.origin[:]...)
	for _, width := range b.widths {
		w.write(uint32(width), widthBits)
	}
}

func (p *Packer) fitBox() {
	e := emptyExtent()
	if p.Low != p.High {
		e.cover(cellAt(p.Low[0], p.Low[1], p.Low[2]))
		e.cover(cellAt(p.High[0], p.High[1], p.High[2]))
	}
	for i := range p.entries {
		e.cover(p.entries[i].at)
	}
	p.box = e.box(placeUnits)
}

// writeOwn gives the viewer the same bits as the stock frame would.
func (p *Packer) writeOwn(w *bitWriter, own *Player) {
	w.write(uint32(own.ID), p.idBits)
	w.write(uint32(own.Ack), 16)
	for _, v := range [...]float64{own.X, own.Y, own.Z} {
		w.write(math.Float32bits(float32(v)), 32)
	}
	w.write(uint32(packYaw(own.Yaw)), 16)
	w.write(uint32(packPitch(own.Pitch)), 16)
	w.flag(own.Ground)
	vy := math.Float32bits(float32(own.VY))
	if w.flag(vy != 0); vy != 0 {
		w.write(vy, 32)
	}
}

func (p *Packer) writeOther(w *bitWriter, e *entry, via []Via) {
	w.write(uint32(e.ID), p.idBits)
	w.write(uint32(e.Ack), 8)
	for axis, v := range e.at {
		w.write(uint32(v-p.box.origin[axis]*placeUnits), p.box.widths[axis])
	}
	const dropped = 16 - yawBits
	w.write((uint32(packYaw(e.Yaw))+1<<(dropped-1))>>dropped, yawBits)
	w.write(uint32(quantize(e.Pitch*(1<<pitchBits/math.Pi), 1<<(pitchBits-1)-1)), pitchBits)
	var stride cell
	if w.flag(e.Ground); !e.Ground {
		stride[1] = quantize(e.VY*speedUnits, farthest)
		w.group(usualSpeed, stride[1])
	}

	// The steps go newest first, each as its difference from the one before.
	w.write(uint32(len(via)), viaBits)
	at := e.at
	for i, v := range slices.Backward(via) {
		before := cellAt(v.X, v.Y, v.Z)
		change := at.minus(before).minus(stride)
		plan, up := viaWidths(len(via)-1-i, e.Ground)
		w.group(plan, change[0], change[2])
		w.group(up, change[1])
		at, stride = before, at.minus(before)
	}
}

func cellAt(x, y, z float64) cell {
	return cell{quantize(x*placeUnits, farthest), quantize(y*placeUnits, farthest), quantize(z*placeUnits, farthest)}
}
