package interp

import (
	"math"
	"slices"

	"github.com/tinyfps/tinyfps/proto"
)

const (
	trailTicks = 15    // the most that a player may trail its timing by tick
	pauseTicks = 24    // with no step for this long, a player has paused
	skipSteps  = 60    // a longer gap between samples is not played through
	bankSteps  = 12    // how far an honest ack may run ahead of the ticks
	stepMetres = 0.125 // more than one step can cover
	nearMetres = 0.5   // a stair, or a push off a wall

	graceMs    = 3     // of guessing at full speed
	guessSpeed = 0.62  // after that
	fadeRate   = 0.015 // per ms, of a wrong guess
	snapMetres = 4     // a larger miss is not faded
)

// A sample is a player after one of its steps. At is on the player's own clock.
type sample struct {
	Sample[float64]
	vy     float64
	ground bool
	tick   uint16 // of the last snapshot that showed it
}

// A track plays back one player. It changes only as snapshots arrive.
type track struct {
	id        int
	ack       uint16
	credit    float64 // steps that the ack may still claim
	idle      int     // ticks since the last step
	respawned bool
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

// push takes the player's entry in a snapshot that is ticks after the last.
func (t *track) push(p proto.Player, tick uint16, ticks int, now float64, host *link) {
	s := sample{Sample[float64]{0, p.X, p.Y, p.Z, p.Yaw, p.Pitch}, p.VY, p.Ground, tick}
	if len(t.samples) == 0 {
		t.ack, t.credit = p.Ack, bankSteps
		t.link.add(now, s.At, host.interval)
		t.restart(s, now)
		return
	}
	shown, last := t.pose(now), t.newest()
	t.clock, t.now = t.clockAt(now), now

	steps, honest := t.steps(p.Ack, ticks, place(s.Sample) != place(last.Sample))
	s.At = last.At + float64(steps)*tickMs
	t.idle += ticks
	if steps > 0 {
		t.idle = 0
		t.link.add(now, s.At, host.interval)
	}
	// A newcomer's ack is 65535, so that is how a reused id looks.
	if t.respawned || leapt(last, &s, steps, !honest && p.Ack == math.MaxUint16) {
		t.restart(s, now)
		return
	}
	if steps == 0 {
		*last = s
	} else {
		t.samples = append(t.samples, s)
	}

	t.reach = host.interval
	if len(t.samples) == 1 || t.paused() {
		t.reach = 0
	}
	t.clock = max(min(t.clock, s.At+t.reach), t.byTick(trailTicks+host.delay()/tickMs))
	if steps > skipSteps {
		t.clock = max(t.clock, s.At-t.link.delay())
	}
	// A small error is made up too gently to see, and a stall's within a second or two.
	behind := now - t.link.floor - t.link.delay() - t.clock
	t.speed = max(0.9, min(1+behind*(1+math.Abs(behind)/250)/800, 1.3))
	t.samples = slices.Delete(t.samples, 0, max(t.later(t.clock)-lookBack-2, 0))

	t.offset = vec{}
	if miss := place(shown.Sample).sub(place(t.pose(now).Sample)); miss.length() < snapMetres {
		t.offset = miss
	}
}

// steps says how many steps a snapshot has moved the player on. It goes by the
// ack, unless that runs backwards, leaps, or stands still under a moving body.
func (t *track) steps(ack uint16, ticks int, moved bool) (steps int, honest bool) {
	steps, t.ack = proto.Diff(ack, t.ack), ack
	t.credit = min(t.credit, 5*proto.TickRate) + float64(ticks-steps)
	if steps < 0 || t.credit < 0 || steps == 0 && moved {
		t.credit = 0
		return ticks, false
	}
	t.credit = Smooth(t.credit, bankSteps, 0.02, float64(steps))
	return steps, true
}

// leapt reports whether b is too far from a to be reached in so many steps.
func leapt(a, b *sample, steps int, strict bool) bool {
	n, slack := float64(steps), nearMetres
	if strict {
		slack = 0
	}
	fall := max(math.Abs(a.vy), math.Abs(b.vy)) / proto.TickRate
	return math.Hypot(b.X-a.X, b.Z-a.Z) > slack+n*stepMetres || math.Abs(b.Y-a.Y) > slack+n*(nearMetres+fall)
}

// restart snaps to s.
func (t *track) restart(s sample, now float64) {
	t.samples = append(t.samples[:0], s)
	t.now, t.clock = now, min(s.At, max(now-t.link.floor, s.At)-t.link.delay())
	t.speed, t.reach, t.offset, t.respawned = 1, 0, vec{}, false
}

// byTick returns the player's time as the host had it so many ticks ago.
func (t *track) byTick(ago float64) float64 {
	for i := len(t.samples) - 2; i >= 0; i-- {
		a, b := &t.samples[i], &t.samples[i+1]
		if age := float64(t.newest().tick - a.tick); age >= ago {
			return lerp(a.At, b.At, (age-ago)/float64(b.tick-a.tick))
		}
	}
	return math.Inf(-1)
}

// clockAt runs the clock on: slower while guessing, and not at all once holding.
func (t *track) clockAt(now float64) float64 {
	clock, sure := t.clock+t.speed*(now-t.now), max(t.newest().At+graceMs, t.clock)
	if clock > sure {
		clock = sure + (clock-sure)*guessSpeed/t.speed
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
	if clock > b.At && from > 0 && b.At-t.samples[from].At < t.reach-1 {
		from-- // a pair of one step reaches only one step
	}
	s := Extrapolate(t.samples[from].Sample, b.Sample, clock)
	if clock > b.At && b.ground {
		s.Y = b.Y // a landing or a stair does not go on
	}
	left := Smooth(1, 0, fadeRate, now-t.now)
	s.X, s.Y, s.Z = s.X+t.offset.x*left, s.Y+t.offset.y*left, s.Z+t.offset.z*left
	return pose{s, from, to}
}

func (t *track) drawn(now float64) Drawn {
	p := t.pose(now)
	b := &t.samples[p.to]
	return Drawn{proto.Body{X: p.X, Y: p.Y, Z: p.Z, VY: b.vy, Yaw: p.Yaw, Pitch: p.Pitch, Ground: b.ground}, t.seen(p)}
}
