package bot_test

import (
	"math"
	"slices"
	"testing"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/bot"
)

// ramp rises along x, from one height to another.
func ramp(from, to float64) func(*level.Sector) {
	return func(s *level.Sector) {
		s.Floor, s.FloorSlope = from, level.Slope{X: s.Pts[0][0], DX: (to - from) / 3}
	}
}

func decked(slab level.Slab) func(*level.Sector) {
	return func(s *level.Sector) { s.Slabs = []level.Slab{slab} }
}

func goTo(t *testing.T, l *level.Level, goal level.Vec, seconds int) []proto.Body {
	return follow(t, l, bot.Config{Count: 1, Seed: 1, Steer: always(bot.Order{Goto: &goal})}, seconds)[0]
}

func standsAt(path []proto.Body, at level.Vec) bool {
	end := path[len(path)-1]
	return apart(end, proto.Body{X: at.X, Z: at.Z}) < 0.5 && math.Abs(end.Y-at.Y) < 0.01
}

func TestAGoalsHeightChoosesItsFloor(t *testing.T) {
	// A ramp along z 0 to 3 leads up to a bridge. The ground under it is reached along z 3 to 6.
	up, bridge := square(3, 0, 3, 0), square(6, 0, 3, 0)
	ramp(0, 3)(&up)
	decked(level.Slab{Top: 3, Bottom: 2.7})(&bridge)
	l := compile(t, level.Spawn{X: 1, Z: 1}, square(0, 0, 3, 0), up, bridge, square(0, 3, 3, 0), square(3, 3, 3, 0), square(6, 3, 3, 0))
	for y, floor := range map[float64]float64{0: 0, 1.6: 0, -9: 0, 3: 3, 4.6: 3, 99: 3} {
		is.New(t).True(standsAt(goTo(t, l, level.Vec{X: 7.5, Y: y, Z: 1.5}, 4), level.Vec{X: 7.5, Y: floor, Z: 1.5}))
	}
}

func TestBotsClimbWhatTheyCan(t *testing.T) {
	rail := func(top float64) func(*level.Sector) {
		return func(s *level.Sector) {
			s.Marks = []level.Mark{{From: s.Pts[1], To: s.Pts[2], Rail: &[2]float64{0, top}}}
		}
	}
	slabLift := func(rest, to float64) func(*level.Sector) {
		return decked(level.Slab{Top: rest, Bottom: rest - 0.2, Lift: &level.Lift{To: to}})
	}
	for name, c := range map[string]struct {
		level   *level.Level
		floor   float64
		arrives bool
	}{
		"a ramp":                  {row(t, at(0), ramp(0, 3), at(3)), 3, true},
		"a pad on a slab":         {row(t, at(0), decked(level.Slab{Top: 0.3, Bottom: 0.1, Pad: &level.Vec{X: 3, Y: 14}}), at(3)), 3, true},
		"a slope that is steep":   {row(t, at(0), ramp(0, 6), at(6)), 6, false},
		"down a steep slope":      {row(t, at(6), ramp(6, 0), at(0), at(0), at(0)), 0, true},
		"a low rail":              {row(t, at(0), rail(1.1), at(0)), 0, true},
		"a high rail":             {row(t, at(0), rail(3), at(0)), 0, false},
		"a slab that rests below": {row(t, at(0), slabLift(0.2, 5), at(5)), 5, true},
		"a slab that rests above": {row(t, at(0), slabLift(5, 0.2), at(5)), 5, true},
	} {
		t.Run(name, func(t *testing.T) {
			goal := level.Vec{X: 7.5, Y: c.floor, Z: 1.5}
			is.New(t).Equal(standsAt(goTo(t, c.level, goal, 10), goal), c.arrives)
		})
	}
}

func TestBotsKeepOffFloorsThatHarm(t *testing.T) {
	burns, kills := func(s *level.Sector) { s.Damage, s.Ceil = 10, 2 }, func(s *level.Sector) { s.Kills = true }
	round, beyond := ring(t, burns)
	far := level.Vec{X: 13.5, Z: 1.5}
	for name, c := range map[string]struct {
		level            *level.Level
		goal             level.Vec
		arrives, touches bool
	}{
		"round damage":             {round, beyond, true, false},
		"through it if it must":    {row(t, at(0), burns, burns, burns, at(0)), far, true, true},
		"over a pit that kills":    {row(t, at(0), at(0), kills, at(0), at(0)), far, true, false},
		"never through a wide one": {row(t, at(0), kills, kills, kills, at(0)), far, false, false},
	} {
		t.Run(name, func(t *testing.T) {
			is, touched := is.New(t), false
			var path []proto.Body
			r := open(t, c.level, room.Hooks{
				Pit: func(*room.World, *room.Player) { touched = true },
				Tick: func(w *room.World) {
					if p := w.Player(1); p != nil {
						b := p.Body()
						path, touched = append(path, b), touched || c.level.HazardAt(level.Vec{X: b.X, Y: b.Y, Z: b.Z}).Damage > 0
					}
				},
			}, bot.Config{Count: 1, Seed: 1, Steer: always(bot.Order{Goto: &c.goal})})
			for range 6 * second {
				r.Tick()
			}
			is.Equal(reaches(path, c.goal), c.arrives)
			is.Equal(touched, c.touches)
		})
	}
}

func TestBotsPlanWithNewJumps(t *testing.T) {
	lifted := func(s *level.Sector) { s.Pad, s.Tag = &level.Vec{Y: 9}, "pad" } // It throws a bot 2 m up.
	motion := func(change func(*level.Motion)) func(*room.World, *room.Player) error {
		return func(w *room.World, p *room.Player) error {
			m := p.Motion()
			change(&m)
			return w.SetMotion(p, m)
		}
	}
	for name, c := range map[string]struct {
		level  *level.Level
		change func(*room.World, *room.Player) error
	}{
		"a pad that is raised": {row(t, at(0), at(0), lifted, at(3.5), at(3.5)), func(w *room.World, _ *room.Player) error {
			return w.MoveSector("pad", 1.5, 20, 10)
		}},
		"a higher jump": {row(t, at(0), at(0), at(0), at(3.5), at(3.5)), motion(func(m *level.Motion) { m.Jump = 12 })},
		"a longer leap": {row(t, at(0), at(0), at(-9), at(-9), at(0)), motion(func(m *level.Motion) { m.Run = 12 })},
	} {
		t.Run(name, func(t *testing.T) {
			is, steps, goal := is.New(t), 0, level.Vec{X: 14, Z: 1.5}
			path := follow(t, c.level, bot.Config{Count: 1, Seed: 1, Steer: func(w *room.World, p *room.Player) bot.Order {
				if steps++; steps == 4*second {
					is.NoErr(c.change(w, p))
				}
				return bot.Order{Goto: &goal}
			}}, 10)[0]
			is.True(!reaches(path[:4*second], goal))
			is.True(reaches(path, goal))
			// Another room on the same map knows nothing of it.
			is.True(!slices.ContainsFunc(goTo(t, c.level, goal, 4), func(b proto.Body) bool { return b.X > 13 }))
		})
	}
}
