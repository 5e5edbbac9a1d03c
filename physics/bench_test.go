package physics_test

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

// halls is Hall 910 times over, in 10,010 sectors: only the size differs.
func halls(t testing.TB) *level.Level {
	var m level.Map
	for i := range 910 {
		x, z, hall := float64(i%26*37), float64(i/26*27), level.Hall().Map()
		for _, s := range hall.Sectors {
			for j, p := range s.Pts {
				s.Pts[j] = [2]float64{p[0] + x, p[1] + z}
			}
		}
		m.Sectors = append(m.Sectors, hall.Sectors...)
		m.Spawns = append(m.Spawns, level.Spawn{X: x + 4, Z: z + 4}, level.Spawn{X: x + 33, Z: z + 13})
	}
	l, err := level.Compile(m)
	is.New(t).NoErr(err)
	return l
}

// field is 100 by 100 sectors of 4 m with uneven floors and no inner wall, so
// no sight line ends early.
func field(t testing.TB) *level.Level {
	var m level.Map
	for i := range 10000 {
		x, z := float64(i%100*4), float64(i/100*4)
		pts := [][2]float64{{x, z}, {x + 4, z}, {x + 4, z + 4}, {x, z + 4}}
		m.Sectors = append(m.Sectors, level.Sector{Pts: pts, Floor: float64(i*i%7) / 16, Ceil: 4})
		if i%7 == 0 {
			m.Spawns = append(m.Spawns, level.Spawn{X: x + 2, Z: z + 2})
		}
	}
	l, err := level.Compile(m)
	is.New(t).NoErr(err)
	return l
}

type move struct {
	body proto.Body
	in   proto.Input
}

// play records 16 players who run and jump from random spawns, tick by tick.
func play(l *level.Level) []move {
	r, spawns := rand.New(rand.NewPCG(1, 2)), l.Spawns()
	var players [16]move
	var moves []move
	for i := range players {
		players[i].body = physics.Spawn(l, spawns[r.IntN(len(spawns))])
	}
	for tick := range 3600 + 512 {
		for i := range players {
			p := &players[i]
			if p.in = wander(r, p.in); tick >= 3600 { // a minute spreads them out
				moves = append(moves, *p)
			}
			p.body = physics.Step(l, p.body, p.in)
		}
	}
	return moves
}

type contender struct {
	name string
	run  func()
}

// compare runs the contenders in turn, and reports each one's median time for
// an operation, and its ratio to the first's.
func compare(b *testing.B, operations int, all ...contender) {
	times := make([][]time.Duration, len(all))
	for b.Loop() {
		for i, c := range all {
			start := time.Now()
			c.run()
			times[i] = append(times[i], time.Since(start))
		}
	}
	median := func(i int) float64 {
		slices.Sort(times[i])
		return float64(times[i][len(times[i])/2]) / float64(operations)
	}
	b.ReportMetric(0, "ns/op")
	for i, c := range all {
		b.ReportMetric(median(i), c.name+"-ns")
		if i > 0 {
			b.ReportMetric(median(i)/median(0), c.name+"/"+all[0].name)
		}
	}
}

func stepping(name string, l *level.Level) contender {
	moves := play(l)
	return contender{name, func() {
		for _, m := range moves {
			physics.Step(l, m.body, m.in)
		}
	}}
}

func BenchmarkStepAgainstScan(b *testing.B) {
	s, moves := newScan(level.Hall()), play(level.Hall())
	compare(b, len(moves), contender{"scan", func() {
		for _, m := range moves {
			s.step(m.body, m.in)
		}
	}}, stepping("index", level.Hall()))
}

// BenchmarkMoveAgainstStep includes Operate, which only the works give anything to do.
func BenchmarkMoveAgainstStep(b *testing.B) {
	levels := testLevels(b)
	for name, l := range map[string]*level.Level{"hall": level.Hall(), "arena": levels["arena"], "works": works(b)} {
		b.Run(name, func(b *testing.B) {
			moves, motion := play(l), l.Motion()
			moving := func(name string, operate bool) contender {
				return contender{name, func() {
					movers := new(level.Movers)
					live := l.With(movers)
					for i, m := range moves {
						s, _ := physics.Move(live, physics.State{Body: m.body, Motion: motion, Tick: int64(i / 16)}, m.in, nil)
						if operate {
							physics.Operate(live, movers, s)
						}
					}
				}}
			}
			compare(b, len(moves), stepping("step", l), moving("move", false), moving("operate", true))
		})
	}
}

func BenchmarkStepAtScale(b *testing.B) {
	compare(b, len(play(level.Hall())), stepping("hall", level.Hall()), stepping("halls", halls(b)), stepping("field", field(b)))
}

// sighting looks 20 m ahead of the players, within a few degrees of level.
func sighting(name string, l *level.Level) contender {
	var lines [][2]level.Vec
	for _, m := range play(l) {
		p, d := physics.Eye(m.body), physics.Facing(m.in.Yaw, m.in.Pitch/30)
		lines = append(lines, [2]level.Vec{p, vec(p.X+20*d.X, p.Y+20*d.Y, p.Z+20*d.Z)})
	}
	return contender{name, func() {
		for _, line := range lines {
			l.Blocked(line[0], line[1])
		}
	}}
}

func BenchmarkSightAtScale(b *testing.B) {
	compare(b, len(play(level.Hall())), sighting("hall", level.Hall()), sighting("halls", halls(b)), sighting("field", field(b)))
}
