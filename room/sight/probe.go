package sight

import (
	"maps"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"sync"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

const (
	// firstTrials is how many trials a probe makes before any player is hidden.
	firstTrials = 240
	// A trial lasts for the look-ahead and some steps before it. One in eight has more of
	// those, for what takes time to charge.
	shortLead, longLead = 14, 150
	// safety multiplies what a trial finds, since a player may do a little better.
	safety = 1.2

	yardSide, yardHeight = 48, 20
)

// yard is the level on which rules are tried. It has walls and a ceiling to hook and to jump from.
var yard = sync.OnceValue(func() *level.Level {
	l, err := level.Compile(level.Map{
		Sectors: []level.Sector{{Pts: [][2]float64{{0, 0}, {yardSide, 0}, {yardSide, yardSide}, {0, yardSide}}, Ceil: yardHeight}},
		Spawns:  []level.Spawn{{X: 1, Z: 1}},
	})
	if err != nil {
		panic(err)
	}
	return l
})

// A trial is a place in the yard, a view, and the keys of each step.
type trial struct {
	from proto.Body
	keys []proto.Keys
}

// A feat is some metres, and the step of a trial from which they were gained.
type feat struct {
	metres float64
	step   int
}

// A probe learns the abilities that a game's rules give by playing them. A client predicts a
// dash before the host knows of it, so to learn from watching players would be too late.
type probe struct {
	rules   *physics.Runner
	found   *abilities
	ahead   int // steps
	rng     *rand.Rand
	buttons []proto.Keys
	records [2]trial   // the farthest and the highest
	best    [2]float64 // their metres

	// Scratch space.
	trial trial
	gear  physics.Gear
	path  []physics.State
}

// newProbe tries some rules with a newcomer's gear, and with what pickups might add to it.
func newProbe(rules *physics.Runner, m level.Motion, ahead int, found *abilities) *probe {
	p := &probe{rules: rules, found: found, ahead: ahead, rng: rand.New(rand.NewPCG(1, 1)), gear: rules.NewGear()}
	p.findButtons(m)
	for i := range firstTrials {
		if p.gear = rules.NewGear(); i%4 == 3 {
			p.unlock(reflect.ValueOf(p.gear.Value()).Elem())
		}
		if i < firstTrials/3 {
			p.invent()
		} else {
			p.vary(&p.records[p.rng.IntN(len(p.records))])
		}
		p.play(m)
	}
	return p
}

// try makes a trial with the encoded gear and the motion that a player has now.
func (p *probe) try(gear []byte, m level.Motion) {
	_ = p.gear.Read(gear) // The same rules wrote it.
	if p.rng.IntN(2) == 0 {
		p.invent()
	} else {
		p.vary(&p.records[p.rng.IntN(len(p.records))])
	}
	p.play(m)
}

// findButtons lists the keys to try, but for those that make the rules panic, which would cut every trial short.
func (p *probe) findButtons(m level.Motion) {
	buttons := slices.Sorted(maps.Keys(p.rules.Notice.Buttons))
	if len(buttons) == 0 { // Rules for Go clients need not name theirs.
		for i := range 8 {
			buttons = append(buttons, proto.Button<<i)
		}
	}
	p.buttons = append(slices.DeleteFunc(buttons, func(button proto.Keys) bool {
		from := physics.State{Body: proto.Body{X: 1, Z: 1, Ground: true}, Motion: m}
		_, _, _, err := p.rules.Step(yard(), from, p.rules.NewGear(), proto.Input{Keys: button}, nil)
		return err != nil
	}), proto.Jump, proto.Sprint, proto.Forward)
}

// unlock sets about half of the flags and counts in some gear that are zero to one.
func (p *probe) unlock(v reflect.Value) {
	switch {
	case v.Kind() == reflect.Struct:
		for i := range v.NumField() {
			p.unlock(v.Field(i))
		}
	case v.Kind() == reflect.Array:
		for i := range v.Len() {
			p.unlock(v.Index(i))
		}
	case !v.CanSet() || !v.IsZero() || p.rng.IntN(2) == 0:
	case v.Kind() == reflect.Bool:
		v.SetBool(true)
	case v.CanInt():
		v.SetInt(1)
	case v.CanUint():
		v.SetUint(1)
	}
}

// invent makes up a trial. It runs straight ahead, since that gets farthest.
func (p *probe) invent() {
	t, steps := &p.trial, shortLead+p.ahead
	if p.rng.IntN(8) == 0 {
		steps = longLead + p.ahead
	}
	t.keys = t.keys[:0]
	for range steps {
		t.keys = append(t.keys, proto.Forward)
	}
	// It starts anywhere from against a wall to the middle, and faces any way.
	fromWall := physics.Radius + math.Pow(p.rng.Float64(), 2)*yardSide/2
	pitch := [...]float64{0, 0, 0.8, 1.5, -1.5}[p.rng.IntN(5)]
	t.from = proto.Body{X: fromWall, Z: yardSide / 2, Yaw: float64(p.rng.IntN(4)) * math.Pi / 2, Pitch: pitch, Ground: true}
	for _, button := range p.buttons[:len(p.buttons)-1] {
		for range p.rng.IntN(4) {
			p.flip(t.keys, button, steps)
		}
	}
}

// vary makes the trial a little different from a record.
func (p *probe) vary(record *trial) {
	if len(record.keys) == 0 {
		p.invent()
		return
	}
	p.trial = trial{record.from, append(p.trial.keys[:0], record.keys...)}
	last := p.trial.keys[max(len(p.trial.keys)-p.ahead-4, 0):] // These made the record.
	for range 1 + p.rng.IntN(4) {
		p.flip(last, p.buttons[p.rng.IntN(len(p.buttons))], shortLead)
	}
	if p.rng.IntN(4) == 0 {
		p.trial.from.Pitch = [...]float64{0, 1.5, p.rng.Float64()}[p.rng.IntN(3)]
	}
}

// flip presses a button, or lets go of it, for a run of steps.
func (p *probe) flip(keys []proto.Keys, button proto.Keys, longest int) {
	keys = keys[p.rng.IntN(len(keys)):]
	for i := range min(len(keys), 1+p.rng.IntN(1+p.rng.IntN(longest))) {
		keys[i] ^= button
	}
}

// play runs the trial, and takes in what the body did.
func (p *probe) play(m level.Motion) {
	s := physics.State{Body: p.trial.from, Motion: m}
	p.path = p.path[:0]
	for step := -1; step < len(p.trial.keys); step++ {
		in := proto.Input{Yaw: p.trial.from.Yaw, Pitch: p.trial.from.Pitch}
		if step >= 0 { // The first lets go of whatever the gear held in the player's own level.
			in.Keys = p.trial.keys[step]
		}
		var err error
		if s, _, _, err = p.rules.Step(yard(), s, p.gear, in, nil); err != nil {
			break
		}
		p.found.allow(s.Shape)
		p.path = append(p.path, s)
	}
	dash, climb := p.measure()
	for i, f := range [...]feat{dash, climb} {
		if f.metres > give && f.metres >= p.best[i] {
			keys := p.trial.keys[:min(f.step+p.ahead+1, len(p.trial.keys))]
			p.best[i], p.records[i] = f.metres, trial{p.trial.from, append(p.records[i].keys[:0], keys...)}
		}
	}
	if dash.metres > give {
		p.found.dash = widen(p.found.dash, dash.metres)
	}
	if p.outclimbs() {
		p.found.climb = widen(p.found.climb, climb.metres)
	}
}

// widen returns an allowance that safely covers a finding. It ignores a hair's gain, since each change voids every leash.
func widen(allowed, found float64) float64 {
	if found*safety > allowed+give {
		return found * safety
	}
	return allowed
}

// measure returns the most that any look-ahead of the path has of [abilities] dash and climb.
func (p *probe) measure() (dash, climb feat) {
	for i := range p.path {
		from := &p.path[i]
		var farthest2, highest float64
		for j := i + 1; j < len(p.path) && j <= i+p.ahead; j++ {
			x, y, z := p.path[j].X-from.X, p.path[j].Y-from.Y, p.path[j].Z-from.Z
			farthest2, highest = max(farthest2, x*x+z*z), max(highest, y)
		}
		run := (pace(&from.Motion) + math.Hypot(from.VX, from.VZ)) * seconds(uint64(p.ahead))
		if metres := math.Sqrt(farthest2) - run; metres > dash.metres {
			dash = feat{metres, i}
		}
		if metres := highest - rise(from.VY, from.Motion.Gravity); metres > climb.metres {
			climb = feat{metres, i}
		}
	}
	return dash, climb
}

// outclimbs reports whether the path goes higher than a plain jump, which needs no ability.
func (p *probe) outclimbs() bool {
	return slices.ContainsFunc(p.path, func(s physics.State) bool {
		return s.Y+rise(s.VY, s.Motion.Gravity) > rise(s.Motion.Jump, s.Motion.Gravity)+give
	})
}
