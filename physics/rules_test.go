package physics_test

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

// stepOnce runs f as one step of some rules, for a player who stands at a place.
func stepOnce(t *testing.T, l *level.Level, at level.Spawn, f func(*physics.Stepper)) (physics.State, error) {
	t.Helper()
	r, err := physics.Rules[struct{}]{Step: func(s *physics.Stepper, _ *struct{}, _ proto.Input) { f(s) }}.Runner()
	is.New(t).NoErr(err)
	next, _, _, err := r.Step(l, physics.State{Body: physics.Spawn(l, at), Motion: l.Motion()}, r.NewGear(), proto.Input{}, nil)
	return next, err
}

func runnerError[G any]() string {
	_, err := physics.Rules[G]{Step: func(*physics.Stepper, *G, proto.Input) {}}.Runner()
	if err == nil {
		return ""
	}
	return err.Error()
}

func TestGearThatIsNotPlainIsNamed(t *testing.T) {
	is := is.New(t)
	type inner struct{ Name string }
	is.True(strings.Contains(runnerError[struct{ Pet [2]inner }](), "Pet.0.Name is a string"))
	is.True(strings.Contains(runnerError[struct{ Bag []int }](), "Bag is a []int"))
	is.True(strings.Contains(runnerError[struct{ Big [33]float64 }](), "264 bytes, and the limit is 256"))
	is.True(strings.Contains(runnerError[int](), "not a struct"))
	is.True(strings.Contains(runnerError[struct {
		Ammo int `gear:"pubic"`
	}](), `want "public" or "private"`))
}

func TestSlipsInButtonsAreNamed(t *testing.T) {
	for want, buttons := range map[string]physics.Buttons{
		"proto.Button << iota": {1: {Name: "Dash"}},
		"a unique name":        {proto.Button: {Name: "Dash"}, proto.Button << 1: {Name: "Dash"}},
		"more than one button": {proto.Button: {Name: "Dash", Key: "KeyQ"}, proto.Button << 1: {Name: "Hook", Key: "KeyE KeyQ"}},
		`the key "q"`:          {proto.Button: {Name: "Dash", Key: "q"}},
		`the key "KeyQ,"`:      {proto.Button: {Name: "Dash", Key: "KeyQ, KeyE"}},
		`the pad button "R2"`:  {proto.Button: {Name: "Dash", Pad: "R2"}},
	} {
		_, err := physics.Rules[struct{}]{Buttons: buttons, Step: func(*physics.Stepper, *struct{}, proto.Input) {}}.Runner()
		is.New(t).True(strings.Contains(err.Error(), want))
	}
}

func TestGearOfEveryKindIsCarried(t *testing.T) {
	type Pouch struct {
		Coins uint16 `gear:"public"`
		Seed  uint64
	}
	type gear struct {
		Pouch
		Secret Pouch `gear:"private"`
		On     bool
		Small  [3]int8 `gear:"public"`
		wide   int64
		Single float32
		At     level.Vec
	}
	is, rng := is.New(t), rand.New(rand.NewPCG(1, 1))
	for range 200 {
		bits := func() uint64 { return rng.Uint64() >> rng.IntN(80) }
		want := gear{
			Pouch{uint16(bits()), bits()}, Pouch{uint16(bits()), bits()}, bits()%2 == 1, [3]int8{int8(bits()), 0, int8(bits())},
			-int64(bits()), float32(bits()) / 3, level.Vec{X: math.Inf(-1), Z: rng.NormFloat64()},
		}
		rules := physics.Rules[gear]{Start: want, Step: func(*physics.Stepper, *gear, proto.Input) {}}
		r, err := rules.Runner()
		is.NoErr(err)
		whole := r.NewGear().Append(nil)
		is.Equal(rules.Read(proto.Gear(whole)), want)
		is.Equal(rules.Read(proto.Gear(r.NewGear().AppendPublic(nil))), gear{Pouch: Pouch{Coins: want.Coins}, Small: want.Small})
		is.True(r.NewGear().Read(whole[:len(whole)-1]) != nil)
		is.Equal(r.Notice.Fields[0], proto.Field{Name: "Coins", Type: "uint", Public: true})
	}
}

func TestATraceStopsAtWhatIsSolid(t *testing.T) {
	is := is.New(t)
	_, err := stepOnce(t, level.Hall(), level.Spawn{X: 4, Z: 4}, func(s *physics.Stepper) {
		for _, c := range []struct {
			by, end level.Vec
			blocked bool
		}{
			{level.Vec{X: 5, Y: 1}, level.Vec{X: 9, Y: 2, Z: 4}, false},
			{level.Vec{X: -20, Z: 10}, level.Vec{X: 0.4, Y: 1, Z: 5.8}, true}, // It does not slide.
			{level.Vec{Y: 9}, level.Vec{X: 4, Y: 3.2, Z: 4}, true},
			{level.Vec{Y: -1}, s.Feet(), true},
			{level.Vec{X: math.NaN()}, s.Feet(), false},
		} {
			end, blocked := s.Trace(c.by)
			is.True(end.Distance(c.end) < 0.02 && blocked == c.blocked)
		}
	})
	is.NoErr(err)
}

func TestAStepCannotLeaveAStateThatIsOfNoUse(t *testing.T) {
	is, at := is.New(t), level.Spawn{X: 4, Z: 4}
	for _, f := range []func(*physics.Stepper){
		func(s *physics.Stepper) { s.X = -50 },
		func(s *physics.Stepper) { s.Y, s.VX, s.Yaw = math.NaN(), math.NaN(), math.Inf(1) },
		func(s *physics.Stepper) { s.Push(level.Vec{X: math.NaN()}); s.Move(proto.Input{}) },
		func(s *physics.Stepper) { s.Motion.Run = math.Inf(1); s.Move(proto.Input{Keys: proto.Forward}) },
		func(s *physics.Stepper) { s.Motion.Run = math.NaN(); s.Move(proto.Input{Keys: proto.Forward}) },
	} {
		next, err := stepOnce(t, level.Hall(), at, f)
		is.NoErr(err)
		is.Equal(next, physics.State{Body: physics.Spawn(level.Hall(), at), Motion: level.Hall().Motion(), Tick: 1})
	}
	_, err := stepOnce(t, level.Hall(), at, func(s *physics.Stepper) {
		for {
			s.Emit("again")
		}
	})
	is.True(strings.Contains(err.Error(), "may emit at most 16 events") && strings.Contains(err.Error(), "(rules_test.go:"))
}

// Bodies of any size run and fly about Hall at any speed, and never touch a wall.
func TestNoShapeGetsIntoAWall(t *testing.T) {
	is, l, rng := is.New(t), level.Hall(), rand.New(rand.NewPCG(5, 5))
	for _, radius := range []float64{0.1, 0.25, 0.9, 1.9, 3} {
		s := physics.State{Body: physics.Spawn(l, level.Spawn{X: 8, Z: 8}), Motion: l.Motion()}
		s.Shape = proto.NewShape(radius, 0.5+rng.Float64()*1.9, 0.4)
		var in proto.Input
		reached := 0.0
		for i := range 4000 {
			if i%40 == 0 {
				in, s.Motion.Run = proto.Input{Keys: proto.Keys(rng.IntN(32)), Yaw: rng.Float64() * 7}, rng.Float64()*40
			}
			if i/400%2 == 0 {
				s, _ = physics.Move(l, s, in, nil)
			} else {
				s, _ = physics.Fly(l, s, physics.Facing(in.Yaw, in.Yaw/3-1.2).Scale(s.Motion.Run), nil)
			}
			reached = max(reached, s.X)
			space := l.Locate(physics.Middle(s.Body))
			is.True(space.Sector >= 0 && s.Y >= space.Floor-0.011 && s.Y+s.Shape.Height() <= space.Ceil+0.011)
			for k := range 8 {
				is.True(l.Cast(level.Vec{X: s.X, Y: s.Y + s.Shape.Height() - 0.02, Z: s.Z}, physics.Facing(float64(k), 0), 10) > min(radius, s.Shape.Height()-0.6)-0.01)
			}
		}
		is.True(radius < 2 || reached < 16) // The widest cannot take the corridor.
	}
}

func TestZones(t *testing.T) {
	is, target := is.New(t), proto.Body{X: 10}
	for _, from := range []level.Vec{{Y: 1.6}, {X: 8, Y: 6}, {X: 9, Y: -1}} {
		for height, want := range map[float64]physics.Zone{1.6: physics.Head, 1.2: physics.Torso, 0.3: physics.Legs} {
			is.Equal(physics.ZoneOf(from, from.Toward(level.Vec{X: 10, Y: height}), target), want)
		}
	}
}
