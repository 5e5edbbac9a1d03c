package interp

import (
	"math"
	"slices"

	"github.com/tinyfps/tinyfps/proto"
)

// This file's JavaScript twin is transport/web/client/net/interp/track.js.

const (
	trailTicks = 15    // the most that a player may trail its timing by tick
	pauseTicks = 24    // with no step for this long, a player has paused
	skipSteps  = 60    // a longer gap between samples is not played through
	bankSteps  = 12    // how far an honest ack may run ahead of the ticks
	stepMetres = 0.125 // more than one step covers at the stock speed
	nearMetres = 0.5   // a stair, or a push off a wall
	snapMetres = 4     // a larger miss is not faded
	lookBack   = 6     // how many samples before the drawn one a wrong guess can come from
)

// A track plays back one player. It changes only as snapshots arrive.
type track struct {
	id        int
	ack       uint16
	credit    float64 // steps that the ack may still claim
	idle      int     // ticks since the last step
	respawned bool
	style     *style
	link      link
	samples   []sample // at least one, oldest first

	now    float64 // when the fields below held
	clock  float64 // the time being drawn
	speed  float64 // of clock
	reach  float64 // how far clock may pass the newest sample
	offset vec     // what is left of wrong guesses
}

func (t *track) paused() bool { return t.idle >= pauseTicks }

func (t *track) newest() *sample { return &t.samples[len(t.samples)-1] }

// push takes the player's entry in a snapshot.
func (t *track) push(e *entry, now float64, host *link) {
	t.style = styleFor(e.compact)
	if len(t.samples) == 0 {
		t.start(e, now, host)
		return
	}
	shown, last := t.pose(now), *t.newest()
	t.clock, t.now = t.clockAt(now), now

	steps, honest := t.countSteps(e, e.place() != place(last.Sample))
	known := len(t.samples)
	t.samples = e.appendSamples(t.samples, &last, steps)
	t.idle += e.ticks
	if steps > 0 {
		t.idle = 0
		t.link.add(now, t.newest().At, host.interval)
	}
	if t.respawned {
		t.restart(min(known, len(t.samples)-1), now)
		return
	}
	for i := len(t.samples) - 1; i >= known; i-- {
		if leapt(&t.samples[i-1], &t.samples[i], e.stride, !honest && e.isNewcomer()) {
			t.restart(i, now)
			return
		}
	}
	t.steerClock(steps, host)
	t.samples = slices.Delete(t.samples, 0, max(t.later(t.clock)-lookBack-2, 0))

	t.offset = vec{}
	if miss := place(shown.Sample).subtract(place(t.pose(now).Sample)); miss.length() < snapMetres {
		t.offset = miss
	}
}

// start takes a player who has just joined, or come into sight. Its steps will
// be at least as uneven as the server's snapshots are.
func (t *track) start(e *entry, now float64, host *link) {
	t.ack, t.credit = e.Ack, bankSteps
	before := e.lastStep()
	t.samples = e.appendSamples(t.samples, &before, 1+len(e.via))
	t.link.jitter, t.link.late = host.jitter, host.late
	t.link.add(now, t.newest().At, host.interval)
	t.restart(0, now)
}

// countSteps says how many steps a snapshot has moved the player on. It goes by the
// ack, unless that runs backwards, leaps, or stands still under a moving body.
func (t *track) countSteps(e *entry, moved bool) (steps int, honest bool) {
	steps, t.ack = e.stepsSince(t.ack), e.Ack
	t.credit = min(t.credit, 5*proto.TickRate) + float64(e.ticks-steps)
	if steps < 0 || t.credit < 0 || steps == 0 && moved {
		t.credit = 0
		return e.ticks, false
	}
	t.credit = Smooth(t.credit, bankSteps, 0.02, float64(steps))
	return steps, true
}

// leapt reports whether b is too far from a to be reached in the time between,
// by steps no longer than stride.
func leapt(a, b *sample, stride float64, strict bool) bool {
	n, slack := (b.At-a.At)/tickMs, nearMetres
	if strict {
		slack = 0
	}
	fall := max(math.Abs(a.vy), math.Abs(b.vy)) / proto.TickRate
	return math.Hypot(b.X-a.X, b.Z-a.Z) > slack+n*stride || math.Abs(b.Y-a.Y) > slack+n*(nearMetres+fall)
}

// restart snaps to the samples from first on.
func (t *track) restart(first int, now float64) {
	t.samples = slices.Delete(t.samples, 0, first)
	newest := t.newest().At
	t.now, t.clock = now, min(newest, max(now-t.link.floor, newest)-t.link.delay(t.style))
	t.speed, t.reach, t.offset, t.respawned = 1, 0, vec{}, false
}

// steerClock keeps the clock within the samples, and sets its speed to close in
// on the link's delay. The newest snapshot brought so many steps.
func (t *track) steerClock(steps int, host *link) {
	newest, delay := t.newest().At, t.link.delay(t.style)
	t.reach = host.interval
	if len(t.samples) == 1 || t.paused() {
		t.reach = 0
	}
	t.clock = max(min(t.clock, newest+t.reach), t.byTick(trailTicks+host.delay(t.style)/tickMs))
	if steps > skipSteps {
		t.clock = max(t.clock, newest-delay)
	}
	// A small error is made up too gently to see, and a stall's within a second or two.
	behind := t.now - t.link.floor - delay - t.clock
	t.speed = max(0.9, min(1+behind*(1+math.Abs(behind)/t.style.kneeMs)/t.style.catchUpMs, t.style.topSpeed))
}

// byTick returns the player's time as the server had it so many ticks ago.
func (t *track) byTick(ago float64) float64 {
	b := t.newest()
	for i := len(t.samples) - 2; i >= 0; i-- {
		a := &t.samples[i]
		if a.back > 0 {
			continue
		}
		if age := float64(t.newest().tick - a.tick); age >= ago {
			return lerp(a.At, b.At, (age-ago)/float64(b.tick-a.tick))
		}
		b = a
	}
	return math.Inf(-1)
}

// clockAt runs the clock on: slower while guessing, and not at all once holding.
func (t *track) clockAt(now float64) float64 {
	clock, sure := t.clock+t.speed*(now-t.now), max(t.newest().At+t.style.graceMs, t.clock)
	if clock > sure {
		clock = sure + (clock-sure)*t.style.guessSpeed/t.speed
	}
	return min(clock, t.newest().At+t.reach)
}

// later returns the index of the later of the two samples to draw clock from.
func (t *track) later(clock float64) int {
	i := len(t.samples) - 1
	for i > 1 && t.samples[i-1].At > clock {
		i--
	}
	return i
}

// A pose is a track at one instant, drawn from samples from and to.
type pose struct {
	Sample[float64]
	from, to int
}

func (t *track) pose(now float64) pose {
	clock := t.clockAt(now)
	to := t.later(clock)
	from, b := max(to-1, 0), &t.samples[to]
	a := t.samples[from].Sample
	// A pair of one step reaches only one step, so a guess needs a longer one.
	if short := clock > b.At && b.At-a.At < t.reach-1; short && b.stepped {
		a = Sample[float64]{At: 2*a.At - b.At, X: 2*a.X - b.X, Y: 2*a.Y - b.Y, Z: 2*a.Z - b.Z}
	} else if short && from > 0 {
		from--
		a = t.samples[from].Sample
	}
	s := Extrapolate(a, b.Sample, clock)
	if clock > b.At && b.ground {
		s.Y = b.Y // a landing or a stair does not go on
	}
	left := Smooth(1, 0, t.style.fadeRate, now-t.now)
	s.X, s.Y, s.Z = s.X+t.offset.x*left, s.Y+t.offset.y*left, s.Z+t.offset.z*left
	return pose{s, from, to}
}
