package feed

import (
	"math"

	"github.com/tinyfps/tinyfps/proto"
)

// This file chooses the actors that a snapshot updates, by distance and age within a budget.

const (
	// With bytes to spare, an actor that changes is updated every nearTicks up to nearMetres away,
	// then less often in step with its distance, and at least every farTicks.
	nearTicks, farTicks = 4, 20
	nearMetres          = 8
	// restingTicks is the wait between updates of an actor that does not change. They mend a loss.
	restingTicks = proto.TickRate
	// leastShare of a budget is kept for the actors that a viewer could not touch.
	leastShare = 0.25

	// An actor's urgency is its age in eighths of its interval. The highest is for one that the
	// viewer could touch.
	due, touching = 8, 63
)

// A pacing is what one viewer has been sent of each slot.
type pacing struct {
	turns []turn
	last  uint32 // the tick of its last snapshot
}

// A turn is one actor's place in a viewer's pacing. Ticks are kept to 32 bits.
type turn struct {
	listed       uint32 // the last snapshot that had it present
	sent, before uint32 // its last two updates
	promised     uint8  // an index into proto.Intervals
	known        bool   // it has had an update since it last appeared
}

// A candidate is an actor that is present for the viewer at hand.
type candidate struct {
	index, slot, bits int32 // index is among the scene's actors
	distance          float32
	changed           uint32 // the tick at which it last did
	touches           bool

	// choose sets these.
	interval, urgency uint8
}

// A budget is the bits that the updates of one snapshot may take.
type budget struct {
	// perTick is what the viewer is allowed on average. Actors that it could touch may exceed that.
	perTick float64
	most    int
}

// intervalFor holds, for each wait in ticks, the index of the shortest interval that is no shorter.
var intervalFor = func() (indexes [proto.MaxInterval + 1]uint8) {
	for ticks := range indexes {
		for proto.Intervals[indexes[ticks]] < ticks {
			indexes[ticks]++
		}
	}
	return indexes
}()

func (c *candidate) wantedTicks() float32 {
	return min(max(c.distance*(nearTicks/float32(nearMetres)), nearTicks), farTicks)
}

// settled reports whether the viewer has twice been sent the actor as it is.
func (t *turn) settled(c *candidate) bool { return t.known && int32(t.before-c.changed) >= 0 }

// choose appends the candidates to update at a tick, which is so many after the viewer's last.
func (p *pacing) choose(dst []proto.Pick, now uint32, ticks int, candidates []candidate, b budget) []proto.Pick {
	touched, demand := p.survey(now, candidates)
	allowed := b.perTick * float64(ticks)
	spare := max(allowed-float64(touched), leastShare*allowed)
	stretch := float32(max(demand*float64(ticks)/spare, 1))

	var bitsAt [touching + 1]int
	for i := range candidates {
		c := &candidates[i]
		p.turns[c.slot].rank(c, now, stretch)
		bitsAt[c.urgency] += int(c.bits)
	}
	// All that are more urgent than the cut go, and of those at the cut as many as fit.
	cut, left := touching, int(min(float64(touched)+spare, float64(b.most)))
	for ; cut > due && bitsAt[cut] <= left; cut-- {
		left -= bitsAt[cut]
	}
	for i := range candidates {
		c := &candidates[i]
		if int(c.urgency) == cut && int(c.bits) <= left {
			left -= int(c.bits)
		} else if int(c.urgency) <= cut {
			continue
		}
		t := &p.turns[c.slot]
		if t.before = t.sent; !t.known { // It has had no update before this one.
			t.before = c.changed - 1
		}
		t.sent, t.promised, t.known = now, c.interval, true
		dst = append(dst, proto.Pick{Index: int(c.index), Interval: c.interval})
	}
	return dst
}

// survey notes who is present. It returns the bits of the actors that the viewer could touch, and
// the bits that the others would like in each tick.
func (p *pacing) survey(now uint32, candidates []candidate) (touched int, demand float64) {
	for i := range candidates {
		c := &candidates[i]
		if missing := int(c.slot) + 1 - len(p.turns); missing > 0 {
			p.turns = append(p.turns, make([]turn, missing)...)
		}
		t := &p.turns[c.slot]
		if t.listed != p.last || now-t.listed >= proto.SlotRest || t.listed == 0 {
			*t = turn{sent: now}
		}
		switch t.listed = now; {
		case c.touches:
			touched += int(c.bits)
		case t.settled(c):
			demand += float64(c.bits) / restingTicks
		default:
			demand += float64(float32(c.bits) / c.wantedTicks())
		}
	}
	p.last = now
	return touched, demand
}

// rank sets a candidate's interval and urgency, when all waits are stretched by a factor.
func (t *turn) rank(c *candidate, now uint32, stretch float32) {
	if c.touches {
		c.interval, c.urgency = 0, touching
		return
	}
	c.interval = intervalFor[int(min(math.Ceil(float64(c.wantedTicks()*stretch)), proto.MaxInterval))]
	age, wait := int(now-t.sent), proto.Intervals[c.interval]
	if !t.known {
		c.urgency = uint8(min(due+due*age/wait, touching-1))
		return
	}
	// A client has timed its drawing by the last promise, and can only change that gently.
	c.interval = min(max(c.interval, max(t.promised, 1)-1), t.promised+1)
	if wait = proto.Intervals[t.promised]; t.settled(c) {
		wait = restingTicks
	}
	c.urgency = uint8(min(due*age/wait, touching-1))
}
