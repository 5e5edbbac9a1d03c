package bot_test

import (
	"slices"
	"testing"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/bot"
)

// row lays squares of 3 m along x, each changed by its function.
func row(t testing.TB, changes ...func(*level.Sector)) *level.Level {
	var sectors []level.Sector
	for i, change := range changes {
		s := square(3*float64(i), 0, 3, 0)
		s.Ceil = 20
		change(&s)
		sectors = append(sectors, s)
	}
	return compile(t, level.Spawn{X: 1, Z: 1.5}, sectors...)
}

func at(floor float64) func(*level.Sector) { return func(s *level.Sector) { s.Floor = floor } }

func lift(rest, to float64) func(*level.Sector) {
	return func(s *level.Sector) { s.Floor, s.Lift = rest, &level.Lift{To: to} }
}

func pad(x, y float64) func(*level.Sector) {
	return func(s *level.Sector) { s.Pad = &level.Vec{X: x, Y: y} }
}

func door(s *level.Sector) { s.Ceil, s.Tag, s.Door = 3, "gate", &level.Door{Speed: 1} }

func reaches(path []proto.Body, to level.Vec) bool {
	return slices.ContainsFunc(path, func(b proto.Body) bool { return b.Ground && apart(b, proto.Body{X: to.X, Z: to.Z}) < 0.5 })
}

func TestBotsUseWhatAMapHas(t *testing.T) {
	teleporter := func(s *level.Sector) { s.Teleport = &level.Spawn{X: 10, Z: 1} }
	for name, l := range map[string]*level.Level{
		"a slow door":               row(t, at(0), at(0), door, at(0), at(0)),
		"a lift that rests below":   row(t, at(0), at(0), lift(0, 6), at(6), at(6)),
		"a lift that rests above":   row(t, at(0), at(0), lift(6, 0), at(6), at(6)),
		"two lifts":                 row(t, at(0), lift(4, 0), at(4), lift(4, 9), at(9)),
		"a pad over a pit":          row(t, at(0), pad(6, 13), at(-5), at(3), at(3)),
		"a pad that goes upward":    row(t, at(0), at(0), pad(0, 16), at(5), at(5)),
		"a gap to leap":             row(t, at(0), at(0), at(-9), at(0.5), at(0.5)),
		"a teleporter past a cliff": row(t, at(0), teleporter, at(9), at(0), at(0)),
	} {
		t.Run(name, func(t *testing.T) {
			goal := level.Vec{X: 14, Z: 1.5}
			for _, path := range follow(t, l, bot.Config{Count: 3, Seed: 1, Steer: always(bot.Order{Goto: &goal})}, 20) {
				is.New(t).True(reaches(path, goal))
			}
		})
	}
}

// ring is four squares round a pillar. From the spawn, the goal is through the
// second of them, or else the long way round.
func ring(t testing.TB, change func(*level.Sector)) (l *level.Level, goal level.Vec) {
	var sectors []level.Sector
	for _, corner := range [][2]float64{{0, 0}, {3, 0}, {6, 0}, {6, 3}, {6, 6}, {3, 6}, {0, 6}, {0, 3}} {
		sectors = append(sectors, square(corner[0], corner[1], 3, 0))
	}
	change(&sectors[1])
	return compile(t, level.Spawn{X: 1.5, Z: 1.5}, sectors...), level.Vec{X: 7.5, Z: 1.5}
}

func TestBotsGoRoundWhatStopsThem(t *testing.T) {
	for name, change := range map[string]func(*level.Sector){
		"a fence": func(s *level.Sector) {
			s.Marks = []level.Mark{{From: [2]float64{6, 0}, To: [2]float64{6, 3}, Block: true}}
		},
		"a locked door": func(s *level.Sector) { s.Door = &level.Door{Locked: true} },
		"a teleporter":  func(s *level.Sector) { s.Teleport = &level.Spawn{X: 1, Z: 1} },
	} {
		t.Run(name, func(t *testing.T) {
			l, goal := ring(t, change)
			path := follow(t, l, bot.Config{Count: 1, Seed: 1, Steer: always(bot.Order{Goto: &goal})}, 5)[0]
			is.New(t).True(reaches(path, goal))
		})
	}
}

func TestBotsFollowWhatAGameChanges(t *testing.T) {
	doored, goal := ring(t, door)
	ledge := row(t, at(0), at(0), at(4))
	for name, c := range map[string]struct {
		level  *level.Level
		change func(*room.World, *room.Player) error
	}{
		"a door locked on the way": {doored, func(w *room.World, _ *room.Player) error { return w.Lock("gate", true) }},
		"low gravity": {ledge, func(w *room.World, p *room.Player) error {
			m := p.Motion()
			m.Gravity = 5
			return w.SetMotion(p, m)
		}},
		"another level": {level.Hall(), func(w *room.World, _ *room.Player) error {
			w.SetLevel(doored)
			return nil
		}},
	} {
		t.Run(name, func(t *testing.T) {
			is, steps := is.New(t), 0
			path := follow(t, c.level, bot.Config{Count: 1, Seed: 1, Steer: func(w *room.World, p *room.Player) bot.Order {
				if steps++; steps == 5 {
					is.NoErr(c.change(w, p))
				}
				return bot.Order{Goto: &goal}
			}}, 10)[0]
			is.True(reaches(path, goal))
		})
	}
}

func TestSolidBotsPassEachOtherAndAPersonWhoStandsStill(t *testing.T) {
	is := is.New(t)
	l := row(t, at(0), at(0), door, at(0), at(0))
	ends, laps := [2]level.Vec{{X: 14, Z: 1.5}, {X: 1, Z: 1.5}}, map[int]int{}
	r := open(t, l, room.Hooks{Join: func(w *room.World, p *room.Player) error {
		w.SetSolid(p, true)
		return w.Teleport(p, level.Spawn{X: []float64{10.5, 1, 3, 5}[p.ID()], Z: 1.5})
	}}, bot.Config{Count: 3, Seed: 1, Steer: func(_ *room.World, p *room.Player) bot.Order {
		to := ends[(laps[p.ID()]+p.ID())%2]
		if apart(p.Body(), proto.Body{X: to.X, Z: to.Z}) < 1 {
			laps[p.ID()]++
		}
		return bot.Order{Goto: &to}
	}})
	for range 30 * second {
		r.Tick()
	}
	t.Log("laps:", laps)
	is.True(min(laps[1], laps[2], laps[3]) >= 9) // of the 15 that an empty corridor allows
}

func TestBotsSprintWhenTold(t *testing.T) {
	m := row(t, at(0), at(0), at(0), at(0), at(0)).Map()
	m.Motion = new(level.Hall().Motion())
	m.Motion.Sprint = 12
	l, err := level.Compile(m)
	is.New(t).NoErr(err)
	goal := level.Vec{X: 14, Z: 1.5}
	for _, sprint := range []bool{false, true} {
		path := follow(t, l, bot.Config{Count: 1, Seed: 1, Steer: always(bot.Order{Goto: &goal, Sprint: sprint})}, 2)[0]
		is.New(t).Equal(reaches(path, goal), sprint)
	}
}
