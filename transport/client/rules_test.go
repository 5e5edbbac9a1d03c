package client_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/physics/kit"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/rewind"
	"github.com/tinyfps/tinyfps/transport/client"
	"github.com/tinyfps/tinyfps/transport/web/test/testdata/rules"
)

// A tally counts events by name.
type tally map[string]int

func (n tally) add(v client.View, id int) {
	for _, e := range v.Emitted {
		if e.Player == id {
			n[e.Name]++
		}
	}
}

func emits(v client.View, name string) bool {
	return slices.ContainsFunc(v.Emitted, func(e physics.Event) bool { return e.Name == name })
}

// nextFrame holds keys for one frame of a 60 Hz screen, which is a little over a step.
func (s *scene) nextFrame(a *actor, keys proto.Keys) client.View {
	time.Sleep(proto.TickDuration + time.Millisecond)
	v, err := a.Update(keys)
	s.is.NoErr(err)
	a.keys, a.View = keys, v
	return v
}

func TestRulesShowInTheNextFrame(t *testing.T) {
	atEachLag(t, room.Config{Rules: rules.Rules}, func(t *testing.T, s *scene) {
		ann := s.enter(client.Config{Rules: rules.Rules})
		gear := func() rules.Gear { return rules.Rules.Read(ann.Gear) }
		hold := func(keys proto.Keys, d time.Duration) {
			ann.keys = keys
			s.run(d, nil)
		}

		s.is.True(s.nextFrame(ann, rules.Crouch).Self.Shape.Eye() < physics.EyeHeight)
		hold(rules.Crouch, 300*time.Millisecond)
		s.is.Equal(s.onHost(ann).Shape, proto.NewShape(0.4, 1.1, 0.9))
		hold(0, 300*time.Millisecond)

		x := ann.Self.X
		s.is.True(emits(s.nextFrame(ann, rules.Dash), kit.Dashed) && ann.Self.X > x)
		hold(0, 500*time.Millisecond)
		s.is.True(ann.Self.X > x+2.5)

		hold(proto.Jump, 100*time.Millisecond)
		hold(0, 300*time.Millisecond)
		s.is.True(ann.Self.VY < 0)
		s.is.True(emits(s.nextFrame(ann, proto.Jump), kit.AirJumped) && ann.Self.VY > 6)

		s.is.True(emits(s.nextFrame(ann, rules.Fire), kit.Fired) && gear().Arms.Loaded[0] == 11)
		hold(rules.Fire, 450*time.Millisecond)
		s.is.True(emits(s.nextFrame(ann, rules.Reload), kit.Reloading) && gear().Arms.Reloading > 0)
		hold(0, time.Second)
		s.is.Equal(gear().Arms.Loaded[0], uint16(12))
		s.is.Equal(ann.Corrections, 0)
	})
}

func TestAGrapplingHookIsPredicted(t *testing.T) {
	atEachLag(t, room.Config{Rules: rules.Rules}, func(t *testing.T, s *scene) {
		ann := s.enter(client.Config{Rules: rules.Rules})
		ann.Turn(0, 0.25)
		ann.keys = rules.Hook
		s.run(2*time.Second, nil)
		s.is.True(ann.Self.X > 12 && ann.Self.Y > 2.5) // She hangs under the ceiling.
		ann.keys = 0
		s.run(time.Second, nil)
		s.is.True(ann.Self.Ground)
		s.is.Equal(ann.Corrections, 0)
	})
}

// Ann mashes all her buttons among doors, lifts and pads.
func TestEachEventComesOnceEverywhere(t *testing.T) {
	var onHost tally
	hooks := room.Hooks{Event: func(_ *room.World, _ *room.Player, e physics.Event, _ proto.Aim) { onHost[e.Name]++ }}
	atEachLag(t, room.Config{Level: works(t), Rules: rules.Rules, Hooks: hooks}, func(t *testing.T, s *scene) {
		onHost = tally{}
		ann, bob := s.enter(client.Config{Rules: rules.Rules}), s.enter(client.Config{Watch: true})
		own, seen, rng := tally{}, tally{}, rand.New(rand.NewPCG(1, 2))
		count := func() {
			own.add(ann.View, ann.Roster.You)
			seen.add(bob.View, ann.Roster.You)
		}
		for range 100 {
			ann.keys = proto.Keys(rng.Uint32()) & (rules.Crash - 1)
			ann.Turn(rng.Float64()*2-1, rng.Float64()*0.4-0.2-ann.Self.Pitch/4)
			ann.Stick(rng.Float64()*2-1, rng.Float64()*2-1)
			s.run(time.Duration(rng.IntN(300))*time.Millisecond, count)
		}
		ann.keys = 0
		s.run(3*time.Second, count)
		s.do(ann, func(*room.World, *room.Player) error {
			s.is.True(len(onHost) >= 6)
			s.is.Equal(own, onHost)
			s.is.Equal(seen, onHost)
			return nil
		})
		s.is.Equal(ann.Corrections, 0)
	})
}

func TestOthersGetAnEventAsTheyDrawItsStep(t *testing.T) {
	var from []level.Vec
	hooks := room.Hooks{Event: func(_ *room.World, _ *room.Player, e physics.Event, _ proto.Aim) { from = append(from, e.From) }}
	atEachLag(t, room.Config{Level: openField(t), Rules: rules.Rules, StockRate: true, Hooks: hooks}, func(t *testing.T, s *scene) {
		from = nil
		ann, bob := s.enter(client.Config{Rules: rules.Rules}), s.enter(client.Config{})
		var drawn []physics.Event
		ann.keys = proto.Forward
		s.run(time.Second, nil)
		ann.keys |= rules.Fire
		s.run(time.Second, func() { drawn = append(drawn, bob.Emitted...) })
		s.do(ann, func(*room.World, *room.Player) error {
			s.is.True(len(drawn) >= 6)
			for i, e := range drawn {
				s.is.True(e.From.Distance(from[i]) < 0.2) // the step itself, and a frame
			}
			return nil
		})
	})
}

// One client predicts an event a step early, one a step late, and one not at all.
func TestAnEventThatIsMispredictedComesOnce(t *testing.T) {
	type gear struct{ Steps uint8 }
	after := func(steps uint8) physics.Rules[gear] {
		return physics.Rules[gear]{Step: func(s *physics.Stepper, g *gear, in proto.Input) {
			if g.Steps++; !in.Held(proto.Button) {
				g.Steps = 0
			} else if g.Steps == steps {
				s.Emit("ready")
			}
			s.Move(in)
		}}
	}
	atEachLag(t, room.Config{Rules: after(20)}, func(t *testing.T, s *scene) {
		for _, cfg := range []client.Config{{Rules: after(19)}, {Rules: after(21)}, {}} {
			ann, own := s.enter(cfg), tally{}
			for range 3 {
				for _, ann.keys = range []proto.Keys{proto.Button, 0} {
					s.run(500*time.Millisecond, func() { own.add(ann.View, ann.Roster.You) })
				}
			}
			s.is.Equal(own, tally{"ready": 3})
		}
	})
}

func TestAStickWalksSlowlyInAnyDirection(t *testing.T) {
	atEachLag(t, room.Config{Level: openField(t)}, func(t *testing.T, s *scene) {
		ann := s.enter(client.Config{})
		ann.Stick(0.4, 0.2)
		s.run(2*time.Second, nil)
		ann.Stick(0, 0)
		s.run(time.Second, nil)
		at := s.onHost(ann)
		s.is.True(math.Abs(at.X-2.4) < 0.1 && math.Abs(at.Z+4.8) < 0.1)
		s.is.Equal(ann.Corrections, 0)
	})
}

func TestOtherRulesAreRefusedAndAPanicIsAnError(t *testing.T) {
	atEachLag(t, room.Config{Rules: rules.Rules}, func(t *testing.T, s *scene) {
		other := physics.Rules[struct{ Fuel int }]{Step: func(*physics.Stepper, *struct{ Fuel int }, proto.Input) {}}
		_, err := play(s.dial(client.Config{Rules: other}), 0, time.Second)
		s.is.True(errors.Is(err, client.ErrRules))

		_, err = play(s.dial(client.Config{Rules: rules.Rules}), rules.Crash, time.Second)
		s.is.True(strings.Contains(err.Error(), "the rules broke (rules.go:"))
	})
}

// Both strafe at full speed, 10 m apart, and the target crouches and stands up at random.
func TestHeadshots(t *testing.T) {
	type gear struct{}
	const fire, crouch = proto.Button, proto.Button << 1
	game := physics.Rules[gear]{Step: func(s *physics.Stepper, _ *gear, in proto.Input) {
		if in.Pressed(fire) {
			s.Emit("fire")
		}
		kit.Crouch{Button: crouch, Pace: 1}.Step(s, in)
		s.Move(in)
	}}
	synctest.Test(t, func(t *testing.T) {
		var history rewind.History
		var shots, hits, heads int
		s := &scene{is: is.New(t), trip: 150 * time.Millisecond}
		s.network = newNetwork(t, newHub(t, room.Config{Level: openField(t), Rules: game, StockRate: true, Hooks: room.Hooks{
			Join: func(w *room.World, _ *room.Player) error { s.room.Store(w.Room()); return nil },
			Tick: history.Record,
			Event: func(w *room.World, p *room.Player, _ physics.Event, aim proto.Aim) {
				shot, _ := history.Shoot(w, p, aim, nil)
				if shots++; shot.Hit != nil {
					if hits++; shot.Zone == physics.Head {
						heads++
					}
				}
			},
		}}))
		s.delay, s.jitter = s.trip/2, 7*time.Millisecond
		ann, bob, rng := s.enter(client.Config{Rules: game}), s.enter(client.Config{Rules: game}), rand.New(rand.NewPCG(3, 4))
		s.do(bob, func(w *room.World, p *room.Player) error { return w.Teleport(p, level.Spawn{Z: -10}) })

		strafe := func(a *actor) proto.Keys {
			if a.Self.X > rng.Float64()*6-3 {
				return proto.Left
			}
			return proto.Right
		}
		// volley fires 300 shots at a height on the target as it is drawn, whenever ready allows.
		volley := func(height func(proto.Shape) float64, ready func(proto.Shape) bool) (_, _, _ int) {
			for fired := 0; fired < 300; {
				ann.keys, bob.keys = strafe(ann), strafe(bob)|crouch*proto.Keys(rng.IntN(2))
				s.run(time.Duration(40+rng.IntN(200))*time.Millisecond, nil)
				if target := ann.Others[0]; ready(target.Shape) {
					way := level.Vec{X: target.X, Y: target.Y + height(target.Shape), Z: target.Z}.Sub(physics.Eye(ann.Self))
					ann.Turn(math.Atan2(-way.X, -way.Z)-ann.Self.Yaw, math.Atan2(way.Y, math.Hypot(way.X, way.Z))-ann.Self.Pitch)
					fired++
					s.nextFrame(ann, ann.keys|fire)
				}
			}
			ann.keys = 0
			s.run(time.Second, nil)
			var counts [3]int
			s.do(ann, func(*room.World, *room.Player) error {
				counts, shots, hits, heads = [3]int{shots, hits, heads}, 0, 0, 0
				return nil
			})
			t.Logf("%d shots, %d hits, %d of them on the head", counts[0], counts[1], counts[2])
			return counts[0], counts[1], counts[2]
		}
		s.run(time.Second, nil)
		fired, _, onHead := volley(proto.Shape.Eye, func(proto.Shape) bool { return true })
		s.is.Equal([]int{fired, onHead}, []int{300, 300})
		fired, onAny, _ := volley(func(b proto.Shape) float64 { return b.Height() + 0.08 }, func(b proto.Shape) bool { return b.Height() == 1.1 })
		s.is.Equal([]int{fired, onAny}, []int{300, 0})
	})
}
