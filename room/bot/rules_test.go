package bot_test

import (
	"slices"
	"testing"
	"time"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/physics/kit"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/bot"
)

const (
	fire = proto.Button << iota
	dash
	crouch
)

type gear struct {
	Arms kit.Arms
	Dash kit.Timer
}

var guns = kit.Weapons{Fire: fire, List: []kit.Weapon{{Interval: 100 * time.Millisecond, Automatic: true}}}

var rules = physics.Rules[gear]{
	Start: gear{Arms: guns.Full()},
	Step: func(s *physics.Stepper, g *gear, in proto.Input) {
		kit.Crouch{Button: crouch}.Step(s, in)
		kit.Dash{Button: dash}.Step(s, &g.Dash, in)
		guns.Step(s, &g.Arms, in)
		s.Move(in)
	},
}

// play returns a bot's bodies and the count of each of its events, under the rules.
func play(t *testing.T, l *level.Level, seconds int, steer func(step int) bot.Order) (path []proto.Body, events map[string]int) {
	events = map[string]int{}
	hooks := bot.Fill(room.Hooks{
		Join:  func(w *room.World, p *room.Player) error { return w.Teleport(p, l.Spawns()[0]) },
		Event: func(_ *room.World, _ *room.Player, e physics.Event, _ proto.Aim) { events[e.Name]++ },
	}, bot.Config{Count: 1, Seed: 1, Steer: func(_ *room.World, p *room.Player) bot.Order {
		path = append(path, p.Body())
		return steer(len(path))
	}})
	r := seat(t, room.Config{Level: l, Rules: rules, Hooks: hooks})
	for range seconds * second {
		r.Tick()
	}
	return path, events
}

func TestBotsFireAndDashByTheRules(t *testing.T) {
	is := is.New(t)
	l, goal := row(t, at(0), at(0), at(0), at(0), at(0)), level.Vec{X: 14, Z: 1.5}
	plain, events := play(t, l, 2, func(int) bot.Order { return bot.Order{Goto: &goal} })
	is.Equal(len(events), 0)
	dashing, events := play(t, l, 2, func(step int) bot.Order {
		o := bot.Order{Goto: &goal}
		if step <= second {
			o.Hold = fire
		}
		if step == second {
			o.Hold |= dash
		}
		return o
	})
	is.Equal(events, map[string]int{kit.Fired: 10, kit.Dashed: 1})
	is.True(dashing[90].X > plain[90].X+2.5)
}

func TestABotPlansByItsShape(t *testing.T) {
	l, goal := ring(t, func(s *level.Sector) { s.Ceil = 1.3 })
	for _, hold := range []proto.Keys{0, crouch} {
		is := is.New(t)
		path, _ := play(t, l, 5, func(int) bot.Order { return bot.Order{Goto: &goal, Hold: hold} })
		is.True(reaches(path, goal))
		wentRound := slices.ContainsFunc(path, func(b proto.Body) bool { return b.Z > 6 })
		is.Equal(wentRound, hold == 0)
	}
}
