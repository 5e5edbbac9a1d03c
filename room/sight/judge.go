package sight

import (
	"math"

	"github.com/tinyfps/tinyfps/physics"
)

// Showing is always safe, and asking is the cost.
const (
	// glimpseTicks is how long a player who may come into sight is shown before the question is asked again.
	glimpseTicks = 6
	// witnessTicks is how long it is put off while both stay near the line that was found.
	witnessTicks = 36
)

// judge reports whether a viewer may see a target. It asks first the questions that are cheap,
// or whose answers last, and goes no further than the budget allows.
func (f *Filter) judge(viewer, target *subject) bool {
	payer := f.budget.payer(&viewer.share, &target.share)
	if payer == nil {
		f.press(viewer)
		f.press(target)
	}
	// Sight goes both ways, so either's view will do.
	if viewer.views[0].hides(&target.leash) || target.views[0].hides(&viewer.leash) {
		return f.part(viewer, target)
	}
	if payer == nil {
		return f.showBoth(viewer, target)
	}
	p, pressed := pairOf(viewer, target), f.tick < min(viewer.share.pressedUntil, target.share.pressedUntil)
	if p.hiddenIn == f.surveyed {
		return false
	}
	if f.tick < p.witnessUntil {
		if ticks := min(viewer.staysNear(p.witness, eye), target.staysNear(p.witness, body)); ticks > 0 {
			viewer.answers[target.id].shownUntil = min(f.tick+1+uint64(ticks), p.witnessUntil)
			return true
		}
	}
	// Most pairs are as they were a moment ago, so that says what to try.
	wasShown := f.wasShown(viewer, target)
	if wasShown {
		if f.budget.charge(payer, askingWork); !f.terrain.source.Blocked(physics.Eye(viewer.at), physics.Eye(target.at)) {
			return f.showBoth(viewer, target)
		}
	}
	if p.joinedAsOf < max(viewer.leashSerial, target.leashSerial) && (!wasShown || pressed) {
		if !f.joins(viewer, target, &viewer.leash, &target.leash, payer) {
			return f.part(viewer, target)
		}
		p.joinedAsOf, p.near = f.serial, false
	}
	if pressed {
		return f.showBoth(viewer, target)
	}
	if !p.near && !wasShown && !f.wasShown(target, viewer) { // One beam may do for both directions.
		if p.near = f.joins(viewer, target, f.reach(viewer, body, payer), f.reach(target, body, payer), payer); !p.near {
			p.hiddenIn = f.surveyed
			return false
		}
	}
	if !f.joins(viewer, target, f.reach(viewer, eye, payer), f.reach(target, body, payer), payer) {
		return false
	}
	if len(f.beam.arrived) > 0 {
		p.witness, p.witnessUntil = f.beam.witness(), f.tick+witnessTicks
	}
	return f.show(viewer, target)
}

// seesOnArrival reports whether a viewer may see a target from the far end of a teleporter.
func (f *Filter) seesOnArrival(viewer, target *subject) bool {
	if len(viewer.exits) > maxExits {
		return true
	}
	for i := range viewer.exits {
		payer := f.budget.payer(&viewer.share, &target.share)
		if payer == nil {
			f.press(viewer)
		}
		if !viewer.views[1+i].hides(&target.leash) &&
			(payer == nil || f.cast(&viewer.arrivals[i], f.reach(target, body, payer), payer)) {
			return f.show(viewer, target)
		}
	}
	return false
}

// press has a player whose share has run out make do with views and leashes for a while.
func (f *Filter) press(s *subject) {
	s.share.pressedUntil = f.tick + pressedTicks
	f.wantViews(s)
}

// staysNear returns for how many ticks a line is sure to be within reach of a part of a player, but for walls.
func (s *subject) staysNear(line halfPlane, of part) float64 {
	slack := s.legs.distance() + s.legs.extents[of].radius - math.Abs(line.at(s.place()))
	return slack / (s.legs.speed * seconds(1))
}

// wasShown reports whether a viewer was shown a target in the last snapshot.
func (f *Filter) wasShown(viewer, target *subject) bool {
	return f.tick < viewer.answers[target.id].shownUntil+snapshotTicks
}

// show shows a viewer a target for a moment.
func (f *Filter) show(viewer, target *subject) bool {
	viewer.answers[target.id].shownUntil = f.tick + glimpseTicks
	return true
}

// showBoth shows two players to each other for as long as the look-ahead, within
// which they could come back to where they are.
func (f *Filter) showBoth(a, b *subject) bool {
	until := f.tick + f.ticksAhead()
	a.answers[b.id].shownUntil, b.answers[a.id].shownUntil = until, until
	return true
}

// part hides two players from each other until either has a new leash.
func (f *Filter) part(a, b *subject) bool {
	a.answers[b.id].apartAsOf, b.answers[a.id].apartAsOf = f.serial, f.serial
	return false
}

// joins casts a beam between two players' regions, from whichever end has lately been less work. One that
// starts in a small room dies at its walls, where one that starts in a hall must first cross it.
func (f *Filter) joins(a, b *subject, ofA, ofB *region, payer *share) bool {
	p, ends, from := pairOf(a, b), [2]*region{ofA, ofB}, 0
	if a.id > b.id {
		ends = [2]*region{ofB, ofA}
	}
	if p.work[1] < p.work[0] {
		from = 1
	}
	joined := f.cast(ends[from], ends[1-from], payer)
	p.work[from] = int16(f.beam.work)
	p.work[1-from] = max(p.work[1-from]-1, 0) // so that the other end gets another try
	return joined
}

// cast casts a beam at a share's cost.
func (f *Filter) cast(from, to *region, payer *share) bool {
	joined := f.beam.joins(&f.terrain, from, to)
	f.budget.charge(payer, askingWork+f.beam.work)
	return joined
}
