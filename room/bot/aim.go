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

// A Skill describes a bot's weapon and how well the bot uses it. The zero value is an average opponent with a
// hitscan weapon.
type Skill struct {
	// Range is the distance in metres within which the bot notices an enemy. Zero means no limit.
	Range float64
	// Reaction is the minimum time from noticing an enemy to turning toward it. Zero means 250 ms.
	Reaction time.Duration
	// Pause is the minimum time that the bot aims a ready weapon before each shot. Zero means a third of a second.
	Pause time.Duration
	// Burst is how long the bot then holds the trigger, for an automatic weapon. Zero means one step.
	Burst time.Duration
	// Error scales the random error of each shot. Zero means 1, which is about 0.3 m at a distance of 10 m.
	Error float64
	// Speed is the projectile's speed in m/s, which the bot uses to lead a target. Zero means hitscan.
	Speed float64
	// Splash makes the bot aim at the ground under an enemy, and hold its fire while it faces a nearby wall.
	Splash bool
}

// A Target is what a bot can shoot at: a *[room.Player], a *[room.Actor], or a pointer to a
// game's struct that embeds one.
type Target interface {
	comparable
	Body() proto.Body
}

// An Aim chooses one bot's target, and decides when to fire. It uses only what the bot has seen, has a reaction
// time, and adds a new random error to each shot. In [Config.Steer], call [Aim.Watch] and then [Aim.Shoot].
//
// The zero value is ready to use. An Aim is saved with the struct that holds it.
type Aim[T Target] struct {
	// Foe is the current target, or nil.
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

// Watch sets Foe to the nearest target that is in sight, and is either in front of the bot or within 6 m.
//
// The appeal function returns 0 for a target that is not an enemy, and 1 for an ordinary enemy. A target with an
// appeal of 3, such as a flag carrier, is treated as three times nearer.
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

// Shoot returns a point for [Order.Look], and whether to hold the trigger in this step. The caller sets ready if
// the weapon could fire. look is nil until the bot has reacted to an enemy. The next call overwrites the point.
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

// LastSeen returns the last known position of the enemy's feet, for [Order.Goto]. It returns nil once the bot has
// not seen an enemy for 4 s. The next call overwrites the point.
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
