package physics

import (
	"errors"
	"fmt"
	"math"
	"path"
	"reflect"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics/internal/plain"
	"github.com/tinyfps/tinyfps/proto"
)

// Rules define how a game's players move, and what they can do. The server runs the rules for every input,
// and each client runs them to predict its own player.
//
// G is the gear: the per-player predicted state. It is a struct of up to 256 bytes that contains only
// bools, numbers, arrays and other such structs. The library sends, records and replays it. Other players
// receive only the fields that have the tag `gear:"public"` and are not inside a field with the tag
// `gear:"private"`.
type Rules[G any] struct {
	// Buttons names the game's buttons, which are numbered from [proto.Button].
	Buttons Buttons
	// Start is the gear of a new player.
	Start G
	// Step advances one player by 1/60 s. A client replays each step many times, so Step must depend only
	// on its arguments, and must change nothing else.
	Step func(s *Stepper, g *G, in proto.Input)
	// Module is the rules as WebAssembly, for browsers. The file that go generate writes sets it.
	Module Module
}

// A Module is a game's rules, compiled to WebAssembly by the command physics/generate.
type Module struct {
	// ID is a digest of the module's sources.
	ID string
	// Gzip is the module as a gzip file.
	Gzip []byte
	// Err, if not nil, says why the module cannot be used. The other fields are then empty.
	Err error
}

// AnyRules is a [Rules] with gear of any type.
type AnyRules interface {
	// Runner validates the rules, and returns a new runner for them.
	Runner() (*Runner, error)
}

// Read decodes gear that a client has received. Fields that cannot be decoded are left at zero.
func (r Rules[G]) Read(gear proto.Gear) (g G) {
	if layout, err := plain.Of(reflect.TypeFor[G]()); err == nil {
		_ = layout.Read(&g, []byte(gear))
	}
	return g
}

// Runner validates the rules, and returns a new runner for them.
func (r Rules[G]) Runner() (*Runner, error) {
	if r.Step == nil {
		return nil, errors.New("physics: the rules have no Step")
	}
	layout, err := plain.Of(reflect.TypeFor[G]())
	if err != nil {
		return nil, fmt.Errorf("physics: the gear of the rules: %w", err)
	}
	if err := r.Buttons.check(); err != nil {
		return nil, err
	}
	return &Runner{
		Notice:  proto.Rules{Module: r.Module.ID, Buttons: r.Buttons, Fields: layout.Fields},
		Module:  r.Module,
		newGear: func() Gear { return Gear{new(r.Start), layout} },
		step:    func(s *Stepper, g any, in proto.Input) { r.Step(s, g.(*G), in) },
		stepper: Stepper{events: make([]Event, 0, maxEvents)},
	}, nil
}

// A Runner executes rules for a room or a client. Games do not need to use it directly. It is not safe for
// concurrent use.
type Runner struct {
	// Notice is the message that describes the rules to clients.
	Notice proto.Rules
	Module Module

	newGear func() Gear
	step    func(s *Stepper, g any, in proto.Input)
	stepper Stepper
}

// NewGear returns the gear of a new player.
func (r *Runner) NewGear() Gear { return r.newGear() }

// Step is like [Move], but runs the rules. It modifies g, and returns events that are valid until the next
// step. If the rules panic, Step returns the unchanged state and an error with their stack.
func (r *Runner) Step(l *level.Level, from State, g Gear, in proto.Input, others []proto.Body) (next State, _ Outcome, _ []Event, err error) {
	defer func() {
		if v := recover(); v != nil {
			next, err = from, fmt.Errorf("panic in the rules: %v (%s)\n\n%s", v, placeOfPanic(), debug.Stack())
		}
	}()
	s := &r.stepper
	*s = Stepper{
		Body: from.Body, VX: from.VX, VZ: from.VZ, Motion: from.Motion,
		level: l, others: others, tick: from.Tick + 1, events: s.events[:0],
	}
	s.Yaw, s.Pitch = wrapYaw(in.Yaw), clampPitch(in.Pitch)
	in.Before, in.Aim = from.Keys, nil
	r.step(s, g.value, in)

	next = s.state()
	next.Motion, next.Keys = from.Motion, in.Keys
	next.X, next.Y, next.Z = round(s.X), round(s.Y), round(s.Z)
	next.Yaw, next.Pitch = wrapYaw(s.Yaw), clampPitch(s.Pitch)
	if !(next.Y >= -level.MaxCoordinate && next.Y <= level.MaxCoordinate) || l.SectorAt(next.X, next.Z) < 0 {
		next.X, next.Y, next.Z = from.X, from.Y, from.Z
	}
	for i := range s.events { // Every client is to get the same direction.
		e := &s.events[i]
		aim := proto.Input{Yaw: e.Yaw, Pitch: clampPitch(e.Pitch)}.Rounded()
		e.Yaw, e.Pitch = aim.Yaw, aim.Pitch
		if !finite(e.From.X + e.From.Y + e.From.Z) {
			e.From = Eye(next.Body)
		}
		if shot := &e.Projectile; !finite(shot.Speed + shot.Gravity) {
			shot.Speed, shot.Gravity = 0, 0
		}
	}
	return next, s.outcome, s.events, nil
}

func finite(v float64) bool { return math.Abs(v) <= math.MaxFloat64 }

// placeOfPanic returns the line of a game's that has panicked, or that called what did.
func placeOfPanic() string {
	var callers [32]uintptr
	for frames := runtime.CallersFrames(callers[:runtime.Callers(1, callers[:])]); ; {
		f, more := frames.Next()
		ours := strings.Contains(f.Function, "/tinyfps/physics.") || strings.Contains(f.Function, "/tinyfps/level")
		if !more || !ours && !strings.HasPrefix(f.Function, "runtime.") {
			return fmt.Sprintf("%s:%d", path.Base(f.File), f.Line)
		}
	}
}

// A Gear holds one player's gear, whatever its type. The zero value is for a room without rules.
type Gear struct {
	value  any
	layout *plain.Layout
}

// Value returns a pointer to the struct.
func (g Gear) Value() any { return g.value }

// Append appends the encoding of the whole gear, which its own player receives.
func (g Gear) Append(dst []byte) []byte { return g.layout.Append(dst, g.value, false) }

// AppendPublic appends the encoding of the public fields, which other clients receive.
func (g Gear) AppendPublic(dst []byte) []byte { return g.layout.Append(dst, g.value, true) }

// Read replaces the gear with the decoded data.
func (g Gear) Read(data []byte) error { return g.layout.Read(g.value, data) }
