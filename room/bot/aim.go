package bot

import (
	"cmp"
	"iter"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
)

const (
	lookTicks   = proto.TickRate / 10 // between two looks around
	memoryTicks = 4 * proto.TickRate  // for which a bot remembers where it saw a foe
	fieldOfView = 1.1                 // radians to each side
	earshot     = 6.0                 // metres within which a bot notices a foe behind it
	loyalty     = 1.5                 // how much nearer its present foe seems to it
	safeRange   = 2.5                 // metres that it wants clear before it fires what splashes
)

// A Skill says what a bot shoots with, and how well. The zero value is a fair opponent with a
// hitscan weapon.
type Skill struct {
	// Range is how far off it notices a foe, in metres. Zero is no limit.
	Range float64
	// Reaction is the least time from noticing a foe to turning on it. Zero is 250 ms.
	Reaction time.Duration
	// Pause is the least time that it aims a ready weapon before each shot. Zero is a third of a second.
	Pause time.Duration
	// Burst is how long it then holds the trigger, for an automatic weapon. Zero is one step.
	Burst time.Duration
	// Error scales how far it misjudges each shot. Zero is 1, which is about 0.3 m at 10 m.
	Error float64
	// Speed is that of its projectile in m/s, by which it leads a foe. Zero is hitscan.
	Speed float64
	// Splash has it aim at the ground under a foe, and hold its fire when it faces a wall.
	Splash bool
}

// A Target is what a bot can shoot at: a *[room.Player], a *[room.Actor], or a pointer to a
// game's struct that embeds one.
type Target interface {
	comparable
	Body() proto.Body
}

// An Aim is one bot's eye and trigger finger. It knows only what the bot has seen, is slow to
// react, and misjudges each shot afresh. It is plain data, and the zero value has seen nothing.
// In [Config.Steer], call Watch and then Shoot.
type Aim[T Target] struct {
	// Foe is whom the bot has noticed, or nil.
	Foe T

	seen, pace level.Vec // the foe's feet, and the velocity that they seem to have
	eye        level.Vec // where the bot has them, which trails behind
	miss       level.Vec // how far off the next shot is, in units of the spread

	lookAt, reactAt, forgetAt uint64
	pause, burst              int // steps left of each

	look, lastSeen level.Vec // what Shoot and LastSeen return pointers to

	dice    rand.PCG `save:"-"` // seeded before each use
	targets *list[T] `save:"-"`
}

// A list collects a sequence without allocating. Ranging over an unknown [iter.Seq] would allocate a closure.
type list[T any] struct {
	items []T
	add   func(T) bool
}

func newList[T any]() *list[T] {
	l := new(list[T])
	l.add = func(item T) bool {
		l.items = append(l.items, item)
		return true
	}
	return l
}

func (l *list[T]) collect(all iter.Seq[T]) []T {
	clear(l.items)
	l.items = l.items[:0]
	all(l.add)
	return l.items
}

// Watch picks a foe among some targets: the nearest that is in sight, and ahead of the bot or close
// to it. appeal is 0 for one that is no foe, and 1 for an ordinary one. One with an appeal of 3,
// such as a flag's carrier or a player who has just fired, seems three times nearer.
func (a *Aim[T]) Watch(w *room.World, p *room.Player, s Skill, targets iter.Seq[T], appeal func(T) float64) {
	var nobody T
	if a.Foe == nobody && w.Ticks() < a.lookAt {
		return
	}
	if a.targets == nil {
		a.targets = newList[T]()
	}
	all := a.targets.collect(targets)
	if a.Foe != nobody && (!slices.Contains(all, a.Foe) || appeal(a.Foe) <= 0) {
		a.Foe, a.forgetAt = nobody, 0
	}
	if w.Ticks() < a.lookAt {
		return
	}
	before, eye, nearest := a.Foe, physics.Eye(p.Body()), cmp.Or(s.Range, math.Inf(1))
	a.Foe, a.lookAt = nobody, w.Ticks()+lookTicks
	for _, t := range all {
		weight := appeal(t)
		if weight <= 0 {
			continue
		}
		at := chest(t.Body())
		d := eye.Distance(at) / weight
		if t == before {
			d /= loyalty
		}
		if d < nearest && (t == before || d < earshot || offAim(p.Body(), at) < fieldOfView) && !w.Level().Blocked(eye, at) {
			a.Foe, nearest = t, d
		}
	}
	if a.Foe != nobody && a.Foe != before {
		a.seen, a.pace, a.burst = physics.Feet(a.Foe.Body()), level.Vec{}, 0
		a.eye, a.reactAt = a.seen, w.Ticks()
		reaction := a.misjudge(w, p, s)
		if before == nobody {
			a.reactAt += uint64(reaction)
		}
	}
}

// Shoot returns where to look, for [Order.Look], and whether to hold the trigger in this step.
// ready says that the weapon could fire. look is nil until the bot has reacted to a foe.
func (a *Aim[T]) Shoot(w *room.World, p *room.Player, s Skill, ready bool) (look *level.Vec, fire bool) {
	var nobody T
	if a.Foe == nobody {
		return nil, false
	}
	if a.track(); w.Ticks() < a.reactAt {
		return nil, false
	}
	a.forgetAt = w.Ticks() + memoryTicks
	body := p.Body()
	a.look = a.point(body, s)
	switch {
	case a.burst > 0:
		a.burst--
	case !ready:
		return &a.look, false
	case a.pause > 0:
		a.pause--
		return &a.look, false
	case onTarget(w.Level(), body, a.look, s):
		a.burst = steps(s.Burst)
	default:
		return &a.look, false
	}
	if a.burst == 0 {
		a.misjudge(w, p, s)
	}
	return &a.look, true
}

// LastSeen returns where the feet of the bot's foe were, for up to 4 s after it has lost sight
// of them, and otherwise nil. It suits [Order.Goto].
func (a *Aim[T]) LastSeen(w *room.World) *level.Vec {
	if w.Ticks() >= a.forgetAt {
		return nil
	}
	a.lastSeen = a.seen
	return &a.lastSeen
}

// track follows the foe for one step.
func (a *Aim[T]) track() {
	feet := physics.Feet(a.Foe.Body())
	step := feet.Sub(a.seen)
	step.Y = 0
	a.seen, a.pace = feet, a.pace.Scale(0.92).Add(step.Scale(0.08*proto.TickRate))
	a.eye = a.eye.Add(feet.Sub(a.eye).Scale(0.25))
}

// point is where the bot believes that it should shoot.
func (a *Aim[T]) point(self proto.Body, s Skill) level.Vec {
	d := physics.Eye(self).Distance(a.seen)
	at, miss := a.eye, a.miss.Scale(cmp.Or(s.Error, 1)*(0.15+0.016*d))
	if s.Speed > 0 {
		at = a.seen.Add(a.pace.Scale(d / s.Speed))
	}
	at.Y = chest(a.Foe.Body()).Y
	if s.Splash {
		if miss.Y = 0; a.seen.Y <= self.Y+1 { // A higher floor cannot be seen from below.
			at.Y = a.seen.Y + 0.3
		}
	}
	return at.Add(miss)
}

// misjudge settles how far off the next shot is and how long it is aimed, and returns a time to
// react, in steps. Its dice follow from the tick and the bot, so an Aim needs no seed.
func (a *Aim[T]) misjudge(w *room.World, p *room.Player, s Skill) (reaction int) {
	a.dice.Seed(w.Ticks(), uint64(p.ID()))
	dice := rand.New(&a.dice)
	a.miss = level.Vec{X: dice.NormFloat64(), Y: dice.NormFloat64(), Z: dice.NormFloat64()}
	a.pause = int(float64(steps(cmp.Or(s.Pause, time.Second/3))) * (1 + 1.5*dice.Float64()))
	return int(float64(steps(cmp.Or(s.Reaction, time.Second/4))) * (1 + 0.8*dice.Float64()))
}

func onTarget(l *level.Level, self proto.Body, at level.Vec, s Skill) bool {
	eye, slack := physics.Eye(self), 0.03
	if s.Splash {
		if slack = 0.1; l.Cast(eye, physics.Facing(self.Yaw, self.Pitch), safeRange) < safeRange {
			return false
		}
	}
	return offAim(self, at) < slack+0.5/eye.Distance(at)
}

// offAim is the angle between where a body looks and a point.
func offAim(b proto.Body, at level.Vec) float64 {
	chord := physics.Facing(b.Yaw, b.Pitch).Distance(physics.Eye(b).Toward(at))
	return 2 * math.Asin(min(chord/2, 1))
}

func chest(b proto.Body) level.Vec { return level.Vec{X: b.X, Y: b.Y + 0.6*b.Shape.Height(), Z: b.Z} }

func steps(d time.Duration) int { return int(max(d, 0) / proto.TickDuration) }
