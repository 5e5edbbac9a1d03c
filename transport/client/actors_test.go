package client_test

import (
	"cmp"
	"math"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/interp"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/bot"
	"github.com/tinyfps/tinyfps/room/rewind"
	"github.com/tinyfps/tinyfps/transport/client"
	"github.com/tinyfps/tinyfps/transport/web/test/testdata/rules"
)

// atLag runs a test on fake time, at one round trip with a little jitter.
func atLag(t *testing.T, trip time.Duration, cfg room.Config, test func(*scene)) {
	synctest.Test(t, func(t *testing.T) {
		s := &scene{is: is.New(t), trip: trip}
		cfg.Hooks.Join = func(w *room.World, _ *room.Player) error {
			s.room.Store(w.Room())
			return nil
		}
		s.network = newNetwork(t, newHub(t, cfg))
		s.delay, s.jitter = trip/2, 3*time.Millisecond
		test(s)
	})
}

// spawnAround adds solid monsters on a spiral from 3 m to some distance around the origin.
func (s *scene) spawnAround(a *actor, monsters int, distance float64) {
	s.do(a, func(w *room.World, _ *room.Player) (err error) {
		for i := 0; i < monsters && err == nil; i++ {
			sin, cos := math.Sincos(2.4 * float64(i))
			out := 3 + (distance-3)*math.Sqrt(float64(i)/float64(monsters))
			_, err = w.Spawn(room.ActorConfig{Kind: "imp", At: level.Vec{X: out * sin, Z: out * cos}, Solid: true})
		}
		return err
	})
}

// circle has every actor go round the origin at 4 m/s, every other one the other way.
func circle(w *room.World) {
	for a := range w.Actors() {
		b := a.Body()
		_ = a.SetIntent(room.Intent{Velocity: level.Vec{X: -b.Z, Z: b.X}.Scale(float64(a.ID()%2*8-4) / math.Hypot(b.X, b.Z))})
	}
}

// shove walks a player to and fro, and returns the metres that it went with a body at its side.
func (s *scene) shove(a *actor, d time.Duration) (metres float64) {
	start := time.Now()
	a.keys = proto.Forward
	s.run(d, func() {
		a.face(2.5 * math.Floor(time.Since(start).Seconds()))
		if slices.ContainsFunc(a.Actors, func(o interp.Actor) bool { return apart(o.Body, a.Self) < 1 }) ||
			slices.ContainsFunc(a.Others, func(o interp.Drawn) bool { return apart(o.Body, a.Self) < 1 }) {
			metres += apart(a.Self, a.before.Self)
		}
	})
	return metres
}

func TestWalkingThroughACrowdCostsNoCorrection(t *testing.T) {
	chase := func(w *room.World) {
		for a := range w.Actors() {
			// Each backs off half of the time, or they would soon pin the player.
			speed := []float64{4, -4}[(int(w.Ticks())+7*a.ID())/45%2]
			way := physics.Feet(w.Player(0).Body()).Sub(physics.Feet(a.Body()))
			_ = a.SetIntent(room.Intent{Velocity: way.Scale(speed / way.Distance(level.Vec{}))})
		}
	}
	toAnn := func(w *room.World, _ *room.Player) bot.Order {
		return bot.Order{Goto: new(physics.Feet(w.Player(0).Body()))}
	}
	for name, c := range map[string]struct {
		monsters int
		cfg      room.Config
	}{
		"monsters": {100, room.Config{Hooks: room.Hooks{Tick: chase}}},
		"bots":     {0, room.Config{Solid: true, Hooks: bot.Fill(room.Hooks{}, bot.Config{Count: 12, Seed: 1, Steer: toAnn})}},
	} {
		c.cfg.Level = openField(t)
		atLag(t, 100*time.Millisecond, c.cfg, func(s *scene) {
			ann := s.enter(client.Config{})
			s.spawnAround(ann, c.monsters, 12)
			metres := s.shove(ann, 10*time.Second)
			t.Logf("%s: %d corrections in 10 s, and %.0f m with a body at hand", name, ann.Corrections, metres)
			s.is.True(metres > 10 && ann.Corrections <= 2)
		})
	}
}

func TestShotsHitAMonsterAsItIsDrawn(t *testing.T) {
	var history rewind.History
	hits := 0
	type shot struct {
		proto.Aim
		ID   int
		Zone physics.Zone
	}
	hooks := room.Hooks{
		Tick: func(w *room.World) { circle(w); history.Record(w) },
		Message: func(w *room.World, p *room.Player, m proto.Message) {
			var want shot
			if m.Decode(&want) != nil {
				return
			}
			if got, _ := history.Shoot(w, p, want.Aim, nil); got.Actor != nil && got.Actor.ID() == want.ID && got.Zone == want.Zone {
				hits++
			}
		},
	}
	atLag(t, 150*time.Millisecond, room.Config{Level: openField(t), Hooks: hooks}, func(s *scene) {
		ann := s.enter(client.Config{})
		s.spawnAround(ann, 100, 60)
		s.run(time.Second, nil)
		for n := range 300 {
			s.run(20*time.Millisecond, nil)
			// It aims 2 cm inside one monster's side, and expects to hit the first that is drawn on that line.
			v, target := ann.View, ann.Actors[n%100]
			eye := physics.Eye(v.Self)
			dx, dz := target.X-eye.X, target.Z-eye.Z
			v.Self.Yaw = math.Atan2(-dx, -dz) + float64(n%3-1)*math.Asin(0.38/math.Hypot(dx, dz))
			v.Self.Pitch = math.Atan2([]float64{0.3, 1, 1.7, 1}[n%4]-eye.Y, math.Hypot(dx, dz))
			dir := physics.Facing(v.Self.Yaw, v.Self.Pitch)
			distance := func(a interp.Actor) float64 {
				if d, ok := physics.Hit(eye, dir, a.Body); ok {
					return d
				}
				return math.Inf(1)
			}
			first := slices.MinFunc(v.Actors, func(a, b interp.Actor) int { return cmp.Compare(distance(a), distance(b)) })
			s.is.NoErr(ann.Send("fire", shot{v.Aim(), first.ID, physics.ZoneOf(eye, dir, first.Body)}))
		}
		s.run(2*s.trip, nil)
		s.do(ann, func(*room.World, *room.Player) error { return nil })
		s.is.Equal(hits, 300)
	})
}

func TestMonstersAreDrawnEvenlyAtAnyDistance(t *testing.T) {
	atLag(t, 100*time.Millisecond, room.Config{Level: openField(t), StockRate: true, Hooks: room.Hooks{Tick: circle}}, func(s *scene) {
		ann := s.enter(client.Config{})
		s.spawnAround(ann, 600, 80)
		s.do(ann, func(w *room.World, _ *room.Player) error {
			for a := range w.Actors() {
				a.SetSolid(false) // so that each keeps its speed
			}
			return nil
		})
		s.run(2*time.Second, nil)
		slowest, fastest, longest := math.Inf(1), 0.0, 0
		s.run(2*time.Second, func() {
			for i, a := range ann.Actors {
				speed := apart(a.Body, ann.before.Actors[i].Body) / screenFrame.Seconds()
				slowest, fastest, longest = min(slowest, speed), max(fastest, speed), max(longest, proto.Diff(a.To, a.From))
			}
		})
		t.Logf("4 m/s is drawn as %.1f to %.1f, with up to %d ticks between updates", slowest, fastest, longest)
		s.is.True(slowest > 2.8 && fastest < 5.6 && longest >= 20)
	})
}

func TestActorsKeepTheirFeetOnRampsAndLifts(t *testing.T) {
	heights, err := level.Load("../../level/testdata/heights.json")
	is.New(t).NoErr(err)
	for _, c := range []struct {
		level *level.Level
		at    level.Vec
		speed float64
	}{{heights, level.Vec{X: -2, Z: 2}, 6}, {works(t), level.Vec{X: 26, Z: 5}, 0}} {
		atLag(t, 100*time.Millisecond, room.Config{Level: c.level}, func(s *scene) {
			ann := s.enter(client.Config{})
			s.do(ann, func(w *room.World, _ *room.Player) error {
				a, err := w.Spawn(room.ActorConfig{Kind: "imp", At: c.at})
				if err != nil {
					return err
				}
				return a.SetIntent(room.Intent{Velocity: level.Vec{X: c.speed}})
			})
			var gap, top float64
			s.run(2500*time.Millisecond, func() {
				for _, a := range ann.Actors {
					gap, top = max(gap, math.Abs(a.Y-ann.Live.Locate(physics.Feet(a.Body)).Floor)), max(top, a.Y)
				}
			})
			t.Logf("feet are within %.1f mm of the floor, up to %.1f m", 1000*gap, top)
			s.is.True(gap < 0.03 && top > 3)
		})
	}
}

// The host learns of a dash a round trip late, so it has not been sending all that the dash can reach.
func TestDashingIntoAnActorCostsNoCorrection(t *testing.T) {
	atLag(t, 200*time.Millisecond, room.Config{Level: openField(t), Rules: rules.Rules}, func(s *scene) {
		ann := s.enter(client.Config{Rules: rules.Rules})
		post := physics.Feet(ann.Self).Add(physics.Facing(ann.Self.Yaw, 0).Scale(3))
		s.do(ann, func(w *room.World, _ *room.Player) error {
			_, err := w.Spawn(room.ActorConfig{Kind: "imp", At: post, Solid: true})
			return err
		})
		s.run(700*time.Millisecond, nil)
		ann.keys = rules.Dash | proto.Forward
		s.run(time.Second, nil)
		s.is.True(physics.Feet(ann.Self).Distance(post) < 0.81)
		s.is.Equal(ann.Corrections, 0)
	})
}

func TestABlinkMeetsTheSameBodiesOnBothEnds(t *testing.T) {
	blink := physics.Rules[struct{}]{Step: func(s *physics.Stepper, _ *struct{}, in proto.Input) {
		if in.Pressed(proto.Button) {
			end, _ := s.Trace(s.Heading(in).Scale(20))
			s.X, s.Z = end.X, end.Z
		}
		s.Move(in)
	}}
	atLag(t, 100*time.Millisecond, room.Config{Level: openField(t), Rules: blink, Solid: true}, func(s *scene) {
		ann, bob := s.enter(client.Config{Rules: blink}), s.enter(client.Config{})
		ahead := func(metres float64) level.Vec {
			return physics.Feet(ann.Self).Add(physics.Facing(ann.Self.Yaw, 0).Scale(metres))
		}
		far, goal := ahead(9), ahead(15)
		s.do(bob, func(w *room.World, p *room.Player) error {
			_, err := w.Spawn(room.ActorConfig{Kind: "imp", At: far, Solid: true})
			return cmp.Or(err, w.Place(p, goal))
		})
		s.run(500*time.Millisecond, nil)
		ann.keys = proto.Button
		s.run(500*time.Millisecond, nil)
		s.is.Equal(ann.Corrections, 0)
		s.is.True(math.Abs(physics.Feet(ann.Self).Distance(goal)-0.8) < 0.02) // Bob stops her, and the imp is too far to.
	})
}
