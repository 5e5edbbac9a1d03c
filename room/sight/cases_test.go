package sight_test

import (
	"math/rand/v2"
	"testing"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/physics/kit"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/roomtest"
	"github.com/tinyfps/tinyfps/room/sight"
	"github.com/tinyfps/tinyfps/transport/web/test/testdata/rules"
)

// A scene is a room with sight, and players who stand still at some places. The first is the viewer.
type scene struct {
	is     *is.I
	room   *room.Room
	viewer *roomtest.Conn
}

func newScene(t *testing.T, cfg room.Config, places ...level.Spawn) scene {
	cfg.Hooks.Visible = new(sight.Filter).Visible
	cfg.Hooks.Join = func(w *room.World, p *room.Player) error { return w.Teleport(p, places[p.ID()]) }
	r, err := room.New(cfg)
	is.New(t).NoErr(err)
	s := scene{is.New(t), r, roomtest.Join(r, "viewer")}
	for range places[1:] {
		roomtest.Join(r, "target")
	}
	return s
}

// showsPlayer reports whether the viewer is told of a second player, some ticks from now.
func (s scene) showsPlayer(ticks int) bool {
	for range ticks {
		s.room.Tick()
	}
	return len(s.viewer.Snapshot().Players) == 2
}

func (s scene) shows(thing room.Thing) (seen bool) {
	s.is.NoErr(s.room.Post(func(w *room.World) { seen = w.Sees(w.Player(0), &thing) }))
	return seen
}

// row is sectors 4 m wide that follow each other along x, from 0 to each of some ends.
func row(t *testing.T, ends []float64, sectors ...level.Sector) *level.Level {
	m, x := level.Map{Sectors: sectors, Spawns: []level.Spawn{{X: 1, Z: 2}}}, 0.0
	for i, end := range ends {
		sectors[i].Pts, x = [][2]float64{{x, 0}, {end, 0}, {end, 4}, {x, 4}}, end
	}
	return compile(t, m)
}

func TestASlabHidesTheStoreyBeyondIt(t *testing.T) {
	is, deck := is.New(t), level.Slab{Top: 3, Bottom: 2.7}
	across := func(middle ...level.Slab) bool {
		end := level.Sector{Ceil: 6, Slabs: []level.Slab{deck}}
		l := row(t, []float64{8, 12, 20}, end, level.Sector{Ceil: 6, Slabs: middle}, end)
		low, high := level.Spawn{X: 2, Z: 2}, level.Spawn{X: 18, Y: 3, Z: 2}
		up, down := newScene(t, room.Config{Level: l}, low, high), newScene(t, room.Config{Level: l}, high, low)
		seen := up.showsPlayer(1)
		is.Equal(down.showsPlayer(1), seen)
		is.Equal(up.shows(room.Thing{Actor: true, At: level.Vec{X: 18, Y: 3, Z: 2}, Radius: 0.4, Height: 1.8, Speed: 4}), seen)
		is.Equal(down.shows(room.Thing{At: level.Vec{X: 2, Z: 2}, Radius: 0.3, Height: 0.6}), seen)
		is.True(!newScene(t, room.Config{Level: l}, low, level.Spawn{X: 2, Y: 3, Z: 2}).showsPlayer(1)) // right overhead
		is.True(newScene(t, room.Config{Level: l}, low, level.Spawn{X: 18, Z: 2}).showsPlayer(1))       // on the same storey
		return seen
	}
	is.True(!across(deck))
	is.True(!across(level.Slab{Top: 3, Bottom: 2.7, Alpha: 1}))
	is.True(across())                                             // a stairwell
	is.True(across(level.Slab{Top: 3, Bottom: 2.7, Alpha: 0.99})) // glass
	is.True(across(level.Slab{Top: 3, Bottom: 2.7, Alpha: 0.001}))
	is.True(across(level.Slab{Top: 3, Bottom: 2.7, Kind: level.Grating}))
	is.True(across(level.Slab{Top: 3, Bottom: 2.7, Kind: level.Water}))
	is.True(across(level.Slab{Top: 3, Bottom: 2.7, Lift: &level.Lift{To: 0.3}}))
}

func TestWhatLiftsAPlayerToSeeOverAWall(t *testing.T) {
	over := func(game physics.AnyRules, near level.Sector) bool {
		near.Ceil = 12
		l := row(t, []float64{10, 11, 21}, near, level.Sector{Floor: 3.2, Ceil: 12}, level.Sector{Ceil: 12})
		return newScene(t, room.Config{Level: l, Rules: game}, level.Spawn{X: 4, Z: 2}, level.Spawn{X: 17, Z: 2}).showsPlayer(1)
	}
	is := is.New(t)
	is.True(!over(nil, level.Sector{}))
	is.True(!over(plainRules, level.Sector{}))
	is.True(over(kitRules, level.Sector{})) // a double jump
	is.True(over(giantRules, level.Sector{}))
	is.True(over(nil, level.Sector{Gravity: 0.3}))
	is.True(over(nil, level.Sector{FloorSlope: level.Slope{X: 4, DX: 0.3}}))
	is.True(!over(nil, level.Sector{FloorSlope: level.Slope{X: 4, DX: 0.05}}))
	is.True(over(nil, level.Sector{Slabs: []level.Slab{{Top: 1, Kind: level.Grating, Pts: [][2]float64{{5, 0}, {6, 0}, {6, 4}, {5, 4}}}}}))
}

func TestADashIsAllowedForBeforeItsFirstUse(t *testing.T) {
	type gear struct {
		Has   bool
		Level uint8
		Wait  kit.Timer
	}
	dashIf := func(able func(*gear) bool) physics.AnyRules {
		return physics.Rules[gear]{Buttons: rules.Rules.Buttons, Step: func(s *physics.Stepper, g *gear, in proto.Input) {
			if able(g) {
				kit.Dash{Button: rules.Dash}.Step(s, &g.Wait, in)
			}
			s.Move(in)
		}}
	}
	// Neither could run to its end of the corridor in time.
	corner := func(game physics.AnyRules) scene {
		return newScene(t, room.Config{Rules: game}, level.Spawn{X: 15.5, Z: 2}, level.Spawn{X: 20.5, Z: 2})
	}
	is := is.New(t)
	is.True(corner(dashIf(func(*gear) bool { return true })).showsPlayer(1))
	is.True(corner(dashIf(func(g *gear) bool { return g.Has })).showsPlayer(1)) // A pickup might set that.

	s := corner(dashIf(func(g *gear) bool { return g.Level == 7 }))
	is.True(!s.showsPlayer(10))
	is.NoErr(s.room.Post(func(w *room.World) { room.Gear[gear](w.Player(0)).Level = 7 }))
	is.True(s.showsPlayer(60))
}

func TestThingsAreHiddenUnlessTheGameSaysOtherwise(t *testing.T) {
	is, place := is.New(t), level.Spawn{X: 15.5, Z: 1}
	behind := room.Thing{Kind: "flag", At: level.Vec{X: 20.5, Z: 1}, Radius: 0.4, Height: 1}
	with := func(change func(*room.Thing)) room.Thing { thing := behind; change(&thing); return thing }

	// Two rooms have a wall between them.
	l := row(t, []float64{17, 19, 30}, level.Sector{Ceil: 4}, level.Sector{Floor: 5, Ceil: 9}, level.Sector{Ceil: 4})
	alone := newScene(t, room.Config{Level: l}, place)
	is.True(!alone.shows(behind))
	is.True(alone.shows(with(func(t *room.Thing) { t.At.X = 10 })))
	is.True(alone.shows(with(func(t *room.Thing) { t.Radius = 5 })))
	is.True(alone.shows(with(func(t *room.Thing) { t.At.X = -100 }))) // outside the map
	is.True(!alone.shows(with(func(t *room.Thing) { t.ID, t.Actor, t.Speed = 1, true, 16 })))
	is.True(alone.shows(with(func(t *room.Thing) { t.ID, t.Speed = 2, 16 }))) // It may pass through the wall.

	flags := room.Hooks{Sees: func(_ *room.World, _ *room.Player, t *room.Thing) bool { return t.Kind == "flag" }}
	is.True(newScene(t, room.Config{Level: l, Hooks: flags}, place).shows(behind))
}

// BenchmarkThings plays two ticks of 8 players who are each asked about many moving actors.
func BenchmarkThings(b *testing.B) {
	const players = 8
	l, rng := benchmarkMap(b), rand.New(rand.NewPCG(6, 6))
	var filter sight.Filter
	var asked, hidden float64
	things := strew(l, *thingCount, rng)
	for i := range things {
		things[i].Actor, things[i].Radius, things[i].Height, things[i].Speed = true, 0.4, 1.8, 4
	}
	// They go back and forth along a path that is laid beforehand.
	var path [32][]room.Thing
	for step := range path {
		for i := range things {
			wander(l, &things[i], rng)
		}
		path[step] = append(path[step], things...)
	}
	c := newCrowd(b, players, room.Config{Level: l, Hooks: room.Hooks{
		Join: func(w *room.World, p *room.Player) error { scatter(w, p, rng); return nil },
		Tick: func(w *room.World) {
			if w.Ticks()%2 != 0 {
				return
			}
			step := int(w.Ticks()/2) % (2 * len(path))
			things := path[min(step, 2*len(path)-1-step)]
			for p := range w.Players() {
				for i := range things {
					if asked++; !filter.Sees(w, p, &things[i]) {
						hidden++
					}
				}
			}
		},
	}}, proto.Version)
	for b.Loop() {
		c.play(2)
	}
	b.ReportMetric(float64(b.Elapsed())/asked, "ns/question")
	b.ReportMetric(100*hidden/asked, "%hidden")
}

// BenchmarkLearningRules is a new room up to its first snapshot.
func BenchmarkLearningRules(b *testing.B) {
	for b.Loop() {
		newCrowd(b, 2, room.Config{Rules: rules.Rules, Hooks: room.Hooks{Visible: new(sight.Filter).Visible}}, proto.Version).play(1)
	}
}
