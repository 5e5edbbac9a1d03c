package client_test

import (
	"encoding/json"
	"math"
	"runtime"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/interp"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/physics/kit"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/entity"
	"github.com/tinyfps/tinyfps/transport/client"
)

// Ann carries a flag, and once she is under way a ball sets off beside her at her
// own speed. Whatever the delay, Bob must draw all three together.
func TestEntitiesKeepStepWithPlayers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		is := is.New(t)
		field, err := level.Parse([]byte(`{"sectors":[{"pts":[[-9,-99],[9,-99],[9,9],[-9,9]],"floor":0,"ceil":4}],"spawns":[[0,0,0],[5,0,0]]}`))
		is.NoErr(err)
		var things entity.Set
		launched := false
		n := newNetwork(t, newHub(t, room.Config{Level: field, Hooks: room.Hooks{Tick: func(w *room.World) {
			if ann := w.Player(0); !launched && ann.Body().Z < -12 {
				launched = true
				things.Add(w, "flag", level.Vec{}).Follow(ann, level.Vec{Y: 2})
				things.Add(w, "ball", level.Vec{}).Fly(level.Vec{Z: ann.Body().Z}, level.Vec{Z: -6}, 0)
			}
			things.Publish(w)
		}}}))
		n.jitter = 4 * time.Millisecond
		ann, bob := n.dial(client.Config{}), n.dial(client.Config{})
		frames, apart := 0.0, 0.0
		for range 6 * proto.TickRate {
			own := mustPlay(t, ann, proto.Forward, frame)
			v, err := bob.Update(0)
			is.NoErr(err)
			if len(v.Entities) == 2 && len(own.Entities) == 2 {
				frames++
				is.Equal(own.Entities[0].Z, own.Self.Z)
				is.Equal(v.Entities[0].Z, v.Others[0].Z)
				apart += math.Abs(v.Entities[1].Z - v.Others[0].Z)
			}
		}
		is.True(frames > 200)
		is.True(apart/frames < 0.15) // about a step, since her own link's jitter delays only her
	})
}

func placeOf(e interp.Entity) level.Vec { return level.Vec{X: e.X, Y: e.Y, Z: e.Z} }

func TestWhatLiesOnALiftIsDrawnOnIt(t *testing.T) {
	var things *entity.Set
	tick := func(w *room.World) {
		if w.Ticks() == 1 {
			things = new(entity.Set)
			things.Add(w, "ball", level.Vec{}).Throw(level.Vec{X: 27.9, Y: 1, Z: 5}, level.Vec{})
		}
		things.Publish(w)
	}
	atEachLag(t, room.Config{Level: works(t), Hooks: room.Hooks{Tick: tick}}, func(_ *testing.T, s *scene) {
		ann, moving := s.enterAt(26, 5, east), 0
		s.run(4*time.Second, func() {
			floor, _ := ann.Live.Heights(hoist)
			s.is.Equal(ann.Entities[0].Y, floor)
			if floor != ann.before.Entities[0].Y {
				moving++
			}
		})
		s.is.True(moving > 50)
	})
}

const rocketSpeed = 24

// onARange runs a test in a room whose players have a launcher. Its rockets burst at walls, and
// leave a blast. launch gets what each event has launched.
func onARange(t *testing.T, gun kit.Weapon, launch func(*entity.Entity), test func(*scene, *actor)) {
	gun.Projectile = physics.Projectile{Kind: "rocket", Speed: rocketSpeed}
	guns := kit.Weapons{Fire: proto.Button, List: []kit.Weapon{gun}}
	rules := physics.Rules[kit.Arms]{Start: guns.Full(), Step: func(s *physics.Stepper, a *kit.Arms, in proto.Input) {
		guns.Step(s, a, in)
		s.Move(in)
	}}
	l, err := level.Parse([]byte(`{"sectors":[{"pts":[[-9,-30],[9,-30],[9,9],[-9,9]],"floor":-5,"ceil":9}],"spawns":[[0,0,0]]}`))
	is.New(t).NoErr(err)
	var things *entity.Set
	atEachLag(t, room.Config{Level: l, Rules: rules, Hooks: room.Hooks{
		Event: func(w *room.World, p *room.Player, e physics.Event, _ proto.Aim) { launch(things.Launch(w, p, e)) },
		Tick: func(w *room.World) {
			if w.Ticks() == 1 {
				things = new(entity.Set)
			}
			for e := range things.All() {
				if impact, hit := e.Impact(func(*room.Player) bool { return true }); hit {
					e.Remove()
					things.Add(w, "blast", impact.At).RemoveAfter(5)
				}
			}
			things.Publish(w)
		},
	}}, func(_ *testing.T, s *scene) { test(s, s.enter(client.Config{Rules: rules})) })
}

// flights draws frames for a while, and returns each rocket's. It checks that none leaps, goes
// backward, or comes back once it has gone.
func flights(s *scene, a *actor, d time.Duration, each func()) map[int][]interp.Entity {
	all := map[int][]interp.Entity{}
	s.run(d, func() {
		for _, e := range a.Entities {
			if past := all[e.ID]; e.Kind == "rocket" && len(past) > 0 {
				last := past[len(past)-1]
				s.is.True(slices.ContainsFunc(a.before.Entities, func(old interp.Entity) bool { return old.ID == e.ID }))
				s.is.True(e.Z <= last.Z)
				s.is.True(placeOf(e).Distance(placeOf(last)) < 1.3*rocketSpeed*screenFrame.Seconds())
			}
			if e.Kind == "rocket" {
				all[e.ID] = append(all[e.ID], e)
			}
		}
		if each != nil {
			each()
		}
	})
	return all
}

func TestYourOwnRocketLeavesAtOnceAndBecomesTheHosts(t *testing.T) {
	onARange(t, kit.Weapon{}, func(e *entity.Entity) { e.SetState("hot") }, func(s *scene, ann *actor) {
		// The first flies long enough to fall in step. The second meets the wall before the host has answered.
		for _, z := range []float64{0, -28} {
			s.do(ann, func(w *room.World, p *room.Player) error { return w.Teleport(p, level.Spawn{Z: z}) })
			ann.keys = 0
			s.run(time.Second, nil)
			first := s.nextFrame(ann, proto.Button).Entities
			s.is.Equal(len(first), 1)
			s.is.True(first[0].ID < 0 && placeOf(first[0]).Distance(physics.Eye(ann.Self)) < 0.01)
			burst := false
			all := flights(s, ann, 2*time.Second, func() {
				if !burst { // Until the blast takes its place, there is just the rocket.
					s.is.Equal(len(ann.Entities), 1)
					burst = ann.Entities[0].Kind == "blast"
				}
			})
			last := all[first[0].ID][len(all[first[0].ID])-1]
			s.is.True(burst && len(all) == 1 && string(last.State) == `"hot"` && math.Abs(last.Z+30) < 0.45)
		}
	})
}

func TestEachOfManyRocketsIsDrawnOnce(t *testing.T) {
	gun := kit.Weapon{Automatic: true, Interval: 50 * time.Millisecond, Pellets: 3, Spread: 0.1, Magazine: 10, Reload: time.Hour}
	onARange(t, gun, func(e *entity.Entity) {
		if e != nil {
			e.SetState(e.Velocity())
		}
	}, func(s *scene, ann *actor) {
		ann.keys = proto.Button | proto.Right
		all := flights(s, ann, 2500*time.Millisecond, nil)
		s.is.Equal(len(all), 30)
		for _, flight := range all {
			var hosts level.Vec
			s.is.NoErr(json.Unmarshal(flight[len(flight)-1].State, &hosts))
			s.is.True(hosts.Distance(level.Vec{X: flight[0].VX, Y: flight[0].VY, Z: flight[0].VZ}) < 0.01)
		}
	})
}

func TestARocketMovesOverToTheHostsCourse(t *testing.T) {
	aside := func(e *entity.Entity) { e.Fly(e.At().Add(level.Vec{X: 1, Z: 1}), e.Velocity(), 0) }
	onARange(t, kit.Weapon{}, aside, func(s *scene, ann *actor) {
		ann.keys = proto.Button
		all := flights(s, ann, 2*time.Second, nil)
		s.is.True(len(all) == 1 && all[-1][0].X == 0 && all[-1][len(all[-1])-1].X == 1)
	})
}

func TestARocketThatTheHostNeverLaunchesGoesAway(t *testing.T) {
	onARange(t, kit.Weapon{}, (*entity.Entity).Remove, func(s *scene, ann *actor) {
		s.is.Equal(len(s.nextFrame(ann, proto.Button).Entities), 1)
		s.run(s.trip+300*time.Millisecond, nil)
		s.is.Equal(len(ann.Entities), 0)
	})
}

func TestSnapshotsGetThroughAFloodOfEntitiesOnASlowLink(t *testing.T) {
	// On two processors the room races the socket's writer within one instant of fake time, and
	// the order sways the allowance for states, and so when the last entity arrives.
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	synctest.Test(t, func(t *testing.T) {
		var things entity.Set
		n := newNetwork(t, newHub(t, room.Config{StockRate: true, Hooks: room.Hooks{Tick: func(w *room.World) {
			for w.Ticks() == 1 && things.Add(w, "mote", level.Vec{}).ID() < proto.MaxEntities {
				continue
			}
			for e := range things.All() {
				e.Fly(level.Vec{X: float64(w.Ticks())}, level.Vec{Y: 1}, 0)
			}
			things.Publish(w)
		}}}))
		n.rate = 125000
		ann := n.dial(client.Config{})
		v := mustPlay(t, ann, 0, 2500*time.Millisecond)
		is := is.New(t)
		is.Equal(len(v.Entities), proto.MaxEntities)
		is.True(v.Tick > 150-15) // The picture is not a quarter of a second old.
	})
}
