package proto

// An ActorPacker makes the records of [Extras.Actors]. It encodes each actor once, and then
// assembles a record for each viewer. The zero value is ready, and allocates only while it grows.
type ActorPacker struct {
	// Low and High have the same meaning as in [Packer].
	Low, High [3]float64

	box     box
	entries []actorEntry
	encoded []byte
}

// An actorEntry says where an actor's bits are in encoded.
type actorEntry struct {
	start        int32  // in bytes
	length, slot uint16 // in bits
}

// A Pick is an actor that one viewer's record updates.
type Pick struct {
	Index    int   // in the slice given to Pack
	Interval uint8 // an index into [Intervals]
}

// Pack encodes the actors, which must be in slot order. It ignores their Interval, and keeps no reference
// to them.
func (p *ActorPacker) Pack(actors []ActorUpdate, kinds Kinds) {
	p.fitBox(actors)
	w := bitWriter{bytes: p.encoded[:0]}
	p.entries = p.entries[:0]
	for i := range actors {
		u, start := &actors[i], len(w.bytes)
		p.write(&w, u, kinds[u.Kind].Shape)
		p.entries = append(p.entries, actorEntry{int32(start), uint16(w.length() - 8*start), uint16(u.ID % ActorSlots)})
		w.write(0, -w.n&31)
	}
	p.encoded = w.bytes
}

func (p *ActorPacker) fitBox(actors []ActorUpdate) {
	e := emptyExtent()
	if p.Low != p.High {
		e.cover(actorCell(&Body{X: p.Low[0], Y: p.Low[1], Z: p.Low[2]}))
		e.cover(actorCell(&Body{X: p.High[0], Y: p.High[1], Z: p.High[2]}))
	}
	for i := range actors {
		e.cover(actorCell(&actors[i].Body))
	}
	p.box = e.box(actorUnits)
}

func (p *ActorPacker) write(w *bitWriter, u *ActorUpdate, usual Shape) {
	w.count(u.ID / ActorSlots)
	w.count(int(u.Kind))
	for axis, v := range actorCell(&u.Body) {
		w.write(uint32(v-p.box.origin[axis]*actorUnits), p.box.widths[axis])
	}
	w.write(packActorYaw(u.Yaw), actorYawBits)
	w.flag(u.Ground)
	w.flag(u.Solid)
	w.write(uint32(u.Placings), placingBits)
	w.count(int(u.Look))
	if w.flag(u.Shape != usual); u.Shape != usual {
		w.write(uint32(standardRadius+u.Shape.radius), radiusBits)
		w.write(uint32(standardHeight+u.Shape.height), heightBits)
		w.write(uint32(standardEye+u.Shape.eye), heightBits)
	}
}

// Bits returns the approximate size in bits of an update for the actor with index i.
func (p *ActorPacker) Bits(i int) int {
	const usualSkip = 5
	return int(p.entries[i].length) + intervalBits + usualSkip
}

// Append appends one viewer's record to dst. shown says for each packed actor whether it is present, and
// nil means all. picks selects the present actors to update, in order.
func (p *ActorPacker) Append(dst []byte, blocks bool, shown []bool, picks []Pick) []byte {
	w := bitWriter{bytes: dst}
	w.flag(blocks)
	runs := 0
	p.eachRun(shown, func(int, int) { runs++ })
	w.count(runs)
	p.eachRun(shown, func(skipped, length int) {
		w.count(skipped)
		w.count(length - 1)
	})
	if w.count(len(picks)); len(picks) > 0 {
		w.box(&p.box)
	}
	last := -1
	for _, pick := range picks {
		e := p.entries[pick.Index]
		w.count(int(e.slot) - last - 1)
		w.write(uint32(pick.Interval), intervalBits)
		w.copy(p.encoded[e.start:], int(e.length))
		last = int(e.slot)
	}
	return w.finish()
}

// eachRun calls f for each run of slots that are present, with the empty slots before it.
func (p *ActorPacker) eachRun(shown []bool, f func(skipped, length int)) {
	before, start, end := 0, 0, 0
	for i, e := range p.entries {
		if shown != nil && !shown[i] {
			continue
		}
		if slot := int(e.slot); slot != end {
			if end > start {
				f(start-before, end-start)
				before = end
			}
			start, end = slot, slot
		}
		end++
	}
	if end > start {
		f(start-before, end-start)
	}
}
