package kit_test

import (
	"math"
	"testing"
	"time"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/physics/kit"
	"github.com/tinyfps/tinyfps/proto"
)

const (
	fire = proto.Button << iota
	reload
	next
	third
	crouch
	dash
)

type gear struct {
	Arms  kit.Arms
	Dash  kit.Timer
	Jumps uint8
}

var guns = kit.Weapons{Fire: fire, Reload: reload, Next: next, Select: []proto.Keys{2: third}, List: []kit.Weapon{
	{Interval: 100 * time.Millisecond, Automatic: true, Magazine: 5, Spare: 7, Reload: 500 * time.Millisecond},
	{Interval: time.Second, Pellets: 8, Spread: 0.1},
	{Pickup: true, Automatic: true, Magazine: 3},
}}

// A player faces a tunnel, 1.3 m high, that starts 10 m to its north.
type player struct {
	physics.State
	*gear
	hold func(keys proto.Keys, steps int) []physics.Event
}

func newPlayer(t *testing.T) (*is.I, *player) {
	is := is.New(t)
	l, err := level.Parse([]byte(`{"spawns": [[0, 10, 0]], "sectors": [
		{"pts": [[-9, 0], [9, 0], [9, 40], [-9, 40]], "floor": 0, "ceil": 20},
		{"pts": [[-9, 0], [9, 0], [9, -9], [-9, -9]], "floor": 0, "ceil": 1.3}]}`))
	is.NoErr(err)
	r, err := physics.Rules[gear]{Start: gear{Arms: guns.Full()}, Step: func(s *physics.Stepper, g *gear, in proto.Input) {
		guns.Step(s, &g.Arms, in)
		kit.Crouch{Button: crouch}.Step(s, in)
		kit.Dash{Button: dash}.Step(s, &g.Dash, in)
		kit.AirJumps{Count: 2}.Step(s, &g.Jumps, in)
		s.Move(in)
	}}.Runner()
	is.NoErr(err)
	g := r.NewGear()
	p := &player{State: physics.State{Body: physics.Spawn(l, l.Spawns()[0]), Motion: l.Motion()}, gear: g.Value().(*gear)}
	p.hold = func(keys proto.Keys, steps int) (all []physics.Event) {
		for range steps {
			var events []physics.Event
			p.State, _, events, err = r.Step(l, p.State, g, proto.Input{Keys: keys}, nil)
			is.NoErr(err)
			all = append(all, events...)
		}
		return all
	}
	return is, p
}

func count(events []physics.Event) map[string]int {
	n := map[string]int{}
	for _, e := range events {
		n[e.Name]++
	}
	return n
}

func TestCrouchingGoesUnderALowCeilingAndStaysDown(t *testing.T) {
	is, p := newPlayer(t)
	p.hold(proto.Forward, 150)
	is.True(math.Abs(p.Z-0.4) < 0.001)
	p.hold(crouch, 10)
	p.hold(0, 10)
	is.Equal(p.Shape, proto.Shape{}) // It can stand up while it leans on the lintel.

	p.hold(crouch, 10)
	p.hold(crouch|proto.Forward, 60)
	is.True(math.Abs(p.Z+2.6) < 0.01) // at half speed
	p.hold(0, 30)
	is.Equal(p.Shape.Height(), 1.3)
	p.hold(proto.Back, 120)
	is.Equal(p.Shape, proto.Shape{})
}

func TestADashGoesAsFarInTheAirAndWaitsForItsCooldown(t *testing.T) {
	for _, keys := range []proto.Keys{0, proto.Jump} {
		is, p := newPlayer(t)
		p.hold(keys, 1)
		p.hold(dash|proto.Back, 1)
		p.hold(0, 57)
		is.True(p.Z > 13 && p.Z < 13.3)
		is.Equal(len(p.hold(dash, 1)), 0)
		p.hold(0, 1)
		is.Equal(len(p.hold(dash, 200)), 1)
	}
}

func TestAirJumpsAreCountedUntilLanding(t *testing.T) {
	is, p := newPlayer(t)
	for range 2 {
		var events []physics.Event
		for range 5 {
			events = append(events, p.hold(proto.Jump, 5)...)
			p.hold(0, 5)
		}
		is.Equal(count(events), map[string]int{kit.AirJumped: 2})
		p.hold(0, 120)
	}
}

func TestAGunFiresReloadsAndRunsOut(t *testing.T) {
	is, p := newPlayer(t)
	is.Equal(count(p.hold(fire, 13)), map[string]int{kit.Fired: 3})
	is.Equal(count(p.hold(reload, 1)), map[string]int{kit.Reloading: 1})
	is.Equal(len(p.hold(fire, 29)), 0)
	p.hold(0, 1)
	is.Equal([]uint16{p.Arms.Loaded[0], p.Arms.Spare[0]}, []uint16{5, 4})
	is.Equal(count(p.hold(fire, 600)), map[string]int{kit.Fired: 9, kit.Reloading: 1})
	p.hold(0, 1)
	is.Equal(count(p.hold(fire|reload, 60)), map[string]int{kit.Clicked: 1})
}

func TestSwitchingSkipsWhatIsNotOwnedAndSavesNoTime(t *testing.T) {
	is, p := newPlayer(t)
	is.Equal(len(p.hold(third, 1)), 0)
	p.hold(next, 20)
	is.Equal(count(p.hold(fire, 1)), map[string]int{kit.Fired: 1, kit.Pellet: 7})
	p.hold(next, 1)
	is.Equal(p.Arms.Held, uint8(0))
	is.Equal(len(p.hold(fire, 58)), 0)
	p.Arms.Owned[2] = true
	is.Equal(p.hold(third, 1)[0].Value, int32(2))
	is.Equal(count(p.hold(fire|reload, 600)), map[string]int{kit.Fired: 3}) // It has no Reload.
}

func TestSpreadFillsItsConeEvenlyAndFollowsItsSeed(t *testing.T) {
	is, p := newPlayer(t)
	p.hold(next, 20)
	var inner, left int
	var first []physics.Event
	for range 100 {
		events := p.hold(fire, 70) // It is not automatic.
		is.Equal(len(events), 8)
		for _, e := range events {
			dir := physics.Facing(e.Yaw, e.Pitch)
			away := math.Acos(-dir.Z)
			is.True(away < 0.101)
			if away < 0.05 {
				inner++
			}
			if dir.X < 0 {
				left++
			}
		}
		if p.hold(0, 1); first == nil {
			first = events
		}
	}
	is.True(inner > 160 && inner < 240 && left > 350 && left < 450)
	p.Arms.Seed = 0
	is.Equal(p.hold(fire, 1), first)
}

// Otherwise the first player to press the button would close the room.
func TestWeaponsPastTheLimitsAreRefusedAtTheStart(t *testing.T) {
	for want, w := range map[string]kit.Weapons{
		"kit: Weapons has 9 in List and 0 in Select, and the limit is 8": {List: make([]kit.Weapon, 9)},
		"kit: Weapons has 1 in List and 9 in Select, and the limit is 8": {List: make([]kit.Weapon, 1), Select: make([]proto.Keys, 9)},
		"kit: weapon 1 has 20 pellets, and the limit is 12":              {List: []kit.Weapon{1: {Pellets: 20}}},
	} {
		func() {
			defer func() { is.New(t).Equal(recover(), want) }()
			w.Full()
		}()
	}
}
