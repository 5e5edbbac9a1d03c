package sight_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/level/leveltest"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/physics/kit"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/sight"
	"github.com/tinyfps/tinyfps/transport/web/test/testdata/rules"
)

// moves are the buttons of the sample rules that move a player.
const moves = rules.Crouch | rules.Dash | rules.Hook

var (
	// plainRules only run and jump.
	plainRules = physics.Rules[struct{}]{Step: func(s *physics.Stepper, _ *struct{}, in proto.Input) { s.Move(in) }}
	// kitRules are the sample's without its hook.
	kitRules = physics.Rules[rules.Gear]{Buttons: rules.Rules.Buttons, Step: func(s *physics.Stepper, g *rules.Gear, in proto.Input) {
		kit.Crouch{Button: rules.Crouch}.Step(s, in)
		kit.Dash{Button: rules.Dash}.Step(s, &g.Dash, in)
		kit.AirJumps{}.Step(s, &g.Jumps, in)
		s.Move(in)
	}}
	// giantRules make a player wide and tall while it holds a button.
	giantRules = physics.Rules[struct{}]{Step: func(s *physics.Stepper, _ *struct{}, in proto.Input) {
		if s.Reshape(proto.Shape{}); in.Held(rules.Crouch) {
			s.Reshape(proto.NewShape(1, 3.5, 3.3))
		}
		s.Move(in)
	}}
)

// A moment is a player's state and gear at some tick.
type moment struct {
	physics.State
	gear []byte
}

func momentOf(p *room.Player) moment { return moment{p.State(), p.AppendGear(nil)} }

// A seer plays out what a player might do next.
type seer struct {
	rules *physics.Runner
	rng   *rand.Rand
}

// futures returns where some random runs are after 150 and 300 ms. A run ends at a teleporter
// unless it is a viewer's, since others hear of that from the host.
func (s seer) futures(l *level.Level, from moment, isViewer bool) []proto.Body {
	bodies := []proto.Body{from.Body}
	for range 12 {
		state, gear := from.State, s.rules.NewGear()
		_ = gear.Read(from.gear)
		in := proto.Input{Keys: proto.Forward, Yaw: 2 * math.Pi * s.rng.Float64(), Pitch: 1.5 * float64(s.rng.IntN(2)) * s.rng.Float64()}
		for step := range 18 {
			if step == 0 || s.rng.IntN(4) == 0 {
				in.Keys = proto.Forward | proto.Keys(s.rng.Uint32())&(moves|proto.Jump)
			}
			next, outcome, _, _ := s.rules.Step(l, state, gear, in, nil)
			if state = next; outcome.Teleported && !isViewer {
				break
			}
			if step%9 == 8 {
				bodies = append(bodies, state.Body)
			}
		}
	}
	return bodies
}

// eachGame runs a test on maps with slopes and slabs, and with rules.
func eachGame(t *testing.T, test func(*testing.T, *level.Level, physics.AnyRules, seer)) {
	for seed := range uint64(*longer) {
		for name, game := range map[string]struct {
			level *level.Level
			rules physics.AnyRules
		}{
			"shaped":    {compile(t, leveltest.Shaped(rand.New(rand.NewPCG(seed, 7)), 0)), nil},
			"tower":     {tower(t, seed), nil},
			"hills":     {hills(t, seed), nil},
			"furnished": {furnished(t, seed), nil},
			"kit":       {warren(t, seed, 3, 0.3), kitRules},
			"hook":      {tower(t, seed), rules.Rules},
			"giant":     {warren(t, seed, 4, 0.2), giantRules},
		} {
			t.Run(fmt.Sprint(name, "/", seed), func(t *testing.T) {
				played := game.rules
				if played == nil {
					played = plainRules
				}
				runner, err := played.Runner()
				is.New(t).NoErr(err)
				test(t, game.level, game.rules, seer{runner, rand.New(rand.NewPCG(seed, 8))})
			})
		}
	}
}

// playGame has a crowd play for some ticks, while the game puts players anywhere and moves sectors.
func playGame(t *testing.T, cfg room.Config, players, ticks int, rng *rand.Rand) {
	cfg.Hooks.Join = func(w *room.World, p *room.Player) error { scatter(w, p, rng); return nil }
	cfg.Hooks.Tick = func(w *room.World) {
		if scatter(w, w.Player(rng.IntN(30*players)), rng); w.Level().HasEffects() {
			meddle(w, rng)
		}
	}
	c := newCrowd(t, players, cfg, proto.Version)
	for i := range c.hands {
		c.hands[i].buttons, c.pitch = moves, 0.3
	}
	c.play(ticks)
	is.New(t).NoErr(c.room.Post(func(*room.World) {})) // No hook has panicked.
}

func TestTheHiddenCouldNotBeSeenAmongShapesOrByRules(t *testing.T) {
	checked := 0
	eachGame(t, func(t *testing.T, l *level.Level, game physics.AnyRules, s seer) {
		withAnyBudget(t, func(t *testing.T, filter *sight.Filter) {
			wasHidden := map[[2]*room.Player]bool{}
			visible := func(w *room.World, viewer, target *room.Player) bool {
				pair, hidden := [2]*room.Player{viewer, target}, !filter.Visible(w, viewer, target)
				// The filter is nearest to being wrong as a player vanishes.
				if hidden && (!wasHidden[pair] && s.rng.IntN(8) == 0 || s.rng.IntN(1000) == 0) {
					l := w.Level()
					if checked++; couldSee(l.AtTick(l.Tick()+9), s.futures(l, momentOf(viewer), true), s.futures(l, momentOf(target), false)) {
						t.Errorf("tick %d: %+v is hidden from %+v", w.Ticks(), target.State(), viewer.State())
					}
				}
				wasHidden[pair] = hidden
				return !hidden
			}
			playGame(t, room.Config{Level: l, Rules: game, Hooks: room.Hooks{Visible: visible}}, 12, 80*min(*longer, 2), s.rng)
		})
	})
	t.Logf("%d hidden pairs checked", checked)
	is.New(t).True(checked > 50)
}

// pointsOf returns some points that a thing could fill within 300 ms.
func pointsOf(l *level.Level, thing *room.Thing, rng *rand.Rand) (points []level.Vec) {
	for range 24 {
		way := level.Vec{}.Toward(level.Vec{X: rng.NormFloat64(), Y: rng.NormFloat64() / 2, Z: rng.NormFloat64()})
		sin, cos := math.Sincos(2 * math.Pi * rng.Float64())
		from := thing.At.Add(level.Vec{Y: thing.Height * rng.Float64()})
		moved := from.Add(way.Scale(0.3 * thing.Speed))
		at := moved.Add(level.Vec{X: cos, Z: sin}.Scale(thing.Radius))
		if !thing.Actor || isClear(l, from, moved) && isClear(l, moved, at) && !l.Blocked(thing.At.Add(level.Vec{Y: 0.001}), from) {
			points = append(points, at)
		}
	}
	return points
}

func TestHiddenThingsCouldNotBeSeen(t *testing.T) {
	checked := 0
	eachGame(t, func(t *testing.T, l *level.Level, game physics.AnyRules, s seer) {
		var filter sight.Filter
		things := strew(l, 60, s.rng)
		visible := func(w *room.World, viewer, target *room.Player) bool {
			if target.ID() != (viewer.ID()+1)%4 {
				return true
			}
			var eyes []proto.Body
			if s.rng.IntN(30) == 0 {
				eyes = s.futures(w.Level(), momentOf(viewer), true)
			}
			for i := range things {
				thing := &things[i]
				if viewer.ID() == 0 {
					wander(w.Level(), thing, s.rng)
				}
				if filter.Sees(w, viewer, thing) || eyes == nil || s.rng.IntN(4) > 0 {
					continue
				}
				checked++
				for _, at := range pointsOf(w.Level(), thing, s.rng) {
					if slices.ContainsFunc(eyes, func(b proto.Body) bool { return isClear(w.Level(), physics.Eye(b), at) }) {
						t.Fatalf("tick %d: %+v could be at %v, and is hidden from %+v", w.Ticks(), *thing, at, viewer.State())
					}
				}
			}
			return true
		}
		playGame(t, room.Config{Level: l, Rules: game, Hooks: room.Hooks{Visible: visible}}, 4, 50*min(*longer, 2), s.rng)
	})
	t.Logf("%d hidden things checked", checked)
	is.New(t).True(checked > 50)
}

// strew makes actors and entities of many sizes and speeds, all over a level.
func strew(l *level.Level, count int, rng *rand.Rand) (things []room.Thing) {
	for edges := l.Edges(); len(things) < count; {
		e, size := edges[rng.IntN(len(edges))], []float64{0, 0.4, 0.4, 2}[rng.IntN(4)]
		space := level.Vec{X: e.AX + 2*rng.NormFloat64(), Y: 6 * rng.Float64(), Z: e.AZ + 2*rng.NormFloat64()}
		if there := l.Locate(space); there.Sector >= 0 && there.Ceil > there.Floor {
			space.Y = there.Floor
			speed := []float64{0, 4, 4, 25}[rng.IntN(4)]
			things = append(things, room.Thing{Actor: rng.IntN(2) == 0, ID: len(things), At: space, Radius: size, Height: 0.1 + 3*size, Speed: speed})
		}
	}
	return things
}

// wander moves a thing as far as it goes between two snapshots, unless that leaves the map.
func wander(l *level.Level, thing *room.Thing, rng *rand.Rand) {
	sin, cos := math.Sincos(float64(thing.ID) + rng.NormFloat64())
	to := thing.At.Add(level.Vec{X: cos, Z: sin}.Scale(thing.Speed / 30))
	if there := l.Locate(to); there.Sector >= 0 {
		thing.At = level.Vec{X: to.X, Y: there.Floor, Z: to.Z}
	}
}
